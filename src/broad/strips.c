#include "broad/strips.h"

#include "base/sort.h"
#include "kernels.h"

#include <string.h>

enum {
    FEWEST_SAMPLES = 16,
    MOST_SAMPLES = 128,
    FEWEST_BANDS = 8,
    LEAST_PER_BAND = 32, /* boxes, on average; with fewer, the bands repeat sooner */
    STRIP_TARGET = 384,  /* boxes; a band with twice as many is cut into columns */
    LEAST_CHUNK = 2048,
};

/* In typical boxes. A higher band has fewer boxes in two strips, and more to pass in the sweep. */
static const float band_height = 4.0F;
static const float least_column_width = 32.0F;

/* What the layout is chosen from. A poor sample costs time and cannot change the pairs. */
typedef struct survey {
    aabb corners; /* bounds of the lower left corners */
    float width, height;
} survey;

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

static survey take_survey(const aabb *box, uint32_t count)
{
    uint32_t samples = FEWEST_SAMPLES + count / 64;
    samples = samples < MOST_SAMPLES ? samples : MOST_SAMPLES;
    uint64_t widths[MOST_SAMPLES];
    uint64_t heights[MOST_SAMPLES];
    aabb corners = NO_BOX;
    for (uint32_t i = 0; i < samples; i++) {
        /* Steps of the golden ratio fall in with no pattern among the rows. */
        uint32_t fraction = (i + 1) * 0x9E3779B9U;
        aabb sample = box[(uint64_t)fraction * count >> 32];
        widths[i] = size_key(sample.min_x, sample.max_x);
        heights[i] = size_key(sample.min_y, sample.max_y);
        corners =
            enclose_both(corners, (aabb){sample.min_x, sample.min_y, sample.min_x, sample.min_y});
    }
    return (survey){corners, typical_size(widths, samples), typical_size(heights, samples)};
}

static strip_layout choose_layout(const aabb *box, uint32_t count)
{
    survey seen = take_survey(box, count);
    strip_layout layout = {.bands_per_unit = 1 / (band_height * seen.height)};
    float bands_in_use = (seen.corners.max_y - seen.corners.min_y) * layout.bands_per_unit + 1;
    uint32_t bands = FEWEST_BANDS;
    while ((float)bands < bands_in_use && 2 * bands <= count / LEAST_PER_BAND)
        bands *= 2;

    float width = seen.corners.max_x - seen.corners.min_x;
    uint32_t columns = 1;
    while (width < INFINITY && (float)(2 * columns) * STRIP_TARGET * bands_in_use <= (float)count &&
           (float)(2 * columns) * least_column_width * seen.width <= width)
        columns *= 2;
    if (columns > 1) {
        layout.left = seen.corners.min_x;
        layout.columns_per_unit = (float)columns / width;
        layout.column_bits = (uint32_t)__builtin_ctz(columns);
    }
    layout.strips = bands * columns;
    /* Two boxes that overlap must not also meet where the bands repeat. */
    layout.most_extra_bands = bands / 2 > MOST_EXTRA_BANDS ? MOST_EXTRA_BANDS : bands / 2 - 1;
    return layout;
}

/* A counting sort of the rows by strip. */
typedef struct dealing {
    const broad_input *input;
    const broad_kernels *kernels;
    strip_layout layout;
    uint32_t chunk_size, place_stride;
    uint32_t *footprint;
    uint32_t *straddlers, *straddler_count; /* for each chunk */
    uint32_t *place; /* for each chunk and strip: first a count, then where the next tag goes */
    uint32_t *tag;
} dealing;

static uint32_t *straddlers_of(const dealing *job, uint32_t chunk)
{
    return job->straddlers + (size_t)chunk * (job->chunk_size + 8);
}

static inline void deal_one(uint32_t *place, uint32_t *tags, uint32_t tag)
{
    uint32_t position = (*place)++;
    if (tags)
        tags[position] = tag;
}

