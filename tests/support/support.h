/* Short ways to write scenes through the public API. A call that fails ends the test. */
#pragma once

#include <criterion/criterion.h>
#include <math.h>
#include <scree/scree.h>

#define DT (1.0F / 60)
#define GRAVITY 10.0
#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

#define assert_ok(call) cr_assert_eq(call, SCREE_OK, "%s failed", #call)

#define expect_near(actual, expected, tolerance)                                             \
    check_near((double)(actual), (double)(expected), (double)(tolerance), #actual, __FILE__, \
               __LINE__)

/* The tolerance is a fraction of the expected value. */
#define expect_within(actual, expected, fraction) \
    expect_near(actual, expected, fabs((double)(expected)) * (fraction))

void check_near(double actual, double expected, double tolerance, const char *text,
                const char *file, int line);

/* Sleep would hide a slow creep, so it is off in the first and the last unless SCREE_SLEEP is set.
 */
scree_world_def default_world(void);
scree_world_def sleepy_world(void);
scree_world_def weightless_world(void);
scree_world *make_world(scree_world_def def);

scree_geometry_def circle(float radius);
scree_geometry_def box(float width, float height);
scree_geometry_def capsule(float length, float radius);
scree_geometry_def regular(uint32_t sides, float radius);
scree_geometry_def polygon(const scree_vec2 *points, uint32_t count);
scree_geometry_def chain(const scree_vec2 *points, uint32_t count, uint32_t flags);
scree_geometry_def rounded(scree_geometry_def outline, float round);
scree_geometry_def shifted(scree_geometry_def outline, float x, float y);

/* A body whose shapes all have one material. */
typedef struct body_spec {
    scree_body_type type;
    scree_vec2 at, velocity;
    float angle, spin;
    float linear_damping, angular_damping, gravity_scale;
    uint32_t flags;
    float density, friction, static_friction, restitution;
    uint64_t category, mask;
    scree_precise_point offset; /* from which `at` is measured */
} body_spec;

/* The library's defaults, then the given fields. */
#define SPEC(...)                    \
    ((body_spec){.gravity_scale = 1, \
                 .density = 1,       \
                 .friction = 0.6F,   \
                 .category = 1,      \
                 .mask = UINT64_MAX, \
                 __VA_ARGS__})

/* add_body(world, box(1, 1), .at = {0, 2}, .friction = 0) */
#define add_body(world, outline, ...) \
    add_compound(world, (scree_geometry_def[]){outline}, 1, SPEC(__VA_ARGS__))

/* A static slab 200 wide whose top is at y = 0. */
#define add_ground(world, ...) \
    add_body(world, shifted(box(200, 2), 0, -1), .type = SCREE_BODY_STATIC, __VA_ARGS__)

scree_body add_compound(scree_world *world, const scree_geometry_def *outlines, uint32_t count,
                        body_spec spec);

enum { CONVEX_KINDS = 7, ASSORTED_KINDS = 10 };

/* A disc, a box, a capsule, a triangle, a hexagon, a rounded box or a plank; then an L, a star or a
 * cluster of three shapes. Each lies within `reach` of its origin. */
scree_body add_assorted(scree_world *world, uint32_t kind, float reach, body_spec spec);

/* Adds a ground and, just above it, rows of mixed shapes that tumble into a heap. */
void add_heap(scree_world *world, uint32_t count);

void step(scree_world *world, int count);
scree_body_state state_of(const scree_world *world, scree_body body);
scree_stats stats_of(const scree_world *world);
double speed_of(const scree_world *world, scree_body body);
double kinetic_energy(const scree_world *world, scree_body body);
scree_shape first_shape(const scree_world *world, scree_body body);

/* Of the body's first shape. */
void set_shape_flags(scree_world *world, scree_body body, uint32_t flags);
