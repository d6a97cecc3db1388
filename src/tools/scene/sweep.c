#include "scene/sweep.h"

#include <stdlib.h>

/* A fixed shape that leans out over a side of the area, as a hopper's wall does. What was set
 * behind it would fall outside the hopper. */
typedef struct wall {
    double rims[2];  /* below these heights, all that is left of it and right of it is behind it */
    interval extent; /* within the band; empty between bands */
} wall;

typedef struct entry {
    const obstacle *piece;
    wall *wall;   /* null if it is not part of one */
    double depth; /* down to which the ground is solid under it, or infinity */
} entry;

/* The entries are in order of their bottoms. Those that have been reached are moved to the front,
 * and dropped once they are passed. */
struct obstacle_sweep {
    entry *entries;
    size_t count, reached, active;
    wall *walls;
    interval *blocked;
    double slack;
};

static bool collides(const obstacle *piece, const scree_shape_def *def)
{
    if (def->flags & SCREE_SHAPE_SENSOR)
        return false;
    if (def->group && def->group == piece->group)
        return def->group > 0;
    return (def->category & piece->filter.mask) && (def->mask & piece->filter.category);
}

static bool meets(const obstacle *piece, const scene *templates)
{
    bool met = piece->is_fill;
    for (uint32_t i = 0; i < templates->shape_count && !met; i++)
        met = collides(piece, &templates->shapes[i].def);
    return met;
}

static interval shape_extent(const obstacle *pieces, size_t count, interval heights)
{
    interval extent = EMPTY_INTERVAL;
    for (const obstacle *piece = pieces; piece < pieces + count; piece++)
        extent = interval_union(extent, obstacle_extent(piece, heights));
    return extent;
}

static bool stops_short(interval extent, double x, double outwards)
{
    return extent.low <= extent.high && (outwards > 0 ? extent.high < x : extent.low > x);
}

/* The height of the shape's outermost point, if it is a wall on that side, or else -infinity.
 * `outwards` is -1 for the left and 1 for the right. */
static double rim_height(const obstacle *pieces, size_t count, precise_box area, double outwards)
{
    scree_precise_point foot = {0, HUGE_VAL}, rim = {-HUGE_VAL, 0};
    for (const obstacle *piece = pieces; piece < pieces + count; piece++) {
        for (uint32_t i = 0; i < piece->count; i++) {
            scree_precise_point p = {outwards * piece->vertices[i].x, piece->vertices[i].y};
            if (p.y < foot.y || (p.y == foot.y && p.x > foot.x))
                foot = p;
            if (p.x > rim.x || (p.x == rim.x && p.y < rim.y))
                rim = p;
        }
    }
    double side = fmax(outwards * area.min.x, outwards * area.max.x);
    bool leans_over = rim.x > foot.x && rim.x - foot.x >= 0.75 * (side - foot.x);

    /* The area was meant to be under a shape that passes its middle above its top, or only after
     * most of its own rise. */
    double middle = (area.min.x + area.max.x) / 2;
    interval top = {area.max.y, area.max.y}, rise = {foot.y, foot.y + 0.75 * (rim.y - foot.y)};
    bool is_roof =
        (rim.y > area.max.y && stops_short(shape_extent(pieces, count, top), middle, outwards)) ||
        stops_short(shape_extent(pieces, count, rise), middle, outwards);
    return leans_over && !is_roof ? rim.y : -HUGE_VAL;
}

/* A chain that runs through the area is solid under its links that face up: all the way down, or
 * for a loop to its lowest point. Returns that depth, or infinity for any other shape. */
static double solid_depth(const obstacle *pieces, size_t count, precise_box area)
{
    bool crosses = false;
    double lowest = HUGE_VAL;
    for (const obstacle *piece = pieces; piece < pieces + count && piece->is_link; piece++) {
        interval x = obstacle_extent(piece, (interval){area.min.y, area.max.y});
        crosses |= x.high > area.min.x && x.low < area.max.x;
        lowest = fmin(lowest, piece->bounds.min.y);
    }
    return !crosses ? HUGE_VAL : pieces->is_loop ? lowest : -HUGE_VAL;
}

