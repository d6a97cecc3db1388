#include "world/impulses.h"

#include "world/invalidate.h"

static body_edit edit_of(const scree_world *world, uint32_t row)
{
    return body_edit_at(&world->bodies, row, world->contacts.stamp);
}

static void scale_joint(joint_impulses *impulses, float scale)
{
    /* A lost body's may not be finite. */
    if (scale == 0) {
        *impulses = (joint_impulses){.force = impulses->force, .torque = impulses->torque};
        return;
    }
    impulses->point = vec2_scale(impulses->point, scale);
    impulses->across *= scale;
    for (motion_impulses *m = impulses->motion; m < impulses->motion + MOTIONS; m++)
        *m = (motion_impulses){m->hold * scale, m->motor * scale, m->lower * scale,
                               m->upper * scale};
}

/* Contacts are scaled when the pair list is next given their impulses, and joints at once. */
void world_scale_impulses(scree_world *world, uint32_t body_row, float scale)
{
    body_edit edit = edit_of(world, body_row);
    float before = edit.warm_scale;
    edit.warm_scale *= scale;
    world->bodies.edit[body_row] = edit;
    FOR_EDGES (edge, &world->joints, &world->bodies, body_row) {
        uint32_t other_row = joint_other_row(&world->joints, &world->bodies, edge);
        float other = other_row == NO_SLOT ? 1 : edit_of(world, other_row).warm_scale;
        float after = lesser(edit.warm_scale, other);
        scale_joint(&world->joints.impulses[edge / 2],
                    after > 0 ? after / lesser(before, other) : 0);
    }
    world_invalidate(world, CHANGE_BODY_EDIT, body_row);
}

void world_note_displaced(scree_world *world, uint32_t body_row)
{
    body_edit edit = edit_of(world, body_row);
    edit.displaced = true;
    world->bodies.edit[body_row] = edit;
    body_forget_path(&world->bodies, body_row);
    world_invalidate(world, CHANGE_BODY_EDIT, body_row);
}
