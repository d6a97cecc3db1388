/* The large part of the golden scene: one heap that spans several tiles. */
#pragma once

#include "golden_parts.h"

enum { COLUMNS = 100, ROWS = 25, KINDS = 9 };

static void make_outlines(scree_world *world, scree_geometry outlines[KINDS])
{
    static const scree_vec2 kite[] = {{-0.5F, 0}, {0.1F, -0.3F}, {0.4F, 0}, {0.2F, 0.35F}};
    static const scree_geometry_def kinds[KINDS] = {
        {.type = SCREE_GEOMETRY_CIRCLE, .radius = 0.45F},
        {.type = SCREE_GEOMETRY_BOX, .width = 0.8F, .height = 0.6F},
        {.type = SCREE_GEOMETRY_BOX, .width = 0.5F, .height = 0.4F, .round = 0.1F},
        {.type = SCREE_GEOMETRY_CAPSULE, .length = 0.5F, .radius = 0.25F},
        {.type = SCREE_GEOMETRY_REGULAR, .sides = 3, .radius = 0.5F},
        {.type = SCREE_GEOMETRY_REGULAR, .sides = 7, .radius = 0.5F},
        {.type = SCREE_GEOMETRY_REGULAR, .sides = 12, .radius = 0.45F},
        {.type = SCREE_GEOMETRY_POLYGON, .points = kite, .point_count = 4},
        {.type = SCREE_GEOMETRY_BOX,
         .width = 0.6F,
         .height = 0.2F,
         .offset = {0, 0.2F},
         .angle = 1},
    };
    for (int i = 0; i < KINDS; i++) {
        scree_geometry_def def = kinds[i];
        def.size = sizeof def;
        require(scree_geometry_create(world, &def, &outlines[i], &error));
    }
}

static scree_body add_grain(scree_world *world, const scree_geometry outlines[KINDS], int index,
                            uint32_t *seed)
{
    scree_shape_def shapes[2];
    for (int i = 0; i < 2; i++) {
        scree_shape_def_init(&shapes[i], sizeof *shapes);
        shapes[i].geometry = outlines[(index + 4 * i) % KINDS];
        shapes[i].density = (float)(1 + index % 4);
        shapes[i].restitution = index % 5 == 0 ? 0.7F : 0;
        shapes[i].static_friction = index % 7 < 3 ? 0.9F : 0;
        shapes[i].flags = index % 23 == 0 ? ALL_EVENTS : 0;
    }
    int row = index / COLUMNS;
    scree_body_def def =
        body_at(SCREE_BODY_DYNAMIC, (float)(index % COLUMNS) - 49.5F, (float)row + 0.6F);
    def.angle = 3 * next_random(seed);
    def.velocity.x = 2 * next_random(seed);
    def.velocity.y = next_random(seed) - 3;
    def.linear_damping = index % 13 == 0 ? 0.5F : 0;
    def.angular_damping = index % 17 == 0 ? 0.5F : 0;
    def.flags = index % 19 == 0 ? SCREE_BODY_FIXED_ROTATION : 0;
    return add_body(world, def, shapes, index % 11 == 0 ? 2 : 1);
}

/* Every type in turn, with and without springs, motors, limits and a breaking point. */
static void add_joint(scree_world *world, scree_body a, scree_body b, int index)
{
    scree_joint_def def;
    scree_joint_def_init(&def, sizeof def);
    def.type = index % (SCREE_JOINT_TARGET + 1);
    def.body_a = a;
    def.body_b = b;
    def.tag = (uint64_t)index;
    def.flags = SCREE_JOINT_IN_WORLD | (index % 5 == 0 ? SCREE_JOINT_COLLIDE : 0);
    scree_pose pose;
    require(scree_body_get_pose(world, b, &pose, &error));
    def.anchor_a = def.anchor_b = pose.position;
    def.anchor_a.x -= def.type == SCREE_JOINT_DISTANCE ? 1 : 0;
    def.break_force = index % 13 == 0 ? 30 : def.break_force;
    if (index % 7 < 3) {
        def.linear.hertz = def.angular.hertz = 3;
        def.linear.damping_ratio = 0.5F;
    }
    if (index % 11 < 4) {
        def.linear.motor_force = def.angular.motor_force = 2;
        def.angular.motor_speed = 1;
        def.angular.lower = -0.5F;
        def.angular.upper = 0.5F;
        def.linear.upper = 1.2F;
    }
    require(scree_joint_create(world, &def, NULL, &error));
}

/* Mixed grains fall through a sensor into a bin, where a paddle stirs them. Some rows are joined
 * from wall to wall, and so across tiles. */
static void add_bin(scree_world *world)
{
    add_static(world, 0, -1, shape_of(world, box(124, 2), PLAIN, 0));
    add_static(world, -51.5F, 20, shape_of(world, box(2, 40), PLAIN, 0));
    add_static(world, 61, 20, shape_of(world, box(2, 40), PLAIN, 0));
    add_static(world, 0, 15, shape_of(world, box(80, 0.5F), PLAIN, SCREE_SHAPE_SENSOR));
    scree_shape_def blade = shape_of(world, box(0.5F, 11), PLAIN, 0);
    scree_body_def paddle = body_at(SCREE_BODY_KINEMATIC, 53, 6);
    paddle.angular_velocity = 2;
    add_body(world, paddle, &blade, 1);

    scree_geometry outlines[KINDS];
    make_outlines(world, outlines);
    uint32_t seed = 1;
    scree_body last = {0};
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        scree_body grain = add_grain(world, outlines, i, &seed);
        if (i / COLUMNS % 6 == 0)
            add_joint(world, i % COLUMNS ? last : (scree_body){0}, grain, i);
        last = grain;
    }
}
