/* A level rises from the bottom of the area. At each height, boxes are set from left to right in
 * the gaps that obstacles and earlier boxes leave. The time is linear in the count. */
#include "scene/packing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How many boxes may wait for a gap that fits them while later ones go ahead. */
enum { MOST_WAITING = 16 };

/* A box that still reaches above the level. */
typedef struct standing_box {
    interval across;
    double top;
} standing_box;

typedef struct packer {
    const packing_def *def;
    double level;
    uint32_t placed;
    uint32_t waiting[MOST_WAITING], waiting_count;
    standing_box *standing, *next; /* from left to right, at the last level and at this one */
    size_t standing_count, next_count;
} packer;

/* Takes the box that has waited longest among those that fit, if one does. */
static bool take_box(packer *p, interval gap, uint32_t *size)
{
    const packing_def *def = p->def;
    while (p->waiting_count < MOST_WAITING && p->placed + p->waiting_count < def->count)
        p->waiting[p->waiting_count++] = random_below(def->random, def->size_count);
    for (uint32_t i = 0; i < p->waiting_count; i++) {
        *size = p->waiting[i];
        if (def->sizes[*size].width > gap.high - gap.low)
            continue;
        p->waiting_count--;
        memmove(&p->waiting[i], &p->waiting[i + 1], (p->waiting_count - i) * sizeof *p->waiting);
        return true;
    }
    return false;
}

static void fill_gap(packer *p, interval gap)
{
    for (uint32_t size; take_box(p, gap, &size); p->placed++) {
        packing_size box = p->def->sizes[size];
        p->def->place(p->def->context, size, (scree_precise_point){gap.low, p->level});
        p->next[p->next_count++] =
            (standing_box){{gap.low, gap.low + box.width}, p->level + box.height};
        gap.low += box.width;
    }
}

/* Merges the standing boxes and the blocked intervals, both in order of their left ends. */
static void fill_level(packer *p, const interval *blocked, size_t blocked_count)
{
    const standing_box *box = p->standing, *last_box = box + p->standing_count;
    const interval *last_blocked = blocked + blocked_count;
    double x = p->def->area.min.x, right = p->def->area.max.x;
    p->next_count = 0;
    while (box < last_box || blocked < last_blocked) {
        bool is_box = blocked == last_blocked || (box < last_box && box->across.low < blocked->low);
        if (is_box && box->top <= p->level) {
            box++;
            continue;
        }
        interval taken = is_box ? box->across : *blocked++;
        fill_gap(p, (interval){x, fmin(taken.low, right)});
        x = fmax(x, taken.high);
        if (is_box)
            p->next[p->next_count++] = *box++;
    }
    fill_gap(p, (interval){x, right});

    standing_box *spare = p->standing;
    p->standing = p->next;
    p->standing_count = p->next_count;
    p->next = spare;
}

static scree_status rise(packer *p)
{
    const packing_def *def = p->def;
    double tallest = 0, mean_height = 0;
    for (uint32_t i = 0; i < def->size_count; i++) {
        tallest = fmax(tallest, def->sizes[i].height);
        mean_height += def->sizes[i].height / def->size_count;
    }
    for (double last_used = p->level; p->placed < def->count;) {
        if (p->level + tallest > def->ceiling)
            return SCREE_LIMIT;
        uint32_t before = p->placed;
        obstacle_band band =
            obstacles_in_band(def->obstacles, (interval){p->level, p->level + tallest});
        fill_level(p, band.blocked, band.count);
        if (p->placed > before)
            last_used = p->level;

        /* The level goes to the next top of a box or an obstacle. With no box to stand on, its
         * steps grow, so that any height of solid wall takes a few hundred. */
        double next = p->standing_count
                          ? band.lowest_top
                          : fmin(band.lowest_top, p->level + (p->level - last_used) / 16);
        for (size_t i = 0; i < p->standing_count; i++)
            next = fmin(next, p->standing[i].top);
        /* The least step has the average box visited at four levels. */
        p->level = fmax(next, p->level + mean_height / 4);
    }
    return SCREE_OK;
}

scree_status pack_boxes(const packing_def *def)
{
    standing_box *boxes = malloc(2 * ((size_t)def->count + 1) * sizeof *boxes);
    if (!boxes)
        return SCREE_NO_MEMORY;
    packer p = {
        .def = def, .level = def->area.min.y, .standing = boxes, .next = boxes + def->count};
    scree_status status = rise(&p);
    free(boxes);
    return status;
}
