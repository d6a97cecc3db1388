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

#include "scene/scene.h"

enum { LAB_MAX_BOXES = 10000000, LAB_MAX_FILE_BYTES = 1 << 30 };

typedef struct lab_exact_box {
    double min[2], max[2];
} lab_exact_box;

/* What the user should hear about rows of a file that may not be what they seem. */
typedef struct lab_notes {
    uint32_t count;
    char text[3][128];
} lab_notes;

/* The first member of each kind of source. */
typedef struct lab_boxes {
    scree_frame_def frame;      /* the current one; its arrays last until the next advance */
    uint32_t frame_count;       /* how many it has, or 0 if there is no end to them */
    uint32_t most_boxes;        /* in any one frame */
    const lab_exact_box *exact; /* what the frame's boxes were rounded from, or null */
    lab_notes notes;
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

/* Rounding never separates two boxes, but may join two that nearly touch. This tells them apart. */
static inline bool lab_boxes_confirm(const lab_boxes *boxes, scree_pair pair)
{
    if (!boxes->exact)
        return true;
    const lab_exact_box *a = &boxes->exact[pair.a], *b = &boxes->exact[pair.b];
    return a->min[0] <= b->max[0] && b->min[0] <= a->max[0] && a->min[1] <= b->max[1] &&
           b->min[1] <= a->max[1];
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

/* Reads a box file, as docs/box-files.md describes it. The text needs no terminator. A message
 * names the line, and leaves naming the file to the caller. */
scree_status lab_boxes_parse(const char *text, size_t length, lab_boxes **out, scree_error *error);
