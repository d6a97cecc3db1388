#include "scene/ignored.h"

#include "scene/bodies.h"
#include "scene/values.h"

#include <stdlib.h>

static const field pair_fields[] = {
    {"bodies", .kind = FIELD_STRUCTURE},
    {"until_parted", FIELD_BOOLEAN, .offset = offsetof(scene_ignored_pair, until_parted)},
    {0},
};

scree_status read_ignored_pair(scene *s, const json_node *object, const key_path *at,
                               scree_error *error)
{
    if (json_is(object, IS_LIST) || json_is_numeric(object))
        return expected("an object, such as {\"bodies\": [0, 1]}", object, at, error);
    scene_ignored_pair pair = {0};
    const key_path *bodies = AT_KEY(at, "bodies");
    scree_status status = read_record(pair_fields, object, at, &pair, error);
    if (status == SCREE_OK)
        status = read_body_pair(s, json_member(object, "bodies"), bodies, false, &pair.a, &pair.b,
                                error);
    if (status != SCREE_OK)
        return status;
    if (pair.a == pair.b)
        return INVALID(error, bodies, " names body %u twice", pair.a);
    scene_add_ignored_pair(s, pair);
    return SCREE_OK;
}

void write_ignored_pair(FILE *out, const scene_ignored_pair *pair)
{
    fprintf(out, "{\"bodies\":[%u,%u]", pair->a, pair->b);
    write_record(out, pair_fields, pair, &(scene_ignored_pair){0}, ",", "");
    fputc('}', out);
}

scree_status set_ignored_pairs(const scene *s, const scene_instance *made, scree_error *error)
{
    scree_ignored_pair *pairs = calloc((size_t)s->ignored_count + 1, sizeof *pairs);
    if (!pairs)
        return NO_MEMORY(error);
    for (uint32_t i = 0; i < s->ignored_count; i++) {
        const scene_ignored_pair *pair = &s->ignored[i];
        pairs[i].a = made->bodies[pair->a];
        pairs[i].b = made->bodies[pair->b];
        pairs[i].mode = pair->until_parted ? SCREE_PAIR_IGNORE_UNTIL_PARTED : SCREE_PAIR_IGNORE;
    }
    scree_status status =
        scree_pairs_set_modes(made->world, &pairs->a, sizeof *pairs, &pairs->b, sizeof *pairs,
                              s->ignored_count, &pairs->mode, sizeof *pairs, error);
    free(pairs);
    return status;
}
