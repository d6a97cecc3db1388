#include "transcript.h"

#include <stdlib.h>
#include <string.h>

void *transcript_add(transcript *t, const char *name, const layout *of, uint32_t count)
{
    if (t->count == COUNT(t->sections))
        cr_assert_fail("the transcript is full");
    t->sections[t->count] = (section){name, of, count, zeroed(count, of->size)};
    return t->sections[t->count++].bytes;
}

void transcript_free(transcript *t)
{
    while (t->count)
        free(t->sections[--t->count].bytes);
}

static void report(const section *expected, const section *actual, size_t at, const char *when)
{
    size_t size = expected->layout->size, width = size < 4 ? size : 4;
    at -= at % width;
    const field *named = expected->layout->fields;
    while (named[1].name && named[1].offset <= at % size)
        named++;
    union {
        uint32_t bits;
        float real;
    } right = {0}, wrong = {0};
    memcpy(&right, expected->bytes + at, width);
    memcpy(&wrong, actual->bytes + at, width);
    cr_assert_fail(
        "%s: %s[%zu].%s, %zu bytes in, is %#x (%.9g), not %#x (%.9g); there are %u and %u", when,
        expected->name, at / size, named->name, at % size - named->offset, wrong.bits,
        (double)wrong.real, right.bits, (double)right.real, actual->count, expected->count);
}

void assert_same(transcript *expected, transcript *actual, const char *when)
{
    for (uint32_t i = 0; i < expected->count; i++) {
        const section *a = &expected->sections[i], *b = &actual->sections[i];
        size_t shared = (size_t)(a->count < b->count ? a->count : b->count) * a->layout->size;
        if (memcmp(a->bytes, b->bytes, shared) != 0) {
            size_t at = 0;
            while (a->bytes[at] == b->bytes[at])
                at++;
            report(a, b, at, when);
        }
        if (a->count != b->count)
            cr_assert_fail("%s: there are %u %s, not %u", when, b->count, a->name, a->count);
    }
    transcript_free(expected);
    transcript_free(actual);
}