/* Adds one shape's pieces. `spare` is used if it is a wall. Returns whether it is. */
static bool add_shape(obstacle_sweep *sweep, const obstacle *pieces, size_t count, precise_box area,
                      wall *spare)
{
    bool is_wall = false;
    if (pieces->is_fixed) {
        *spare = (wall){{rim_height(pieces, count, area, -1), rim_height(pieces, count, area, 1)},
                        EMPTY_INTERVAL};
        is_wall = fmax(spare->rims[0], spare->rims[1]) > area.min.y;
    }
    double depth = solid_depth(pieces, count, area);
    for (const obstacle *piece = pieces; piece < pieces + count; piece++) {
        precise_box box = piece->bounds;
        bool faces_up = piece->vertices[1].x < piece->vertices[0].x;
        if (box.max.y > area.min.y &&
            (is_wall || (box.max.x > area.min.x && box.min.x < area.max.x)))
            sweep->entries[sweep->count++] =
                (entry){piece, is_wall ? spare : NULL, faces_up ? depth : HUGE_VAL};
    }
    return is_wall;
}

static double bottom_of(const entry *e)
{
    return fmin(e->depth, e->piece->bounds.min.y);
}

static int by_bottom(const void *a, const void *b)
{
    double p = bottom_of(a), q = bottom_of(b);
    return (p > q) - (p < q);
}

static int by_low_end(const void *a, const void *b)
{
    const interval *p = a, *q = b;
    return (p->low > q->low) - (p->low < q->low);
}

obstacle_sweep *sweep_create(const obstacle_list *list, const scene *templates, precise_box area,
                             double slack)
{
    obstacle_sweep *sweep = malloc(sizeof *sweep);
    if (!sweep)
        return NULL;
    size_t room = list->count + 1;
    *sweep = (obstacle_sweep){.entries = malloc(room * sizeof *sweep->entries),
                              .walls = malloc(room * sizeof *sweep->walls),
                              .blocked = malloc(3 * room * sizeof *sweep->blocked),
                              .slack = slack};
    if (!sweep->entries || !sweep->walls || !sweep->blocked) {
        sweep_destroy(sweep);
        return NULL;
    }
    for (size_t first = 0, end, walls = 0; first < list->count; first = end) {
        const obstacle *pieces = &list->items[first];
        for (end = first + 1; end < list->count && !list->items[end].is_fill; end++)
            if (list->items[end].shape != pieces->shape)
                break;
        if (meets(pieces, templates))
            walls += add_shape(sweep, pieces, end - first, area, &sweep->walls[walls]);
    }
    qsort(sweep->entries, sweep->count, sizeof *sweep->entries, by_bottom);
    return sweep;
}

void sweep_destroy(obstacle_sweep *sweep)
{
    free(sweep->entries);
    free(sweep->walls);
    free(sweep->blocked);
    free(sweep);
}

static void advance(obstacle_sweep *sweep, interval heights)
{
    entry *entries = sweep->entries;
    while (sweep->reached < sweep->count && bottom_of(&entries[sweep->reached]) < heights.high)
        entries[sweep->active++] = entries[sweep->reached++];
    size_t kept = 0;
    for (size_t i = 0; i < sweep->active; i++)
        if (entries[i].piece->bounds.max.y > heights.low)
            entries[kept++] = entries[i];
    sweep->active = kept;
}

obstacle_band obstacles_in_band(obstacle_sweep *sweep, interval heights)
{
    heights = (interval){heights.low + sweep->slack, heights.high - sweep->slack};
    advance(sweep, heights);
    obstacle_band band = {.blocked = sweep->blocked, .lowest_top = HUGE_VAL};
    const entry *last = sweep->entries + sweep->active;
    for (const entry *e = sweep->entries; e < last; e++) {
        interval extent = obstacle_extent(e->piece, heights);
        interval solid = e->depth < heights.high
                             ? obstacle_extent(e->piece, (interval){heights.low, HUGE_VAL})
                             : extent;
        if (solid.low <= solid.high)
            sweep->blocked[band.count++] = solid;
        if (e->wall)
            e->wall->extent = interval_union(e->wall->extent, extent);
        band.lowest_top = fmin(band.lowest_top, e->piece->bounds.max.y);
    }
    for (const entry *e = sweep->entries; e < last; e++) {
        wall *w = e->wall;
        if (!w || w->extent.low > w->extent.high)
            continue;
        if (heights.low < w->rims[0])
            sweep->blocked[band.count++] = (interval){-HUGE_VAL, w->extent.low};
        if (heights.low < w->rims[1])
            sweep->blocked[band.count++] = (interval){w->extent.high, HUGE_VAL};
        w->extent = EMPTY_INTERVAL;
    }
    qsort(sweep->blocked, band.count, sizeof *sweep->blocked, by_low_end);
    return band;
}
