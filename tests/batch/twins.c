#include "twins.h"

void require(const twins *t, scree_status status)
{
    if (status != SCREE_OK)
        cr_assert_fail("%s: %s", t->context, t->error.message);
}

static void list_handles(twins *t, const scree_world *world)
{
    scree_body *bodies = all_bodies(world, &t->body_count);
    t->bodies = zeroed(t->body_count, sizeof *t->bodies);
    t->shapes = zeroed(stats_of(world).shapes, sizeof *t->shapes);
    t->moving_count = t->shape_count = 0;
    for (uint32_t i = 0, last = t->body_count; i < t->body_count; i++) {
        bool moves = state_of(world, bodies[i]).type != SCREE_BODY_STATIC;
        t->bodies[moves ? t->moving_count++ : --last] = bodies[i];
    }
    for (uint32_t i = 0; i < t->body_count; i++) {
        uint32_t count = state_of(world, t->bodies[i]).shape_count;
        require(t, scree_body_get_shapes(world, t->bodies[i], t->shapes + t->shape_count, count,
                                         NULL, &t->error));
        t->shape_count += count;
    }
    t->joints = all_joints(world, &t->joint_count);
    free(bodies);
}

void twins_create(twins *t, const scree_world *world, uint32_t copies)
{
    list_handles(t, world);
    t->copies = copies;
    t->start = save(world);
    t->lone = zeroed(copies, sizeof *t->lone);
    for (uint32_t c = 0; c < copies; c++) {
        twin *lone = &t->lone[c];
        require(t, scree_world_create(NULL, &lone->world, &t->error));
        require(t, scree_world_restore(lone->world, t->start.bytes, t->start.size, &t->error));
        lone->masses = zeroed(t->body_count, sizeof *lone->masses);
        lone->materials = zeroed(t->shape_count, sizeof *lone->materials);
    }
    require(t, scree_batch_create(world, copies, &t->batch, &t->error));
}

void twins_destroy(twins *t)
{
    scree_batch_destroy(t->batch);
    for (uint32_t c = 0; c < t->copies; c++) {
        scree_world_destroy(t->lone[c].world);
        free(t->lone[c].masses);
        free(t->lone[c].materials);
    }
    free(t->lone);
    free(t->start.bytes);
    free(t->bodies);
    free(t->shapes);
    free(t->joints);
}

void step_twins(twins *t, float dt)
{
    require(t, scree_batch_step(t->batch, dt, &t->error));
    for (uint32_t c = 0; c < t->copies; c++)
        require(t, scree_world_step(t->lone[c].world, dt, &t->error));
}

snapshot save_copy(scree_batch *batch, uint32_t copy)
{
    snapshot saved = {0};
    assert_ok(scree_batch_save(batch, copy, NULL, 0, &saved.size, NULL));
    saved.bytes = zeroed(saved.size, 1);
    assert_ok(scree_batch_save(batch, copy, saved.bytes, saved.size, &saved.size, NULL));
    return saved;
}

void reset_twin(twins *t, const twin *lone)
{
    require(t, scree_world_restore(lone->world, t->start.bytes, t->start.size, &t->error));
    for (uint32_t i = 0; i < t->shape_count; i++)
        if (lone->materials[i].is_given)
            require(t, scree_shapes_set_materials(lone->world, &t->shapes[i], 0, 1,
                                                  &lone->materials[i].value, 0, &t->error));
    for (uint32_t i = 0; i < t->body_count; i++)
        if (lone->masses[i].is_given)
            require(t, scree_bodies_set_masses(lone->world, &t->bodies[i], 0, 1,
                                               &lone->masses[i].value, 0, &t->error));
}

scree_joint_motion *driven_motion(scree_joint_def *def)
{
    bool slides = def->type == SCREE_JOINT_PRISMATIC || def->type == SCREE_JOINT_DISTANCE;
    return slides ? &def->linear : &def->angular;
}
