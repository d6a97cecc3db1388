#include "gauge.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

/* Discs that end a step further apart than this did not meet in it. */
static const double REACH = 1.5;

typedef struct kick {
    double x, y;   /* of the disc */
    double px, py; /* the momentum that it gained */
} kick;

static uint32_t find_kicks(const room *r, const reading *before, kick *kicks)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < r->count; i++) {
        const reading *d = &r->discs[i];
        if (d->vx != before[i].vx || d->vy != before[i].vy)
            kicks[count++] = (kick){d->x, d->y, d->vx - before[i].vx, d->vy - before[i].vy};
    }
    return count;
}

/* Moves all that are linked to the first kick up behind it, and counts them. */
static uint32_t gather_cluster(kick *kicks, uint32_t count)
{
    uint32_t size = 1;
    for (uint32_t i = 0; i < size; i++) {
        for (uint32_t k = size; k < count; k++) {
            kick other = kicks[k];
            double dx = other.x - kicks[i].x, dy = other.y - kicks[i].y;
            if (dx * dx + dy * dy < REACH * REACH) {
                kicks[k] = kicks[size];
                kicks[size++] = other;
            }
        }
    }
    return size;
}

/* The cluster's middle, and all that it gained. */
static kick sum_cluster(const kick *kicks, uint32_t size)
{
    kick sum = {0};
    for (const kick *k = kicks; k < kicks + size; k++)
        sum = (kick){sum.x + k->x / size, sum.y + k->y / size, sum.px + k->px, sum.py + k->py};
    return sum;
}

/* Impacts within a cluster cancel, so whatever momentum it has gained came from a wall. */
double wall_pressure(const room *r, const reading *before)
{
    kick *kicks = allocate(r->count, sizeof *kicks);
    uint32_t count = find_kicks(r, before, kicks);
    double inner = r->half_side - WALL_MARGIN, impulse = 0;
    for (uint32_t first = 0, size = 0; first < count; first += size) {
        size = gather_cluster(kicks + first, count - first);
        kick sum = sum_cluster(kicks + first, size);
        if (fabs(sum.y) < inner)
            impulse += sum.x < 0 ? sum.px : -sum.px;
        if (fabs(sum.x) < inner)
            impulse += sum.y < 0 ? sum.py : -sum.py;
    }
    free(kicks);
    return impulse / TIME_STEP / (8 * inner);
}

double bulk_density(const room *r)
{
    double inner = r->half_side - WALL_MARGIN;
    uint32_t count = 0;
    for (const reading *d = r->discs; d < r->discs + r->count; d++)
        count += fabs(d->x) < inner && fabs(d->y) < inner;
    return count / (4 * inner * inner);
}
