/* A world's life and settings. */
#include "api/check.h"

#include "api/machine.h"
#include "world/bodies.h"
#include "world/step.h"

static const scree_world_def DEFAULTS = {
    .size = sizeof DEFAULTS,
    .units_per_meter = 1,
    .gravity = {-0.0F, -10}, /* see point_gravity_down */
    .substeps = 4,
    .contact_hertz = 30,
    .contact_damping_ratio = 10,
    .max_push_speed = 3,
    .bounce_threshold = 1,
    .max_speed = INFINITY,
    .sleep = 1,
    .sleep_speed = 0.05F,
    .sleep_time = 0.5F,
    .continuous = 1,
    .hit_speed = 1,
    .joint_hertz = 60,
    .joint_damping_ratio = 2,
    .threads = 1,
    .quadtree_capacity = DEFAULT_QUADTREE_CAPACITY,
    .max_pairs = DEFAULT_MAX_WORLD_PAIRS,
    .body_size = 1,
    .default_gravity = 1,
    .restitution_rule = SCREE_COMBINE_MAX,
};

const char *scree_version(void)
{
    return SCREE_VERSION;
}

void scree_world_def_init(scree_world_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

const char *scree_combine_rule_name(scree_combine_rule rule)
{
    static const char *const NAMES[] = {"geometric_mean", "mean", "min", "max", "product"};
    return rule >= 0 && rule <= SCREE_COMBINE_PRODUCT ? NAMES[rule] : NULL;
}

/* The sign of its zero tells the default from a (0, -10) that the caller wrote. That would not do
 * alone: reversing the (0, 10) of a world's own definition gives the same bits. */
static void point_gravity_down(scree_world_def *def)
{
    bool is_untouched =
        def->gravity.x == 0 && signbit(def->gravity.x) && def->gravity.y == DEFAULTS.gravity.y;
    if (def->default_gravity && is_untouched && def->y_down)
        def->gravity.y = -def->gravity.y;
    def->gravity.x += 0; /* which drops that sign */
    def->default_gravity = 0;
}

static scree_status read_def(scree_world_def *ours, const scree_world_def *def, scree_error *error)
{
    TRY(def_read(ours, sizeof *ours, def, 0, error));
    TRY(check_count(error, "reserved", ours->reserved, 0, 0));
    TRY(check_count(error, "default_gravity", ours->default_gravity, 0, 1));
    TRY(check_physics(ours, error));
    point_gravity_down(ours);
    const scree_broadphase_def machine = {.strategy = ours->broadphase,
                                          .quadtree_capacity = ours->quadtree_capacity,
                                          .grid_cell_size = ours->grid_cell_size,
                                          .threads = ours->threads,
                                          .isa = ours->isa,
                                          .max_pairs = ours->max_pairs,
                                          .allocator = ours->allocator,
                                          .executor = ours->executor};
    return check_machine(&machine, "broadphase", error);
}

scree_status scree_world_create(const scree_world_def *def, scree_world **world, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    scree_world_def ours = DEFAULTS;
    TRY(read_def(&ours, def ? def : &DEFAULTS, error));
    scree_world *made = world_create(&ours);
    if (!made)
        return fail_no_memory(error);
    *world = made;
    return SCREE_OK;
}

void scree_world_destroy(scree_world *world)
{
    ENTER_FLOAT_MODE();
    world_destroy(world);
}

void scree_world_get_def(const scree_world *world, scree_world_def *def, uint32_t size)
{
    def_write(def, size, world ? &world->def : &DEFAULTS, sizeof DEFAULTS);
}

scree_status scree_world_set_def(scree_world *world, const scree_world_def *def, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_present(error, "def", def));
    scree_world_def ours = world->def;
    TRY(read_def(&ours, def, error));
    if (ours.units_per_meter != world->def.units_per_meter)
        return FAIL(error, SCREE_INVALID, "units_per_meter cannot change once the world is made");
    if (ours.body_size != world->def.body_size)
        return FAIL(error, SCREE_INVALID, "body_size cannot change once the world is made");
    if (ours.y_down != world->def.y_down)
        return FAIL(error, SCREE_INVALID, "y_down cannot change once the world is made");
    if (memcmp(&ours.allocator, &world->def.allocator, sizeof ours.allocator) != 0)
        return FAIL(error, SCREE_INVALID, "allocator cannot change once the world is made");
    world_set_def(world, &ours);
    return SCREE_OK;
}

scree_status scree_world_step(scree_world *world, float dt, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    if (dt == 0)
        return SCREE_OK;
    TRY(check_dt(error, dt));
    return world_step(world, dt, world->def.threads, error);
}
