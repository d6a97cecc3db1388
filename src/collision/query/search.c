#include "collision/query/search.h"

#include "collision/query/outer_cast.h"
#include "collision/query/outer_ray.h"
#include "collision/query/ranking.h"
#include "geometry/convex.h"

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
    query_pass pass;
    bool starts_in_surface; /* it has skipped a piece that may hide others */
    uint32_t only;          /* for a search within one shape, its first slot */
    row_hit best;
    uint32_t first_piece_count;
    ranking ranking;
    first_piece *first_pieces; /* of the last CACHED_SHAPES shapes */
} search;

static const row_hit MISS = {.hit.fraction = INFINITY, .row = NO_SLOT};

/* An overlap query is a trace with no translation. */
static inline tracer tracer_of(const query_pass *pass, void (*visit)(tracer *, uint32_t))
{
    const query_request *query = pass->query;
    aabb box = query->kind == QUERY_RAY ? (aabb){0} : convex_bounds(query->convex);
    vec2 half = {(box.max_x - box.min_x) / 2, (box.max_y - box.min_y) / 2};
    vec2 middle = vec2_add(query->origin, (vec2){box.min_x + half.x, box.min_y + half.y});
    vec2 translation = query->translation;
    /* Far enough out, the skin of a box is lost in rounding. */
    float rounding = 0x1p-21F * (fabsf(middle.x) + fabsf(middle.y) + half.x + half.y +
                                 fabsf(translation.x) + fabsf(translation.y));
    return (tracer){middle,
                    translation,
                    {half.x + rounding, half.y + rounding},
                    1,
                    visit,
                    classes_admitted(&pass->scene->index->summary.classes, &query->filter).some};
}

static void place_row(const query_pass *pass, uint32_t row, placed *out)
{
    const query_scene *scene = pass->scene;
    place_shape(scene->shapes, scene->geometries, row, pose_of_row(scene, row),
                position_of(pass->query->origin), out);
}

static bool test_convex(const query_pass *pass, uint32_t row, piece_hit *out)
{
    const query_request *query = pass->query;
    placed piece;
    place_row(pass, row, &piece);
    if (query->kind == QUERY_OVERLAP)
        return convex_overlaps(&query->convex, &piece, out);
    return may_have_hidden_edges(pass->scene->shapes, row)
               ? outer_cast_hits(pass, row, &piece, out)
               : convex_cast_hits(&query->convex, query->translation, &piece, out);
}

static inline __attribute__((always_inline)) bool test_piece(const query_pass *pass, uint32_t row,
                                                             piece_hit *out)
{
    const query_request *query = pass->query;
    const shapes *shapes = pass->scene->shapes;
    if (query->kind != QUERY_RAY)
        return test_convex(pass, row, out);
    precise_pose pose = pose_of_row(pass->scene, row);
    scree_ray ray = {
        vec2_unrotate(pose.rotation, position_sub(position_of(query->origin), pose.center)),
        vec2_unrotate(pose.rotation, query->translation)};
    if (may_have_hidden_edges(shapes, row)
            ? !outer_ray_hits(pass, row, ray, out)
            : !ray_hits(&shapes->core[row], shapes->kind[row], shapes->role[row],
                        pass->scene->geometries->hulls.hull, ray.origin, ray.translation, out))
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
    const shapes *shapes = within->pass.scene->shapes;
    row_hit found = {.row = shapes->table.row_of_slot[slot]};
    if (shapes->detail[found.row].whole == within->only &&
        test_piece(&within->pass, found.row, &found.hit)) {
        keep_first(shapes, &within->best, found);
        tracer->limit = within->best.hit.fraction;
    }
}

static row_hit test_shape(const query_pass *pass, uint32_t whole)
{
    const query_scene *scene = pass->scene;
    const shapes *shapes = scene->shapes;
    search within = {
        .tracer = tracer_of(pass, visit_part), .pass = *pass, .only = whole, .best = MISS};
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
    uint32_t whole = search->pass.scene->shapes->detail[row].whole;
    for (uint32_t i = 0; i < search->first_piece_count && i < CACHED_SHAPES; i++)
        if (search->first_pieces[i].whole == whole)
            return search->first_pieces[i].row == row;
    row_hit first = test_shape(&search->pass, whole);
    first_piece made = {whole, skips(search->pass.query, first.hit) ? NO_SLOT : first.row};
    search->first_pieces[search->first_piece_count++ % CACHED_SHAPES] = made;
    return made.row == row;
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
        !is_first_of_shape(search, found.row))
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

static inline search search_of(query_pass pass, first_piece *first_pieces)
{
    return (search){.tracer = tracer_of(&pass, visit_piece),
                    .pass = pass,
                    .best = MISS,
                    .ranking = {pass.query->hits, pass.query->capacity, 0},
                    .first_pieces = first_pieces};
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
    *search = search_of(pass, search->first_pieces);
    trace_scene(pass.scene, &(tracer *){&search->tracer}, 1);
}

void query_run(const query_scene *scene, scree_query_mode mode, query_request *queries,
               uint32_t count)
{
    first_piece first_pieces[BUNDLE][CACHED_SHAPES];
    search searches[BUNDLE];
    tracer *tracers[BUNDLE] = {NULL};
    hit_checks checks = mode == SCREE_QUERY_MODE_ALL ? CHECK_CORNERS : CHECK_LATER;
    for (uint32_t k = 0; k < count; k++) {
        searches[k] = search_of((query_pass){scene, &queries[k], mode, checks}, first_pieces[k]);
        tracers[k] = &searches[k].tracer;
    }
    trace_scene(scene, tracers, count);
    for (uint32_t k = 0; k < count; k++) {
        if (queries[k].kind == QUERY_CAST || searches[k].starts_in_surface)
            confirm_best(&searches[k]);
        queries[k].count = finish_search(&searches[k]);
    }
}
