#include "world/snapshot/stream.h"

#include <string.h>

typedef struct section_head {
    char name[4];
    uint32_t element_size, count;
} section_head;

static bool has_room(const stream *s, uint64_t bytes)
{
    return s->at <= s->size && bytes <= s->size - s->at;
}

uint32_t stream_count(stream *s, const char *name, uint32_t count)
{
    if (!s->source)
        return count;
    section_head head = {0};
    if (has_room(s, sizeof head))
        memcpy(&head, s->source + s->at, sizeof head);
    if (!head.element_size || !has_room(s, sizeof head + (uint64_t)head.element_size * head.count))
        stream_refuse(s, name);
    return s->fault ? 0 : head.count;
}

static void join_fields(stream *s, const stored_field *fields, uint32_t count)
{
    s->element_size = s->field_count = 0;
    for (const stored_field *field = fields; field < fields + count; field++) {
        stored_field *last = s->field_count ? &s->fields[s->field_count - 1] : NULL;
        if (last && last->offset + last->size == field->offset)
            last->size += field->size;
        else
            s->fields[s->field_count++] = *field;
        s->element_size += field->size;
    }
}

bool stream_open(stream *s, const char *name, const stored_field *fields, uint32_t field_count,
                 uint32_t count)
{
    join_fields(s, fields, field_count);
    section_head head = {.element_size = s->element_size, .count = count};
    memcpy(head.name, name, sizeof head.name);
    uint64_t bytes = sizeof head + (uint64_t)s->element_size * count;
    bool fits = has_room(s, bytes);
    if (s->source && (!fits || memcmp(s->source + s->at, &head, sizeof head) != 0))
        stream_refuse(s, name);
    if (!s->source && fits)
        memcpy(s->target + s->at, &head, sizeof head);
    s->cursor = s->at + sizeof head;
    s->at += bytes;
    return s->is_open = fits && !s->fault;
}

/* Inlined for each common size, which turns the copy into a move or two. */
static inline __attribute__((always_inline)) void copy_each(uint8_t *to, size_t to_stride,
                                                            const uint8_t *from, size_t from_stride,
                                                            size_t size, size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * to_stride, from + i * from_stride, size);
}

static void copy_field(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                       size_t size, size_t count)
{
    if (size == to_stride && size == from_stride)
        memcpy(to, from, size * count);
    else if (size == 4)
        copy_each(to, to_stride, from, from_stride, 4, count);
    else if (size == 12)
        copy_each(to, to_stride, from, from_stride, 12, count);
    else if (size == 16)
        copy_each(to, to_stride, from, from_stride, 16, count);
    else
        copy_each(to, to_stride, from, from_stride, size, count);
}

void stream_elements(stream *s, void *first, size_t stride, uint32_t count)
{
    if (!s->is_open || !count)
        return;
    uint64_t at = s->cursor;
    for (const stored_field *field = s->fields; field < s->fields + s->field_count; field++) {
        uint8_t *in_memory = (uint8_t *)first + field->offset;
        if (s->source)
            copy_field(in_memory, stride, s->source + at, s->element_size, field->size, count);
        else
            copy_field(s->target + at, s->element_size, in_memory, stride, field->size, count);
        at += field->size;
    }
    s->cursor += (uint64_t)s->element_size * count;
}
