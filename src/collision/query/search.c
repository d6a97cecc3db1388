#include "collision/query/search.h"

#include "collision/query/piece_hit.h"
#include "collision/query/ranking.h"
#include "geometry/convex.h"

#include <scree/body.h>
#include <string.h>

enum {
    FEW_PIECES = 128, /* a shape with more is searched through the index, not piece by piece */
    CACHED_SHAPES = 16
};

/* A hit on a shape row, which is NO_SLOT for a miss. */
typedef struct row_hit {
    piece_hit hit;
    uint32_t row;
} row_hit;

/* The piece that is hit first, of a shape that has several. */
typedef struct first_piece {
    uint32_t whole, row;
} first_piece;

typedef struct search {
    tracer tracer;
    const query_scene *scene;
    const query_request *query;
    scree_query_mode mode;
    uint32_t only; /* for a search within one shape, its first slot */
    row_hit best;
    uint32_t first_piece_count;
    ranking ranking;
    first_piece *first_pieces; /* of the last CACHED_SHAPES shapes */
} search;

static const row_hit MISS = {.hit.fraction = INFINITY, .row = NO_SLOT};

/* An overlap query is a trace with no translation. */
static inline tracer tracer_of(const query_request *query, void (*visit)(tracer *, uint32_t))
{
    aabb box = query->kind == QUERY_RAY ? (aabb){0} : convex_bounds(query->convex);
    vec2 half = {(box.max_x - box.min_x) / 2, (box.max_y - box.min_y) / 2};
    vec2 middle = vec2_add(query->origin, (vec2){box.min_x + half.x, box.min_y + half.y});
    vec2 translation = query->translation;
    /* Far enough out, the skin of a box is lost in rounding. */
    float rounding = 0x1p-21F * (fabsf(middle.x) + fabsf(middle.y) + half.x + half.y +
                                 fabsf(translation.x) + fabsf(translation.y));
    return (tracer){middle, translation, {half.x + rounding, half.y + rounding}, 1, visit};
}

static inline __attribute__((always_inline)) bool
test_piece(const query_scene *scene, const query_request *query, uint32_t row, piece_hit *out)
{
    const shapes *shapes = scene->shapes;
    body_pose pose = scene->bodies->pose[shape_body_row(shapes, scene->bodies, row)];
    if (query->kind != QUERY_RAY) {
        placed piece;
        place_shape(shapes, scene->geometries, row, pose, query->origin, &piece);
        return query->kind == QUERY_CAST
                   ? convex_cast_hits(&query->convex, query->translation, &piece, out)
                   : convex_overlaps(&query->convex, &piece, out);
    }
    if (!ray_hits(&shapes->core[row], shapes->kind[row], shapes->role[row],
                  scene->geometries->hulls.hull,
                  vec2_unrotate(pose.rotation, vec2_sub(query->origin, pose.center)),
                  vec2_unrotate(pose.rotation, query->translation), out))
        return false;
    out->normal = vec2_rotate(pose.rotation, out->normal);
    out->point = vec2_scale(query->translation, out->fraction);
    return true;
}

/* Ties go by handle and slot, so that the order of the search never shows. */
static inline void keep_first(const shapes *shapes, row_hit *best, row_hit other)
{
    if (other.hit.fraction == best->hit.fraction) {
        uint64_t ours = shape_handle(shapes, best->row).id;
        uint64_t theirs = shape_handle(shapes, other.row).id;
        const uint32_t *slot = shapes->table.slot_of_row;
        if (theirs != ours ? theirs < ours : slot[other.row] < slot[best->row])
            *best = other;
    } else if (other.hit.fraction < best->hit.fraction) {
        *best = other;
    }
}

static void visit_part(tracer *tracer, uint32_t slot)
{
    search *within = (search *)tracer;
    const shapes *shapes = within->scene->shapes;
    row_hit found = {.row = shapes->table.row_of_slot[slot]};
    if (shapes->detail[found.row].whole == within->only &&
        test_piece(within->scene, within->query, found.row, &found.hit)) {
        keep_first(shapes, &within->best, found);
        tracer->limit = within->best.hit.fraction;
    }
}

static row_hit test_shape(const query_scene *scene, const query_request *query, uint32_t whole)
{
    const shapes *shapes = scene->shapes;
    search within = {.tracer = tracer_of(query, visit_part),
                     .scene = scene,
                     .query = query,
                     .only = whole,
                     .best = MISS};
    uint32_t geometry = shapes->detail[shapes->table.row_of_slot[whole]].geometry;
    uint32_t pieces = scene->geometries->pieces.piece[geometry].piece_count;
    if (pieces > FEW_PIECES)
        trace_scene(scene, &(tracer *){&within.tracer}, 1);
    else
        for (uint32_t slot = whole; pieces-- > 0;
             slot = shapes->next[shapes->table.row_of_slot[slot]])
            visit_part(&within.tracer, slot);
    return within.best;
}

static bool skips(const query_request *query, piece_hit hit)
{
    return hit.initial && query->kind != QUERY_OVERLAP &&
           (query->filter.flags & SCREE_QUERY_SKIP_INITIAL);
}

