#include "api/joint_def.h"

#include "api/check.h"
#include "world/joints.h"

#define FREE                                                            \
    {                                                                   \
        .spring_force = INFINITY, .lower = -INFINITY, .upper = INFINITY \
    }

static const scree_joint_def DEFAULTS = {.size = sizeof DEFAULTS,
                                         .axis = {1, 0},
                                         .linear = FREE,
                                         .angular = FREE,
                                         .break_force = INFINITY,
                                         .break_torque = INFINITY};

void scree_joint_def_init(scree_joint_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

scree_status read_joint_def(const scree_world *world, const scree_joint_def *defs, uint32_t i,
                            scree_joint_def *def, scree_error *error)
{
    *def = DEFAULTS;
    TRY(def_read(def, sizeof *def, defs, i, error));
    def->size = sizeof *def;
    if (def->body_a.id)
        TRY(check_handle(error, "body_a", &world->bodies.table, def->body_a.id));
    TRY(check_handle(error, "body_b", &world->bodies.table, def->body_b.id));
    if (def->body_a.id == def->body_b.id)
        return FAIL(error, SCREE_INVALID,
                    "body_b is the same as body_a; a body cannot be joined to itself");
    TRY(check_joint_numbers(world, def, error));
    if (!(def->flags & SCREE_JOINT_IN_WORLD))
        return SCREE_OK;
    joint_def_to_bodies(world, def);
    return check_joint_numbers(world, def, error);
}
