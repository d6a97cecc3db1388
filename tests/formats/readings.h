/* All that the public API says of a world, as JSON. The program that makes a fixture stores this
 * beside it, and the tests compare it with what they read after a restore. */
#pragma once

#include <jansson.h>
#include <scree/scree.h>

/* Returns an object of tables, each an array of records. A field whose name starts with "~" is
 * worked out from others, so its last bits may differ between releases. `geometries` is an array of
 * the live geometries' ids, which a world does not list. A call that fails aborts. */
json_t *readings_of(const scree_world *world, const json_t *geometries);

/* JSON's integers are signed, so ids, tags and masks are stored by their bits. */
static inline json_t *bits_to_json(uint64_t bits)
{
    return json_integer((json_int_t)bits);
}

static inline uint64_t bits_of_json(const json_t *value)
{
    return (uint64_t)json_integer_value(value);
}

/* The two sides of an event. */
json_t *parties_to_json(scree_party a, scree_party b);