/* A shape is reported once, by the piece that is hit first, and not at all if it is skipped. */
static bool is_first_of_shape(search *search, uint32_t row)
{
    uint32_t whole = search->scene->shapes->detail[row].whole;
    for (uint32_t i = 0; i < search->first_piece_count && i < CACHED_SHAPES; i++)
        if (search->first_pieces[i].whole == whole)
            return search->first_pieces[i].row == row;
    row_hit first = test_shape(search->scene, search->query, whole);
    first_piece made = {whole, skips(search->query, first.hit) ? NO_SLOT : first.row};
    search->first_pieces[search->first_piece_count++ % CACHED_SHAPES] = made;
    return made.row == row;
}

static bool passes_filter(const query_scene *scene, const scree_query_filter *filter, uint32_t row)
{
    static const uint32_t SKIP_TYPE[] = {[SCREE_BODY_DYNAMIC] = SCREE_QUERY_SKIP_DYNAMIC,
                                         [SCREE_BODY_STATIC] = SCREE_QUERY_SKIP_STATIC,
                                         [SCREE_BODY_KINEMATIC] = SCREE_QUERY_SKIP_KINEMATIC};
    const shapes *shapes = scene->shapes;
    const bodies *bodies = scene->bodies;
    if (!filters_collide((collision_filter){filter->category, filter->mask}, shapes->filter[row]))
        return false;
    if ((shapes->role[row] & ROLE_SENSOR) && !(filter->flags & SCREE_QUERY_SENSORS))
        return false;
    if (filter->ignored.id && filter->ignored.id == table_handle(&bodies->table, shapes->body[row]))
        return false;
    return !filter->flags ||
           !(filter->flags & SKIP_TYPE[bodies->type[shape_body_row(shapes, bodies, row)]]);
}

static inline __attribute__((always_inline)) scree_query_hit hit_of(const query_scene *scene,
                                                                    vec2 origin, row_hit found)
{
    if (found.row == NO_SLOT)
        return (scree_query_hit){0};
    const shapes *shapes = scene->shapes;
    const bodies *bodies = scene->bodies;
    return (scree_query_hit){.shape = shape_handle(shapes, found.row),
                             .body = {table_handle(&bodies->table, shapes->body[found.row])},
                             .shape_tag = shapes->detail[found.row].tag,
                             .body_tag =
                                 bodies->detail[shape_body_row(shapes, bodies, found.row)].tag,
                             .point = vec2_add(origin, found.hit.point),
                             .normal = found.hit.normal,
                             .fraction = found.hit.fraction,
                             .initial = found.hit.initial};
}

static void visit_piece(tracer *tracer, uint32_t slot)
{
    search *search = (struct search *)tracer;
    const query_scene *scene = search->scene;
    const query_request *query = search->query;
    row_hit found = {.row = scene->shapes->table.row_of_slot[slot]};
    if (!passes_filter(scene, &query->filter, found.row) ||
        !test_piece(scene, query, found.row, &found.hit) || skips(query, found.hit))
        return;
    /* Otherwise the first piece to be hit is the first of its shape anyway. */
    bool needs_whole =
        search->mode == SCREE_QUERY_MODE_ALL || (query->filter.flags & SCREE_QUERY_SKIP_INITIAL);
    if (needs_whole && (scene->shapes->role[found.row] & ROLE_PIECE) &&
        !is_first_of_shape(search, found.row))
        return;
    if (search->mode == SCREE_QUERY_MODE_ALL) {
        scree_query_hit hit = hit_of(scene, query->origin, found);
        ranking_offer(&search->ranking, &hit);
        return;
    }
    keep_first(scene->shapes, &search->best, found);
    tracer->limit = search->mode == SCREE_QUERY_MODE_ANY ? -1 : search->best.hit.fraction;
}

static uint32_t finish_search(const search *search)
{
    if (search->mode == SCREE_QUERY_MODE_ALL) {
        ranking_finish(&search->ranking);
        return search->ranking.count;
    }
    if (search->mode == SCREE_QUERY_MODE_CLOSEST && search->ranking.capacity) {
        scree_query_hit hit = hit_of(search->scene, search->query->origin, search->best);
        memcpy(search->ranking.hits, &hit, sizeof hit);
    }
    return search->best.row != NO_SLOT;
}

void query_run(const query_scene *scene, scree_query_mode mode, query_request *queries,
               uint32_t count)
{
    first_piece first_pieces[BUNDLE][CACHED_SHAPES];
    search searches[BUNDLE];
    tracer *tracers[BUNDLE] = {NULL};
    for (uint32_t k = 0; k < count; k++) {
        const query_request *query = &queries[k];
        searches[k] = (search){.tracer = tracer_of(query, visit_piece),
                               .scene = scene,
                               .query = query,
                               .mode = mode,
                               .best = MISS,
                               .ranking = {query->hits, query->capacity, 0},
                               .first_pieces = first_pieces[k]};
        tracers[k] = &searches[k].tracer;
    }
    trace_scene(scene, tracers, count);
    for (uint32_t k = 0; k < count; k++)
        queries[k].count = finish_search(&searches[k]);
}
