#include "lab/recording.h"

#include "scene/error.h"

#include <stdlib.h>
#include <string.h>

typedef struct recording {
    lab_boxes base;
    recorded_box *rows;
    uint32_t count, next;
    double origin[2];
    /* The current frame, packed as a program would hold it. */
    lab_exact_box *exact;
    scree_aabb *boxes;
    scree_filter *filters;
    uint8_t *is_static;
} recording;

static int compare(double a, double b)
{
    return (a > b) - (a < b);
}

static int by_frame(const void *first, const void *second)
{
    const recorded_box *a = first, *b = second;
    return a->frame != b->frame ? compare(a->frame, b->frame) : compare(a->order, b->order);
}

static int by_value(const void *a, const void *b)
{
    return compare(*(const double *)a, *(const double *)b);
}

/* At 1e7 floats are a whole unit apart, so the boxes are measured from a point among them. That is
 * the median, which one distant or huge box cannot shift. */
static double middle(const recording *r, int axis)
{
    enum { SAMPLES = 255 };
    double samples[SAMPLES];
    for (uint64_t i = 0; i < SAMPLES; i++)
        samples[i] = r->rows[i * r->count / SAMPLES].bounds.min[axis];
    qsort(samples, SAMPLES, sizeof *samples, by_value);
    return samples[SAMPLES / 2];
}

/* Min and max are rounded by the same monotonic function, so boxes that touch still touch. */
static scree_vec2 rounded(const recording *r, const double point[2])
{
    return (scree_vec2){(float)(point[0] - r->origin[0]), (float)(point[1] - r->origin[1])};
}

static uint32_t frame_length(const recording *r, uint32_t first)
{
    uint32_t end = first;
    while (end < r->count && r->rows[end].frame == r->rows[first].frame)
        end++;
    return end - first;
}

/* Whether a row is unchanged since the last frame, as the library requires of static boxes. */
static bool is_as_before(const recording *r, uint32_t i, const recorded_box *row)
{
    if (!row->is_static || !r->is_static[i])
        return row->is_static == r->is_static[i];
    bool same = memcmp(&r->filters[i], &row->filter, sizeof row->filter) == 0;
    for (int axis = 0; axis < 2; axis++)
        same &= r->exact[i].min[axis] == row->bounds.min[axis] &&
                r->exact[i].max[axis] == row->bounds.max[axis];
    return same;
}

static scree_status advance(lab_boxes *self, scree_error *error)
{
    recording *r = (recording *)self;
    if (r->next == r->count)
        return INVALID(error, NULL, "there is no frame after the last");
    self->frame.count = frame_length(r, r->next);
    self->frame.flags = r->next ? SCREE_FRAME_SAME_STATIC : 0;
    for (uint32_t i = 0; i < self->frame.count; i++) {
        const recorded_box *row = &r->rows[r->next++];
        if (!is_as_before(r, i, row))
            self->frame.flags = 0;
        r->exact[i] = row->bounds;
        r->boxes[i] = (scree_aabb){rounded(r, row->bounds.min), rounded(r, row->bounds.max)};
        r->filters[i] = row->filter;
        r->is_static[i] = row->is_static;
    }
    return SCREE_OK;
}

static void close_recording(lab_boxes *self)
{
    recording *r = (recording *)self;
    free(r->rows);
    free(r->exact);
    free(r->boxes);
    free(r->filters);
    free(r->is_static);
    free(r);
}

static void find_frames(recording *r)
{
    uint32_t sorted = 1;
    while (sorted < r->count && r->rows[sorted - 1].frame <= r->rows[sorted].frame)
        sorted++;
    if (sorted < r->count)
        qsort(r->rows, r->count, sizeof *r->rows, by_frame);
    for (uint32_t first = 0, length; first < r->count; first += length) {
        length = frame_length(r, first);
        r->base.frame_count++;
        if (length > r->base.most_boxes)
            r->base.most_boxes = length;
    }
}

scree_status recording_open(recorded_box *rows, uint32_t count, bool has_filters, bool has_static,
                            lab_boxes **out, scree_error *error)
{
    recording *r = malloc(sizeof *r);
    if (!r) {
        free(rows);
        return NO_MEMORY(error);
    }
    *r = (recording){{.advance = advance, .close = close_recording}, .rows = rows, .count = count};
    find_frames(r);
    size_t room = (size_t)r->base.most_boxes + 1;
    r->base.exact = r->exact = calloc(room, sizeof *r->exact);
    r->boxes = calloc(room, sizeof *r->boxes);
    r->filters = calloc(room, sizeof *r->filters);
    r->is_static = calloc(room, sizeof *r->is_static);
    if (!r->exact || !r->boxes || !r->filters || !r->is_static) {
        close_recording(&r->base);
        return NO_MEMORY(error);
    }
    for (int axis = 0; axis < 2; axis++)
        r->origin[axis] = middle(r, axis);
    scree_frame_def *frame = &r->base.frame;
    scree_frame_def_init(frame, sizeof *frame);
    frame->boxes = r->boxes;
    frame->filters = has_filters ? r->filters : NULL;
    frame->is_static = has_static ? r->is_static : NULL;
    *out = &r->base;
    return advance(&r->base, error);
}
