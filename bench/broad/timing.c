#include "timing.h"

#include "model.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 5, FRAMES = 3 };

float typical_size(const scree_frame_def *frame)
{
    double *sizes = allocate(frame->count, sizeof *sizes);
    for (uint32_t i = 0; i < frame->count; i++) {
        scree_aabb box = frame->boxes[i];
        sizes[i] = (double)fmaxf(box.max.x - box.min.x, box.max.y - box.min.y);
    }
    double median = quantile(sizes, frame->count, 0.5);
    free(sizes);
    return (float)median;
}

uint32_t *list_moving(const scree_frame_def *frame, uint32_t *count)
{
    uint32_t *moving = allocate(frame->count, sizeof *moving);
    *count = 0;
    for (uint32_t i = 0; i < frame->count; i++)
        if (!is_static(frame, i))
            moving[(*count)++] = i;
    return moving;
}

candidate make_candidate(finder finder, const char *distribution, uint32_t boxes)
{
    candidate e = {.finder = finder};
    scree_error error;
    require(lab_boxes_generate(distribution, boxes, 1, &e.boxes, &error), &error);
    return e;
}

/* The first frame of a turn warms the cache, and is not timed. */
static double take_turn(candidate *e, void *state)
{
    double total = 0;
    for (int frame = 0; frame <= FRAMES; frame++) {
        scree_error error;
        require(lab_boxes_advance(e->boxes, &error), &error);
        double start = now_ms();
        e->pairs = e->finder.count_pairs(state, &e->boxes->frame);
        total += frame ? now_ms() - start : 0;
    }
    return total / FRAMES;
}

void time_candidates(candidate *candidates, uint32_t count)
{
    void *state[MAX_CANDIDATES];
    double ms[MAX_CANDIDATES][ROUNDS];
    for (uint32_t i = 0; i < count; i++)
        state[i] = candidates[i].finder.create(&candidates[i].finder, &candidates[i].boxes->frame);
    for (int round = 0; round < ROUNDS; round++)
        for (uint32_t i = 0; i < count; i++)
            ms[i][round] = take_turn(&candidates[i], state[i]);
    for (uint32_t i = 0; i < count; i++) {
        candidates[i].ms = quantile(ms[i], ROUNDS, 0.5);
        candidates[i].finder.destroy(state[i]);
        lab_boxes_close(candidates[i].boxes);
    }
}
