#include "draw/camera.h"
#include "draw/framing.h"
#include "scene/scene.h"

#include <criterion/criterion.h>

Test(camera, zooming_keeps_the_point_under_the_pointer)
{
    camera c = {.size = {800, 600}, .center = {5, 7}, .scale = 10};
    camera_zoom(&c, (vec2){500, 100}, 4);
    vec2 point = camera_project(&c, (vec2){15, 27});
    cr_expect_float_eq(c.scale, 40, 1e-4);
    cr_expect_float_eq(point.x, 500, 1e-2);
    cr_expect_float_eq(point.y, 100, 1e-2);
}

static void add_box(scene *s, scree_body_type type, vec2 position, float width)
{
    scene_body body = scene_default_body();
    body.def.type = type;
    body.def.position = position;
    scene_add_body(s, body);
    scene_shape shape = scene_default_shape();
    shape.geometry.type = SCREE_GEOMETRY_BOX;
    shape.geometry.width = width;
    scene_add_shape(s, shape);
}

static scree_aabb frame_and_free(scene *s)
{
    scene_instance instance;
    scree_aabb frame;
    cr_assert_eq(scene_instantiate(s, NULL, &instance, NULL), SCREE_OK);
    cr_assert_eq(frame_world(instance.world, &frame, NULL), SCREE_OK);
    scene_instance_destroy(&instance);
    scene_free(s);
    return frame;
}

Test(framing, leaves_out_one_distant_body)
{
    scene s = scene_empty();
    for (int i = 0; i < 100; i++)
        add_box(&s, SCREE_BODY_DYNAMIC, (vec2){(float)i, 0}, 1);
    add_box(&s, SCREE_BODY_DYNAMIC, (vec2){5000, 0}, 1);
    scree_aabb frame = frame_and_free(&s);
    cr_expect(frame.min.x <= -0.5F && frame.max.x >= 99.5F && frame.max.x < 110);
}

Test(framing, reaches_a_long_floor_without_showing_all_of_it)
{
    scene s = scene_empty();
    add_box(&s, SCREE_BODY_STATIC, (vec2){0, -0.5F}, 2000);
    add_box(&s, SCREE_BODY_DYNAMIC, (vec2){0, 5}, 1);
    scree_aabb frame = frame_and_free(&s);
    cr_expect(frame.min.y <= 0 && frame.max.y >= 5.5F && aabb_longer_side(frame) < 10);
}
