/* Bodies: creating and destroying them, and reading and writing their state in arrays. */
#ifndef SCREE_BODY_H
#define SCREE_BODY_H

#include <scree/shape.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t scree_body_type;
enum {
    SCREE_BODY_DYNAMIC = 0,  /* moved by gravity, forces and contacts */
    SCREE_BODY_STATIC = 1,   /* never moves by itself, and has no velocity */
    SCREE_BODY_KINEMATIC = 2 /* moves at the velocity that you give it, whatever is in the way */
};

enum {
    SCREE_BODY_FIXED_ROTATION = 1, /* never turns: its angular velocity stays 0 */
    SCREE_BODY_BULLET = 2,         /* stops at its first touch of any body, with no overlap */
    SCREE_BODY_NEVER_SLEEP = 4,    /* keeps its island awake */
    SCREE_BODY_DISABLED = 8        /* out of play: it neither moves nor touches anything */
};

/* Coordinates reach 10,000 km from the origin, and speeds 10,000 km/s. Mass comes from the shapes;
 * a dynamic body whose shapes weigh nothing has mass 1, and no torque turns it. The centre of mass
 * of a static or kinematic body is its origin. */
typedef struct scree_body_def {
    uint32_t size;
    scree_body_type type;   /* SCREE_BODY_DYNAMIC */
    scree_vec2 position;    /* of the body's origin */
    float angle;            /* 0 */
    scree_vec2 velocity;    /* of the centre of mass */
    float angular_velocity; /* 0 */
    float linear_damping;   /* 0 per second: velocity decays as exp(-damping * time) */
    float angular_damping;  /* 0 per second */
    float gravity_scale;    /* 1 */
    uint32_t flags;         /* 0; SCREE_BODY_ flags */
    uint64_t tag;           /* 0; yours */
    const scree_shape_def *shapes;
    uint64_t shape_count;
    /* (0, 0); `position` is measured from here. Far from the origin, use this in its place. */
    scree_precise_point offset;
} scree_body_def;

SCREE_API void scree_body_def_init(scree_body_def *def, uint32_t size);

/* Makes `count` bodies with their shapes and writes their handles, unless `bodies` is null. A
 * world holds up to 2^24 bodies and 2^26 convex pieces. */
SCREE_API scree_status scree_bodies_create(scree_world *world, const scree_body_def *defs,
                                           uint32_t count, scree_body *bodies, uint32_t body_stride,
                                           scree_error *error);

/* Destroys bodies, with their shapes and joints. Each may appear once. */
SCREE_API scree_status scree_bodies_destroy(scree_world *world, const scree_body *bodies,
                                            uint32_t body_stride, uint32_t count,
                                            scree_error *error);

typedef struct scree_velocity {
    scree_vec2 linear; /* of the centre of mass */
    float angular;
} scree_velocity;

/* The fields of scree_body_def of the same names. The layout is final. */
typedef struct scree_body_damping {
    float linear_damping, angular_damping, gravity_scale;
} scree_body_damping;

/* The layout is final. */
typedef struct scree_body_mass {
    float mass;        /* 0: go back to weighing the shapes */
    float inertia;     /* about the centre; 0 if no torque turns it */
    scree_vec2 center; /* in body coordinates */
} scree_body_mass;

typedef struct scree_body_state {
    scree_pose pose; /* of the origin; the angle is in [-pi, pi] */
    scree_velocity velocity;
    scree_vec2 center; /* of mass, in the world */
    float mass;        /* 0 unless dynamic */
    float inertia;     /* about the centre of mass; 0 if no torque turns it */
    scree_body_type type;
    uint32_t flags;
    uint64_t tag;
    uint32_t awake; /* 1 if it is being stepped; 0 if static, asleep or disabled */
    uint32_t shape_count;
    /* 1 if a step disabled it for leaving the coordinate range or turning non-finite. It is then at
     * rest where that step found it. */
    uint32_t lost;
    uint32_t joint_count;
    scree_body_damping damping;
    uint32_t reserved; /* 0 */
    /* As scree_bodies_set_masses takes them. A fixed rotation does not zero this inertia. */
    scree_body_mass mass_properties;
} scree_body_state;

/* Reading. Value i is written `i * stride` bytes from the first, and belongs to body i. */
SCREE_API scree_status scree_bodies_get_poses(const scree_world *world, const scree_body *bodies,
                                              uint32_t body_stride, uint32_t count,
                                              scree_pose *poses, uint32_t stride,
                                              scree_error *error);
