/* Box2D's dynamic tree, used as it is meant to be: proxies have a margin, only those that leave it
 * are enlarged and queried, the tree is partly rebuilt each frame, and static boxes have their own.
 * The variant is the margin, in hundredths of a typical box. */
#include "finder.h"
#include "support.h"

#include <box2d/collision.h>
#include <stdlib.h>

typedef struct trees {
    b2DynamicTree tree[2]; /* moving, static */
    float margin;
    int *proxy;
    b2AABB *fat;
    bool *moved;
    scree_pair *near; /* pairs whose fat boxes overlap */
    size_t near_count, near_room;
    uint32_t seeker;
    uint32_t *moving, moving_count;
} trees;

static b2AABB grown(scree_aabb box, float margin)
{
    return (b2AABB){{box.min.x - margin, box.min.y - margin},
                    {box.max.x + margin, box.max.y + margin}};
}

static void *create(const finder *self, const scree_frame_def *first)
{
    trees *t = allocate(1, sizeof *t);
    t->margin = typical_size(first) * (float)self->variant / 100;
    t->proxy = allocate(first->count, sizeof *t->proxy);
    t->fat = allocate(first->count, sizeof *t->fat);
    t->moved = allocate(first->count, sizeof *t->moved);
    t->moving = list_moving(first, &t->moving_count);
    for (int k = 0; k < 2; k++)
        t->tree[k] = b2DynamicTree_Create(16);
    for (uint32_t i = 0; i < first->count; i++) {
        t->moved[i] = !is_static(first, i);
        t->fat[i] = grown(first->boxes[i], t->moved[i] ? t->margin : 0);
        t->proxy[i] = b2DynamicTree_CreateProxy(&t->tree[!t->moved[i]], t->fat[i], 1, i);
    }
    for (int k = 0; k < 2; k++)
        b2DynamicTree_Rebuild(&t->tree[k], true);
    return t;
}

static bool note_pair(int proxy, uint64_t other, void *context)
{
    (void)proxy;
    trees *t = context;
    if (t->moved[other] && other <= t->seeker)
        return true;
    if (t->near_count == t->near_room) {
        t->near_room = 2 * t->near_room + 1024;
        t->near = reallocate(t->near, t->near_room, sizeof *t->near);
    }
    t->near[t->near_count++] = (scree_pair){t->seeker, (uint32_t)other};
    return true;
}

static void enlarge_escaped(trees *t, const scree_frame_def *frame)
{
    for (uint32_t m = 0; m < t->moving_count; m++) {
        uint32_t i = t->moving[m];
        if (b2AABB_Contains(t->fat[i], grown(frame->boxes[i], 0)))
            continue;
        t->moved[i] = true;
        t->fat[i] = grown(frame->boxes[i], t->margin);
        b2DynamicTree_EnlargeProxy(&t->tree[0], t->proxy[i], t->fat[i]);
    }
    b2DynamicTree_Rebuild(&t->tree[0], false);
}

static uint64_t count_pairs(void *state, const scree_frame_def *frame)
{
    trees *t = state;
    enlarge_escaped(t, frame);
    size_t kept = 0;
    for (size_t p = 0; p < t->near_count; p++) {
        t->near[kept] = t->near[p];
        kept += !(t->moved[t->near[p].a] | t->moved[t->near[p].b]);
    }
    t->near_count = kept;
    for (uint32_t m = 0; m < t->moving_count; m++) {
        t->seeker = t->moving[m];
        for (int k = 0; k < 2 && t->moved[t->seeker]; k++)
            b2DynamicTree_Query(&t->tree[k], t->fat[t->seeker], 1, note_pair, t);
    }
    for (uint32_t m = 0; m < t->moving_count; m++)
        t->moved[t->moving[m]] = false;

    uint64_t pairs = 0;
    for (size_t p = 0; p < t->near_count; p++)
        pairs += boxes_overlap(frame->boxes[t->near[p].a], frame->boxes[t->near[p].b]);
    return pairs;
}

static void destroy(void *state)
{
    trees *t = state;
    for (int k = 0; k < 2; k++)
        b2DynamicTree_Destroy(&t->tree[k]);
    free(t->proxy);
    free(t->fat);
    free(t->moved);
    free(t->near);
    free(t->moving);
    free(t);
}

const finder box2d_finders[] = {
    {"box2d", "tree, 10% margin", create, count_pairs, destroy, 10, 1},
    {"box2d", "tree, 40% margin", create, count_pairs, destroy, 40, 1},
    {0},
};
