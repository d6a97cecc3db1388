/* What happened in the last step, and what touches what.
 *
 * Each call for events or moved bodies returns how many records there are, and copies the first
 * `capacity` of them into your array, whose elements are `size` bytes apart: pass sizeof. A null
 * array only counts, and a null world has none. The order is the same on every thread count.
 *
 * Reading consumes nothing. Events stand until the next step that succeeds with a `dt` above 0,
 * whatever you create or destroy meanwhile, so their handles may name things that are gone. */
#ifndef SCREE_EVENTS_H
#define SCREE_EVENTS_H

#include <scree/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One side of an event. For a shape that is gone, the tags are those of its last step. The layout
 * is final. */
typedef struct scree_party {
    scree_shape shape;
    scree_body body;
    uint64_t shape_tag, body_tag;
} scree_party;

typedef int32_t scree_event_type;
enum {
    SCREE_EVENT_BEGIN = 0,
    SCREE_EVENT_END = 1,
    SCREE_EVENT_ENTER = 2,
    SCREE_EVENT_LEAVE = 3,
    SCREE_EVENT_SLEPT = 4,
    SCREE_EVENT_WOKE = 5,
    SCREE_EVENT_LOST = 6 /* see scree_body_state */
};

/* Two shapes, either of which has SCREE_SHAPE_CONTACT_EVENTS, began or ceased to touch, by however
 * many pieces. Falling asleep is no end. Destroying, disabling or moving one away is, and the next
 * step reports it. An end names the shapes in the order of its begin. */
typedef struct scree_contact_event {
    scree_party a, b;
    scree_event_type type; /* SCREE_EVENT_BEGIN or SCREE_EVENT_END */
    uint32_t reserved;     /* 0 */
} scree_contact_event;

SCREE_API uint32_t scree_world_get_contact_events(const scree_world *world,
                                                  scree_contact_event *events, uint32_t size,
                                                  uint32_t capacity);

/* Two shapes, either of which has SCREE_SHAPE_HIT_EVENTS, met faster than the world's `hit_speed`.
 * A pair has at most one in a step. */
typedef struct scree_hit_event {
    scree_party a, b;
    scree_vec2 point;  /* in the world */
    scree_vec2 normal; /* unit, from a to b */
    float speed;       /* of approach along the normal, before the hit */
    float impulse;     /* along the normal over the step, with the bounce */
} scree_hit_event;

SCREE_API uint32_t scree_world_get_hit_events(const scree_world *world, scree_hit_event *events,
                                              uint32_t size, uint32_t capacity);

/* A sensor sees the solid shapes of other dynamic and kinematic bodies, awake or asleep, that its
 * filter and group collide with. One that passes through within a step enters and then leaves,
 * unless the world's `continuous` is 0. */
typedef struct scree_sensor_event {
    scree_party sensor, visitor;
    scree_event_type type; /* SCREE_EVENT_ENTER or SCREE_EVENT_LEAVE */
    uint32_t reserved;     /* 0 */
} scree_sensor_event;

SCREE_API uint32_t scree_world_get_sensor_events(const scree_world *world,
                                                 scree_sensor_event *events, uint32_t size,
                                                 uint32_t capacity);

/* SCREE_EVENT_LOST, and if the world has `sleep_events`, SCREE_EVENT_SLEPT and SCREE_EVENT_WOKE. */
typedef struct scree_body_event {
    scree_body body;
    uint64_t tag;
    scree_event_type type;
    uint32_t reserved; /* 0 */
} scree_body_event;

SCREE_API uint32_t scree_world_get_body_events(const scree_world *world, scree_body_event *events,
                                               uint32_t size, uint32_t capacity);

/* 0 if the allocator refused memory for the last step's events, else 1. Begins, ends, enters and
 * leaves that still hold then come with a later step; the others are missed. */
SCREE_API uint32_t scree_world_events_are_complete(const scree_world *world);

typedef struct scree_moved_body {
    scree_body body;
    uint64_t tag;
    scree_transform transform; /* of the origin, now */
} scree_moved_body;

/* The bodies that the last step may have moved: those awake, and those that fell asleep in it. A
 * dynamic or kinematic body that you have made or enabled since is listed too. So is any body that
 * a restore has moved or brought back, at once and again after the next step. After
 * restoring into a new world, draw every body. */
SCREE_API uint32_t scree_world_get_moved_bodies(const scree_world *world, scree_moved_body *bodies,
                                                uint32_t size, uint32_t capacity);

/* Where one convex piece of a body touches one of another body, or is within 2 mm of it. */
typedef struct scree_touch {
    scree_shape shape; /* the body's own */
    scree_party other;
    scree_vec2 normal;    /* unit, from the body to the other */
    scree_vec2 points[2]; /* in the world; a single point is given twice */
    float gaps[2];        /* the separation at each point; negative in overlap */
    uint32_t point_count; /* 1 or 2 */
    float impulse;        /* the sum of the normal forces, times the step's length */
    /* The forces on the other body as the last step ended, or as they fell asleep. They leave out
     * an impact; see scree_hit_event. */
    float normal_forces[2]; /* at each point; the second is 0 if there is one point */
    float friction_force;   /* along (-normal.y, normal.x) */
    uint32_t touching;      /* 1 if they press or are within 0.5 mm; 0 if they are only near */
} scree_touch;

/* The contacts that the solver had for bodies of any type, awake or asleep, at the present poses.
 * No flag is needed. Their order is the same on every thread count and after a restore. Destroying
 * or disabling a shape ends its contacts at once, and so does teleporting it away.
 *
 * Writes up to `capacity` touches of `size` bytes, body after body, and sets `total`, unless that
 * is null, to how many there are. `starts` is null or has `count` + 1 entries: body i's touches run
 * from starts[i] up to starts[i + 1], even past the capacity.
 *
 * The first such call after a step builds an index while any others wait. It may call the world's
 * allocator, and so give SCREE_NO_MEMORY. */
SCREE_API scree_status scree_bodies_get_touches(const scree_world *world, const scree_body *bodies,
                                                uint32_t body_stride, uint32_t count,
                                                scree_touch *touches, uint32_t size,
                                                uint32_t capacity, uint32_t *starts,
                                                uint32_t *total, scree_error *error);

/* The same for one body. */
SCREE_API scree_status scree_body_get_touches(const scree_world *world, scree_body body,
                                              scree_touch *touches, uint32_t size,
                                              uint32_t capacity, uint32_t *count,
                                              scree_error *error);

/* A touch, given once for both its bodies. The fields are those of scree_touch, as a sees it. */
typedef struct scree_contact {
    scree_party a, b; /* the body of a is dynamic */
    scree_vec2 normal;
    scree_vec2 points[2];
    float gaps[2];
    float normal_forces[2];
    float friction_force;
    uint32_t point_count;
    uint32_t touching;
    uint32_t awake; /* 1, or 0 in a sleeping island */
} scree_contact;

/* Every touch in the world. Writes up to `capacity` of `size` bytes, and sets `count`, unless that
 * is null, to how many there are. It never allocates. */
SCREE_API scree_status scree_world_get_contacts(const scree_world *world, scree_contact *contacts,
                                                uint32_t size, uint32_t capacity, uint32_t *count,
                                                scree_error *error);

#ifdef __cplusplus
}
#endif

#endif
