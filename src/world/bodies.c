#include "world/bodies.h"

#include "base/trig.h"
#include "world/activation.h"
#include "world/ignoring.h"
#include "world/impulses.h"
#include "world/invalidate.h"
#include "world/joints.h"
#include "world/mass.h"
#include "world/shapes.h"
#include "world/unloading.h"
#include "world/waking.h"

uint32_t world_begin_body(scree_world *world, const scree_body_def *def)
{
    bodies *bodies = &world->bodies;
    uint32_t row = table_append(&bodies->table);
    bodies->pose[row].rotation = rotation_of((double)def->angle);
    bodies->residue[row] = (pose_residue){.uncertainty = uncertainty_of(def->position)};
    body_set_center(bodies, row, position_add(def->offset, def->position));
    body_forget_path(bodies, row);
    bodies->velocity[row] = (body_velocity){0};
    bodies->force[row] = (body_force){0};
    bodies->traits[row] =
        (body_traits){def->linear_damping, def->angular_damping, def->gravity_scale, 0};
    bodies->activity[row] = (body_activity){0};
    bodies->trend[row] = (body_trend){0};
    bodies->parts[row] = (body_parts){NO_SLOT, 0};
    bodies->detail[row] =
        (body_detail){.tag = def->tag, .flags = def->flags & ~(uint32_t)SCREE_BODY_DISABLED};
    bodies->edit[row] = (body_edit){0};
    bodies->edges[row] = (joint_edges){NO_SLOT, 0};
    bodies->running_mass[row] = bodies->next_in_island[row] = NO_SLOT;
    bodies->type[row] = (uint8_t)def->type;
    bodies->activation[row] = ACTIVATION_DISABLED;
    bodies->counts[ACTIVATION_DISABLED]++;
    return row;
}

scree_body world_finish_body(scree_world *world, uint32_t row, const scree_body_def *def)
{
    bodies *bodies = &world->bodies;
    body_assemble(world, row);
    if (def->type != SCREE_BODY_STATIC) {
        bodies->velocity[row].linear = def->velocity;
        bodies->velocity[row].angular =
            def->flags & SCREE_BODY_FIXED_ROTATION ? 0 : def->angular_velocity;
    }
    if (!(def->flags & SCREE_BODY_DISABLED))
        row = world_admit(world, row);
    else
        world_invalidate(world, CHANGE_BODY_ACTIVATION, row);
    return body_handle(bodies, row);
}

static uint32_t disable(scree_world *world, uint32_t row)
{
    world_unload(world, row, world->bodies.detail[row].mass, 0);
    return world_withdraw(world, row, ACTIVATION_DISABLED);
}

void world_remove_body(scree_world *world, uint32_t row)
{
    bodies *bodies = &world->bodies;
    row = disable(world, row);
    body_drop_running_mass(world, row);
    world_forget_ignored(world, row);
    while (bodies->edges[row].count)
        world_remove_joint(world, bodies->edges[row].first / 2);
    while (bodies->parts[row].count)
        shape_detach(world, row, bodies->parts[row].first);
    table_remove(&bodies->table, row);
    bodies->counts[ACTIVATION_DISABLED]--;
}

/* After a change of type or flags. */
static void refresh_shapes(scree_world *world, uint32_t body_row)
{
    shapes *shapes = &world->shapes;
    FOR_BODY_PIECES (row, shapes, &world->bodies, body_row) {
        shape_assign_roles(shapes, &world->bodies, &world->geometries, row,
                           shape_flags(shapes, row));
        world_invalidate(world, CHANGE_PIECE_MATERIAL, row);
    }
    body_assemble(world, body_row);
}

void world_set_type(scree_world *world, uint32_t row, scree_body_type type)
{
    if (world->bodies.type[row] == type)
        return;
    bool in_play = body_in_play(&world->bodies, row);
    if (in_play)
        row = disable(world, row);
    world->bodies.type[row] = (uint8_t)type;
    world->bodies.detail[row].flags &= ~BODY_OWN_MASS;
    refresh_shapes(world, row);
    if (in_play)
        world_admit(world, row);
}

void world_set_enabled(scree_world *world, uint32_t row, bool enabled)
{
    if (enabled && !body_in_play(&world->bodies, row))
        world_admit(world, row);
    else if (!enabled && body_in_play(&world->bodies, row))
        disable(world, row);
}

void world_set_body_flags(scree_world *world, uint32_t row, uint32_t flags)
{
    uint32_t *stored = &world->bodies.detail[row].flags;
    uint32_t wanted = (*stored & BODY_OWN_MASS) | (flags & ~(uint32_t)SCREE_BODY_DISABLED);
    if (*stored != wanted) {
        *stored = wanted;
        world_wake(world, row);
        refresh_shapes(world, row);
    }
    world_set_enabled(world, row, !(flags & SCREE_BODY_DISABLED));
}

static bool has_mass(const body_detail *detail, scree_body_mass mass)
{
    return detail->mass == mass.mass && detail->inertia == mass.inertia &&
           detail->local_center.x == mass.center.x && detail->local_center.y == mass.center.y;
}

void world_set_mass(scree_world *world, uint32_t row, scree_body_mass mass)
{
    body_detail *detail = &world->bodies.detail[row];
    const body_detail old = *detail;
    if (world->bodies.type[row] != SCREE_BODY_DYNAMIC)
        return;
    if (mass.mass == 0) {
        detail->flags &= ~BODY_OWN_MASS;
        body_assemble(world, row);
    } else {
        detail->flags |= BODY_OWN_MASS;
        body_assemble_as(world, row, mass);
    }
    if (!has_mass(detail, (scree_body_mass){old.mass, old.inertia, old.local_center}))
        world_wake(world, row);
}

void world_set_damping(scree_world *world, uint32_t row, scree_body_damping damping)
{
    body_traits *traits = &world->bodies.traits[row];
    if (traits->gravity_scale != damping.gravity_scale) {
        world_wake(world, row);
        world_lighten(world, row, fabsf(traits->gravity_scale), fabsf(damping.gravity_scale));
    }
    *traits = (body_traits){damping.linear_damping, damping.angular_damping, damping.gravity_scale,
                            traits->reach};
    world_invalidate(world, CHANGE_BODY_DAMPING, row);
}

void world_set_body_tag(scree_world *world, uint32_t row, uint64_t tag)
{
    if (world->bodies.detail[row].tag == tag)
        return;
    world->bodies.detail[row].tag = tag;
    FOR_BODY_PIECES (piece, &world->shapes, &world->bodies, row)
        world_invalidate(world, CHANGE_PIECE_TAG, piece);
}

/* Whether bodies that are at rest under one definition might move, or not sleep, under the other.
 */
static bool rests_differently(const scree_world_def *a, const scree_world_def *b)
{
    return a->sleep != b->sleep || a->gravity.x != b->gravity.x || a->gravity.y != b->gravity.y ||
           a->contact_hertz != b->contact_hertz || a->contact_slop != b->contact_slop ||
           a->max_push_speed != b->max_push_speed || a->joint_hertz != b->joint_hertz ||
           a->friction_rule != b->friction_rule;
}

void world_set_def(scree_world *world, const scree_world_def *def)
{
    float before = vec2_length(world->def.gravity);
    float after = vec2_length(def->gravity);
    if (rests_differently(def, &world->def))
        for (uint32_t row = 0; row < world->bodies.table.count; row++) {
            world_wake(world, row);
            if (world->bodies.type[row] == SCREE_BODY_DYNAMIC && after < before)
                world_scale_impulses(world, row, after / before);
        }
    world_adopt_def(world, def);
}
