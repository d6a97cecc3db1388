#include "model.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>

void require(scree_status status, const scree_error *error)
{
    if (status != SCREE_OK)
        die(EXIT_FAILURE, "%s", error->message);
}

bool is_rod(const scree_joint_def *def)
{
    const scree_joint_motion *m = &def->linear;
    return m->hertz == 0 && m->motor_force == 0 && isinf(m->lower) && isinf(m->upper);
}

static uint32_t get_pieces(const scene_instance *instance, uint32_t shape, scree_convex *pieces,
                           uint32_t capacity)
{
    uint32_t count = 0;
    scree_error error;
    require(scree_geometry_get_pieces(instance->world, instance->geometries[shape], pieces,
                                      capacity, &count, &error),
            &error);
    return count;
}

static void add_pieces(model *m, const scene_instance *instance, uint32_t body, uint32_t shape)
{
    uint32_t count = get_pieces(instance, shape, NULL, 0);
    scree_convex *pieces = allocate(count, sizeof *pieces);
    get_pieces(instance, shape, pieces, count);
    for (uint32_t i = 0; i < count; i++)
        m->pieces[m->piece_count++] = (model_piece){pieces[i], &m->scene.shapes[shape].def, body};
    m->bodies[body].piece_count += count;
    free(pieces);
}

static void add_body(model *m, const scene_instance *instance, uint32_t body)
{
    scree_body_state state;
    scree_error error;
    require(
        scree_body_get_state(instance->world, instance->bodies[body], &state, sizeof state, &error),
        &error);
    float x = state.center.x - state.pose.position.x;
    float y = state.center.y - state.pose.position.y;
    float cosine = cosf(state.pose.angle);
    float sine = sinf(state.pose.angle);
    m->bodies[body] = (model_body){
        .pieces = m->pieces + m->piece_count,
        .mass = state.mass,
        .center = {cosine * x + sine * y, cosine * y - sine * x},
    };
    const scene_body *source = &m->scene.bodies[body];
    for (uint32_t i = 0; i < source->def.shape_count; i++)
        add_pieces(m, instance, body, source->first_shape + i);
}

model model_of(scene s, const char *name, const scree_world_def *base)
{
    model m = {.scene = s};
    scene_instance instance;
    scree_error error;
    if (scene_instantiate(&m.scene, base, &instance, &error) != SCREE_OK)
        die(EXIT_USAGE, "%s: %s", name, error.message);
    scree_world_get_def(instance.world, &m.world, sizeof m.world);

    size_t piece_count = 0;
    for (uint32_t i = 0; i < s.body_count; i++)
        for (uint32_t k = 0; k < s.bodies[i].def.shape_count; k++)
            piece_count += get_pieces(&instance, s.bodies[i].first_shape + k, NULL, 0);
    m.pieces = allocate(piece_count, sizeof *m.pieces);
    m.bodies = allocate(m.scene.body_count, sizeof *m.bodies);
    for (uint32_t i = 0; i < m.scene.body_count; i++)
        add_body(&m, &instance, i);
    m.joints = allocate(m.scene.joint_count, sizeof *m.joints);
    require(scree_joints_get_defs(instance.world, instance.joints, sizeof *instance.joints,
                                  m.scene.joint_count, m.joints, sizeof *m.joints, &error),
            &error);
    for (uint32_t i = 0; i < m.scene.joint_count; i++) {
        m.joints[i].anchor_a.x += (float)m.joints[i].offset.x;
        m.joints[i].anchor_a.y += (float)m.joints[i].offset.y;
    }
    scene_instance_destroy(&instance);
    return m;
}

model model_load(const char *source, uint32_t bodies, uint64_t seed, const scree_world_def *base)
{
    scene s;
    scree_error error;
    if (scene_load(&s, source, &(scene_choices){.bodies = bodies, .seed = seed}, &error) !=
        SCREE_OK)
        die(EXIT_USAGE, "%s: %s", source, error.message);
    return model_of(s, source, base);
}

void model_free(model *m)
{
    scene_free(&m->scene);
    free(m->bodies);
    free(m->pieces);
    free(m->joints);
}
