/* The elements of format 1, which scree 0.1 wrote. They are frozen: nothing here may change, or
 * name a type from elsewhere. */
#pragma once

#include <stdint.h>

#define V1_SLIPPED 0x80000000U

enum {
    V1_KEY_SLOT_BITS = 26,
    V1_ROLE_PER_FLAG = 64,
    V1_NEAR_SLEEP = 4,
    V1_KINDS = 4,     /* circle, box, hull of up to 4, hull of up to 8 */
    V1_PRESENCES = 6, /* awake, about to wake, asleep, static, disabled, lost */
};

#pragma pack(push, 1)

typedef struct v1_vec2 {
    float x, y;
} v1_vec2;

typedef struct v1_physics {
    float units_per_meter;
    v1_vec2 gravity;
    uint32_t substeps;
    float contact_hertz, contact_damping_ratio, contact_slop;
    float max_push_speed, bounce_threshold, max_speed;
} v1_physics;

typedef struct v1_sleep {
    uint32_t sleep;
    float sleep_speed, sleep_time;
    uint32_t continuous;
    float hit_speed;
    uint32_t sleep_events;
    float joint_hertz, joint_damping_ratio;
} v1_sleep;

typedef struct v1_sort {
    uint32_t age, displaced, boundary_contacts, lacked_contacts;
} v1_sort;

typedef struct v1_last_step {
    uint32_t contacts, boundary_contacts, flags;
} v1_last_step;

typedef struct v1_hull {
    v1_vec2 vertex[8], normal[8];
} v1_hull;

typedef struct v1_core {
    v1_vec2 origin;
    float width;   /* half of a box's, or a radius */
    uint32_t last; /* the bits of half a box's height, or a hull's slot */
    uint32_t next;
    uint8_t kind, vertex_count, one_sided, held;
} v1_core;

typedef struct v1_area {
    uint32_t piece_count;
    float area;
    v1_vec2 centroid;
    float gyration;
} v1_area;

typedef struct v1_pose {
    v1_vec2 center, rotation;
} v1_pose;

/* A velocity with the inverse mass, or a force with the inverse inertia. */
typedef struct v1_spatial {
    v1_vec2 linear;
    float angular, inverse;
} v1_spatial;

typedef struct v1_traits {
    float linear_damping, angular_damping, gravity_scale, reach;
} v1_traits;

typedef struct v1_pace {
    float lever, safe_travel, rest_time, sleep_share;
} v1_pace;

typedef struct v1_range {
    uint32_t first, second;
} v1_range;

typedef struct v1_body {
    uint64_t tag;
    v1_vec2 local_center;
    float mass, inertia;
    uint32_t shape_count, flags;
} v1_body;

typedef struct v1_shape {
    uint64_t tag;
    uint32_t piece;
    float density;
} v1_shape;

typedef struct v1_material {
    float friction, static_friction, restitution, textured;
} v1_material;

typedef struct v1_texture {
    float rolling_resistance, surface_speed;
} v1_texture;

typedef struct v1_filter {
    uint64_t category, mask;
} v1_filter;

typedef struct v1_box {
    v1_vec2 min, max;
} v1_box;

typedef struct v1_joint_motion {
    float hertz, damping_ratio, rest, spring_force, motor_speed, motor_force, lower, upper;
} v1_joint_motion;

typedef struct v1_joint {
    int32_t type;
    uint64_t body_a, body_b;
    v1_vec2 anchor_a, anchor_b, axis;
    float reference_angle;
    uint32_t flags;
    v1_joint_motion linear, angular;
    float break_force, break_torque;
    uint64_t tag;
} v1_joint;

typedef struct v1_motion_impulses {
    float hold, motor, lower, upper;
} v1_motion_impulses;

typedef struct v1_joint_impulses {
    v1_vec2 point;
    float across, zero;
    v1_motion_impulses slide, turn;
    v1_vec2 force;
    float torque;
} v1_joint_impulses;

typedef struct v1_party {
    uint64_t shape, body, shape_tag, body_tag;
} v1_party;

typedef struct v1_pair {
    v1_party side[2];
} v1_pair;

typedef struct v1_contact {
    uint32_t owner;   /* a shape row, with V1_SLIPPED */
    uint32_t partner; /* a slot, and above it the low bits of half its generation */
    float normal[2], friction;
} v1_contact;

#pragma pack(pop)
