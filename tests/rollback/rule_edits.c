/* Groups, ignored pairs and the rules that combine materials. */
#include "edits.h"

static scree_status set_groups(host *h)
{
    shape_batch chosen = choose_shapes(h);
    int32_t group = (int32_t)below(&h->dice, 4) - 2;
    return scree_shapes_set_groups(h->world, HANDLES(chosen), &group, 0, &h->error);
}

/* Mostly a body and one that it touches, so that the change matters. */
static scree_status set_pair_modes(host *h)
{
    body_batch chosen = choose_bodies(h);
    scree_body others[BATCH];
    scree_pair_mode modes[BATCH];
    for (uint32_t i = 0; i < chosen.count; i++) {
        scree_touch touch = {.other.body = chosen.at[(i + 1) % chosen.count]};
        if (!one_in(&h->dice, 3))
            (void)scree_body_get_touches(h->world, chosen.at[i], &touch, sizeof touch, 1, NULL,
                                         NULL);
        others[i] = touch.other.body;
        modes[i] = (scree_pair_mode)below(&h->dice, 3);
    }
    if (h->flaw == BAD_VALUE)
        modes[chosen.count - 1] = -1;
    return scree_pairs_set_modes(h->world, chosen.at, sizeof *chosen.at, others, sizeof *others,
                                 chosen.count, modes, sizeof *modes, &h->error);
}

static scree_status collide_again(host *h)
{
    scree_ignored_pair oldest = {0};
    assert_ok(scree_world_get_ignored_pairs(h->world, &oldest, sizeof oldest, 1, NULL, NULL));
    return scree_pair_set_mode(h->world, oldest.b, oldest.a, SCREE_PAIR_COLLIDE, &h->error);
}

static scree_status shoot(host *h)
{
    scree_body shooter = choose_bodies(h).at[0];
    scree_shape_def shapes[3];
    scree_body_def def = some_body(h, shapes);
    scree_pose pose = {0};
    (void)scree_body_get_pose(h->world, shooter, &pose, NULL);
    def.position = pose.position;
    def.velocity = vector_within(&h->dice, 20);
    scree_body shot = {0};
    (void)scree_body_create(h->world, &def, &shot, NULL);
    return scree_pair_set_mode(h->world, shooter, shot, SCREE_PAIR_IGNORE_UNTIL_PARTED, &h->error);
}

static scree_status set_combining(host *h)
{
    scree_world_def def;
    scree_world_get_def(h->world, &def, sizeof def);
    def.friction_rule = (scree_combine_rule)below(&h->dice, SCREE_COMBINE_PRODUCT + 1);
    def.restitution_rule = (scree_combine_rule)below(&h->dice, SCREE_COMBINE_PRODUCT + 1);
    def.y_down ^= h->flaw == BAD_VALUE;
    return scree_world_set_def(h->world, &def, &h->error);
}

const edit RULE_EDITS[] = {
    {"set groups", set_groups, 4},       {"set pair modes", set_pair_modes, 5},
    {"collide again", collide_again, 1}, {"shoot", shoot, 3},
    {"set combining", set_combining, 1}, {0},
};
