/* Chipmunk's three indexes, set up as its manual advises: the tree is told velocities, and the hash
 * has cells the size of a box and ten for each. Static boxes have an index of their own. */
#include "finder.h"
#include "support.h"

#include <chipmunk/chipmunk.h>
#include <stdlib.h>

enum { TREE, HASH, SWEEP };

typedef struct object {
    scree_aabb box;
    scree_vec2 step;
} object;

typedef struct indexes {
    cpSpatialIndex *moving, *fixed;
    uint32_t *movers, mover_count;
    object objects[];
} indexes;

static cpBB bounds_of(void *pointer)
{
    scree_aabb box = ((object *)pointer)->box;
    return cpBBNew((cpFloat)box.min.x, (cpFloat)box.min.y, (cpFloat)box.max.x, (cpFloat)box.max.y);
}

static cpVect velocity_of(void *pointer)
{
    scree_vec2 step = ((object *)pointer)->step;
    return cpv(60 * (cpFloat)step.x, 60 * (cpFloat)step.y);
}

static void *create(const finder *self, const scree_frame_def *first)
{
    indexes *x = allocate(1, sizeof *x + first->count * sizeof *x->objects);
    x->movers = list_moving(first, &x->mover_count);
    if (self->variant == HASH) {
        cpFloat cell = (cpFloat)typical_size(first);
        x->fixed = cpSpaceHashNew(cell, 10 * (int)first->count, bounds_of, NULL);
        x->moving = cpSpaceHashNew(cell, 10 * (int)first->count, bounds_of, x->fixed);
    } else {
        x->fixed = cpBBTreeNew(bounds_of, NULL);
        x->moving = (self->variant == TREE ? cpBBTreeNew : cpSweep1DNew)(bounds_of, x->fixed);
    }
    if (self->variant == TREE)
        cpBBTreeSetVelocityFunc(x->moving, velocity_of);
    for (uint32_t i = 0; i < first->count; i++) {
        x->objects[i].box = first->boxes[i];
        cpSpatialIndexInsert(is_static(first, i) ? x->fixed : x->moving, &x->objects[i], i);
    }
    return x;
}

/* The indexes report candidates, which their caller must test. */
static cpCollisionID test_pair(void *a, void *b, cpCollisionID id, void *pairs)
{
    *(uint64_t *)pairs += boxes_overlap(((object *)a)->box, ((object *)b)->box);
    return id;
}

static uint64_t count_pairs(void *state, const scree_frame_def *frame)
{
    indexes *x = state;
    for (uint32_t m = 0; m < x->mover_count; m++) {
        uint32_t i = x->movers[m];
        scree_vec2 from = x->objects[i].box.min;
        scree_aabb box = frame->boxes[i];
        x->objects[i] = (object){box, {box.min.x - from.x, box.min.y - from.y}};
    }
    uint64_t pairs = 0;
    cpSpatialIndexReindexQuery(x->moving, test_pair, &pairs);
    return pairs;
}

static void destroy(void *state)
{
    indexes *x = state;
    cpSpatialIndexFree(x->moving);
    cpSpatialIndexFree(x->fixed);
    free(x->movers);
    free(x);
}

const finder chipmunk_finders[] = {
    {"chipmunk", "tree", create, count_pairs, destroy, TREE, 1},
    {"chipmunk", "hash", create, count_pairs, destroy, HASH, 1},
    {"chipmunk", "sweep", create, count_pairs, destroy, SWEEP, 1},
    {0},
};
