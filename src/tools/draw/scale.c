#include "draw/scale.h"

#include <math.h>
#include <string.h>

/* A bin is named by a float's exponent and the first three bits of its fraction. */
enum { DROPPED_BITS = 20 };

static const float TREND_RATE = 0.04F, GLIDE_RATE = 0.1F; /* shares of the way, each frame */
static const float RISE_AT = 1.5F, FALL_AT = 0.3F;        /* of the goal */

void histogram_add(histogram *h, float value)
{
    if (value <= 0 || !isnormal(value))
        return;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    h->bins[bits >> DROPPED_BITS]++;
    h->total++;
}

float histogram_quantile(const histogram *h, float share)
{
    uint32_t bin = 0, wanted = (uint32_t)ceil((double)share * h->total);
    for (uint32_t passed = 0; passed + h->bins[bin] < wanted; bin++)
        passed += h->bins[bin];
    uint32_t bits = bin << DROPPED_BITS;
    float edge;
    memcpy(&edge, &bits, sizeof edge);
    return edge;
}

static float round_up(float value)
{
    static const float ROUND[] = {1, 1.5F, 2, 3, 4, 5, 6, 8};
    float decade = powf(10, floorf(log10f(value)));
    for (size_t i = 0; i < sizeof ROUND / sizeof *ROUND; i++)
        if (ROUND[i] * decade >= value)
            return ROUND[i] * decade;
    return 10 * decade;
}

scale scale_for(float wanted)
{
    float top = wanted > 0 ? round_up(wanted) : 0;
    return (scale){top, top, wanted};
}

/* Moving by ratios treats a rise and a fall alike, and keeps one hard impact from counting much. */
static float approach(float from, float to, float rate)
{
    return from * powf(to / from, rate);
}

void scale_follow(scale *s, float wanted)
{
    if (s->top == 0)
        *s = scale_for(wanted);
    if (wanted == 0)
        return;
    s->trend = approach(s->trend, wanted, TREND_RATE);
    if (s->trend > RISE_AT * s->goal || s->trend < FALL_AT * s->goal)
        s->goal = round_up(s->trend);
    s->top = approach(s->top, s->goal, GLIDE_RATE);
    if (fabsf(s->top - s->goal) < 0.02F * s->goal)
        s->top = s->goal;
}
