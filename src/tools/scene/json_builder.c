#include "scene/json_builder.h"

#include "scene/error.h"
#include "scene/scene.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* 4 GB of them. */
enum { MAX_NODES = 1 << 28 };

/* An expression whose value stops the parser. */
#define STOP(builder, status, ...) \
    (scene_set_error(&(builder)->refusal, status, NULL, __VA_ARGS__), false)

static bool reserve(json_builder *b, size_t span)
{
    if (b->count + span > MAX_NODES)
        return STOP(b, SCREE_LIMIT, "the file's values take more than the limit of %zu GB",
                    MAX_NODES / ((1 << 30) / sizeof *b->nodes));
    size_t capacity = b->capacity ? b->capacity : 64;
    while (capacity < b->count + span)
        capacity *= 2;
    json_node *nodes =
        capacity > b->capacity ? realloc(b->nodes, capacity * sizeof *nodes) : b->nodes;
    if (!nodes)
        return STOP(b, SCREE_NO_MEMORY, "out of memory");
    b->nodes = nodes;
    b->capacity = capacity;
    return true;
}

static bool append(json_builder *b, json_node node)
{
    if (b->depth && ++b->nodes[b->open[b->depth - 1]].count > SCENE_MAX_BODIES)
        return STOP(b, SCREE_LIMIT,
                    "a list is too long; the limits are %d bodies, and %d vertices in a polygon",
                    SCENE_MAX_BODIES, SCENE_MAX_VERTICES);
    if (!reserve(b, node.span))
        return false;
    b->nodes[b->count] = node;
    b->count += node.span;
    return true;
}

static int on_null(void *builder)
{
    return append(builder, (json_node){.kind = IS_NULL, .span = 1});
}

static int on_boolean(void *builder, int value)
{
    return append(builder, (json_node){.kind = value ? IS_TRUE : IS_FALSE, .span = 1});
}

static bool append_text(json_builder *b, const void *text, size_t length)
{
    size_t span = (offsetof(json_node, text) + length) / sizeof(json_node) + 1;
    if (!append(b, (json_node){.kind = IS_STRING, .span = (uint32_t)span}))
        return false;
    char *copy = (char *)&b->nodes[b->count - span] + offsetof(json_node, text);
    memcpy(copy, text, length);
    copy[length] = '\0';
    return true;
}

static int on_string(void *builder, const unsigned char *text, size_t length)
{
    json_builder *b = builder;
    return memchr(text, '\0', length) ? STOP(b, SCREE_INVALID, "a string may not hold \\u0000")
                                      : append_text(b, text, length);
}

static json_node number_of(const char *text)
{
    if (!strpbrk(text, ".eE")) {
        bool has_sign = *text == '-';
        errno = 0;
        uint64_t integer = has_sign ? (uint64_t)strtoll(text, NULL, 10) : strtoull(text, NULL, 10);
        if (!errno)
            return (json_node){has_sign && integer ? IS_NEGATIVE : IS_UNSIGNED, 1,
                               .integer = integer};
    }
    /* A host such as Python may have chosen a locale with a decimal comma. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t chosen = uselocale(plain);
    double real = strtod(text, NULL);
    uselocale(chosen);
    freelocale(plain);
    return (json_node){IS_REAL, 1, .real = real};
}

/* The digits have no terminator, so they become a string first, which the number then replaces. */
static int on_number(void *builder, const char *digits, size_t length)
{
    json_builder *b = builder;
    size_t place = b->count;
    if (!append_text(b, digits, length))
        return false;
    const char *text = json_text(&b->nodes[place]);
    json_node number = number_of(text);
    if (isinf(json_number(&number)))
        return STOP(b, SCREE_INVALID, "the number %.40s is too large", text);
    b->nodes[place] = number;
    b->count = place + 1;
    return true;
}

static bool begin(json_builder *b, json_kind kind)
{
    if (b->depth == JSON_MAX_DEPTH)
        return STOP(b, SCREE_LIMIT, "lists and objects are nested past the depth limit of %d",
                    JSON_MAX_DEPTH);
    if (!append(b, (json_node){kind, 1, .count = 0}))
        return false;
    b->open[b->depth++] = (uint32_t)b->count - 1;
    return true;
}

static int on_list(void *builder)
{
    return begin(builder, IS_LIST);
}

static int on_object(void *builder)
{
    return begin(builder, IS_OBJECT);
}

static int on_end(void *builder)
{
    json_builder *b = builder;
    uint32_t first = b->open[--b->depth];
    b->nodes[first].span = (uint32_t)b->count - first;
    return true;
}

const yajl_callbacks json_builder_callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object,
    .yajl_map_key = on_string,
    .yajl_end_map = on_end,
    .yajl_start_array = on_list,
    .yajl_end_array = on_end,
};
