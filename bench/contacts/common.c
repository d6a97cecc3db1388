#include "contacts.h"

scree_error error;

void check(scree_status status)
{
    require(status, &error);
}

void take_turns(trial *trials, uint32_t count, uint32_t turns)
{
    double *ms = allocate((size_t)count * turns, sizeof *ms);
    for (uint32_t turn = 0; turn < turns; turn++)
        for (uint32_t i = 0; i < count; i++)
            ms[i * turns + turn] = trials[i].run(trials[i].context);
    for (uint32_t i = 0; i < count; i++)
        trials[i].ms = quantile(&ms[i * turns], turns, 0.5);
    free(ms);
}

scree_world *load_world(const char *name, uint32_t bodies)
{
    scene description;
    scene_instance instance;
    check(scene_load(&description, name, &(scene_choices){.bodies = bodies, .seed = 1}, &error));
    check(scene_instantiate(&description, NULL, &instance, &error));
    scree_world *world = instance.world;
    instance.world = NULL;
    scene_instance_destroy(&instance);
    scene_free(&description);
    return world;
}

scree_world *empty_world(void)
{
    scree_world *world = NULL;
    check(scree_world_create(NULL, &world, &error));
    return world;
}

double run_steps(scree_world *world, uint32_t steps)
{
    double start = now_ms();
    for (uint32_t i = 0; i < steps; i++)
        check(scree_world_step(world, 1.0F / 60, &error));
    return (now_ms() - start) / steps;
}

void let_sleep(scree_world *world, uint32_t sleepers)
{
    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    def.sleep = 1;
    check(scree_world_set_def(world, &def, &error));
    run_steps(world, 64);
    uint32_t asleep = stats_of(world).asleep;
    if (asleep != sleepers)
        die(EXIT_FAILURE, "%u bodies are asleep, where %u should be", asleep, sleepers);
}

scree_stats stats_of(const scree_world *world)
{
    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    return stats;
}

scree_body *dynamic_bodies(const scree_world *world, uint32_t *count)
{
    uint32_t all = stats_of(world).bodies;
    scree_body *bodies = allocate(all, sizeof *bodies);
    check(scree_world_get_bodies(world, bodies, sizeof *bodies, all, NULL, &error));
    *count = 0;
    for (uint32_t i = 0; i < all; i++) {
        scree_body_state state;
        check(scree_body_get_state(world, bodies[i], &state, sizeof state, &error));
        if (state.type == SCREE_BODY_DYNAMIC)
            bodies[(*count)++] = bodies[i];
    }
    return bodies;
}

scree_shape_def box_of(scree_world *world, float width, float height, uint32_t flags)
{
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    shape.flags = flags;
    check(scree_geometry_create_box(world, width, height, &shape.geometry, &error));
    return shape;
}

scree_body_def body_of(scree_body_type type, const scree_shape_def *shape)
{
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.type = type;
    def.shapes = shape;
    def.shape_count = shape ? 1 : 0;
    return def;
}

scree_body add_at(scree_world *world, scree_body_def def, double x, double y)
{
    def.position = (scree_vec2){(float)x, (float)y};
    scree_body body;
    check(scree_body_create(world, &def, &body, &error));
    return body;
}
