/* The scenes that have joints. */
#include "scene/builtin.h"

#include <math.h>

static void add_hinge(scene *s, uint32_t a, uint32_t b, double x, double y)
{
    scene_add_joint(s, joint_at(SCREE_JOINT_REVOLUTE, a, b, x, y));
}

void build_net(scene *s, uint32_t bodies, scene_random *random)
{
    (void)random;
    s->settings.steps = 300;
    s->settings.sleep = false;
    int side = (int)fmax(2, nearbyint(sqrt(bodies)));
    for (int i = 0; i < side * side; i++) {
        int x = i % side, y = -(i / side);
        scene_body knot = body_at(x, y);
        if (i == 0 || i == side / 2 || i == side - 1)
            knot.def.type = SCREE_BODY_STATIC;
        add_simple_body(s, knot, circle_shape(0.4));
        if (x)
            add_hinge(s, (uint32_t)(i - 1), (uint32_t)i, x - 0.5, y);
        if (y)
            add_hinge(s, (uint32_t)(i - side), (uint32_t)i, x, y + 0.5);
    }
}

/* A capsule that runs from its joint with its parent to its far end. */
typedef struct bone {
    uint32_t parent;
    double from[2], to[2], radius;
    float lower, upper;
} bone;

/* Seen from the front, with the origin between the feet. */
static const bone skeleton[] = {
    {0, {0, 0.98}, {0, 1.1}, 0.14, 0, 0},             /* hips */
    {0, {0, 1.2}, {0, 1.42}, 0.15, -0.5F, 0.5F},      /* chest */
    {1, {0, 1.62}, {0, 1.72}, 0.11, -0.6F, 0.6F},     /* head */
    {1, {-0.2, 1.46}, {-0.46, 1.36}, 0.05, -1.4F, 1}, /* upper arms */
    {1, {0.2, 1.46}, {0.46, 1.36}, 0.05, -1, 1.4F},
    {3, {-0.46, 1.36}, {-0.74, 1.24}, 0.045, -2, 0.1F}, /* forearms */
    {4, {0.46, 1.36}, {0.74, 1.24}, 0.045, -0.1F, 2},
    {0, {-0.09, 0.88}, {-0.16, 0.48}, 0.07, -1.2F, 0.3F}, /* thighs */
    {0, {0.09, 0.88}, {0.16, 0.48}, 0.07, -0.3F, 1.2F},
    {7, {-0.16, 0.48}, {-0.2, 0.06}, 0.06, -0.1F, 1.8F}, /* shins */
    {8, {0.16, 0.48}, {0.2, 0.06}, 0.06, -1.8F, 0.1F},
};

enum { BONES = sizeof skeleton / sizeof *skeleton };

static void add_ragdoll(scene *s, double x, double y, double lean)
{
    double cosine = cos(lean), sine = sin(lean);
    uint32_t hips = s->body_count;
    for (uint32_t i = 0; i < BONES; i++) {
        const bone *b = &skeleton[i];
        double dx = b->to[0] - b->from[0], dy = b->to[1] - b->from[1], length = hypot(dx, dy);
        double angle = lean + atan2(dy, dx);
        double joint_x = x + cosine * b->from[0] - sine * (b->from[1] - 1);
        double joint_y = y + sine * b->from[0] + cosine * (b->from[1] - 1);

        scene_body body =
            body_at(joint_x + cos(angle) * length / 2, joint_y + sin(angle) * length / 2);
        body.def.angle = (float)rounded(angle, 4);
        add_simple_body(s, body, capsule_shape(rounded(length, 3), b->radius));
        if (i == 0)
            continue;
        scene_joint joint =
            joint_at(SCREE_JOINT_REVOLUTE, hips + b->parent, hips + i, joint_x, joint_y);
        joint.def.angular.lower = b->lower;
        joint.def.angular.upper = b->upper;
        joint.def.angular.motor_force = 0.005F; /* friction */
        scene_add_joint(s, joint);
    }
}

void build_ragdolls(scene *s, uint32_t bodies, scene_random *random)
{
    const double pitch = 2.1;
    s->settings.sleep = false;
    uint32_t count = (bodies + BONES - 1) / BONES;
    uint32_t columns = (uint32_t)ceil(sqrt(2.5 * count)), rows = (count + columns - 1) / columns;
    add_bin(s, columns * pitch + 1, rows * pitch);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / columns;
        add_ragdoll(s, (i % columns - (columns - 1) / 2.0) * pitch, (row + 0.6) * pitch,
                    random_uniform(random, -3, 3));
    }
}

