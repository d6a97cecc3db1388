#include "world/snapshot/stream.h"

static bool has_room(const stream *s, uint64_t bytes)
{
    return s->at <= s->size && bytes <= s->size - s->at;
}

bool stream_section(stream *s, const char *name, uint32_t element_size, uint32_t count,
                    uint64_t *start)
{
    section_head head = {.element_size = element_size, .count = count};
    memcpy(head.name, name, sizeof head.name);
    uint64_t bytes = sizeof head + (uint64_t)element_size * count;
    bool fits = has_room(s, bytes);
    if (s->source && !s->fault && (!fits || memcmp(s->source + s->at, &head, sizeof head) != 0))
        s->fault = name;
    if (!s->source && fits)
        memcpy(s->target + s->at, &head, sizeof head);
    *start = s->at + sizeof head;
    s->at += bytes;
    return fits && !s->fault;
}

void stream_count(stream *s, const char *name, uint32_t element_size, uint32_t *count)
{
    if (!s->source)
        return;
    section_head head = {0};
    if (has_room(s, sizeof head))
        memcpy(&head, s->source + s->at, sizeof head);
    if (!s->fault && !has_room(s, sizeof head + (uint64_t)element_size * head.count))
        s->fault = name;
    *count = s->fault ? 0 : head.count;
}

static uint64_t stir(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * 0x9E3779B97F4A7C15U;
    return sum << 31 | sum >> 33;
}

/* Eight sums, so that the multiplications overlap. Each step can be undone, so damage to any one
 * word always shows. */
uint64_t stream_checksum(const uint8_t *bytes, uint64_t size)
{
    enum { SUMS = 8, BLOCK = SUMS * sizeof(uint64_t), AHEAD = 2048 };
    uint64_t sum[SUMS] = {0};
    uint8_t tail[BLOCK] = {0};
    uint64_t whole = size - size % BLOCK;
    memcpy(tail, bytes + whole, size - whole);
    for (uint64_t at = 0; at <= whole; at += BLOCK) {
        const uint8_t *block = at < whole ? bytes + at : tail;
        /* An old snapshot is out of cache, and the CPU does not fetch ahead across pages. */
        __builtin_prefetch(bytes + (at + AHEAD < size ? at + AHEAD : 0));
        _Pragma("GCC unroll 8") for (size_t i = 0; i < SUMS; i++)
        {
            uint64_t word = 0;
            memcpy(&word, block + i * sizeof word, sizeof word);
            sum[i] = stir(sum[i], word);
        }
    }
    uint64_t total = size;
    for (int i = 0; i < SUMS; i++)
        total = stir(total, sum[i]);
    return total;
}
