/* Seeded pairs, in which one piece has a list of outer edges. */
#pragma once

#include "outline.h"

enum { PAIRS = SHAPES / 2 };

static const double SPECULATIVE = 0.02;
static const double TOLERANCE = 0.0005;
static const double ROUNDING = 5e-5;

/* Pair i is shapes i and PAIRS + i. The one on `side` has the edges. */
typedef struct edge_scene {
    shape_set set;
    uint32_t side, count;
    pair_ends ends[PAIRS];
    surface_edge edges[PAIRS][2 * MAX_EDGES];
    manifold contacts[PAIRS];
    edge_item items[PAIRS];
} edge_scene;

extern edge_scene scene;

static inline uint32_t shape_of(uint32_t pair, uint32_t side)
{
    return side * PAIRS + pair;
}

static inline body_pose pose_of(uint32_t pair, uint32_t side)
{
    return scene.set.pose[body_of(shape_of(pair, side))];
}

/* From the centre of body a, as a manifold is measured. */
static inline point core_of(uint32_t pair)
{
    body_pose pose = pose_of(pair, scene.side);
    return point_of(pose.center) - point_of(pose_of(pair, 0).center) +
           point_of(pose.rotation) * point_of(scene.set.core[shape_of(pair, scene.side)].origin);
}

/* The items are in the reverse order of their pairs, and fill any number of lanes. */
void make_edge_scene(uint32_t round, form other);

typedef struct edge_answers {
    manifold contacts[PAIRS];
    uint32_t results[PAIRS];
} edge_answers;

/* Runs collide_edges or check_edges, and fails unless every instruction set gives the same bits.
 * The scene is left as it was, and the answers are in the order of its items. */
void run_edge_kernel(bool collides, edge_answers *out);
