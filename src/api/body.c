/* Creating and destroying bodies. */
#include "api/shape.h"

#include "api/presence.h"
#include "base/float_mode.h"
#include "base/trig.h"

static const scree_body_def DEFAULTS = {.size = sizeof DEFAULTS, .gravity_scale = 1};

void scree_body_def_init(scree_body_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

/* A definition that has been checked and weighed. */
typedef struct body_plan {
    scree_body_def def;
    body_detail detail;
    uint64_t pieces;
} body_plan;

static scree_status check_def(const scree_world *world, const scree_body_def *def,
                              scree_error *error)
{
    TRY(check_count(error, "type", def->type, SCREE_BODY_DYNAMIC, SCREE_BODY_KINEMATIC));
    TRY(check_vector(error, "position", def->position, world_length(world, MAX_COORDINATE)));
    TRY(check_size(error, "angle", def->angle, MAX_ANGLE));
    TRY(check_vector(error, "velocity", def->velocity, world_length(world, MAX_SPEED)));
    TRY(check_size(error, "angular_velocity", def->angular_velocity, MAX_SPEED));
    TRY(check_range(error, "linear_damping", def->linear_damping, 0, 1e9F));
    TRY(check_range(error, "angular_damping", def->angular_damping, 0, 1e9F));
    TRY(check_size(error, "gravity_scale", def->gravity_scale, 1e6F));
    TRY(check_flags(error, def->flags, BODY_FLAGS));
    if (def->shape_count > MAX_PIECES)
        return FAIL(error, SCREE_LIMIT, "shape_count passes the limit of %d", MAX_PIECES);
    return check_input(error, "shapes", def->shapes, def->shape_count);
}

static scree_status weigh(const mass_sum *sum, body_plan *plan, scree_error *error)
{
    if (plan->def.type != SCREE_BODY_DYNAMIC)
        return SCREE_OK;
    plan->detail.mass = 1;
    if (sum->mass == 0)
        return SCREE_OK;
    double inertia = mass_inertia(sum);
    if (!(sum->mass >= 1e-18 && sum->mass <= 1e24 && inertia >= 1e-28 && inertia <= 1e32))
        return FAIL(error, SCREE_INVALID,
                    "shapes give mass %g and inertia %g; mass must be from 1e-18 to 1e24, and "
                    "inertia from 1e-28 to 1e32",
                    sum->mass, inertia);
    plan->detail.mass = (float)sum->mass;
    plan->detail.inertia = plan->def.flags & SCREE_BODY_FIXED_ROTATION ? 0 : (float)inertia;
    plan->detail.local_center = mass_center(sum);
    return SCREE_OK;
}

static scree_status plan_body(const scree_world *world, const scree_body_def *defs, uint32_t i,
                              body_plan *plan, scree_error *error)
{
    *plan = (body_plan){.def = DEFAULTS};
    TRY(def_read(&plan->def, sizeof plan->def, defs, i, error));
    TRY(check_def(world, &plan->def, error));
    plan->detail = (body_detail){.tag = plan->def.tag,
                                 .flags = plan->def.flags & ~(uint32_t)SCREE_BODY_DISABLED};
    mass_sum sum = {0};
    for (uint32_t k = 0; k < plan->def.shape_count; k++) {
        scree_shape_def shape;
        scree_status status = shape_read_def(world, plan->def.shapes, k, &shape, error);
        if (status != SCREE_OK)
            return fail_within(error, status, "shapes", k);
        mass_add(&sum, shape_def_geometry(world, &shape)->moments, shape.density);
        plan->pieces += shape_def_geometry(world, &shape)->piece_count;
    }
    return weigh(&sum, plan, error);
}

static float inverse(float value)
{
    return value > 0 ? 1 / value : 0;
}

/* A kinematic body sleeps only when it has stopped dead. */
static float calm_share(scree_body_type type, uint32_t flags)
{
    if (flags & SCREE_BODY_NEVER_SLEEP)
        return -1;
    return type == SCREE_BODY_DYNAMIC ? 1 : 0;
}

static scree_body add_body(scree_world *world, const body_plan *plan)
{
    bodies *bodies = &world->bodies;
    const scree_body_def *def = &plan->def;
    bool moves = def->type != SCREE_BODY_STATIC;
    bool turns = moves && !(def->flags & SCREE_BODY_FIXED_ROTATION);
    vec2 rotation = rotation_of((double)def->angle);
    uint32_t row = table_append(&bodies->table);
    bodies->pose[row] = (body_pose){
        vec2_add(def->position, vec2_rotate(rotation, plan->detail.local_center)), rotation};
    bodies->velocity[row] =
        (body_velocity){moves ? def->velocity : (vec2){0, 0}, turns ? def->angular_velocity : 0,
                        inverse(plan->detail.mass)};
    bodies->force[row] = (body_force){.inverse_inertia = inverse(plan->detail.inertia)};
    bodies->traits[row] =
        (body_traits){def->linear_damping, def->angular_damping, def->gravity_scale, 0};
    bodies->parts[row] = (body_parts){NO_SLOT, 0};
    bodies->detail[row] = plan->detail;
    bodies->type[row] = (uint8_t)def->type;
    bodies->pace[row] = (body_pace){.safe_travel = world_length(world, MAX_COORDINATE),
                                    .calm = calm_share(def->type, def->flags)};
    bodies->ring[row] = NO_SLOT;
    bodies->presence[row] = PRESENCE_DISABLED;
    world->census[PRESENCE_DISABLED]++;

    uint32_t last = NO_SLOT;
    for (uint32_t k = 0; k < def->shape_count; k++) {
        scree_shape_def shape;
        shape_read_def(world, def->shapes, k, &shape, NULL);
        shape_attach(world, row, &shape, &last);
    }
    if (!(def->flags & SCREE_BODY_DISABLED))
        row = world_admit(world, row);
    return (scree_body){table_handle(&bodies->table, bodies->table.slot_of_row[row])};
}

static scree_status create_all(scree_world *world, const scree_body_def *defs, uint32_t count,
                               scree_body *bodies, uint32_t stride, scree_error *error)
{
    if (count > MAX_BODIES - world->bodies.table.count)
        return FAIL(error, SCREE_LIMIT, "count is %u, which would pass the limit of %d bodies",
                    count, MAX_BODIES);
    body_plan plan;
    uint64_t pieces = 0;
    for (uint32_t i = 0; i < count; i++) {
        scree_status status = plan_body(world, defs, i, &plan, error);
        if (status == SCREE_OK && world->shapes.table.count + pieces + plan.pieces > MAX_PIECES)
            status = FAIL(error, SCREE_LIMIT, "shapes would pass the limit of %d convex pieces",
                          MAX_PIECES);
        if (status != SCREE_OK)
            return fail_within(error, status, "defs", i);
        pieces += plan.pieces;
    }
    /* One spare shape row, so that the columns exist even if no body has a shape. */
    if (!table_reserve(&world->bodies.table, &world->heap, count) ||
        !table_reserve(&world->shapes.table, &world->heap, (uint32_t)pieces + 1) ||
        !idle_index_reserve(&world->idle, &world->heap, world->shapes.table.capacity))
        return fail_no_memory(error);

    for (uint32_t i = 0; i < count; i++) {
        plan_body(world, defs, i, &plan, NULL);
        scree_body body = add_body(world, &plan);
        if (bodies)
            write_element(bodies, stride, i, &body, sizeof body);
    }
    return SCREE_OK;
}

scree_status scree_bodies_create(scree_world *world, const scree_body_def *defs, uint32_t count,
                                 scree_body *bodies, uint32_t body_stride, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_input(error, "defs", defs, count));
    if (bodies)
        TRY(check_output(error, "bodies", bodies, count, body_stride, sizeof *bodies));
    float_mode saved = float_mode_enter();
    scree_status status = create_all(world, defs, count, bodies, body_stride, error);
    float_mode_leave(saved);
    return status;
}

scree_status scree_bodies_destroy(scree_world *world, const scree_body *bodies,
                                  uint32_t body_stride, uint32_t count, scree_error *error)
{
    TRY(check_present(error, "world", world));
    table *table = &world->bodies.table;
    stage_context context = world_context(world);
    TRY(check_handles(error, "bodies", table, bodies, body_stride, count));
    TRY(check_distinct(error, "bodies", bodies, body_stride, count, &context));
    float_mode saved = float_mode_enter();
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row =
            world_withdraw(world, row_at(table, bodies, body_stride, i), PRESENCE_DISABLED);
        shapes_detach_all(world, row);
        table_remove(table, row);
        world->census[PRESENCE_DISABLED]--;
    }
    float_mode_leave(saved);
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

int32_t scree_body_exists(const scree_world *world, scree_body body)
{
    return world && table_holds(&world->bodies.table, body.id);
}