/* Each span is a chain of planks that starts as a sagging arc, with as many loads above it. */
void build_bridge(scene *s, uint32_t bodies, scene_random *random)
{
    enum { PLANKS = 20, SPAN = 20, PIER = 2, HEIGHT = 8 };
    const double sag = 1.5;
    uint32_t spans = (bodies + 2 * PLANKS - 1) / (2 * PLANKS);
    for (uint32_t i = 0; i <= spans; i++)
        add_slab(s, i * (SPAN + PIER) - PIER / 2.0, HEIGHT / 2.0, PIER, HEIGHT);
    for (uint32_t span = 0; span < spans; span++) {
        double left = span * (SPAN + PIER), x = left, y = HEIGHT;
        uint32_t last = span;
        for (uint32_t i = 1; i <= PLANKS; i++) {
            double t = (double)i / PLANKS;
            double dx = left + SPAN * t - x, dy = HEIGHT - 4 * sag * t * (1 - t) - y;
            scene_body plank = body_at(x + dx / 2, y + dy / 2);
            plank.def.angle = (float)rounded(atan2(dy, dx), 4);
            scene_shape wood = box_shape(rounded(hypot(dx, dy), 3), 0.25);
            wood.def.density = 10;
            add_hinge(s, last, s->body_count, x, y);
            last = s->body_count;
            add_simple_body(s, plank, wood);
            x += dx;
            y += dy;
        }
        add_hinge(s, span + 1, last, x, y);
        for (uint32_t i = 0; i < PLANKS; i++) {
            uint32_t row = i / 10;
            double size = rounded(random_uniform(random, 0.35, 0.6), 3);
            add_simple_body(s, body_at(left + 4 + i % 10 * 1.3, HEIGHT + 2 + row * 1.5),
                            regular_shape(4 + random_below(random, 4), size));
        }
    }
}

static void add_car(scene *s, double x, double y)
{
    uint32_t chassis = s->body_count;
    add_simple_body(s, body_at(x, y), box_shape(3, 0.5));
    scene_add_shape(s, shifted(box_shape(1.4, 0.45), -0.2, 0.475));
    for (int side = -1; side <= 1; side += 2) {
        scene_joint axle = joint_at(SCREE_JOINT_WHEEL, chassis, s->body_count, x + side, y - 0.5);
        axle.def.axis = (scree_vec2){0, 1};
        axle.def.linear.hertz = 5;
        axle.def.linear.damping_ratio = 0.7F;
        axle.def.linear.lower = -0.25F;
        axle.def.linear.upper = 0.25F;
        axle.def.angular.motor_speed = -15;
        axle.def.angular.motor_force = 4;
        scene_add_joint(s, axle);
        scene_shape tyre = circle_shape(0.4);
        tyre.def.friction = 1.5F;
        add_simple_body(s, body_at(x + side, y - 0.5), tyre);
    }
}

static double road_height(double x)
{
    return 0.8 * sin(x / 6) + 0.2 * sin(x / 1.7);
}

void build_cars(scene *s, uint32_t bodies, scene_random *random)
{
    enum { SPACING = 6, RUN = 70, STOREY = 7 };
    (void)random;
    uint32_t cars = (bodies + 2) / 3, per_road = (uint32_t)ceil(sqrt(2.0 * cars));
    uint32_t length = per_road * SPACING + RUN;
    for (uint32_t first = 0, floor = 0; first < cars; first += per_road, floor += STOREY) {
        scree_vec2 *points = take(s, length + 1, sizeof *points);
        if (!points)
            return;
        for (uint32_t x = 0; x <= length; x++)
            points[x] = point_at(x, floor + road_height(x + floor) + (x == length ? 4 : 0));
        scene_body road = body_at(0, 0);
        road.def.type = SCREE_BODY_STATIC;
        add_simple_body(s, road, traced(SCREE_GEOMETRY_CHAIN, points, length + 1));
        for (uint32_t i = 0; i < per_road && first + i < cars; i++) {
            double x = 4 + i * SPACING;
            add_car(s, x, floor + road_height(x + floor) + 1.5);
        }
    }
}