/* Advances the chunk's place in each strip that a box reaches, and writes `tags` unless null. */
static inline __attribute__((always_inline)) void deal_chunk(const dealing *shared, uint32_t chunk,
                                                             uint32_t *tags)
{
    const dealing job = *shared;
    const uint8_t *moved = job.input->moved;
    uint32_t *place = job.place + (size_t)chunk * job.place_stride;
    span rows = chunk_span(job.input->active, job.chunk_size, chunk);
    for (uint32_t row = rows.begin; row < rows.end; row++)
        deal_one(&place[job.footprint[row] >> FOOTPRINT_STRIP_SHIFT], tags,
                 row | (1U - moved[row]) * TAG_STILL);

    const uint32_t *straddlers = straddlers_of(&job, chunk);
    for (uint32_t i = 0, count = job.straddler_count[chunk]; i < count; i++) {
        uint32_t row = straddlers[i];
        uint32_t tag = row | (1U - moved[row]) * TAG_STILL;
        uint32_t home = job.footprint[row] >> FOOTPRINT_STRIP_SHIFT;
        uint32_t columns = job.footprint[row] >> FOOTPRINT_COLUMN_SHIFT & MOST_EXTRA_COLUMNS;
        uint32_t bands = job.footprint[row] & MOST_EXTRA_BANDS;
        for (uint32_t column = 0; column <= columns; column++, tag |= TAG_FROM_LEFT) {
            if (column)
                deal_one(&place[home + column], tags, tag);
            for (uint32_t band = 1; band <= bands; band++) {
                uint32_t strip = home + column + (band << job.layout.column_bits);
                deal_one(&place[strip & (job.layout.strips - 1)], tags, tag | TAG_FROM_BELOW);
            }
        }
    }
}

static void count_tags(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const dealing *job = context;
    span rows = chunk_span(job->input->active, job->chunk_size, chunk);
    job->straddler_count[chunk] =
        job->kernels->locate(&job->layout, job->input->box, rows.begin, rows.end, job->footprint,
                             straddlers_of(job, chunk));
    memset(job->place + (size_t)chunk * job->place_stride, 0, job->place_stride * sizeof(uint32_t));
    deal_chunk(job, chunk, NULL);
}

static void write_tags(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const dealing *job = context;
    deal_chunk(job, chunk, job->tag);
}

bool strips_deal(const broad_input *input, const stage_context *context, strip_set *strips)
{
    arena *arena = context->arena;
    dealing job = {.input = input, .kernels = context->kernels->broad};
    job.layout = choose_layout(input->box, input->active);
    job.chunk_size = LEAST_CHUNK + input->active / (4 * context->team->threads);
    uint32_t chunks = chunk_count(input->active, job.chunk_size);
    uint32_t lists = job.layout.strips + 1;
    job.place_stride = (uint32_t)(whole_lines(lists * sizeof(uint32_t)) / sizeof(uint32_t));
    job.footprint = ARENA_ARRAY(arena, uint32_t, input->active);
    job.straddlers = ARENA_ARRAY(arena, uint32_t, input->active + 8 * (size_t)chunks);
    job.straddler_count = ARENA_ARRAY(arena, uint32_t, chunks);
    job.place = ARENA_ARRAY(arena, uint32_t, (size_t)chunks * job.place_stride);
    uint32_t *first = ARENA_ARRAY(arena, uint32_t, lists + 1);
    if (arena->failed)
        return false;
    team_for(context->team, chunks, count_tags, &job);

    uint64_t total = counts_to_places(job.place, chunks, lists, job.place_stride);
    memcpy(first, job.place, lists * sizeof *first);
    first[lists] = (uint32_t)total;
    job.tag = total <= UINT32_MAX ? ARENA_ARRAY(arena, uint32_t, total) : NULL;
    if (!job.tag)
        return false;
    team_for(context->team, chunks, write_tags, &job);
    *strips = (strip_set){job.layout.strips, first, job.tag};
    return true;
}
