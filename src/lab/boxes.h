/* Moving boxes to try a broad phase on.
 *
 *     lab_boxes *boxes;
 *     lab_boxes_generate("uniform", 10000, 1, &boxes, &error);
 *     for (int i = 0; i < 100; i++) {
 *         use(&boxes->frame);
 *         lab_boxes_advance(boxes, &error);
 *     }
 *     lab_boxes_close(boxes);
 */
#pragma once

#include <scree/broadphase.h>

enum { LAB_MAX_BOXES = 10000000 };

/* The first member of each kind of source. */
typedef struct lab_boxes {
    scree_frame_def frame; /* the current one; its arrays last until the next advance */
    uint32_t frame_count;  /* how many it has, or 0 if there is no end to them */
    scree_status (*advance)(struct lab_boxes *self, scree_error *error);
    void (*close)(struct lab_boxes *self);
} lab_boxes;

static inline scree_status lab_boxes_advance(lab_boxes *boxes, scree_error *error)
{
    return boxes->advance(boxes, error);
}

/* Null is allowed. */
static inline void lab_boxes_close(lab_boxes *boxes)
{
    if (boxes)
        boxes->close(boxes);
}

/* The built-in distributions. Null past the last. */
const char *lab_distribution_name(int32_t index);
/* Takes other spellings too, such as "falling-pile". -1 for an unknown name. */
int32_t lab_distribution_named(const char *name);

/* Makes `count` boxes in random order, at a density that does not depend on the count. They are
 * about 1 wide and move about 0.1 a frame. The arrays are packed, and box i is always the same box.
 * After a failure there is nothing to close. */
scree_status lab_boxes_generate(const char *name, uint32_t count, uint64_t seed, lab_boxes **out,
                                scree_error *error);
