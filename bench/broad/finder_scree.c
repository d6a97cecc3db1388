#include "finder.h"
#include "model.h"

static void *create(const finder *self, const scree_frame_def *first)
{
    (void)first;
    scree_broadphase_def def;
    scree_broadphase_def_init(&def, sizeof def);
    def.strategy = self->variant;
    def.threads = self->threads;
    scree_broadphase *broadphase = NULL;
    scree_error error;
    require(scree_broadphase_create(&def, &broadphase, &error), &error);
    return broadphase;
}

static uint64_t count_pairs(void *state, const scree_frame_def *frame)
{
    const scree_pair *pairs = NULL;
    uint32_t count = 0;
    scree_error error;
    require(scree_broadphase_find_pairs(state, frame, &pairs, &count, &error), &error);
    return count;
}

static void destroy(void *state)
{
    scree_broadphase_destroy(state);
}

finder scree_finder(scree_strategy strategy, uint32_t threads)
{
    return (finder){"scree", scree_strategy_name(strategy), create, count_pairs, destroy, strategy,
                    threads};
}
