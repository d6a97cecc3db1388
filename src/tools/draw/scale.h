/* The range, from zero, over which a quantity is spread among colours or widths. */
#pragma once

#include <stdint.h>

enum { HISTOGRAM_BINS = 2048 };

/* Counts positive numbers of any size, in eight bins to each power of two. Start from zero. */
typedef struct histogram {
    uint32_t bins[HISTOGRAM_BINS], total;
} histogram;

/* Leaves out what is not a positive, normal number. */
void histogram_add(histogram *h, float value);

/* The lower edge of the bin that holds that quantile, or 0 if nothing was counted. */
float histogram_quantile(const histogram *h, float share);

/* All zero until there is something to show. */
typedef struct scale {
    float top;
    float goal;  /* the round number that `top` is at, or is moving to */
    float trend; /* what the last frames have wanted */
} scale;

/* A scale whose top is the first round number from `wanted` up. */
scale scale_for(float wanted);

/* Takes account of one more frame. The top stays put until frames have wanted a very different one
 * for a while, and then glides there, so that colours do not flicker. */
void scale_follow(scale *s, float wanted);

/* From 0 to 1. */
static inline float scale_share(const scale *s, float value)
{
    return value >= s->top ? (float)(value > 0) : value > 0 ? value / s->top : 0;
}