SCREE_API scree_status scree_bodies_get_transforms(const scree_world *world,
                                                   const scree_body *bodies, uint32_t body_stride,
                                                   uint32_t count, scree_transform *transforms,
                                                   uint32_t stride, scree_error *error);
SCREE_API scree_status scree_bodies_get_velocities(const scree_world *world,
                                                   const scree_body *bodies, uint32_t body_stride,
                                                   uint32_t count, scree_velocity *velocities,
                                                   uint32_t stride, scree_error *error);
/* The tight box around a body's shapes, or its origin if it has none. */
SCREE_API scree_status scree_bodies_get_bounds(const scree_world *world, const scree_body *bodies,
                                               uint32_t body_stride, uint32_t count,
                                               scree_aabb *bounds, uint32_t stride,
                                               scree_error *error);
/* The state may grow in later versions, so it is read into a plain array: `size` is
 * sizeof *states. */
SCREE_API scree_status scree_bodies_get_states(const scree_world *world, const scree_body *bodies,
                                               uint32_t body_stride, uint32_t count,
                                               scree_body_state *states, uint32_t size,
                                               scree_error *error);

/* Every body, disabled ones too: in the order of creation, but that a new body may take the place
 * of a destroyed one. */
SCREE_API scree_status scree_world_get_bodies(const scree_world *world, scree_body *bodies,
                                              uint32_t stride, uint32_t capacity, uint32_t *count,
                                              scree_error *error);

/* Writing. Setting a pose teleports the body. A static body ignores a velocity.
 * Any write, force or impulse that changes a sleeping body wakes its island. A pose or a
 * velocity that is written back unchanged wakes nothing. */
SCREE_API scree_status scree_bodies_set_poses(scree_world *world, const scree_body *bodies,
                                              uint32_t body_stride, uint32_t count,
                                              const scree_pose *poses, uint32_t stride,
                                              scree_error *error);
SCREE_API scree_status scree_bodies_set_velocities(scree_world *world, const scree_body *bodies,
                                                   uint32_t body_stride, uint32_t count,
                                                   const scree_velocity *velocities,
                                                   uint32_t stride, scree_error *error);

/* Gives each body the velocity that takes it to its pose in `dt` seconds, by the shorter turn. This
 * is how to animate a kinematic body so that it pushes and carries. The velocity lasts until you
 * change it. */
SCREE_API scree_status scree_bodies_set_targets(scree_world *world, const scree_body *bodies,
                                                uint32_t body_stride, uint32_t count,
                                                const scree_pose *poses, uint32_t stride, float dt,
                                                scree_error *error);

/* Poses and targets in double precision. A float shows nothing of a move that is smaller than its
 * spacing, though the body has made it. Fixed shapes far from the origin must be placed in doubles
 * for small steps and gaps between them to count: among floats those are taken for rounding. */
SCREE_API scree_status scree_bodies_get_precise_poses(const scree_world *world,
                                                      const scree_body *bodies,
                                                      uint32_t body_stride, uint32_t count,
                                                      scree_precise_pose *poses, uint32_t stride,
                                                      scree_error *error);
SCREE_API scree_status scree_bodies_set_precise_poses(scree_world *world, const scree_body *bodies,
                                                      uint32_t body_stride, uint32_t count,
                                                      const scree_precise_pose *poses,
                                                      uint32_t stride, scree_error *error);
SCREE_API scree_status scree_bodies_set_precise_targets(
    scree_world *world, const scree_body *bodies, uint32_t body_stride, uint32_t count,
    const scree_precise_pose *poses, uint32_t stride, float dt, scree_error *error);

/* A new type keeps the pose and, unless it is static, the velocity. */
SCREE_API scree_status scree_bodies_set_types(scree_world *world, const scree_body *bodies,
                                              uint32_t body_stride, uint32_t count,
                                              const scree_body_type *types, uint32_t stride,
                                              scree_error *error);
/* 0 takes a body out of play with its state kept; anything else brings it back, even a lost one. */
SCREE_API scree_status scree_bodies_set_enabled(scree_world *world, const scree_body *bodies,
                                                uint32_t body_stride, uint32_t count,
                                                const uint8_t *enabled, uint32_t stride,
                                                scree_error *error);
/* Sets or clears the flags that are in `mask`, as each body's value has them, and leaves the rest.
 */
SCREE_API scree_status scree_bodies_change_flags(scree_world *world, const scree_body *bodies,
                                                 uint32_t body_stride, uint32_t count,
                                                 const uint32_t *flags, uint32_t stride,
                                                 uint32_t mask, scree_error *error);
