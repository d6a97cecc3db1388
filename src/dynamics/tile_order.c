#include "dynamics/tile_order.h"

#include "base/sort.h"
#include "base/table_permute.h"

#include <scree/body.h>

#include <string.h>

enum { CHUNK = 2048, SMALLEST_TILE = TILE_BODIES / 4 };

typedef struct order_job {
    bodies *bodies;
    shapes *shapes;
    tiling *tiling;
    uint64_t *keys;
    float cells_per_unit;
    uint32_t *from;          /* the row that each row is to come from */
    uint32_t *shapes_before; /* for each chunk of bodies */
} order_job;

/* The low 16 bits of a cell number, with a zero after each. Far cells wrap round, which at worst
 * puts distant bodies side by side. */
static uint32_t spread_cell(float cells)
{
    uint32_t x = (uint32_t)(int32_t)larger(lesser(cells, 1e9F), -1e9F) + 0x8000U;
    x &= 0xFFFF;
    x = (x | x << 8) & 0x00FF00FF;
    x = (x | x << 4) & 0x0F0F0F0F;
    x = (x | x << 2) & 0x33333333;
    return (x | x << 1) & 0x55555555;
}

/* About one over the size of a typical body: a mean of exponents, which no outlier can sway. */
static float cells_per_unit(const bodies *bodies)
{
    int32_t sum = 0;
    int32_t count = 0;
    for (uint32_t row = 0; row < bodies->awake; row += bodies->awake / 256 + 1, count++) {
        int exponent = 0;
        (void)frexpf(bodies->traits[row].reach, &exponent);
        sum += exponent;
    }
    return count ? ldexpf(1, -(int)ceilf((float)sum / (float)count)) : 1;
}

static void morton_keys(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const order_job *job = context;
    span rows = chunk_span(job->bodies->dynamic, CHUNK, chunk);
    for (uint32_t i = rows.begin; i < rows.end; i++) {
        vec2 cell = vec2_scale(job->bodies->pose[job->from[i]].center, job->cells_per_unit);
        job->keys[i] =
            (uint64_t)(spread_cell(cell.x) | spread_cell(cell.y) << 1) << 32 | job->from[i];
    }
}

/* Grows the last tile to `end`, and adds full ones as needed. */
static void extend_tiles(tiling *tiling, uint32_t end)
{
    for (;;) {
        span *last = &tiling->tile[tiling->count - 1].bodies;
        last->end = end - last->begin > TILE_BODIES ? last->begin + TILE_BODIES : end;
        if (last->end == end)
            return;
        tiling->tile[tiling->count++].bodies = (span){last->end, last->end};
    }
}

/* An island that would straddle two tiles starts a new one, so that most tiles have no boundary
 * contacts. */
static void add_island(tiling *tiling, span rows)
{
    span last = tiling->tile[tiling->count - 1].bodies;
    if (rows.end - last.begin > TILE_BODIES && rows.begin - last.begin >= SMALLEST_TILE)
        tiling->tile[tiling->count++].bodies = (span){rows.begin, rows.begin};
    extend_tiles(tiling, rows.end);
}

/* Sorts by Morton code, then gathers each island at the place of its first body and cuts the tiles.
 */
static bool sort_bodies(order_job *job, uint32_t count, const uint32_t *island,
                        const stage_context *context)
{
    /* For each island, the rows that it has yet to fill; until it is placed, {0, its size}. */
    span *room = ARENA_ARRAY(context->arena, span, job->bodies->awake);
    job->keys = ARENA_ARRAY(context->arena, uint64_t, count);
    if (context->arena->failed)
        return false;
    job->cells_per_unit = cells_per_unit(job->bodies);
    team_for(context->team, chunk_count(count, CHUNK), morton_keys, job);
    if (!sort_by_high_half(job->keys, count, context))
        return false;
    memset(room, 0, job->bodies->awake * sizeof *room);
    for (uint32_t i = 0; i < count; i++)
        room[island[job->from[i]]].end++;
    job->tiling->count = 1;
    job->tiling->tile[0].bodies = (span){0, 0};
    for (uint32_t i = 0, placed = 0; i < count; i++) {
        uint32_t row = (uint32_t)job->keys[i];
        span *rows = &room[island[row]];
        if (rows->begin == 0) {
            *rows = (span){placed, placed + rows->end};
            placed = rows->end;
            add_island(job->tiling, *rows);
        }
        job->from[rows->begin++] = row;
    }
    return true;
}

static void keep_tiles(tiling *tiling, uint32_t count)
{
    while (tiling->count > 0 && tiling->tile[tiling->count - 1].bodies.begin >= count)
        tiling->count--;
    if (tiling->count == 0)
        tiling->tile[tiling->count++].bodies = (span){0, 0};
    extend_tiles(tiling, count);
}

static void list_shapes(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const order_job *job = context;
    span rows = chunk_span(job->bodies->awake, CHUNK, chunk);
    uint32_t at = job->shapes_before[chunk];
    for (uint32_t body = rows.begin; body < rows.end; body++) {
        for (uint32_t row = first_shape_row(job->shapes, job->bodies, body); row != NO_SLOT;
             row = next_shape_row(job->shapes, row)) {
            job->shapes->body_row[row] = body;
            job->from[at++] = row;
        }
    }
}

