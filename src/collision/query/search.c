#include "collision/query/search.h"

#include "collision/query/first_piece.h"
#include "collision/query/outer_cast.h"
#include "collision/query/piece_test.h"
#include "collision/query/ranking.h"
#include "geometry/convex.h"

#include <string.h>

/* A hit on a shape row, which is NO_SLOT for a miss. */
typedef struct row_hit {
    piece_hit hit;
    uint32_t row;
} row_hit;

typedef struct search {
    tracer tracer;
    query_pass pass;
    bool starts_in_surface; /* it has skipped a piece that may hide others */
    row_hit best;
    ranking ranking;
} search;

static const row_hit MISS = {.hit.fraction = INFINITY, .row = NO_SLOT};

/* An overlap query is a trace with no translation. */
static inline tracer tracer_of(const query_request *query, void (*visit)(tracer *, uint32_t),
                               uint32_t classes)
{
    aabb box = query->kind == QUERY_RAY ? (aabb){0} : convex_bounds(query->convex);
    vec2 half = {(box.max_x - box.min_x) / 2, (box.max_y - box.min_y) / 2};
    vec2 middle = vec2_add(query->origin, (vec2){box.min_x + half.x, box.min_y + half.y});
    vec2 translation = query->translation;
    /* Far enough out, the skin of a box is lost in rounding. */
    float rounding = 0x1p-21F * (fabsf(middle.x) + fabsf(middle.y) + half.x + half.y +
                                 fabsf(translation.x) + fabsf(translation.y));
    return (tracer){middle, translation, {half.x + rounding, half.y + rounding}, 1, visit, classes};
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

static bool skips(const query_request *query, piece_hit hit)
{
    return hit.initial && query->kind != QUERY_OVERLAP &&
           (query->filter.flags & SCREE_QUERY_SKIP_INITIAL);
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
    const query_scene *scene = search->pass.scene;
    const query_request *query = search->pass.query;
    row_hit found = {.row = scene->shapes->table.row_of_slot[slot]};
    if (!passes_filter(scene, &query->filter, found.row) ||
        !test_piece(&search->pass, found.row, &found.hit))
        return;
    if (skips(query, found.hit)) {
        search->starts_in_surface |= joins_neighbours(scene->shapes, found.row);
        return;
    }
    bool is_skipping = query->filter.flags & SCREE_QUERY_SKIP_INITIAL;
    /* Otherwise the first piece to be hit is the first of its shape anyway. */
    bool needs_whole = search->pass.mode == SCREE_QUERY_MODE_ALL || is_skipping;
    if (needs_whole && (scene->shapes->role[found.row] & ROLE_PIECE) &&
        !is_first_of_shape(&search->pass, tracer, found.row, found.hit.fraction))
        return;
    if (search->pass.mode == SCREE_QUERY_MODE_ALL) {
        scree_query_hit hit = hit_of(scene, query->origin, found);
        ranking_offer(&search->ranking, &hit);
        return;
    }
    keep_first(scene->shapes, &search->best, found);
    /* Any hit will do, but whether it counts depends on all that is skipped at the start. */
    float enough = is_skipping ? 0 : -1;
    tracer->limit = search->pass.mode == SCREE_QUERY_MODE_ANY ? enough : search->best.hit.fraction;
}

static uint32_t finish_search(const search *search)
{
    if (search->pass.mode == SCREE_QUERY_MODE_ALL) {
        ranking_finish(&search->ranking);
        return search->ranking.count;
    }
    if (search->pass.mode == SCREE_QUERY_MODE_CLOSEST && search->ranking.capacity) {
        scree_query_hit hit = hit_of(search->pass.scene, search->pass.query->origin, search->best);
        memcpy(search->ranking.hits, &hit, sizeof hit);
    }
    return search->best.row != NO_SLOT;
}

static inline search search_of(query_pass pass, uint32_t classes)
{
    return (search){.tracer = tracer_of(pass.query, visit_piece, classes),
                    .pass = pass,
                    .best = MISS,
                    .ranking = {pass.query->hits, pass.query->capacity, 0}};
}

static bool survives_check(const query_pass *pass, row_hit found)
{
    piece_hit hit = found.hit;
    bool is_hit;
    if (pass->query->kind == QUERY_CAST) {
        placed piece;
        place_row(pass, found.row, &piece);
        is_hit = outer_cast_check(pass, found.row, &piece, &hit);
    } else {
        is_hit = test_piece(pass, found.row, &hit);
    }
    return is_hit && hit.fraction == found.hit.fraction && hit.normal.x == found.hit.normal.x &&
           hit.normal.y == found.hit.normal.y;
}

/* Checking the best hit alone nearly always confirms it. If not, the search runs again and checks
 * each hit as it comes. */
static void confirm_best(search *search)
{
    query_pass pass = search->pass;
    pass.checks = search->starts_in_surface ? CHECK_ALL : CHECK_CORNERS;
    if (search->best.row == NO_SLOT ||
        !may_have_hidden_edges(pass.scene->shapes, search->best.row) ||
        survives_check(&pass, search->best))
        return;
    *search = search_of(pass, search->tracer.classes);
    trace_scene(pass.scene, &(tracer *){&search->tracer}, 1);
}

void query_run(const query_scene *scene, scree_query_mode mode, query_request *queries,
               uint32_t count)
{
    search searches[BUNDLE];
    tracer *tracers[BUNDLE] = {NULL};
    hit_checks checks = mode == SCREE_QUERY_MODE_ALL ? CHECK_CORNERS : CHECK_LATER;
    uint32_t classes = 0;
    for (uint32_t k = 0; k < count; k++) {
        const scree_query_filter *filter = &queries[k].filter;
        if (k == 0 || memcmp(filter, &queries[k - 1].filter, sizeof *filter) != 0)
            classes = classes_admitted(&scene->index->summary.classes, filter).some;
        searches[k] = search_of((query_pass){scene, &queries[k], mode, checks}, classes);
        tracers[k] = &searches[k].tracer;
    }
    trace_scene(scene, tracers, count);
    for (uint32_t k = 0; k < count; k++) {
        if (queries[k].kind == QUERY_CAST || searches[k].starts_in_surface)
            confirm_best(&searches[k]);
        queries[k].count = finish_search(&searches[k]);
    }
}
