#include "game_calls.h"

#include "choices.h"
#include "invariants.h"

scree_status change_groups(host *h)
{
    scree_shape shapes[BATCH];
    uint32_t count = choose_shapes(h, shapes);
    int32_t group = (int32_t)host_below(h, 5) - 2;
    return scree_shapes_set_groups(h->world, shapes, sizeof *shapes, count, &group, 0, &h->error);
}

/* Along a string of bodies that begins with the floor. */
scree_status change_pair_modes(host *h)
{
    batch chosen = choose_bodies(h);
    scree_body others[BATCH];
    scree_pair_mode modes[BATCH];
    assert_ok(scree_world_get_bodies(h->world, others, sizeof *others, 1, NULL, NULL));
    for (uint32_t i = 0; i < chosen.count; i++) {
        others[i] = i ? chosen.at[i - 1] : others[0];
        modes[i] = (scree_pair_mode)host_below(h, SCREE_PAIR_IGNORE_UNTIL_PARTED + 1);
    }
    if (h->flaw == BAD_VALUE)
        modes[chosen.count - 1] = -1;
    return scree_pairs_set_modes(h->world, others, sizeof *others, BODIES(chosen), modes,
                                 sizeof *modes, &h->error);
}

scree_status read_ignored_pairs(host *h)
{
    scree_ignored_pair pairs[4 * BATCH] = {0};
    assert_ok(
        scree_world_get_ignored_pairs(h->world, pairs, sizeof *pairs, COUNT(pairs), NULL, NULL));
    h->answers = digest(h->answers, pairs, sizeof pairs);
    for (const scree_ignored_pair *pair = pairs; pair < pairs + COUNT(pairs) && pair->mode;
         pair++) {
        scree_pair_mode mode;
        assert_ok(scree_pairs_get_modes(h->world, &pair->b, 0, &pair->a, 0, 1, &mode, 0, NULL));
        cr_assert_eq(mode, pair->mode);
    }
    return SCREE_OK;
}

scree_status explode(host *h)
{
    scree_explosion_def defs[2];
    for (uint32_t i = 0; i < COUNT(defs); i++) {
        scree_explosion_def_init(&defs[i], sizeof *defs);
        defs[i].position = somewhere(h);
        defs[i].radius = fabsf(about(h, 3));
        defs[i].falloff = fabsf(about(h, 3));
        defs[i].impulse = about(h, 2);
        defs[i].filter.mask = 1 + host_below(h, 3);
    }
    spoil(h, &defs[1].falloff);
    return scree_world_explode(h->world, defs, COUNT(defs), &h->error);
}

scree_status overlap_bounds(host *h)
{
    uint64_t found[BATCH][16] = {0};
    uint32_t counts[BATCH];
    scree_aabb boxes[BATCH];
    for (uint32_t i = 0; i < BATCH; i++) {
        scree_vec2 at = somewhere(h);
        boxes[i] = (scree_aabb){{at.x - 4, at.y - 2}, {at.x + 4, at.y + 2}};
    }
    boxes[BATCH - 1].max.y = h->flaw == BAD_VALUE ? NAN : INFINITY;
    const scree_query_filter filter = {.category = UINT64_MAX, .mask = 1 + host_below(h, 3)};
    scree_bounds_def def;
    scree_bounds_def_init(&def, sizeof def);
    def.output = (scree_bounds_output)host_below(h, SCREE_BOUNDS_BODY_TAGS + 1);
    def.filters = &filter;
    def.found = *found;
    def.found_stride = sizeof *found;
    def.capacity = COUNT(*found);
    def.counts = counts;
    scree_status status =
        scree_world_overlap_bounds(h->world, &def, boxes, sizeof *boxes, BATCH, &h->error);
    if (status == SCREE_OK)
        h->answers = digest(digest(h->answers, found, sizeof found), counts, sizeof counts);
    return status;
}

scree_status move_characters(host *h)
{
    scree_character_def defs[2];
    for (uint32_t i = 0; i < COUNT(defs); i++) {
        scree_character_def_init(&defs[i], sizeof *defs);
        defs[i].shape = (scree_character_shape)i;
        defs[i].width = 0.6F;
        defs[i].height = 1.5F;
    }
    for (scree_character *each = h->characters; each < h->characters + CHARACTERS; each++) {
        if (!each->stamp || host_below(h, 16) == 0)
            *each = (scree_character){.position = somewhere(h), .def = host_below(h, 2)};
        each->velocity.x = about(h, 9);
        each->drop = host_below(h, 8) == 0;
    }
    scree_character *last = &h->characters[CHARACTERS - 1];
    last->body.id = h->flaw == STALE_HANDLE ? UINT64_MAX : 0;
    spoil(h, &last->velocity.y);
    uint64_t before = digest(0, h->characters, sizeof h->characters);
    scree_status status = scree_world_move_characters(h->world, defs, COUNT(defs), h->characters,
                                                      sizeof *last, CHARACTERS, 4 * DT, &h->error);
    uint64_t after = digest(0, h->characters, sizeof h->characters);
    cr_assert(status == SCREE_OK || after == before, "a failed move changed a character");
    h->answers = digest(h->answers, &after, sizeof after);
    return status;
}
