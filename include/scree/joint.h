/* Joints: creating, changing and reading them in arrays. */
#ifndef SCREE_JOINT_H
#define SCREE_JOINT_H

#include <scree/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Every joint has an angle: that of body b, less that of a, less `reference_angle`. A prismatic or
 * wheel joint also has a position, that of anchor b along the axis from anchor a, and a distance
 * joint has a length. `angular` and `linear` govern these as each type says. */
typedef int32_t scree_joint_type;
enum {
    SCREE_JOINT_REVOLUTE = 0,  /* the anchors stay together; `angular` */
    SCREE_JOINT_PRISMATIC = 1, /* anchor b stays on the axis, and the angle at 0; `linear` */
    /* `linear`. With no spring, limit or motor it is a rod of length `linear.rest`. An upper limit
     * alone makes a rope. */
    SCREE_JOINT_DISTANCE = 2,
    /* The anchors stay together, and the angle at 0. Either spring makes that part of it soft. */
    SCREE_JOINT_WELD = 3,
    SCREE_JOINT_WHEEL = 4, /* anchor b stays on the axis; `linear` and `angular` */
    /* The spring of `linear` pulls anchor b to anchor a, for dragging. Without one, its
     * `motor_force` resists any motion between them, as friction seen from above. `angular`. */
    SCREE_JOINT_TARGET = 5
};

enum {
    SCREE_JOINT_COLLIDE = 1, /* its two bodies still collide with each other */
    /* The anchors and the axis are given in world coordinates, and the angle is 0 as the bodies now
     * stand. A distance joint's `linear.rest` of 0 means its present length. The joint is stored in
     * body coordinates, without this flag. */
    SCREE_JOINT_IN_WORLD = 2
};

/* A spring, a motor and limits on one motion. For an angle, read torque for force. The layout is
 * final. */
typedef struct scree_joint_motion {
    float hertz;         /* 0, for no spring; its natural frequency, whatever the masses. It is held
                            to 0.4 of the sub-step rate */
    float damping_ratio; /* 0; 1 is critical */
    float rest;          /* 0; where the spring pulls to */
    float spring_force;  /* INFINITY; the most that the spring exerts */
    float motor_speed;   /* 0 */
    float motor_force;   /* 0, for no motor; the most that it exerts. At speed 0 it is friction */
    /* -INFINITY and INFINITY, for none. An angle has both or neither, less than a turn apart. */
    float lower, upper;
} scree_joint_motion;

typedef struct scree_joint_def {
    uint32_t size;
    scree_joint_type type;         /* SCREE_JOINT_REVOLUTE */
    scree_body body_a;             /* null means the fixed world */
    scree_body body_b;             /* required, and not body a */
    scree_vec2 anchor_a, anchor_b; /* (0, 0); each in its own body's coordinates */
    scree_vec2 axis;               /* (1, 0); in a's coordinates, and of any length but 0 */
    float reference_angle;         /* 0 */
    uint32_t flags;                /* 0; SCREE_JOINT_ flags */
    scree_joint_motion linear, angular;
    /* INFINITY. A step that ends with more destroys the joint, and reports it. */
    float break_force, break_torque;
    uint64_t tag; /* 0; yours */
    /* (0, 0); anchors in world coordinates are measured from here, which places them precisely far
     * from the origin. It is kept for an anchor on the fixed world, and its later targets. */
    scree_precise_point offset;
} scree_joint_def;

SCREE_API void scree_joint_def_init(scree_joint_def *def, uint32_t size);

/* Makes `count` joints and writes their handles, unless `joints` is null. A world holds up to 2^26.
 * A joint lasts until it or either body is destroyed, and does nothing while either is disabled.
 * Making, changing or destroying one wakes its bodies. */
SCREE_API scree_status scree_joints_create(scree_world *world, const scree_joint_def *defs,
                                           uint32_t count, scree_joint *joints,
                                           uint32_t joint_stride, scree_error *error);

/* Each may appear once. */
SCREE_API scree_status scree_joints_destroy(scree_world *world, const scree_joint *joints,
                                            uint32_t joint_stride, uint32_t count,
                                            scree_error *error);

/* Read and change joints between steps; `size` is sizeof *defs. The type and the bodies cannot
 * change. */
SCREE_API scree_status scree_joints_get_defs(const scree_world *world, const scree_joint *joints,
                                             uint32_t joint_stride, uint32_t count,
                                             scree_joint_def *defs, uint32_t size,
                                             scree_error *error);
SCREE_API scree_status scree_joints_set_defs(scree_world *world, const scree_joint *joints,
                                             uint32_t joint_stride, uint32_t count,
                                             const scree_joint_def *defs, scree_error *error);

/* Sets `anchor_a` and `angular.rest`, which is how a target joint is moved. */
SCREE_API scree_status scree_joints_set_targets(scree_world *world, const scree_joint *joints,
                                                uint32_t joint_stride, uint32_t count,
                                                const scree_pose *targets, uint32_t stride,
                                                scree_error *error);

typedef struct scree_joint_state {
    scree_vec2 force; /* on body b at its anchor, as the last step that moved them ended */
    float torque;     /* on body b, beside that of the force */
    float angle;      /* within half a turn of the middle of its limits, or else of its rest */
    float position;   /* or length; the distance between the anchors for the other types */
    float separation; /* how far the anchors are from where the joint allows them */
    scree_vec2 anchor_a, anchor_b; /* in the world */
    scree_joint_type type;
    uint32_t flags;
    uint64_t tag;
} scree_joint_state;

/* `size` is sizeof *states. */
SCREE_API scree_status scree_joints_get_states(const scree_world *world, const scree_joint *joints,
                                               uint32_t joint_stride, uint32_t count,
                                               scree_joint_state *states, uint32_t size,
                                               scree_error *error);

/* The joints of one body, and of the whole world. */
SCREE_API scree_status scree_body_get_joints(const scree_world *world, scree_body body,
                                             scree_joint *joints, uint32_t capacity,
                                             uint32_t *count, scree_error *error);
SCREE_API scree_status scree_world_get_joints(const scree_world *world, scree_joint *joints,
                                              uint32_t stride, uint32_t capacity, uint32_t *count,
                                              scree_error *error);

/* A joint that the last step broke, and so destroyed. It is read as the events of events.h are. */
typedef struct scree_joint_event {
    scree_joint joint;
    scree_body body_a, body_b;
    uint64_t tag;
    scree_vec2 force;
    float torque;
    uint32_t reserved; /* 0 */
} scree_joint_event;

SCREE_API uint32_t scree_world_get_joint_events(const scree_world *world, scree_joint_event *events,
                                                uint32_t size, uint32_t capacity);

/* The same for one joint. */
SCREE_API scree_status scree_joint_create(scree_world *world, const scree_joint_def *def,
                                          scree_joint *joint, scree_error *error);
SCREE_API scree_status scree_joint_destroy(scree_world *world, scree_joint joint,
                                           scree_error *error);

/* 1 if the handle names a joint that is still there, else 0. */
SCREE_API uint32_t scree_joint_exists(const scree_world *world, scree_joint joint);

#ifdef __cplusplus
}
#endif

#endif