/* The same for all the flags, so leaving out SCREE_BODY_DISABLED enables a body. */
SCREE_API scree_status scree_bodies_set_flags(scree_world *world, const scree_body *bodies,
                                              uint32_t body_stride, uint32_t count,
                                              const uint32_t *flags, uint32_t stride,
                                              scree_error *error);
SCREE_API scree_status scree_bodies_set_tags(scree_world *world, const scree_body *bodies,
                                             uint32_t body_stride, uint32_t count,
                                             const uint64_t *tags, uint32_t stride,
                                             scree_error *error);
/* Wakes each body, and all that sleep in its island. */
SCREE_API scree_status scree_bodies_wake(scree_world *world, const scree_body *bodies,
                                         uint32_t body_stride, uint32_t count, scree_error *error);

/* Overrides the mass of a dynamic body until its type changes. Other bodies ignore it. */
SCREE_API scree_status scree_bodies_set_masses(scree_world *world, const scree_body *bodies,
                                               uint32_t body_stride, uint32_t count,
                                               const scree_body_mass *masses, uint32_t stride,
                                               scree_error *error);

SCREE_API scree_status scree_bodies_set_dampings(scree_world *world, const scree_body *bodies,
                                                 uint32_t body_stride, uint32_t count,
                                                 const scree_body_damping *dampings,
                                                 uint32_t stride, scree_error *error);

/* A force through the centre of mass with a torque, or an impulse with an angular impulse. */
typedef struct scree_push {
    scree_vec2 linear;
    float angular;
} scree_push;

/* A force or an impulse at a point, both in world coordinates. */
typedef struct scree_push_at {
    scree_vec2 linear;
    scree_vec2 point;
} scree_push_at;

/* Forces add up and act throughout the next step. Impulses change the velocity at once. Only
 * dynamic bodies respond, and a body may appear many times. */
SCREE_API scree_status scree_bodies_apply_forces(scree_world *world, const scree_body *bodies,
                                                 uint32_t body_stride, uint32_t count,
                                                 const scree_push *forces, uint32_t stride,
                                                 scree_error *error);
SCREE_API scree_status scree_bodies_apply_forces_at(scree_world *world, const scree_body *bodies,
                                                    uint32_t body_stride, uint32_t count,
                                                    const scree_push_at *forces, uint32_t stride,
                                                    scree_error *error);
SCREE_API scree_status scree_bodies_apply_impulses(scree_world *world, const scree_body *bodies,
                                                   uint32_t body_stride, uint32_t count,
                                                   const scree_push *impulses, uint32_t stride,
                                                   scree_error *error);
SCREE_API scree_status scree_bodies_apply_impulses_at(scree_world *world, const scree_body *bodies,
                                                      uint32_t body_stride, uint32_t count,
                                                      const scree_push_at *impulses,
                                                      uint32_t stride, scree_error *error);

/* The same for one body. */
SCREE_API scree_status scree_body_create(scree_world *world, const scree_body_def *def,
                                         scree_body *body, scree_error *error);
SCREE_API scree_status scree_body_destroy(scree_world *world, scree_body body, scree_error *error);
SCREE_API scree_status scree_body_get_pose(const scree_world *world, scree_body body,
                                           scree_pose *pose, scree_error *error);
SCREE_API scree_status scree_body_get_state(const scree_world *world, scree_body body,
                                            scree_body_state *state, uint32_t size,
                                            scree_error *error);
SCREE_API scree_status scree_body_set_pose(scree_world *world, scree_body body, scree_pose pose,
                                           scree_error *error);
SCREE_API scree_status scree_body_get_precise_pose(const scree_world *world, scree_body body,
                                                   scree_precise_pose *pose, scree_error *error);
SCREE_API scree_status scree_body_set_precise_pose(scree_world *world, scree_body body,
                                                   scree_precise_pose pose, scree_error *error);
SCREE_API scree_status scree_body_set_velocity(scree_world *world, scree_body body,
                                               scree_velocity velocity, scree_error *error);
SCREE_API scree_status scree_body_apply_force(scree_world *world, scree_body body, scree_push force,
                                              scree_error *error);
SCREE_API scree_status scree_body_apply_impulse(scree_world *world, scree_body body,
                                                scree_push impulse, scree_error *error);

/* 1 if the handle names a body that is still there, else 0. */
SCREE_API uint32_t scree_body_exists(const scree_world *world, scree_body body);

#ifdef __cplusplus
}
#endif

#endif
