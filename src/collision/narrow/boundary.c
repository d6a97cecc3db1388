/* The pieces of an outline share their vertices exactly, so most inner faces have a twin that runs
 * the other way. The rest are the boundary, and the faces that meet in a T because a piece has
 * dropped a vertex in a straight line. Those are sorted out by looking at their neighbours. */
#include "collision/narrow/boundary.h"

#include "base/sort.h"
#include "collision/broad/quadtree.h"

#include <float.h>
#include <string.h>

typedef struct face {
    vec2 start, end, normal;
    uint32_t hull;
} face;

static void add_edge(geometries *store, uint32_t hull, surface_edge edge)
{
    uint32_t slot = table_take_slot(&store->edges.table);
    uint32_t *first = &store->hulls.first_edge[hull];
    edge.next = *first == NO_SLOT ? 0 : (int32_t)*first - (int32_t)slot;
    store->edges.edge[slot] = edge;
    *first = slot;
}

static face face_of(const geometries *store, const piece *piece, uint32_t i)
{
    const hull *hull = &store->hulls.hull[piece->core.hull];
    return (face){hull->vertex[i], hull->vertex[(i + 1) % piece->vertex_count], hull->normal[i],
                  piece->core.hull};
}

static bool same_point(vec2 a, vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static surface_edge edge_of(face f)
{
    return (surface_edge){f.normal, 1, 1, f.start, vec2_length(vec2_sub(f.end, f.start)), 0};
}

/* Links run against their chain, so each one ends where the one before it starts. If y is down they
 * run with it. */
static void find_chain_edges(geometries *store, uint32_t first, bool y_down)
{
    const piece *pieces = store->pieces.piece;
    uint32_t last = first;
    while (pieces[last].next != NO_SLOT)
        last = pieces[last].next;
    for (uint32_t slot = first, before = last; slot != NO_SLOT;
         before = slot, slot = pieces[slot].next) {
        face link = face_of(store, &pieces[slot], 0);
        uint32_t after = slot == last ? first : pieces[slot].next;
        face ahead = face_of(store, &pieces[y_down ? after : before], 0);
        face behind = face_of(store, &pieces[y_down ? before : after], 0);
        surface_edge edge = edge_of(link);
        vec2 along = vec2_perp(link.normal);
        if (same_point(ahead.start, link.end))
            edge.end_turn = corner_turn(link.normal, along, ahead.normal);
        if (same_point(behind.end, link.start))
            edge.start_turn = corner_turn(link.normal, vec2_scale(along, -1), behind.normal);
        add_edge(store, link.hull, edge);
    }
}

static uint64_t hash_of_point(vec2 point)
{
    uint64_t bits = 0;
    memcpy(&bits, &(vec2){point.x + 0, point.y + 0}, sizeof bits); /* with no negative zero */
    bits *= 0x9E3779B97F4A7C15U;
    return (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
}

/* Keeps the faces that have no twin, in their order, and returns how many. */
static uint32_t drop_twins(face *faces, uint32_t count, const stage_context *context)
{
    uint64_t *order = ARENA_ARRAY(context->arena, uint64_t, count);
    for (uint32_t i = 0; order && i < count; i++)
        order[i] = (hash_of_point(faces[i].start) + hash_of_point(faces[i].end)) >> 32 << 32 | i;
    if (!order || !sort_by_high_half(order, count, context))
        return NO_SLOT;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = i + 1; k < count && order[k] >> 32 == order[i] >> 32; k++) {
            face *a = &faces[(uint32_t)order[i]];
            face *b = &faces[(uint32_t)order[k]];
            if (same_point(a->start, b->end) && same_point(a->end, b->start))
                a->hull = b->hull = NO_SLOT;
        }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (faces[i].hull != NO_SLOT)
            faces[kept++] = faces[i];
    return kept;
}

/* One end of a face, which the search walks in from for as long as other faces lie against it. */
typedef struct end_search {
    const face *faces;
    vec2 corner, inward, normal;
    bool at_end;
    float rounding;
    float covered, reach;
    float turn;
} end_search;

static void meet_face(void *context, uint32_t index)
{
    end_search *search = context;
    const face *other = &search->faces[index];
    vec2 from = search->at_end ? other->start : other->end;
    vec2 to = search->at_end ? other->end : other->start;
    if (same_point(from, search->corner))
        search->turn =
            lesser(search->turn,
                   corner_turn(search->normal, vec2_scale(search->inward, -1), other->normal));
    vec2 at = vec2_add(search->corner, vec2_scale(search->inward, search->covered));
    float near = vec2_dot(vec2_sub(from, search->corner), search->inward);
    float far = vec2_dot(vec2_sub(to, search->corner), search->inward);
    bool lies_against = vec2_dot(other->normal, search->normal) < 0 &&
                        fabsf(vec2_cross(other->normal, search->normal)) < 1e-4F &&
                        fabsf(vec2_dot(vec2_sub(at, from), other->normal)) <= search->rounding;
    if (lies_against && near <= search->covered + search->rounding)
        search->reach = larger(search->reach, far);
}

/* Returns how much of the face is covered from that end, and sets the turn there. */
static float search_end(const quadtree *tree, const face *faces, face f, bool at_end, float *turn)
{
    vec2 along = vec2_perp(f.normal);
    float length = vec2_length(vec2_sub(f.end, f.start));
    end_search search = {faces,
                         at_end ? f.end : f.start,
                         vec2_scale(along, at_end ? -1 : 1),
                         f.normal,
                         at_end,
                         4 * FLT_EPSILON * (vec2_taxicab(f.start) + vec2_taxicab(f.end)),
                         .turn = 1};
    for (;;) {
        vec2 at = vec2_add(search.corner, vec2_scale(search.inward, search.covered));
        float r = search.rounding;
        quadtree_visit(tree, (aabb){at.x - r, at.y - r, at.x + r, at.y + r}, meet_face, &search);
        if (search.reach <= search.covered + r)
            break;
        search.covered = search.reach;
        if (search.covered >= length - r)
            return INFINITY;
    }
    *turn = search.covered > 0 ? 0 : search.turn;
    return search.covered;
}

static bool find_outline_edges(geometries *store, uint32_t first, const stage_context *context)
{
    const piece *pieces = store->pieces.piece;
    uint32_t count = 0;
    for (uint32_t slot = first; slot != NO_SLOT; slot = pieces[slot].next)
        count += pieces[slot].vertex_count;
    face *faces = ARENA_ARRAY(context->arena, face, count);
    if (!faces)
        return false;
    count = 0;
    for (uint32_t slot = first; slot != NO_SLOT; slot = pieces[slot].next)
        for (uint32_t i = 0; i < pieces[slot].vertex_count; i++)
            faces[count++] = face_of(store, &pieces[slot], i);
    count = drop_twins(faces, count, context);
    aabb *boxes = count == NO_SLOT ? NULL : ARENA_ARRAY(context->arena, aabb, count);
    if (!boxes || !table_reserve(&store->edges.table, context->heap, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        vec2 a = faces[i].start;
        vec2 b = faces[i].end;
        boxes[i] = enclose_both((aabb){a.x, a.y, a.x, a.y}, (aabb){b.x, b.y, b.x, b.y});
    }
    quadtree tree;
    if (count &&
        !quadtree_build((quad_source){boxes, NULL, count, QUADTREE_LEAF_SIZE}, context, &tree))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        surface_edge edge = edge_of(faces[i]);
        float skipped = search_end(&tree, faces, faces[i], false, &edge.start_turn);
        edge.length -= skipped + search_end(&tree, faces, faces[i], true, &edge.end_turn);
        if (edge.length <= 0)
            continue;
        edge.start = vec2_add(edge.start, vec2_scale(vec2_perp(edge.normal), skipped));
        add_edge(store, faces[i].hull, edge);
    }
    return true;
}

bool boundary_find(geometries *store, uint32_t first, bool y_down, const stage_context *context)
{
    const piece *head = &store->pieces.piece[first];
    if (head->one_sided) {
        if (!table_reserve(&store->edges.table, context->heap, head->piece_count))
            return false;
        find_chain_edges(store, first, y_down);
        return true;
    }
    if (head->piece_count == 1)
        return true;
    size_t mark = context->arena->used;
    bool had_memory = find_outline_edges(store, first, context);
    arena_rewind(context->arena, mark);
    return had_memory;
}
