#include "collision/query/search.h"

#include "collision/query/meet.h"
#include "collision/query/ranking.h"
#include "geometry/convex.h"

#include <scree/body.h>
#include <string.h>

enum {
    FEW_PIECES = 128, /* a shape with more is searched through the index, not piece by piece */
    REMEMBERED = 16
};

/* A meeting with a shape row, which is NO_SLOT for a miss. */
typedef struct find {
    meeting meeting;
    uint32_t row;
} find;

/* Which piece speaks for a shape that has several. */
typedef struct verdict {
    uint32_t whole, row;
} verdict;

typedef struct search {
    tracer tracer;
    const query_scene *scene;
    const question *question;
    scree_query_mode mode;
    uint32_t only; /* for a search within one shape, its first slot */
    find best;
    uint32_t verdict_count;
    ranking ranking;
    verdict *verdicts; /* the last REMEMBERED */
} search;

static const find MISS = {.meeting.fraction = INFINITY, .row = NO_SLOT};

/* A query at rest is a trace that goes nowhere. */
static inline tracer tracer_of(const question *question, void (*visit)(tracer *, uint32_t))
{
    aabb box = question->kind == QUESTION_RAY ? (aabb){0} : convex_bounds(question->convex);
    vec2 half = {(box.max_x - box.min_x) / 2, (box.max_y - box.min_y) / 2};
    vec2 middle = vec2_add(question->origin, (vec2){box.min_x + half.x, box.min_y + half.y});
    vec2 way = question->translation;
    /* Far enough out, the skin of a box is lost in rounding. */
    float rounding = 0x1p-21F * (fabsf(middle.x) + fabsf(middle.y) + half.x + half.y +
                                 fabsf(way.x) + fabsf(way.y));
    return (tracer){middle, way, {half.x + rounding, half.y + rounding}, 1, visit};
}

static inline __attribute__((always_inline)) bool
meet_piece(const query_scene *scene, const question *question, uint32_t row, meeting *out)
{
    const shapes *shapes = scene->shapes;
    body_pose pose = scene->bodies->pose[shape_body_row(shapes, scene->bodies, row)];
    if (question->kind != QUESTION_RAY) {
        placed piece;
        place_shape(shapes, scene->geometries, row, pose, question->origin, &piece);
        return question->kind == QUESTION_CAST
                   ? convex_meets(&question->convex, question->translation, &piece, out)
                   : convex_overlaps(&question->convex, &piece, out);
    }
    if (!ray_meets(&shapes->core[row], shapes->kind[row], shapes->role[row],
                   scene->geometries->hulls.hull,
                   vec2_unrotate(pose.rotation, vec2_sub(question->origin, pose.center)),
                   vec2_unrotate(pose.rotation, question->translation), out))
        return false;
    out->normal = vec2_rotate(pose.rotation, out->normal);
    out->point = vec2_scale(question->translation, out->fraction);
    return true;
}

/* Ties go by handle and slot, so that the order of the search never shows. */
static inline void keep_first(const shapes *shapes, find *best, find other)
{
    if (other.meeting.fraction == best->meeting.fraction) {
        uint64_t ours = shape_handle(shapes, best->row).id;
        uint64_t theirs = shape_handle(shapes, other.row).id;
        const uint32_t *slot = shapes->table.slot_of_row;
        if (theirs != ours ? theirs < ours : slot[other.row] < slot[best->row])
            *best = other;
    } else if (other.meeting.fraction < best->meeting.fraction) {
        *best = other;
    }
}

static void visit_part(tracer *tracer, uint32_t slot)
{
    search *within = (search *)tracer;
    const shapes *shapes = within->scene->shapes;
    find found = {.row = shapes->table.row_of_slot[slot]};
    if (shapes->detail[found.row].whole == within->only &&
        meet_piece(within->scene, within->question, found.row, &found.meeting)) {
        keep_first(shapes, &within->best, found);
        tracer->limit = within->best.meeting.fraction;
    }
}

