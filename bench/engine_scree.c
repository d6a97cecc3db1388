#include "engine.h"
#include "support.h"

#include <stdlib.h>

static void *create(const model *m)
{
    scene_instance *instance = allocate(1, sizeof *instance);
    scree_error error;
    require(scene_instantiate(&m->scene, &m->world, instance, &error), &error);
    return instance;
}

static void *create_on_baseline(const model *m)
{
    model plain = *m;
    plain.world.isa = SCREE_ISA_BASELINE;
    return create(&plain);
}

static void *create_on_avx2(const model *m)
{
    model plain = *m;
    plain.world.isa = SCREE_ISA_AVX2;
    return create(&plain);
}

static void step(void *simulation, const scene_settings *settings)
{
    scene_instance *instance = simulation;
    scree_error error;
    require(scree_world_step(instance->world, settings->dt, &error), &error);
}

static body_sample sample(const void *simulation, uint32_t body)
{
    const scene_instance *instance = simulation;
    const scree_body *handle = &instance->bodies[body];
    scree_transform transform;
    scree_velocity velocity;
    scree_error error;
    require(scree_bodies_get_transforms(instance->world, handle, 0, 1, &transform, sizeof transform,
                                        &error),
            &error);
    require(scree_bodies_get_velocities(instance->world, handle, 0, 1, &velocity, sizeof velocity,
                                        &error),
            &error);
    scree_precise_pose pose;
    require(scree_body_get_precise_pose(instance->world, *handle, &pose, &error), &error);
    return (body_sample){transform, velocity.linear, pose.position};
}

static void destroy(void *simulation)
{
    scene_instance_destroy(simulation);
    free(simulation);
}

const engine scree_engine = {"scree", create, step, sample, destroy, NULL};
const engine avx2_engine = {"avx2", create_on_avx2, step, sample, destroy, NULL};
const engine baseline_engine = {"baseline", create_on_baseline, step, sample, destroy, NULL};
