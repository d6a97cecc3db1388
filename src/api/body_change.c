/* Changing what bodies are, rather than how they move. */
#include "api/write.h"
#include "world/bodies.h"
#include "world/waking.h"

static scree_status check_type(const scree_world *world, uint32_t row, written_value value,
                               scree_error *error)
{
    (void)world;
    (void)row;
    return check_count(error, "", value.type, SCREE_BODY_DYNAMIC, SCREE_BODY_KINEMATIC);
}

static void set_type(scree_world *world, uint32_t row, written_value value)
{
    world_set_type(world, row, value.type);
}

static void set_enabled(scree_world *world, uint32_t row, written_value value)
{
    world_set_enabled(world, row, value.truth);
}

static scree_status check_body_flags(const scree_world *world, uint32_t row, written_value value,
                                     scree_error *error)
{
    (void)world;
    (void)row;
    return check_flags(error, value.flags, BODY_FLAGS);
}

static void set_flags(scree_world *world, uint32_t row, written_value value)
{
    uint32_t kept = body_flags(&world->bodies, row) & ~value.flag_mask;
    world_set_body_flags(world, row, kept | (value.flags & value.flag_mask));
}

static scree_status check_mass(const scree_world *world, uint32_t row, written_value value,
                               scree_error *error)
{
    (void)row;
    if (value.mass.mass == 0)
        return SCREE_OK;
    TRY(check_range(error, "mass", value.mass.mass, (float)LEAST_MASS, (float)MOST_MASS));
    if (value.mass.inertia != 0)
        TRY(check_range(error, "inertia", value.mass.inertia, (float)LEAST_INERTIA,
                        (float)MOST_INERTIA));
    return check_vector(error, "center", value.mass.center, world_units(world, MAX_COORDINATE));
}

static void set_mass(scree_world *world, uint32_t row, written_value value)
{
    world_set_mass(world, row, value.mass);
}

static scree_status check_damping_value(const scree_world *world, uint32_t row, written_value value,
                                        scree_error *error)
{
    (void)world;
    (void)row;
    return check_damping(value.damping, error);
}

static void set_damping(scree_world *world, uint32_t row, written_value value)
{
    world_set_damping(world, row, value.damping);
}

static void set_tag(scree_world *world, uint32_t row, written_value value)
{
    world_set_body_tag(world, row, value.tag);
}

static void wake(scree_world *world, uint32_t row, written_value value)
{
    (void)value;
    world_wake(world, row);
}

scree_status scree_bodies_set_types(scree_world *world, const scree_body *bodies,
                                    uint32_t body_stride, uint32_t count,
                                    const scree_body_type *types, uint32_t stride,
                                    scree_error *error)
{
    const writing writing = {check_type, set_type, "types", sizeof *types, .subject = BODIES};
    return write_all(writing, world, bodies, body_stride, count, types, stride, error);
}

scree_status scree_bodies_set_enabled(scree_world *world, const scree_body *bodies,
                                      uint32_t body_stride, uint32_t count, const uint8_t *enabled,
                                      uint32_t stride, scree_error *error)
{
    const writing writing = {NULL, set_enabled, "enabled", sizeof *enabled, .subject = BODIES};
    return write_all(writing, world, bodies, body_stride, count, enabled, stride, error);
}

scree_status scree_bodies_set_flags(scree_world *world, const scree_body *bodies,
                                    uint32_t body_stride, uint32_t count, const uint32_t *flags,
                                    uint32_t stride, scree_error *error)
{
    const writing writing = {check_body_flags, set_flags,         "flags",
                             sizeof *flags,    .subject = BODIES, .common.flag_mask = BODY_FLAGS};
    return write_all(writing, world, bodies, body_stride, count, flags, stride, error);
}

scree_status scree_bodies_change_flags(scree_world *world, const scree_body *bodies,
                                       uint32_t body_stride, uint32_t count, const uint32_t *flags,
                                       uint32_t stride, uint32_t mask, scree_error *error)
{
    if (mask & ~(uint32_t)BODY_FLAGS)
        return FAIL(error, SCREE_INVALID, "mask is %#x, which has an unknown bit", mask);
    const writing writing = {NULL,          set_flags,         "flags",
                             sizeof *flags, .subject = BODIES, .common.flag_mask = mask};
    return write_all(writing, world, bodies, body_stride, count, flags, stride, error);
}

const writing MASS_WRITING = {check_mass, set_mass, "masses", sizeof(scree_body_mass),
                              .subject = BODIES};

scree_status scree_bodies_set_masses(scree_world *world, const scree_body *bodies,
                                     uint32_t body_stride, uint32_t count,
                                     const scree_body_mass *masses, uint32_t stride,
                                     scree_error *error)
{
    return write_all(MASS_WRITING, world, bodies, body_stride, count, masses, stride, error);
}

scree_status scree_bodies_set_dampings(scree_world *world, const scree_body *bodies,
                                       uint32_t body_stride, uint32_t count,
                                       const scree_body_damping *dampings, uint32_t stride,
                                       scree_error *error)
{
    const writing writing = {check_damping_value, set_damping, "dampings", sizeof *dampings,
                             .subject = BODIES};
    return write_all(writing, world, bodies, body_stride, count, dampings, stride, error);
}

scree_status scree_bodies_set_tags(scree_world *world, const scree_body *bodies,
                                   uint32_t body_stride, uint32_t count, const uint64_t *tags,
                                   uint32_t stride, scree_error *error)
{
    const writing writing = {NULL, set_tag, "tags", sizeof *tags, .subject = BODIES};
    return write_all(writing, world, bodies, body_stride, count, tags, stride, error);
}

scree_status scree_bodies_wake(scree_world *world, const scree_body *bodies, uint32_t body_stride,
                               uint32_t count, scree_error *error)
{
    const writing writing = {NULL, wake, "bodies", 0, .subject = BODIES};
    return write_all(writing, world, bodies, body_stride, count, bodies, 0, error);
}
