/* The sections of a snapshot. Each has a name, an element size and a count, and then its elements.
 *
 * A section's layout is a list of fields with their sizes, and owes nothing to where those fields
 * lie in memory. The same calls read and write it, so that the two cannot drift apart. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Snapshots are little-endian, and nothing here swaps bytes."
#endif

typedef struct stored_field {
    uint16_t offset, size;
} stored_field;

enum { MOST_FIELDS = 24 };

typedef struct stream {
    const uint8_t *source; /* set when reading */
    uint8_t *target;
    uint64_t at, size; /* writing goes on counting past the end */
    const char *fault; /* the first section that was not as expected; later reads do nothing */

    /* The open section. Fields that are adjacent in memory are joined, and copied as one. */
    bool is_open;
    uint64_t cursor;
    uint32_t element_size, field_count;
    stored_field fields[MOST_FIELDS];
} stream;

/* When reading, gives the count of the next section, or 0 if the stream is too short for it. When
 * writing, gives `count`. */
uint32_t stream_count(stream *s, const char *name, uint32_t count);

/* Opens the next section, and says whether its elements can be read or written. */
bool stream_open(stream *s, const char *name, const stored_field *fields, uint32_t field_count,
                 uint32_t count);

/* Reads or writes the next `count` elements of the open section. */
void stream_elements(stream *s, void *first, size_t stride, uint32_t count);

static inline void stream_refuse(stream *s, const char *name)
{
    s->fault = s->fault ? s->fault : name;
}

/* A field of `type`. It states the size that the format gives it, so that a field which changes
 * fails to compile rather than change the format. */
#define FIELD(type, member, bytes)                                              \
    {                                                                           \
        offsetof(type, member),                                                 \
            sizeof(char[sizeof(((type *)0)->member) == (bytes) ? (bytes) : -1]) \
    }

#define STREAM_OPEN(s, name, fields, count) \
    stream_open(s, name, fields, sizeof(fields) / sizeof *(fields), count)

/* A whole section, from an array of structs. */
#define STREAM_ARRAY(s, name, fields, array, count) \
    (STREAM_OPEN(s, name, fields, count), stream_elements(s, array, sizeof *(array), count))

/* The same from an array of numbers, or of a type whose layout is final. */
#define STREAM_PLAIN(s, name, bytes, array, count)                         \
    do {                                                                   \
        _Static_assert(sizeof *(array) == (bytes), "the format is fixed"); \
        stream_open(s, name, &(stored_field){0, bytes}, 1, count);         \
        stream_elements(s, array, bytes, count);                           \
    } while (0)
