/* Joints for debug drawing. */
#include "api/listing.h"

#include "world/joints.h"

/* Returns false if the body is disabled. */
static bool place_end(const scree_world *world, const scree_joint_def *def, uint32_t side,
                      vec2 *anchor, vec2 *center)
{
    scree_body body = side ? def->body_b : def->body_a;
    *anchor = *center = position_rounded(joint_anchor(world, def, side));
    if (!body.id)
        return true;
    uint32_t row = world->bodies.table.row_of_slot[(uint32_t)body.id];
    *center = world->bodies.pose[row].center;
    return body_in_play(&world->bodies, row);
}

static aabb box_between(vec2 a, vec2 b)
{
    return (aabb){lesser(a.x, b.x), lesser(a.y, b.y), larger(a.x, b.x), larger(a.y, b.y)};
}

scree_status scree_world_draw_joints(const scree_world *world, const scree_aabb *view,
                                     scree_drawn_joint *joints, uint32_t size, uint32_t capacity,
                                     uint32_t *count, scree_error *error)
{
    ENTER_FLOAT_MODE();
    listing list = {.records = (char *)joints, .size = size, .capacity = capacity};
    TRY(listing_open(&list, world, "joints", view, error));
    for (uint32_t slot = 0; slot < world->joints.table.slots; slot++) {
        if (!joint_is_live(&world->joints, slot))
            continue;
        const scree_joint_def *def = &world->joints.def[slot];
        scree_drawn_joint j = {.joint = {table_handle(&world->joints.table, slot)},
                               .type = def->type,
                               .flags = def->flags};
        if (place_end(world, def, 0, &j.anchor_a, &j.center_a) &&
            place_end(world, def, 1, &j.anchor_b, &j.center_b) &&
            (aabb_overlaps(box_between(j.center_a, j.anchor_a), list.view) ||
             aabb_overlaps(box_between(j.anchor_a, j.anchor_b), list.view) ||
             aabb_overlaps(box_between(j.anchor_b, j.center_b), list.view)))
            listing_add(&list, &j, sizeof j);
    }
    return listing_close(&list, count);
}
