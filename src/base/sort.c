#include "base/sort.h"

#include <string.h>

enum {
    MOST_BY_INSERTION = 48,
    LEAST_CHUNK = 4096,
    NARROW_DIGIT = 8, /* for few items, where clearing and summing the counts would dominate */
    WIDE_DIGIT = 11,
};

/* A stable sort has one result, so the chunks may depend on the number of threads. */
typedef struct radix_sort {
    uint64_t *from, *to;
    uint32_t count, chunks, chunk_size;
    uint32_t shift, digits;
    uint32_t *place;   /* for each chunk and digit: first a count, then where the next item goes */
    uint32_t *varying; /* for each chunk: the bits in which some key differs from the very first */
} radix_sort;

static void sort_by_insertion(uint64_t *items, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        uint64_t item = items[i];
        uint32_t hole = i;
        for (; hole > 0 && items[hole - 1] >> 32 > item >> 32; hole--)
            items[hole] = items[hole - 1];
        items[hole] = item;
    }
}

static void find_varying_bits(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const radix_sort *sort = context;
    span rows = chunk_span(sort->count, sort->chunk_size, chunk);
    uint64_t varying = 0;
    for (uint32_t i = rows.begin; i < rows.end; i++)
        varying |= sort->from[i] ^ sort->from[0];
    sort->varying[chunk] = (uint32_t)(varying >> 32);
}

static void count_digits(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const radix_sort sort = *(const radix_sort *)context;
    span rows = chunk_span(sort.count, sort.chunk_size, chunk);
    uint32_t *seen = sort.place + (size_t)chunk * sort.digits;
    memset(seen, 0, sort.digits * sizeof *seen);
    for (uint32_t i = rows.begin; i < rows.end; i++)
        seen[sort.from[i] >> sort.shift & (sort.digits - 1)]++;
}

static void move_items(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const radix_sort sort = *(const radix_sort *)context;
    span rows = chunk_span(sort.count, sort.chunk_size, chunk);
    uint32_t *place = sort.place + (size_t)chunk * sort.digits;
    for (uint32_t i = rows.begin; i < rows.end; i++)
        sort.to[place[sort.from[i] >> sort.shift & (sort.digits - 1)]++] = sort.from[i];
}

static void copy_items(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const radix_sort *sort = context;
    span rows = chunk_span(sort->count, sort->chunk_size, chunk);
    memcpy(sort->to + rows.begin, sort->from + rows.begin,
           (rows.end - rows.begin) * sizeof *sort->to);
}

/* Least significant digit first, with the varying bits shared evenly among the passes. */
static void sort_by_digits(radix_sort *sort, uint32_t widest, team *team)
{
    team_for(team, sort->chunks, find_varying_bits, sort);
    uint32_t varying = 0;
    for (uint32_t chunk = 0; chunk < sort->chunks; chunk++)
        varying |= sort->varying[chunk];
    if (!varying)
        return;
    uint32_t lowest = (uint32_t)__builtin_ctz(varying);
    uint32_t bits = 32 - (uint32_t)__builtin_clz(varying) - lowest;
    uint32_t passes = chunk_count(bits, widest);
    uint32_t width = chunk_count(bits, passes);
    sort->digits = 1U << width;
    for (uint32_t pass = 0; pass < passes; pass++) {
        sort->shift = 32 + lowest + pass * width;
        team_for(team, sort->chunks, count_digits, sort);
        counts_to_places(sort->place, sort->chunks, sort->digits, sort->digits);
        team_for(team, sort->chunks, move_items, sort);
        uint64_t *sorted = sort->to;
        sort->to = sort->from;
        sort->from = sorted;
    }
    if (passes % 2)
        team_for(team, sort->chunks, copy_items, sort);
}

bool sort_by_high_half(uint64_t *items, uint32_t count, const stage_context *context)
{
    if (count <= MOST_BY_INSERTION) {
        sort_by_insertion(items, count);
        return true;
    }
    radix_sort sort = {.from = items, .count = count};
    sort.chunk_size = chunk_count(count, context->team->threads);
    if (sort.chunk_size < LEAST_CHUNK)
        sort.chunk_size = LEAST_CHUNK;
    sort.chunks = chunk_count(count, sort.chunk_size);
    uint32_t widest = count < LEAST_CHUNK ? NARROW_DIGIT : WIDE_DIGIT;

    arena *arena = context->arena;
    size_t mark = arena->used;
    sort.to = ARENA_ARRAY(arena, uint64_t, count);
    sort.place = ARENA_ARRAY(arena, uint32_t, (size_t)sort.chunks << widest);
    sort.varying = ARENA_ARRAY(arena, uint32_t, sort.chunks);
    bool has_room = !arena->failed;
    if (has_room)
        sort_by_digits(&sort, widest, context->team);
    arena_rewind(arena, mark);
    return has_room;
}

void sort_by_high_half_alone(uint64_t *items, uint32_t count, uint64_t *spare)
{
    if (count <= MOST_BY_INSERTION) {
        sort_by_insertion(items, count);
        return;
    }
    uint32_t place[1 << NARROW_DIGIT];
    uint32_t varying = 0;
    radix_sort sort = {.count = count, .chunks = 1, .chunk_size = count};
    sort.from = items;
    sort.to = spare;
    sort.place = place;
    sort.varying = &varying;
    sort_by_digits(&sort, NARROW_DIGIT, &(team){.threads = 1});
}

static uint64_t key_at(const char *records, size_t size, uint64_t item)
{
    uint64_t key = 0;
    memcpy(&key, records + (uint32_t)item * size, sizeof key);
    return key;
}

void *sort_records(const void *records, size_t size, uint32_t count, const stage_context *context)
{
    char *sorted = arena_take(context->arena, count, size);
    uint64_t *order = ARENA_ARRAY(context->arena, uint64_t, count);
    if (context->arena->failed)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        order[i] = key_at(records, size, i) << 32 | i;
    if (!sort_by_high_half(order, count, context))
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        order[i] = key_at(records, size, order[i]) >> 32 << 32 | (uint32_t)order[i];
    if (!sort_by_high_half(order, count, context))
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        memcpy(sorted + i * size, (const char *)records + (uint32_t)order[i] * size, size);
    return sorted;
}