/* Sets each tile's shapes, and how many come before each chunk of bodies. */
static void count_shapes(order_job *job)
{
    const bodies *bodies = job->bodies;
    uint32_t total = 0;
    for (uint32_t t = 0, body = 0; t <= job->tiling->count; t++) {
        tile *tile = t < job->tiling->count ? &job->tiling->tile[t] : NULL;
        uint32_t begin = total;
        for (uint32_t end = tile ? tile->bodies.end : bodies->awake; body < end; body++) {
            if (body % CHUNK == 0)
                job->shapes_before[body / CHUNK] = total;
            job->tiling->tile_of_body[body] = t;
            total += bodies->parts[body].count;
        }
        if (tile)
            tile->shapes = (span){begin, total};
    }
}

/* Lists dynamic rows and then kinematic ones, and returns how many are dynamic. Only the rows that
 * are on the wrong side change places. */
static uint32_t list_by_type(const bodies *bodies, uint32_t *from)
{
    uint32_t end = bodies->awake;
    for (uint32_t row = 0; row < end; row++)
        from[row] = row;
    for (uint32_t row = 0; row < end; row++) {
        if (bodies->type[row] == SCREE_BODY_DYNAMIC)
            continue;
        do
            end--;
        while (end > row && bodies->type[end] != SCREE_BODY_DYNAMIC);
        from[row] = end;
        from[end] = row;
    }
    return end;
}

/* Lists dynamic rows and then kinematic ones, each by slot, and returns how many are dynamic. */
static uint32_t list_by_slot(const bodies *bodies, uint32_t *from)
{
    uint64_t keys[TILE_BODIES];
    uint64_t spare[TILE_BODIES];
    uint32_t dynamic = 0;
    for (uint32_t row = 0; row < bodies->awake; row++) {
        bool is_dynamic = bodies->type[row] == SCREE_BODY_DYNAMIC;
        keys[row] =
            (uint64_t)!is_dynamic << 63 | (uint64_t)bodies->table.slot_of_row[row] << 32 | row;
        dynamic += is_dynamic;
    }
    sort_by_high_half_alone(keys, bodies->awake, spare);
    for (uint32_t row = 0; row < bodies->awake; row++)
        from[row] = (uint32_t)keys[row];
    return dynamic;
}

static void find_rows_of_copies(const copies *copies, const bodies *bodies)
{
    memset(copies->rows, 0, copies->count * sizeof *copies->rows);
    for (uint32_t body = 0, row = 0; body < bodies->awake; body++) {
        uint32_t copy = copies->of_body[body] =
            copy_of_body(copies, bodies->table.slot_of_row[body]);
        span *run =
            body < bodies->dynamic ? &copies->rows[copy].dynamic : &copies->rows[copy].kinematic;
        run->begin = run->end > run->begin ? run->begin : row;
        run->end = row += bodies->parts[body].count;
    }
}

static bool reserve_tiles(tiling *tiling, heap *heap, uint32_t bodies)
{
    size_t most = (size_t)tiling->count + bodies / SMALLEST_TILE + 1;
    if (!buffer_reserve(&tiling->tile_storage, heap, most * sizeof(tile),
                        tiling->count * sizeof(tile)))
        return false;
    tiling->tile = tiling->tile_storage.data;
    bool done = buffer_reserve(&tiling->body_storage, heap, bodies * sizeof(uint32_t), 0);
    tiling->tile_of_body = tiling->body_storage.data;
    return done;
}

bool order_rows(bodies *bodies, shapes *shapes, tiling *tiling, const uint32_t *island,
                const stage_context *context)
{
    arena *arena = context->arena;
    uint32_t rows = bodies->awake > shapes->awake ? bodies->awake : shapes->awake;
    size_t for_bodies = table_permute_bytes(&bodies->table, bodies->awake);
    size_t for_shapes = table_permute_bytes(&shapes->table, shapes->awake);
    order_job job = {.bodies = bodies, .shapes = shapes, .tiling = tiling};
    job.from = ARENA_ARRAY(arena, uint32_t, rows);
    job.shapes_before = ARENA_ARRAY(arena, uint32_t, chunk_count(bodies->awake, CHUNK));
    void *spare = arena_take(arena, for_bodies > for_shapes ? for_bodies : for_shapes, 1);
    if (arena->failed || !reserve_tiles(tiling, context->heap, bodies->awake))
        return false;

    if (is_small_world(bodies)) {
        bodies->dynamic = list_by_slot(bodies, job.from);
        tiling->count = 0;
    } else {
        bodies->dynamic = list_by_type(bodies, job.from);
    }
    if (island && !sort_bodies(&job, bodies->dynamic, island, context))
        return false;
    if (!island)
        keep_tiles(tiling, bodies->dynamic);
    table_permute(&bodies->table, job.from, bodies->awake, spare, context->team);

    count_shapes(&job);
    team_for(context->team, chunk_count(bodies->awake, CHUNK), list_shapes, &job);
    table_permute(&shapes->table, job.from, shapes->awake, spare, context->team);
    if (shapes->copies.count)
        find_rows_of_copies(&shapes->copies, bodies);
    return true;
}

bool tiling_load(tiling *tiling, heap *heap, uint32_t count)
{
    bool had_memory = buffer_reserve(&tiling->tile_storage, heap, count * sizeof(tile), 0);
    tiling->tile = tiling->tile_storage.data;
    tiling->count = had_memory ? count : 0;
    return had_memory;
}

void tiling_free(tiling *tiling, heap *heap)
{
    buffer_free(&tiling->tile_storage, heap);
    buffer_free(&tiling->body_storage, heap);
    buffer_free(&tiling->pair_storage, heap);
}
