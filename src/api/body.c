/* Creating and destroying bodies. */
#include "api/check.h"

#include "world/bodies.h"
#include "world/mass.h"
#include "world/shapes.h"

static const scree_body_def DEFAULTS = {.size = sizeof DEFAULTS, .gravity_scale = 1};

void scree_body_def_init(scree_body_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

static scree_status check_def(const scree_world *world, const scree_body_def *def,
                              scree_error *error)
{
    TRY(check_count(error, "type", def->type, SCREE_BODY_DYNAMIC, SCREE_BODY_KINEMATIC));
    TRY(check_offset_point(error, "position", def->position, def->offset,
                           world_units(world, MAX_COORDINATE)));
    TRY(check_size(error, "angle", def->angle, MAX_ANGLE));
    TRY(check_vector(error, "velocity", def->velocity, world_units(world, MAX_SPEED)));
    TRY(check_size(error, "angular_velocity", def->angular_velocity, MAX_SPEED));
    TRY(check_damping(
        (scree_body_damping){def->linear_damping, def->angular_damping, def->gravity_scale},
        error));
    TRY(check_flags(error, def->flags, BODY_FLAGS));
    if (def->shape_count > MAX_PIECES)
        return FAIL(error, SCREE_LIMIT, "shape_count passes the limit of %d", MAX_PIECES);
    return check_input(error, "shapes", def->shapes, def->shape_count);
}

static scree_status check_weight(const mass_sum *sum, scree_error *error)
{
    if (sum->mass == 0)
        return SCREE_OK;
    double inertia = mass_inertia(sum);
    if (sum->mass >= LEAST_MASS && sum->mass <= MOST_MASS && inertia >= LEAST_INERTIA &&
        inertia <= MOST_INERTIA)
        return SCREE_OK;
    return FAIL(
        error, SCREE_INVALID,
        "shapes give mass %g and inertia %g; mass must be from %g to %g, and inertia from %g to %g",
        sum->mass, inertia, LEAST_MASS, MOST_MASS, LEAST_INERTIA, MOST_INERTIA);
}

/* Adds its pieces to the count, and its shapes' flags to the set. */
static scree_status check_body(const scree_world *world, const scree_body_def *defs, uint32_t i,
                               uint64_t *pieces, uint32_t *flags, scree_error *error)
{
    scree_body_def def = DEFAULTS;
    TRY(def_read(&def, sizeof def, defs, i, error));
    TRY(check_def(world, &def, error));
    mass_sum sum = {0};
    for (uint32_t k = 0; k < def.shape_count; k++) {
        scree_shape_def shape;
        scree_status status = read_shape_def(world, def.shapes, k, &shape, error);
        if (status != SCREE_OK)
            return fail_within(error, status, "shapes", k);
        mass_add(&sum, geometry_of_def(world, &shape)->moments, (double)shape.density);
        *flags |= shape.flags;
        *pieces += geometry_of_def(world, &shape)->piece_count;
    }
    return def.type == SCREE_BODY_DYNAMIC ? check_weight(&sum, error) : SCREE_OK;
}

static scree_body add_body(scree_world *world, const scree_body_def *def)
{
    uint32_t row = world_begin_body(world, def);
    for (uint32_t k = 0; k < def->shape_count; k++) {
        scree_shape_def shape;
        read_shape_def(world, def->shapes, k, &shape, NULL);
        shape_attach(world, row, &shape);
    }
    return world_finish_body(world, row, def);
}

static scree_status create_all(scree_world *world, const scree_body_def *defs, uint32_t count,
                               scree_body *bodies, uint32_t stride, scree_error *error)
{
    if (count > MAX_BODIES - world->bodies.table.count)
        return FAIL(error, SCREE_LIMIT, "count is %u, which would pass the limit of %d bodies",
                    count, MAX_BODIES);
    uint64_t pieces = 0;
    uint32_t flags = 0;
    for (uint32_t i = 0; i < count && pieces <= MAX_PIECES; i++) {
        scree_status status = check_body(world, defs, i, &pieces, &flags, error);
        if (status != SCREE_OK)
            return fail_within(error, status, "defs", i);
    }
    TRY(reserve_pieces(world, pieces, flags & SCREE_SHAPE_SENSOR, error));
    if (!table_reserve(&world->bodies.table, &world->heap, count))
        return fail_no_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        scree_body_def def = DEFAULTS;
        def_read(&def, sizeof def, defs, i, NULL);
        scree_body body = add_body(world, &def);
        if (bodies)
            write_element(bodies, stride, i, &body, sizeof body);
    }
    return SCREE_OK;
}

scree_status scree_bodies_create(scree_world *world, const scree_body_def *defs, uint32_t count,
                                 scree_body *bodies, uint32_t body_stride, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_input(error, "defs", defs, count));
    if (bodies)
        TRY(check_output(error, "bodies", bodies, count, body_stride, sizeof *bodies));
    return create_all(world, defs, count, bodies, body_stride, error);
}

scree_status scree_bodies_destroy(scree_world *world, const scree_body *bodies,
                                  uint32_t body_stride, uint32_t count, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    table *table = &world->bodies.table;
    stage_context context = world_context(world);
    TRY(check_handles(error, "bodies", table, bodies, body_stride, count));
    TRY(check_distinct(error, "bodies", bodies, body_stride, count, &context));
    for (uint32_t i = 0; i < count; i++)
        world_remove_body(world, row_at(table, bodies, body_stride, i));
    return SCREE_OK;
}

scree_status scree_body_create(scree_world *world, const scree_body_def *def, scree_body *body,
                               scree_error *error)
{
    return scree_bodies_create(world, def, 1, body, sizeof *body, error);
}

scree_status scree_body_destroy(scree_world *world, scree_body body, scree_error *error)
{
    return scree_bodies_destroy(world, &body, 0, 1, error);
}

uint32_t scree_body_exists(const scree_world *world, scree_body body)
{
    return world && table_holds(&world->bodies.table, body.id);
}
