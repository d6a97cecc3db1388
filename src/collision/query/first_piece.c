#include "collision/query/first_piece.h"

#include "collision/query/piece_test.h"
#include "collision/query/tracing.h"

/* A search for a rival goes in rounds: so many steps along the shape, then a few more visits than
 * that in the index. A visit costs about as much as walking past PIECES_PER_VISIT. */
enum { FIRST_STEPS = 2, STEP_GROWTH = 8, SPARE_VISITS = 32, PIECES_PER_VISIT = 4 };

/* A search for a piece of the same shape that comes before a hit, by fraction and then by slot. */
typedef struct rival_search {
    tracer tracer;
    const query_pass *pass;
    float fraction;
    aabb swept; /* up to that fraction */
    uint32_t slot, whole;
    uint32_t visits_left;
    bool is_found;
} rival_search;

static void test_rival(rival_search *rival, uint32_t slot, uint32_t row)
{
    piece_hit hit;
    bool wins_ties = slot < rival->slot;
    if (slot != rival->slot && (wins_ties || rival->fraction > 0) &&
        test_piece(rival->pass, row, &hit))
        rival->is_found |=
            wins_ties ? hit.fraction <= rival->fraction : hit.fraction < rival->fraction;
}

static void visit_rival(tracer *tracer, uint32_t slot)
{
    rival_search *rival = (rival_search *)tracer;
    const shapes *shapes = rival->pass->scene->shapes;
    uint32_t row = shapes->table.row_of_slot[slot];
    if (shapes->detail[row].whole == rival->whole)
        test_rival(rival, slot, row);
    if (--rival->visits_left == 0 || rival->is_found)
        tracer->limit = -1;
}

/* Tests the piece in that slot if it is of the shape, and returns its row, or else NO_SLOT. */
static uint32_t step_to(rival_search *rival, uint32_t slot)
{
    const shapes *shapes = rival->pass->scene->shapes;
    uint32_t row = slot == NO_SLOT ? NO_SLOT : shapes->table.row_of_slot[slot];
    if (row == NO_SLOT || shapes->detail[row].whole != rival->whole)
        return NO_SLOT;
    if (row < shapes->awake || aabb_overlaps(shapes->box[row], rival->swept))
        test_rival(rival, slot, row);
    return row;
}

/* Walking both ways along the shape's
 * pieces soon finds a rival for most hits, and costs about its length for them all. The index is
 * quicker for a long shape and a small query. So the two take turns until either has the answer. */
bool is_first_of_shape(const query_pass *pass, const tracer *path, uint32_t row, float fraction)
{
    const shapes *shapes = pass->scene->shapes;
    const uint32_t *slot_of_row = shapes->table.slot_of_row;
    rival_search rival = {.tracer = *path,
                          .pass = pass,
                          .fraction = fraction,
                          .swept = tracer_sweep(path, fraction),
                          .slot = slot_of_row[row],
                          .whole = shapes->detail[row].whole};
    rival.tracer.visit = visit_rival;
    uint32_t pieces =
        pass->scene->geometries->pieces.piece[shapes->detail[row].geometry].piece_count;
    uint32_t back = row;
    uint32_t ahead = row;
    for (uint32_t steps = FIRST_STEPS;; steps *= STEP_GROWTH) {
        for (uint32_t i = 0; i < steps; i++) {
            if (slot_of_row[back] != rival.whole)
                back = step_to(&rival, shapes->detail[back].previous);
            if (ahead != NO_SLOT && !rival.is_found)
                ahead = step_to(&rival, shapes->next[ahead]);
            if (rival.is_found || (slot_of_row[back] == rival.whole && ahead == NO_SLOT))
                return !rival.is_found;
        }
        rival.tracer.limit = rival.fraction;
        rival.visits_left = steps + SPARE_VISITS;
        if (rival.visits_left >= pieces / PIECES_PER_VISIT)
            continue;
        trace_scene(pass->scene, &(tracer *){&rival.tracer}, 1);
        if (rival.is_found || rival.tracer.limit >= 0)
            return !rival.is_found;
    }
}
