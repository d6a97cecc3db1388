#include "collision/broad/strip_layout.h"

#include "base/sort.h"

#include <string.h>

enum {
    FEWEST_SAMPLES = 16,
    MOST_SAMPLES = 128,
    FEWEST_BANDS = 8,
    LEAST_PER_BAND = 32, /* boxes, on average; with fewer, the bands repeat sooner */
    STRIP_TARGET = 384,  /* boxes; a band with twice as many is cut into columns */
};

/* In typical boxes. A higher band has fewer boxes in two strips, and more to pass in the sweep. */
static const float band_height = 4.0F;
static const float cell_side = 3.5F;
static const float greatest_cell_side = 64.0F;
static const float least_column_width = 32.0F;
static const float least_strip_length = 8.0F;

/* What the layout is chosen from. A poor sample costs time and cannot change the pairs. */
typedef struct box_stats {
    aabb corners; /* bounds of the lower left corners */
    float width, height;
    bool transposed;
} box_stats;

/* Floats that are not negative order as their bits do. Adding a few steps of the coordinate's own
 * precision gives points a size too. */
static uint64_t size_key(float low, float high)
{
    float size = fabsf(high - low) + fabsf(low) * 0x1p-20F + 0x1p-100F;
    uint32_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    return (uint64_t)bits << 32;
}

/* The mean without the largest sixteenth, so that a few huge boxes do not set the scale. */
static float typical_size(uint64_t *keys, uint32_t count)
{
    uint64_t spare[MOST_SAMPLES];
    for (uint32_t i = 0; i < count; i++)
        keys[i] = keys[i] >> 48 << 48; /* two digits are precise enough, and sort sooner */
    sort_by_high_half_alone(keys, count, spare);
    uint32_t kept = count - count / 16;
    float mean = 0;
    for (uint32_t i = 0; i < kept; i++) {
        uint32_t bits = (uint32_t)(keys[i] >> 32);
        float size = 0;
        memcpy(&size, &bits, sizeof size);
        mean += size / (float)kept;
    }
    return mean;
}

/* Of the tagged boxes, or with no tags, of the first rows. */
static box_stats sample_boxes(const aabb *box, const uint32_t *tags, uint32_t count)
{
    uint32_t samples = FEWEST_SAMPLES + count / 64;
    samples = samples < MOST_SAMPLES ? samples : MOST_SAMPLES;
    uint64_t widths[MOST_SAMPLES];
    uint64_t heights[MOST_SAMPLES];
    aabb corners = NO_BOX;
    for (uint32_t i = 0; i < samples; i++) {
        /* Steps of the golden ratio do not alias with any pattern among the rows. */
        uint32_t fraction = (i + 1) * 0x9E3779B9U;
        uint64_t chosen = (uint64_t)fraction * count >> 32;
        aabb sample = box[tags ? tags[chosen] & TAG_ROW : chosen];
        widths[i] = size_key(sample.min_x, sample.max_x);
        heights[i] = size_key(sample.min_y, sample.max_y);
        corners =
            enclose_both(corners, (aabb){sample.min_x, sample.min_y, sample.min_x, sample.min_y});
    }
    return (box_stats){corners, typical_size(widths, samples), typical_size(heights, samples),
                       false};
}

/* Strips across a narrow tower would be too short for their order to rule much out. */
static box_stats lengthways(box_stats stats)
{
    float across = (stats.corners.max_x - stats.corners.min_x) / stats.width;
    float up = (stats.corners.max_y - stats.corners.min_y) / stats.height;
    bool is_tower = across < least_strip_length && up > least_strip_length * (across + 1);
    aabb corners = {stats.corners.min_y, stats.corners.min_x, stats.corners.max_y,
                    stats.corners.max_x};
    return is_tower ? (box_stats){corners, stats.height, stats.width, true} : stats;
}

static strip_layout lay_out_bands(box_stats stats, uint32_t count, float height)
{
    strip_layout layout = {.bands = axis_grid_of(height), .transposed = stats.transposed};
    float bands_in_use =
        (stats.corners.max_y - stats.corners.min_y) * layout.bands.steps_per_unit + 1;
    uint32_t bands = FEWEST_BANDS;
    while ((float)bands < bands_in_use && 2 * bands <= count / LEAST_PER_BAND)
        bands *= 2;

    float width = stats.corners.max_x - stats.corners.min_x;
    uint32_t columns = 1;
    while (width < INFINITY && (float)(2 * columns) * STRIP_TARGET * bands_in_use <= (float)count &&
           (float)(2 * columns) * least_column_width * stats.width <= width)
        columns *= 2;
    if (columns > 1) {
        layout.left = stats.corners.min_x;
        layout.columns_per_unit = (float)columns / width;
        layout.column_bits = (uint32_t)__builtin_ctz(columns);
    }
    layout.strips = bands * columns;
    /* Two boxes that overlap must not share a second strip where the bands wrap round. */
    layout.most_extra_bands = bands / 2 > MOST_EXTRA_BANDS ? MOST_EXTRA_BANDS : bands / 2 - 1;
    return layout;
}

strip_layout layout_for_sweep(const aabb *box, uint32_t count)
{
    box_stats stats = lengthways(sample_boxes(box, NULL, count));
    return lay_out_bands(stats, count, band_height * stats.height);
}

strip_layout layout_for_grid(const aabb *box, uint32_t count, float cell_size)
{
    box_stats stats = lengthways(sample_boxes(box, NULL, count));
    float width = cell_side * stats.width;
    float height = cell_side * stats.height;
    if (cell_size > 0) {
        /* Levels that nearly every box would outgrow are skipped. */
        float typical = fmaxf(stats.width, stats.height);
        while (2 * cell_size < typical)
            cell_size *= 2;
        width = height = fminf(cell_size, greatest_cell_side * typical);
    }
    strip_layout layout = lay_out_bands(stats, count, height);
    layout.cells = axis_grid_of(width);
    return layout;
}

/* Halving is exact, so each new step is a run of old ones and no box comes to reach more. */
static float coarsen(float steps_per_unit, float size)
{
    do
        steps_per_unit /= 2;
    while (steps_per_unit * size > 0.5F);
    return steps_per_unit;
}

strip_layout layout_above(strip_layout layout, const aabb *box, const uint32_t *tags,
                          uint32_t count)
{
    box_stats stats = sample_boxes(box, tags, count);
    layout.bands.steps_per_unit = coarsen(layout.bands.steps_per_unit, stats.height);
    layout.cells.steps_per_unit = coarsen(layout.cells.steps_per_unit, stats.width);
    float columns_per_unit = coarsen(layout.columns_per_unit, stats.width);
    for (; layout.column_bits && layout.columns_per_unit > columns_per_unit; layout.column_bits--) {
        layout.columns_per_unit /= 2;
        layout.strips /= 2;
    }
    return layout;
}
