/* Scenes in which many boxes overlap, though few or none of their shapes can make a contact. */
#include "stress.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

enum { STEPS = 32 };

static void add_disc(scene *s, scene_body body, scene_shape shape, scree_vec2 at)
{
    body.def.position = at;
    scene_add_body(s, body);
    scene_add_shape(s, shape);
}

static void add_square(scene *s, scene_body body, float side, scree_vec2 at)
{
    scene_shape shape = scene_default_shape();
    shape.geometry.type = SCREE_GEOMETRY_BOX;
    shape.geometry.width = shape.geometry.height = side;
    add_disc(s, body, shape, at);
}

static scene_body body_of(scree_body_type type, float speed)
{
    scene_body body = scene_default_body();
    body.def.type = type;
    body.def.velocity.x = speed;
    return body;
}

static scree_vec2 on_grid(uint32_t i, uint32_t columns, float pitch, float left)
{
    uint32_t row = i / columns;
    return (scree_vec2){left + pitch * (float)(i % columns), pitch * (float)row};
}

/* Prints the mean step in no gravity, and frees the scene. */
static void report(const char *label, scene *s, uint32_t untimed_steps, uint32_t steps)
{
    scene_instance instance;
    scree_error error;
    s->settings.gravity = (scree_vec2){0, 0};
    require(scene_instantiate(s, NULL, &instance, &error), &error);
    scree_status status = SCREE_OK;
    for (uint32_t i = 0; i < untimed_steps && status == SCREE_OK; i++)
        status = scree_world_step(instance.world, 1.0F / 60, &error);
    double start = now_ms();
    uint32_t taken = 0;
    do
        status = scree_world_step(instance.world, 1.0F / 60, &error);
    while (++taken < steps && status == SCREE_OK);
    double ms = (now_ms() - start) / taken;
    scree_stats stats;
    scree_world_get_stats(instance.world, &stats, sizeof stats);
    printf("%-52s%9.3f ms %9u pairs %6.0f MB%s\n", label, ms, stats.pairs,
           (double)stats.peak_memory_bytes / 1e6, status == SCREE_OK ? "" : ", refused");
    scene_instance_destroy(&instance);
    scene_free(s);
}

static void report_slabs(const char *label, float left, uint32_t sleepers)
{
    scene s = scene_empty();
    s.settings.sleep = true;
    for (uint32_t i = 0; i < 250000; i++)
        add_square(&s, body_of(SCREE_BODY_STATIC, 0), 1, on_grid(i, 500, 1, 0));
    for (uint32_t i = 0; i < 1000; i++)
        add_square(&s, body_of(SCREE_BODY_KINEMATIC, 3), 20, on_grid(i, 32, 15, left));
    for (uint32_t i = 0; i < sleepers; i++)
        add_square(&s, body_of(SCREE_BODY_DYNAMIC, 0), 1, on_grid(i, 10, 2, -100));
    report(label, &s, 64, STEPS);
}

static void report_huddle(const char *label, scree_body_type type, uint32_t shape_flags)
{
    scene s = scene_empty();
    scene_shape shape = scene_default_shape();
    shape.def.flags = shape_flags;
    for (uint32_t i = 0; i < 10100; i++)
        add_disc(&s, body_of(type, 3), shape, on_grid(i, 100, 0.001F, 0));
    report(label, &s, 1, STEPS);
}

void report_fixed_pairs(void)
{
    report_slabs("1,000 kinematic slabs beside 250,000 tiles", 1000, 0);
    report_slabs("  over them", 10, 0);
    report_slabs("  over them, with 100 sleepers elsewhere", 10, 100);
    report_huddle("10,100 kinematic bodies that all overlap", SCREE_BODY_KINEMATIC, 0);
    report_huddle("10,100 sensors that all overlap", SCREE_BODY_DYNAMIC, SCREE_SHAPE_SENSOR);
}

static void report_swarms(const char *label, uint32_t each)
{
    scene s = scene_empty();
    uint32_t columns = (uint32_t)sqrtf((float)each);
    for (uint32_t i = 0; i < 2 * each; i++) {
        scene_shape shape = scene_default_shape();
        shape.def.category = 1 + i % 2;
        shape.def.mask = 2 - i % 2;
        add_disc(&s, body_of(SCREE_BODY_DYNAMIC, 5), shape,
                 on_grid(i / 2, columns, 2 / (float)columns, i % 2 ? 30 : 0));
    }
    report(label, &s, 2, STEPS);
}

static void report_star(const char *label, uint32_t tips)
{
    scene s = scene_empty();
    scene_shape shape = scene_default_shape();
    scree_vec2 *points = allocate(2 * (size_t)tips, sizeof *points);
    for (uint32_t i = 0; i < 2 * tips; i++) {
        float angle = 3.14159265F * (float)i / (float)tips, radius = i % 2 ? 50 : 100;
        points[i] = (scree_vec2){radius * cosf(angle), radius * sinf(angle)};
    }
    shape.geometry.type = SCREE_GEOMETRY_POLYGON;
    shape.geometry.points = points;
    shape.geometry.point_count = 2 * tips;
    scene_body body = body_of(SCREE_BODY_DYNAMIC, 0);
    body.def.angular_velocity = 1;
    add_disc(&s, body, shape, (scree_vec2){0, 0});
    report(label, &s, 2, STEPS);
}

void report_cohorts(void)
{
    report_swarms("two distant swarms of 1,000 that hit only each other", 1000);
    report_swarms("  of 10,000", 10000);
    report_star("a spinning star with 1,000 tips", 1000);
    report_star("  with 10,000", 10000);
}

static void report_heap(const char *label, uint32_t count)
{
    scene s = scene_empty();
    for (uint32_t i = 0; i < count; i++)
        add_disc(&s, body_of(SCREE_BODY_DYNAMIC, 0), scene_default_shape(), (scree_vec2){0, 0});
    report(label, &s, 0, 2);
}

void report_pair_limit(void)
{
    report_heap("4,472 circles at one point, just under max_pairs", 4472);
    report_heap("  9,900", 9900);
}
