/* A box file that is accepted gives valid frames, in which rounding has parted no two boxes. */
#include "fuzz.h"

#include "lab/boxes.h"

static bool overlap(scree_aabb a, scree_aabb b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static void check_frame(const lab_boxes *boxes, scree_broadphase *broadphase)
{
    const scree_frame_def *frame = &boxes->frame;
    require(frame->count <= boxes->most_boxes);
    const scree_pair *pairs;
    uint32_t count;
    require(scree_broadphase_find_pairs(broadphase, frame, &pairs, &count, NULL) == SCREE_OK);
    if (!boxes->exact)
        return;
    for (uint32_t b = 0; b < frame->count; b++)
        for (uint32_t a = 0; a < b; a++)
            if (lab_boxes_confirm(boxes, (scree_pair){a, b}))
                require(overlap(frame->boxes[a], frame->boxes[b]));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    lab_boxes *boxes;
    scree_error error = {0};
    if (!accepted(lab_boxes_parse((const char *)data, size, &boxes, &error), &error))
        return 0;
    scree_broadphase *broadphase;
    require(scree_broadphase_create(NULL, &broadphase, NULL) == SCREE_OK);
    require(boxes->frame_count > 0);
    check_frame(boxes, broadphase);
    for (uint32_t i = 1; i < boxes->frame_count; i++) {
        require(lab_boxes_advance(boxes, NULL) == SCREE_OK);
        check_frame(boxes, broadphase);
    }
    scree_broadphase_destroy(broadphase);
    lab_boxes_close(boxes);
    return 0;
}
