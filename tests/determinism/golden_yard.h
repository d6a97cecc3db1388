/* The small parts of the golden scene, side by side to the right of the bin. Each takes paths of
 * the step that a heap of convex bodies does not. */
#pragma once

#include "golden_parts.h"

enum { BULLETS = 16, JUMPERS = 9, STACKS = 4, STACK_HEIGHT = 3 };

static const float WALL_X = 100, PLATFORM_Y = 1.5F;

/* The bodies that the run edits or checks. */
typedef struct yard {
    scree_body bullets[BULLETS], jumpers[JUMPERS], stacks[STACKS][STACK_HEIGHT];
} yard;

/* Bullets cross a thin sensor within a step. Some meet loose planks, and the rest a thin wall. */
static void add_range(scree_world *world, yard *y, uint32_t *seed)
{
    add_static(world, 90, -1, shape_of(world, box(30, 2), PLAIN, 0));
    add_static(world, WALL_X, 50, shape_of(world, box(0.1F, 100), PLAIN, 0));
    add_static(world, 85, 4, shape_of(world, box(0.1F, 8), PLAIN, SCREE_SHAPE_SENSOR));
    scree_shape_def plank = shape_of(world, box(0.15F, 4), PLANK, 0);
    for (int i = 0; i < 3; i++)
        add_body(world, body_at(SCREE_BODY_DYNAMIC, 90 + 2 * (float)i, 2), &plank, 1);
    scree_shape_def shots[] = {shape_of(world, circle(0.1F), BULLET, ALL_EVENTS),
                               shape_of(world, box(0.3F, 0.12F), BULLET, ALL_EVENTS)};
    shots[0].restitution = 0.4F;
    for (int i = 0; i < BULLETS; i++) {
        scree_body_def def = body_at(SCREE_BODY_DYNAMIC, 80, 0.5F + 0.45F * (float)i);
        def.velocity.x = 120 + 60 * next_random(seed);
        def.angular_velocity = 20 * next_random(seed);
        def.flags = i < 12 ? SCREE_BODY_BULLET : 0;
        y->bullets[i] = add_body(world, def, &shots[i % 2], 1);
    }
}

/* Throws convex and concave bodies down in a row that starts at `x`. */
static void add_shower(scree_world *world, float x, int count, uint32_t *seed)
{
    static const scree_vec2 ell[] = {{-0.4F, -0.4F}, {0.4F, -0.4F}, {0.4F, -0.1F},
                                     {-0.1F, -0.1F}, {-0.1F, 0.4F}, {-0.4F, 0.4F}};
    scree_geometry_def concave = {.type = SCREE_GEOMETRY_POLYGON, .points = ell, .point_count = 6};
    scree_geometry_def capsule = {.type = SCREE_GEOMETRY_CAPSULE, .length = 0.5F, .radius = 0.2F};
    scree_shape_def shapes[] = {
        shape_of(world, concave, CONCAVE, 0), shape_of(world, circle(0.3F), PLAIN, 0),
        shape_of(world, box(0.6F, 0.4F), PLAIN, 0), shape_of(world, capsule, PLAIN, 0)};
    shapes[1].rolling_resistance = 0.05F;
    for (int i = 0; i < 2 * count; i++) {
        scree_body_def def =
            body_at(SCREE_BODY_DYNAMIC, x + 1.2F * (float)(i % count), i < count ? 2 : 3.2F);
        def.angle = 3 * next_random(seed);
        def.velocity.x = 4 * next_random(seed);
        def.velocity.y = i % 5 == 0 ? -30 : -2;
        add_body(world, def, &shapes[i % 4], 1);
    }
}

