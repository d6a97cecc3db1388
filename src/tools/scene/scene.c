#include "scene/scene.h"

#include <stdlib.h>

void scene_free_points(const scree_geometry_def *geometry)
{
    for (uint32_t i = 0; i < geometry->hole_count; i++)
        free((void *)geometry->holes[i].points);
    free((void *)geometry->holes);
    free((void *)geometry->points);
}

scene scene_empty(void)
{
    return (scene){.settings = scene_default_settings(1, 1, false)};
}

scene_body scene_default_body(void)
{
    scene_body body = {0};
    scree_body_def_init(&body.def, sizeof body.def);
    return body;
}

scene_shape scene_default_shape(void)
{
    scene_shape shape;
    scree_geometry_def_init(&shape.geometry, sizeof shape.geometry);
    scree_shape_def_init(&shape.def, sizeof shape.def);
    return shape;
}

scene_joint scene_default_joint(void)
{
    scene_joint joint = {.a = SCENE_WORLD};
    scree_joint_def_init(&joint.def, sizeof joint.def);
    joint.def.flags = SCREE_JOINT_IN_WORLD;
    return joint;
}

/* Returns the array with room for one more element, or null if the scene is out of memory. */
static void *with_room(scene *s, void *array, uint32_t count, uint32_t *capacity, size_t size)
{
    if (s->out_of_memory)
        return NULL;
    if (count < *capacity)
        return array;
    uint32_t larger = 2 * count + 16;
    void *grown = realloc(array, larger * size);
    if (grown)
        *capacity = larger;
    s->out_of_memory = !grown;
    return grown;
}

void scene_add_copy(scene *s, scene_body body)
{
    scene_body *bodies = with_room(s, s->bodies, s->body_count, &s->body_capacity, sizeof body);
    if (!bodies)
        return;
    s->bodies = bodies;
    s->bodies[s->body_count++] = body;
}

void scene_add_body(scene *s, scene_body body)
{
    body.first_shape = s->shape_count;
    body.def.shape_count = 0;
    scene_add_copy(s, body);
}

void scene_add_shape(scene *s, scene_shape shape)
{
    scene_shape *shapes = with_room(s, s->shapes, s->shape_count, &s->shape_capacity, sizeof shape);
    if (!shapes) {
        scene_free_points(&shape.geometry);
        return;
    }
    s->shapes = shapes;
    s->shapes[s->shape_count++] = shape;
    s->bodies[s->body_count - 1].def.shape_count++;
}

void scene_add_joint(scene *s, scene_joint joint)
{
    scene_joint *joints = with_room(s, s->joints, s->joint_count, &s->joint_capacity, sizeof joint);
    if (!joints)
        return;
    s->joints = joints;
    s->joints[s->joint_count++] = joint;
}

void scene_add_ignored_pair(scene *s, scene_ignored_pair pair)
{
    scene_ignored_pair *pairs =
        with_room(s, s->ignored, s->ignored_count, &s->ignored_capacity, sizeof pair);
    if (!pairs)
        return;
    s->ignored = pairs;
    s->ignored[s->ignored_count++] = pair;
}

void scene_free(scene *s)
{
    for (uint32_t i = 0; i < s->shape_count; i++)
        scene_free_points(&s->shapes[i].geometry);
    free(s->shapes);
    free(s->joints);
    free(s->ignored);
    free(s->bodies);
    *s = scene_empty();
}
