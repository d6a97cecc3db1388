/* A 16-byte record in each lane, with their fields named as in the scalar records. */
#pragma once

#include "plane.h"

/* Defines gather_NAME and scatter_NAME for lane_NAME, given its four fields in memory order. Their
 * arguments are those of `gather` and `scatter`. */
#define DEFINE_RECORD(name, f0, f1, f2, f3)                                                     \
    INLINE lane_##name gather_##name(const void *base, size_t stride, const uint32_t *index)    \
    {                                                                                           \
        lanes4 r = gather(base, stride, index);                                                 \
        return (lane_##name){.f0 = r.x, .f1 = r.y, .f2 = r.z, .f3 = r.w};                       \
    }                                                                                           \
    INLINE void scatter_##name(void *base, size_t stride, const uint32_t *index, lane_##name r) \
    {                                                                                           \
        scatter(base, stride, index, (lanes4){r.f0, r.f1, r.f2, r.f3});                         \
    }

typedef struct lane_pose {
    lanes2 center, rotation;
} lane_pose;
DEFINE_RECORD(pose, center.x, center.y, rotation.x, rotation.y)

typedef struct lane_residue {
    lanes2 center;
    lanes turn, uncertainty;
} lane_residue;
DEFINE_RECORD(residue, center.x, center.y, turn, uncertainty)

typedef struct lane_velocity {
    lanes2 linear;
    lanes angular, inverse_mass;
} lane_velocity;
DEFINE_RECORD(velocity, linear.x, linear.y, angular, inverse_mass)

typedef struct lane_motion {
    lanes2 linear;
    lanes angular, spare;
} lane_motion;
DEFINE_RECORD(motion, linear.x, linear.y, angular, spare)

typedef struct lane_force {
    lanes2 linear;
    lanes torque, inverse_inertia;
} lane_force;
DEFINE_RECORD(force, linear.x, linear.y, torque, inverse_inertia)

typedef struct lane_traits {
    lanes linear_damping, angular_damping, gravity_scale, reach;
} lane_traits;
DEFINE_RECORD(traits, linear_damping, angular_damping, gravity_scale, reach)

typedef struct lane_activity {
    lanes lever, safe_travel, rest_time, sleep_share;
} lane_activity;
DEFINE_RECORD(activity, lever, safe_travel, rest_time, sleep_share)

typedef struct lane_anchor {
    lanes2 center;
    lanes inverse_inertia, load;
} lane_anchor;
DEFINE_RECORD(anchor, center.x, center.y, inverse_inertia, load)

typedef struct lane_trend {
    lanes2 linear;
    lanes angular, steady_steps;
} lane_trend;
DEFINE_RECORD(trend, linear.x, linear.y, angular, steady_steps)

typedef struct lane_core {
    lanes2 origin;
    union {
        lanes2 half;
        struct {
            lanes radius, hull;
        };
    };
} lane_core;
DEFINE_RECORD(core, origin.x, origin.y, half.x, half.y)

typedef struct lane_aabb {
    lanes min_x, min_y, max_x, max_y;
} lane_aabb;
DEFINE_RECORD(aabb, min_x, min_y, max_x, max_y)

typedef struct lane_material {
    lanes friction, static_friction, restitution, textured;
} lane_material;
DEFINE_RECORD(material, friction, static_friction, restitution, textured)

typedef struct lane_pair_ends {
    lanes shape_a, shape_b, body_a, body_b;
} lane_pair_ends;
DEFINE_RECORD(pair_ends, shape_a, shape_b, body_a, body_b)

typedef struct lane_impulse_cache {
    lanes normal[2], friction, stamp;
} lane_impulse_cache;
DEFINE_RECORD(impulse_cache, normal[0], normal[1], friction, stamp)

/* A `manifold` is two records: this one, and its points. */
typedef struct lane_manifold_plane {
    lanes2 normal;
    lanes reach, pair;
} lane_manifold_plane;
DEFINE_RECORD(manifold_plane, normal.x, normal.y, reach, pair)

typedef struct lane_manifold_points {
    lanes along[2], separation[2];
} lane_manifold_points;
DEFINE_RECORD(manifold_points, along[0], along[1], separation[0], separation[1])
