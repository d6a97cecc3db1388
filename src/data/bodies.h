/* Bodies and their shapes, as columns. Awake rows come first, so a step never visits the rest. */
#pragma once

#include "base/table.h"
#include "data/aabb.h"
#include "data/records.h"

/* What a step does not read. */
typedef struct body_detail {
    uint64_t tag;
    vec2 local_center;
    float mass, inertia;
    uint32_t shape_count;
    uint32_t flags;
} body_detail;

typedef struct body_parts {
    uint32_t first; /* a slot of `shapes` */
    uint32_t count;
} body_parts;

enum { MAX_EXCLUDED = 4 };
#define TOO_MANY_TO_LIST (NO_SLOT - 1)

/* A body's joints; see joints.h. */
typedef struct joint_edges {
    uint32_t first, count;
    /* The slots of the bodies that they keep it from touching; TOO_MANY_TO_LIST if it has too many
     * to list.
     */
    uint32_t excluded[MAX_EXCLUDED];
} joint_edges;

#define NO_JOINT_EDGES ((joint_edges){NO_SLOT, 0, {NO_SLOT, NO_SLOT, NO_SLOT, NO_SLOT}})

/* The first two are stepped, or will be. The last two are out of play. */
typedef enum activation {
    ACTIVATION_AWAKE,
    ACTIVATION_PENDING, /* its rows are idle until the next step */
    ACTIVATION_ASLEEP,
    ACTIVATION_STATIC, /* static */
    ACTIVATION_DISABLED,
    ACTIVATION_LOST,
    ACTIVATION_COUNT
} activation;

typedef struct bodies {
    table table;
    body_pose *pose;
    body_velocity *velocity;
    body_force *force;
    body_traits *traits;
    body_pace *pace;
    body_parts *parts;
    joint_edges *edges;
    body_detail *detail;
    uint32_t *ring; /* of a sleeper: the slot of the next in its island */
    uint8_t *type, *activation;
    uint32_t awake;
    uint32_t dynamic; /* during a step, awake rows from here on are kinematic */
    bool any_damped;  /* until it is set a step can skip some work */
} bodies;

static inline scree_body body_handle(const bodies *bodies, uint32_t row)
{
    return (scree_body){table_handle(&bodies->table, bodies->table.slot_of_row[row])};
}

static inline void body_note_damping(bodies *bodies, uint32_t row)
{
    bodies->any_damped |=
        bodies->traits[row].linear_damping != 0 || bodies->traits[row].angular_damping != 0;
}

static inline bool body_in_play(const bodies *bodies, uint32_t row)
{
    return bodies->activation[row] < ACTIVATION_DISABLED;
}

typedef struct shape_detail {
    uint64_t tag;
    uint32_t piece;
    float density;
    uint32_t geometry; /* the slot of its first piece */
    uint32_t whole;    /* the slot of the shape's first row, which its handle names */
    uint32_t previous; /* see `next` */
} shape_detail;

/* A row for each convex piece of each shape. During a step the awake ones are in the order of their
 * bodies. */
typedef struct shapes {
    table table;
    piece_core *core;
    aabb *box; /* with a margin, so that it outlasts small motions */
    material *material;
    texture *texture;
    collision_filter *filter;
    shape_detail *detail;
    span *run;          /* the pairs that it owned when the list was last made */
    uint32_t *key;      /* names it in those pairs, whatever its row */
    uint32_t *body;     /* slot */
    uint32_t *body_row; /* set for awake rows during a step */
    uint32_t *next;     /* the slot of the body's next row */
    uint32_t *dormant;  /* the first of its sleeping pairs */
    uint16_t *role;
    uint8_t *kind;
    uint8_t *moved; /* its box has changed since the pairs were last found */
    uint32_t awake;
    uint32_t present;     /* rows from here on are out of play */
    uint32_t whole_count; /* shapes, rather than their pieces */
    /* Until these are set a step can skip some work. */
    bool any_compound, any_filter, any_conveyor, any_bouncy_or_textured;
    uint32_t roles_seen;
} shapes;

enum { MAX_BODIES = 1 << 24, KEY_SLOT_BITS = 26, MAX_PIECES = 1 << KEY_SLOT_BITS };

bodies bodies_make(void);
shapes shapes_make(void);

/* Moves a row across a line, such as that between awake and idle, and returns where it lands. */
uint32_t row_wake(table *table, uint32_t *awake, uint32_t row);
uint32_t row_idle(table *table, uint32_t *awake, uint32_t row);

static inline vec2 body_origin(const bodies *bodies, uint32_t row)
{
    body_pose pose = bodies->pose[row];
    return vec2_sub(pose.center, vec2_rotate(pose.rotation, bodies->detail[row].local_center));
}

/* Whether touching it keeps a body awake. */
static inline bool body_is_restless(const bodies *bodies, uint32_t row)
{
    body_velocity v = bodies->velocity[row];
    return v.inverse_mass > 0 || v.linear.x != 0 || v.linear.y != 0 || v.angular != 0;
}

static inline void shape_set_role(shapes *shapes, uint32_t row, int role, bool on)
{
    int roles = (on ? shapes->role[row] | role : shapes->role[row] & ~role) & ~ROLE_ANY;
    shapes->role[row] = (uint16_t)(roles & ~ROLES_UNSEEN ? roles | ROLE_ANY : roles);
}

static inline void shape_note_material(shapes *shapes, uint32_t row)
{
    material m = shapes->material[row];
    shapes->any_conveyor |= shapes->texture[row].surface_speed != 0;
    shapes->any_bouncy_or_textured |= m.restitution != 0 || m.textured != 0;
}

/* The slot, and enough of its generation that the next tenant does not inherit its contacts. */
static inline uint32_t shape_key(const shapes *shapes, uint32_t slot)
{
    return slot | (shapes->table.generation[slot] >> 1) << KEY_SLOT_BITS;
}

static inline scree_shape shape_handle(const shapes *shapes, uint32_t row)
{
    return (scree_shape){table_handle(&shapes->table, shapes->detail[row].whole)};
}

/* NO_SLOT if that shape is gone. */
static inline uint32_t shape_row_of_key(const shapes *shapes, uint32_t key)
{
    uint32_t slot = key & (MAX_PIECES - 1);
    bool live = slot_is_live(&shapes->table, slot) && shape_key(shapes, slot) == key;
    return live ? shapes->table.row_of_slot[slot] : NO_SLOT;
}

static inline uint32_t shape_body_row(const shapes *shapes, const bodies *bodies, uint32_t row)
{
    return bodies->table.row_of_slot[shapes->body[row]];
}

/* Walks a body's rows: for (r = first_shape_row(...); r != NO_SLOT; r = next_shape_row(...)). */
static inline uint32_t first_shape_row(const shapes *shapes, const bodies *bodies, uint32_t body)
{
    uint32_t slot = bodies->parts[body].first;
    return slot == NO_SLOT ? NO_SLOT : shapes->table.row_of_slot[slot];
}

static inline uint32_t next_shape_row(const shapes *shapes, uint32_t row)
{
    uint32_t slot = shapes->next[row];
    return slot == NO_SLOT ? NO_SLOT : shapes->table.row_of_slot[slot];
}
