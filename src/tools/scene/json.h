/* JSON as a tree in one block of memory, which takes a few times the size of its text. */
#pragma once

#include <scree/base.h>

#include <stdbool.h>
#include <stddef.h>

typedef enum json_kind {
    IS_NULL,
    IS_FALSE,
    IS_TRUE,
    IS_UNSIGNED, /* an integer from 0 to 2^64 - 1 */
    IS_NEGATIVE, /* an integer from -2^63 to -1 */
    IS_REAL,     /* any other number */
    IS_STRING,
    IS_LIST,
    IS_OBJECT
} json_kind;

/* A list is followed by its elements, and an object by its keys and values in turn. An object may
 * repeat a key; its reader must check. */
typedef struct json_node {
    json_kind kind;
    uint32_t span; /* in nodes, with all that it holds */
    union {
        uint64_t integer; /* in two's complement */
        double real;
        size_t count; /* of a list's elements, or of an object's keys and values */
        char text;    /* the first byte of a string, which runs on through its span */
    };
} json_node;

/* A syntax error names its line and column. The caller frees the root, which is null after a
 * failure. `path` may be "-" for standard input. */
scree_status json_parse(const char *text, size_t length, json_node **root, scree_error *error);
scree_status json_parse_file(const char *path, json_node **root, scree_error *error);

/* The rest take any value, or null for a missing one, and give 0 or null for the wrong kind. */

static inline bool json_is(const json_node *value, json_kind kind)
{
    return value && value->kind == kind;
}

static inline bool json_is_numeric(const json_node *value)
{
    return json_is(value, IS_UNSIGNED) || json_is(value, IS_NEGATIVE) || json_is(value, IS_REAL);
}

double json_number(const json_node *value);
const char *json_text(const json_node *value);
size_t json_length(const json_node *list);

/* The elements of a list, in turn. */
const json_node *json_first(const json_node *list);
const json_node *json_next(const json_node *parent, const json_node *child);
/* The same for the keys of an object. json_next of a key is its value. */
const json_node *json_first_key(const json_node *object);
const json_node *json_next_key(const json_node *object, const json_node *key);

/* These search from the start. */
const json_node *json_element(const json_node *list, size_t index);
const json_node *json_member(const json_node *object, const char *name);
