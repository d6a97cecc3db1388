/* Bodies, as columns. Awake rows come first, so a step never visits the rest. */
#pragma once

#include "base/table.h"
#include "data/body_pairs.h"
#include "data/records.h"

enum { MAX_BODIES = 1 << 24 };

/* In body_detail.flags, beside the public ones: the caller gave the mass. */
#define BODY_OWN_MASS 0x80000000U

/* What a step does not read. */
typedef struct body_detail {
    uint64_t tag;
    vec2 local_center;
    float mass, inertia;
    uint32_t shape_count;
    uint32_t flags;
} body_detail;

/* The list of a body's convex pieces. */
typedef struct body_parts {
    uint32_t first; /* a slot of `shapes` */
    uint32_t count;
} body_parts;

/* The list of a body's joints; see joints.h. */
typedef struct joint_edges {
    uint32_t first, count;
} joint_edges;

/* What edits since the last step mean for the contacts that it left. */
typedef struct body_edit {
    uint32_t stamp : 31;    /* of the coming step; under any other stamp there has been no edit */
    uint32_t displaced : 1; /* it was teleported, or its centre of mass moved */
    float warm_scale;       /* the share of its impulses that still suits it */
} body_edit;

/* The first two are stepped, or will be. The last two are out of play. */
typedef enum activation {
    ACTIVATION_AWAKE,
    ACTIVATION_PENDING, /* it has been woken, and its rows are idle until the next step */
    ACTIVATION_ASLEEP,
    ACTIVATION_STATIC,
    ACTIVATION_DISABLED,
    ACTIVATION_LOST,
    ACTIVATION_COUNT
} activation;

/* For how long two bodies ignore each other. */
typedef enum ignoring { IGNORING_FOR_GOOD, IGNORING_UNTIL_PARTED, IGNORING_COUNT } ignoring;

typedef struct bodies {
    table table;
    body_pose *pose;
    body_pose *start; /* its pose as its last step began */
    pose_residue *residue, *start_residue;
    body_velocity *velocity;
    body_force *force;
    body_traits *traits;
    body_activity *activity;
    body_trend *trend;
    body_parts *parts;
    joint_edges *edges;
    body_detail *detail;
    body_edit *edit;
    uint32_t *running_mass;   /* see world/mass.h; NO_SLOT for most */
    uint32_t *next_in_island; /* of a sleeper: a slot. Each island is a ring */
    uint8_t *type, *activation;
    uint32_t awake;
    uint32_t dynamic; /* during a step, awake rows from here on are kinematic */
    uint32_t counts[ACTIVATION_COUNT];
    body_pairs ignored[IGNORING_COUNT]; /* a pair is in one at most */
} bodies;

bodies bodies_make(void);
void bodies_free(bodies *bodies, heap *heap);

/* Those that are awake, or could be. */
static inline uint32_t movable_bodies(const bodies *bodies)
{
    return bodies->table.count - bodies->counts[ACTIVATION_STATIC];
}

static inline uint32_t ignored_pair_count(const bodies *bodies)
{
    return bodies->ignored[IGNORING_FOR_GOOD].graph.count +
           bodies->ignored[IGNORING_UNTIL_PARTED].graph.count;
}

/* Whether the bodies of these rows have been told to ignore each other. */
static inline bool bodies_ignore(const bodies *bodies, uint32_t a, uint32_t b)
{
    if (!ignored_pair_count(bodies))
        return false;
    const uint32_t *slot = bodies->table.slot_of_row;
    return body_pairs_find(&bodies->ignored[IGNORING_FOR_GOOD], slot[a], slot[b]) != NO_SLOT ||
           body_pairs_find(&bodies->ignored[IGNORING_UNTIL_PARTED], slot[a], slot[b]) != NO_SLOT;
}

/* The first row from `row` on that has a pending wake. There must be one. */
uint32_t next_pending_row(const bodies *bodies, uint32_t row);

static inline scree_body body_handle(const bodies *bodies, uint32_t row)
{
    return (scree_body){table_handle(&bodies->table, bodies->table.slot_of_row[row])};
}

static inline void body_set_activation(bodies *bodies, uint32_t row, activation now)
{
    bodies->counts[bodies->activation[row]]--;
    bodies->counts[now]++;
    bodies->activation[row] = (uint8_t)now;
}

/* The same, and moves the row among the awake ones or the rest. Returns where it lands. */
static inline uint32_t body_move_to(bodies *bodies, uint32_t row, activation to)
{
    body_set_activation(bodies, row, to);
    return to == ACTIVATION_AWAKE ? table_move_before(&bodies->table, &bodies->awake, row)
                                  : table_move_after(&bodies->table, &bodies->awake, row);
}

static inline bool body_in_play(const bodies *bodies, uint32_t row)
{
    return bodies->activation[row] < ACTIVATION_DISABLED;
}

static inline position body_center(const bodies *bodies, uint32_t row)
{
    return position_add(position_of(bodies->pose[row].center), bodies->residue[row].center);
}

static inline precise_pose body_pose_now(const bodies *bodies, uint32_t row)
{
    return (precise_pose){body_center(bodies, row), bodies->pose[row].rotation};
}

static inline precise_pose body_pose_at_start(const bodies *bodies, uint32_t row)
{
    body_pose start = bodies->start[row];
    return (precise_pose){
        position_add(position_of(start.center), bodies->start_residue[row].center), start.rotation};
}

/* Either of those two. */
typedef precise_pose pose_reader(const bodies *bodies, uint32_t row);

/* How far its centre moved in its last step. */
static inline vec2 body_last_shift(const bodies *bodies, uint32_t row)
{
    return vec2_add(vec2_sub(bodies->pose[row].center, bodies->start[row].center),
                    vec2_sub(bodies->residue[row].center, bodies->start_residue[row].center));
}

static inline void body_set_center(const bodies *bodies, uint32_t row, position center)
{
    bodies->pose[row].center = position_rounded(center);
    bodies->residue[row].center = position_residue(center);
}

static inline position body_precise_origin(const bodies *bodies, uint32_t row)
{
    vec2 lever = vec2_rotate(bodies->pose[row].rotation, bodies->detail[row].local_center);
    return position_add(body_center(bodies, row), vec2_scale(lever, -1));
}

static inline vec2 body_origin(const bodies *bodies, uint32_t row)
{
    return position_rounded(body_precise_origin(bodies, row));
}

/* As if its last step had begun where it is now. */
static inline void body_forget_path(bodies *bodies, uint32_t row)
{
    bodies->start[row] = bodies->pose[row];
    bodies->start_residue[row] = bodies->residue[row];
}

/* Whether it is dynamic or moving. Only such a body joins an island, or wakes what it touches. */
static inline bool body_is_mobile(const bodies *bodies, uint32_t row)
{
    body_velocity v = bodies->velocity[row];
    return v.inverse_mass > 0 || v.linear.x != 0 || v.linear.y != 0 || v.angular != 0;
}

/* `stamp` is that of the coming step. */
static inline body_edit body_edit_at(const bodies *bodies, uint32_t row, uint32_t stamp)
{
    body_edit edit = bodies->edit[row];
    return edit.stamp == stamp ? edit : (body_edit){stamp & INT32_MAX, false, 1};
}