static find meet_shape(const query_scene *scene, const question *question, uint32_t whole)
{
    const shapes *shapes = scene->shapes;
    search within = {.tracer = tracer_of(question, visit_part),
                     .scene = scene,
                     .question = question,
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

static bool skips(const question *question, meeting meeting)
{
    return meeting.initial && question->kind != QUESTION_OVERLAP &&
           (question->filter.flags & SCREE_QUERY_SKIP_INITIAL);
}

/* Only the piece that is met first does, and none if the shape is skipped. */
static bool speaks_for_shape(search *search, uint32_t row)
{
    uint32_t whole = search->scene->shapes->detail[row].whole;
    for (uint32_t i = 0; i < search->verdict_count && i < REMEMBERED; i++)
        if (search->verdicts[i].whole == whole)
            return search->verdicts[i].row == row;
    find first = meet_shape(search->scene, search->question, whole);
    verdict made = {whole, skips(search->question, first.meeting) ? NO_SLOT : first.row};
    search->verdicts[search->verdict_count++ % REMEMBERED] = made;
    return made.row == row;
}

static bool admits(const query_scene *scene, const scree_query_filter *filter, uint32_t row)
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
                                                                    vec2 origin, find found)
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
                             .point = vec2_add(origin, found.meeting.point),
                             .normal = found.meeting.normal,
                             .fraction = found.meeting.fraction,
                             .initial = found.meeting.initial};
}

static void visit_piece(tracer *tracer, uint32_t slot)
{
    search *search = (struct search *)tracer;
    const query_scene *scene = search->scene;
    const question *question = search->question;
    find found = {.row = scene->shapes->table.row_of_slot[slot]};
    if (!admits(scene, &question->filter, found.row) ||
        !meet_piece(scene, question, found.row, &found.meeting) || skips(question, found.meeting))
        return;
    /* Otherwise the first piece to be met is the first of its shape anyway. */
    bool needs_whole =
        search->mode == SCREE_QUERY_MODE_ALL || (question->filter.flags & SCREE_QUERY_SKIP_INITIAL);
    if (needs_whole && (scene->shapes->role[found.row] & ROLE_PIECE) &&
        !speaks_for_shape(search, found.row))
        return;
    if (search->mode == SCREE_QUERY_MODE_ALL) {
        scree_query_hit hit = hit_of(scene, question->origin, found);
        ranking_offer(&search->ranking, &hit);
        return;
    }
    keep_first(scene->shapes, &search->best, found);
    tracer->limit = search->mode == SCREE_QUERY_MODE_ANY ? -1 : search->best.meeting.fraction;
}

static uint32_t conclude(const search *search)
{
    if (search->mode == SCREE_QUERY_MODE_ALL) {
        ranking_finish(&search->ranking);
        return search->ranking.count;
    }
    if (search->mode == SCREE_QUERY_MODE_CLOSEST && search->ranking.capacity) {
        scree_query_hit hit = hit_of(search->scene, search->question->origin, search->best);
        memcpy(search->ranking.hits, &hit, sizeof hit);
    }
    return search->best.row != NO_SLOT;
}

void query_answer(const query_scene *scene, scree_query_mode mode, question *questions,
                  uint32_t count)
{
    verdict verdicts[BUNDLE][REMEMBERED];
    search searches[BUNDLE];
    tracer *tracers[BUNDLE] = {NULL};
    for (uint32_t k = 0; k < count; k++) {
        const question *asked = &questions[k];
        searches[k] = (search){.tracer = tracer_of(asked, visit_piece),
                               .scene = scene,
                               .question = asked,
                               .mode = mode,
                               .best = MISS,
                               .ranking = {asked->hits, asked->capacity, 0},
                               .verdicts = verdicts[k]};
        tracers[k] = &searches[k].tracer;
    }
    trace_scene(scene, tracers, count);
    for (uint32_t k = 0; k < count; k++)
        questions[k].count = conclude(&searches[k]);
}
