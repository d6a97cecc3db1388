/* A snapshot's sections, read or written by the same calls so that the two cannot drift apart. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Snapshots are little-endian, and nothing here swaps bytes."
#endif

typedef struct stream {
    const uint8_t *source; /* set when reading */
    uint8_t *target;
    uint64_t at, size; /* writing goes on counting past the end */
    const char *fault; /* the first section that was not as expected; later reads do nothing */
} stream;

typedef struct section_head {
    char name[4];
    uint32_t element_size, count;
} section_head;

/* Passes over a section's head, and says whether its elements can be read or written at `*start`.
 */
bool stream_section(stream *s, const char *name, uint32_t element_size, uint32_t count,
                    uint64_t *start);

/* When reading, sets `count` to that of the next section if the stream is long enough, else 0. */
void stream_count(stream *s, const char *name, uint32_t element_size, uint32_t *count);

/* A section of `size` bytes from each of `count` elements. Inlined, so that the size is known. */
static inline __attribute__((always_inline)) void stream_array(stream *s, const char *name,
                                                               void *array, size_t offset,
                                                               size_t stride, uint32_t size,
                                                               uint32_t count)
{
    uint64_t start = 0;
    if (!stream_section(s, name, size, count, &start) || count == 0)
        return;
    uint8_t *field = (uint8_t *)array + offset;
    const uint8_t *source = s->source;
    uint8_t *target = s->target;
    if (stride == size && source)
        memcpy(field, source + start, (size_t)size * count);
    else if (stride == size)
        memcpy(target + start, field, (size_t)size * count);
    else if (source)
        for (size_t i = 0; i < count; i++)
            memcpy(field + i * stride, source + start + i * size, size);
    else
        for (size_t i = 0; i < count; i++)
            memcpy(target + start + i * size, field + i * stride, size);
}

/* Each states the size that the format gives it, so that a struct which changes fails to compile
 * rather than change the format. */
#define STREAM_COLUMN(s, name, size, column, count)                        \
    do {                                                                   \
        _Static_assert(sizeof *(column) == (size), "the format is fixed"); \
        stream_array(s, name, column, 0, size, size, count);               \
    } while (0)

#define STREAM_VALUE(s, name, size, value) STREAM_COLUMN(s, name, size, &(value), 1)

#define STREAM_FIELDS(s, name, size, column, type, first, last, count)                          \
    do {                                                                                        \
        _Static_assert(offsetof(type, last) + sizeof((column)->last) - offsetof(type, first) == \
                           (size),                                                              \
                       "the format is fixed");                                                  \
        stream_array(s, name, column, offsetof(type, first), sizeof(type), size, count);        \
    } while (0)

uint64_t stream_checksum(const uint8_t *bytes, uint64_t size);
