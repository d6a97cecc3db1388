#include "geometry/sweep_line.h"

#include "geometry/cloud.h"
#include "geometry/turn.h"

#include <stdlib.h>

static void wait_at(sweep_line *line, uint32_t site, uint32_t e)
{
    line->edge[e].left = site;
    line->edge[e].next = line->waiting[site];
    line->waiting[site] = e;
}

bool sweep_line_start(sweep_line *line, const rings *rings, arena *arena)
{
    uint32_t count = rings->start[rings->count];
    *line = (sweep_line){0};
    line->site = ARENA_ARRAY(arena, vec2, count);
    line->waiting = ARENA_ARRAY(arena, uint32_t, count);
    line->edge = ARENA_ARRAY(arena, sweep_edge, count + 1);
    uint32_t *site_of = ARENA_ARRAY(arena, uint32_t, count);
    uint64_t *order = ARENA_ARRAY(arena, uint64_t, 2 * (size_t)count);
    if (arena->failed)
        return false;

    cloud_sort(rings->point, count, order);
    for (uint32_t i = 0; i < count; i++) {
        vec2 point = rings->point[(uint32_t)order[i]];
        if (i == 0 || !same_point(point, line->site[line->site_count - 1])) {
            line->waiting[line->site_count] = 0;
            line->site[line->site_count++] = point;
        }
        site_of[(uint32_t)order[i]] = line->site_count - 1;
    }
    line->edge[0] = (sweep_edge){0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t point = (uint32_t)order[i], ring = rings->source[point].ring;
        uint32_t from = site_of[point], to = site_of[rings_next(rings, point)];
        int32_t way = from < to ? 1 : -1;
        line->edge[i + 1] = (sweep_edge){.right = from < to ? to : from,
                                         .point = point,
                                         .step = ring ? (winding){0, -way, (uint32_t)-way * ring}
                                                      : (winding){way, 0, 0}};
        wait_at(line, from < to ? from : to, i + 1);
    }
    return true;
}

int sweep_line_side(const sweep_line *line, uint32_t edge, uint32_t site)
{
    uint32_t left = line->edge[edge].left, right = line->edge[edge].right;
    if (site == left || site == right)
        return 0;
    return turn_sign(line->site[left], line->site[right], line->site[site]);
}

/* A hash, so that the treap is balanced whatever the outline, and the same on every run. */
static uint32_t priority(uint32_t e)
{
    e *= 0x9e3779b9;
    e = (e ^ e >> 15) * 0x85ebca6b;
    return (e ^ e >> 13) * 0xc2b2ae35;
}

static uint32_t join(sweep_edge *edge, uint32_t lower, uint32_t upper)
{
    uint32_t root = 0, *link = &root;
    while (lower && upper) {
        if (priority(lower) > priority(upper)) {
            *link = lower;
            link = &edge[lower].child[1];
            lower = *link;
        } else {
            *link = upper;
            link = &edge[upper].child[0];
            upper = *link;
        }
    }
    *link = lower ? lower : upper;
    return root;
}

/* Moves the edges of `upper` whose side is at least `least` to a treap `*lower`, and returns the
 * highest of them. */
static uint32_t split(sweep_line *line, uint32_t site, int least, uint32_t *lower)
{
    uint32_t *upper = &line->upper, highest = 0;
    for (uint32_t e = *upper; e;) {
        if (sweep_line_side(line, e, site) >= least) {
            highest = *lower = e;
            lower = &line->edge[e].child[1];
            e = *lower;
        } else {
            *upper = e;
            upper = &line->edge[e].child[0];
            e = *upper;
        }
    }
    *lower = *upper = 0;
    return highest;
}

void sweep_line_open(sweep_line *line, uint32_t site, uint32_t *below, uint32_t *above)
{
    uint32_t touching = 0;
    line->upper = join(line->edge, line->lower, line->upper);
    *below = split(line, site, 1, &line->lower);
    uint32_t highest = split(line, site, 0, &touching);
    *above = line->edge[highest ? highest : *below].next;
}

/* Merges two lists of edges from one site: upwards, and the longer first of two in line. */
static uint32_t merge_fans(sweep_line *line, uint32_t a, uint32_t b)
{
    sweep_edge *edge = line->edge;
    uint32_t first = 0, *link = &first;
    while (a && b) {
        int side = sweep_line_side(line, a, edge[b].right);
        uint32_t *least = (side ? side > 0 : edge[a].right > edge[b].right) ? &a : &b;
        *link = *least;
        link = &edge[*least].next;
        *least = *link;
    }
    *link = a ? a : b;
    return first;
}

static uint32_t sort_fan(sweep_line *line, uint32_t list)
{
    uint32_t runs[32]; /* run i has 2^i edges, or none */
    uint32_t levels = 0;
    while (list) {
        uint32_t run = list, level = 0;
        list = line->edge[run].next;
        line->edge[run].next = 0;
        for (; level < levels && runs[level]; level++) {
            run = merge_fans(line, runs[level], run);
            runs[level] = 0;
        }
        levels += level == levels;
        runs[level] = run;
    }
    for (uint32_t level = 0; level < levels; level++)
        list = merge_fans(line, runs[level], list);
    return list;
}

/* The shorter edge stands for both as far as it goes, and the rest of the longer waits there. */
static void absorb(sweep_line *line, uint32_t shorter, uint32_t longer)
{
    sweep_edge *kept = &line->edge[shorter];
    const sweep_edge *other = &line->edge[longer];
    if (abs(other->step.holes) > abs(kept->step.holes))
        kept->point = other->point; /* an error more likely concerns the hole */
    kept->step = winding_add(kept->step, other->step);
    if (other->right != kept->right)
        wait_at(line, kept->right, longer);
}

void sweep_line_close(sweep_line *line, uint32_t site, uint32_t below, uint32_t above)
{
    sweep_edge *edge = line->edge;
    for (uint32_t e = edge[below].next, next = 0; e != above; e = next) {
        next = edge[e].next;
        if (edge[e].right != site)
            wait_at(line, site, e);
    }
    for (uint32_t e = sort_fan(line, line->waiting[site]), next = 0; e; e = next) {
        next = edge[e].next;
        if (next && sweep_line_side(line, e, edge[next].right) == 0) {
            absorb(line, next, e);
        } else if (edge[e].step.outer || edge[e].step.holes || edge[e].step.ring_sum) {
            edge[e].above = winding_add(edge[below].above, edge[e].step);
            edge[e].child[0] = edge[e].child[1] = 0;
            line->lower = join(edge, line->lower, e);
            below = edge[below].next = e;
        }
    }
    edge[below].next = above;
}