/* Grounds made of many pieces, whose inner edges must be hidden. */
static void add_grounds(scree_world *world, uint32_t *seed)
{
    scree_vec2 hills[33];
    for (int i = 0; i < 33; i++)
        hills[i] = (scree_vec2){0.5F * (float)i, 0.15F * next_random(seed)};
    scree_geometry_def chain = {.type = SCREE_GEOMETRY_CHAIN, .points = hills, .point_count = 33};
    add_static(world, 110, 0, shape_of(world, chain, CHAIN, ALL_EVENTS));
    add_shower(world, 113, 9, seed);

    static const scree_vec2 rim[] = {{-7, -2},  {7, -2},     {7, 3},  {6, 0.5F},  {3, 0},
                                     {1, 0.4F}, {-1, -0.5F}, {-3, 0}, {-6, 0.5F}, {-7, 3}};
    scree_geometry_def bowl = {.type = SCREE_GEOMETRY_POLYGON, .points = rim, .point_count = 10};
    add_static(world, 140, 0, shape_of(world, bowl, BOWL, ALL_EVENTS));
    add_shower(world, 135, 9, seed);

    scree_shape_def tile = shape_of(world, box(0.5F, 0.5F), TILE, ALL_EVENTS);
    for (int i = 0; i < 30; i++)
        add_static(world, 152 + 0.5F * (float)i, 0, tile);
    scree_shape_def belt = shape_of(world, box(6, 0.5F), CONVEYOR, ALL_EVENTS);
    belt.surface_speed = -2;
    add_static(world, 169.75F, 0, belt);
    add_shower(world, 156, 13, seed);
}

/* Bodies jump up through one-way tiles, and land on them. */
static void add_platform(scree_world *world, yard *y, uint32_t *seed)
{
    scree_shape_def tile = shape_of(world, box(2, 0.2F), ONE_WAY, SCREE_SHAPE_ONE_WAY | ALL_EVENTS);
    for (int i = 0; i < 8; i++)
        add_static(world, 180 + 2 * (float)i, PLATFORM_Y, tile);
    scree_shape_def shapes[] = {shape_of(world, box(0.5F, 0.5F), PLAIN, 0),
                                shape_of(world, circle(0.3F), PLAIN, 0)};
    for (int i = 0; i < JUMPERS; i++) {
        scree_body_def def = body_at(SCREE_BODY_DYNAMIC, 182 + 1.25F * (float)i, 0.5F);
        def.velocity.x = 0.5F * next_random(seed);
        def.velocity.y = 6.5F + 0.5F * next_random(seed);
        y->jumpers[i] = add_body(world, def, &shapes[i % 2], 1);
    }
}

/* Stacks fall asleep inside a sensor. A ball falls on the first some time after. */
static void add_stacks(scree_world *world, yard *y)
{
    add_static(world, 210, -1, shape_of(world, box(20, 2), PLAIN, 0));
    add_static(world, 210, 1, shape_of(world, box(20, 1), PLAIN, SCREE_SHAPE_SENSOR));
    scree_shape_def crate = shape_of(world, box(1, 1), SLEEPER, SCREE_SHAPE_CONTACT_EVENTS);
    for (int i = 0; i < STACKS; i++)
        for (int j = 0; j < STACK_HEIGHT; j++) {
            scree_body_def def = body_at(SCREE_BODY_DYNAMIC, 204 + 4 * (float)i, 0.5F + (float)j);
            y->stacks[i][j] = add_body(world, def, &crate, 1);
        }
    scree_shape_def ball = shape_of(world, circle(0.4F), BALL, 0);
    add_body(world, body_at(SCREE_BODY_DYNAMIC, 204.3F, 10), &ball, 1);
}

static yard add_yard(scree_world *world)
{
    yard y;
    uint32_t seed = 2;
    add_range(world, &y, &seed);
    add_grounds(world, &seed);
    add_platform(world, &y, &seed);
    add_stacks(world, &y);
    return y;
}

/* Wakes the second stack by an impulse, and the third by taking its foot away. The last sleeps on.
 */
static void disturb_stacks(scree_world *world, const yard *y)
{
    scree_push push = {.linear = {2, 0}};
    require(scree_body_apply_impulse(world, y->stacks[1][STACK_HEIGHT - 1], push, &error));
    require(scree_body_destroy(world, y->stacks[2][0], &error));
}
