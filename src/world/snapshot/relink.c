#include "world/snapshot/relink.h"

#include "world/limits.h"

#include <string.h>

/* Whether `count` floats, an even number, are all smaller than any sound world's could become.
 * Two at a time: adding to a magnitude carries into its sign bit if it is 2^43 or more. */
static bool floats_are_tame(const void *floats, size_t count)
{
    const uint64_t signs = 0x8000000080000000U;
    const uint64_t headroom = (0x80000000U - ((uint64_t)(127 + 43) << 23)) * 0x100000001U;
    uint64_t carries = 0;
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count / 2; i++)
    {
        uint64_t two = 0;
        memcpy(&two, (const char *)floats + i * sizeof two, sizeof two);
        carries |= (two & ~signs) + headroom;
    }
    return !(carries & signs);
}

static bool edges_are_sound(const edge_pool *edges, uint32_t slot, uint8_t *seen)
{
    for (uint32_t count = 0; slot != NO_SLOT; count++) {
        if (count == MAX_EDGES || !table_has_slot(&edges->table, slot) || seen[slot]++ ||
            !floats_are_tame(&edges->edge[slot], 6) ||
            !(edges->edge[slot].length >= 0 && edges->edge[slot].length < 0x1p43F))
            return false;
        int64_t next = edges->edge[slot].next;
        if (slot + next < 0)
            return false;
        slot = next ? (uint32_t)(slot + next) : NO_SLOT;
    }
    return true;
}

/* `hull_seen` goes on with the edges. */
static bool piece_is_sound(const geometries *geometries, const piece *piece, uint8_t *hull_seen)
{
    static const uint8_t FEWEST[KIND_COUNT] = {1, 4, 2, 5};
    static const uint8_t MOST[KIND_COUNT] = {1, 4, 4, 8};
    if (piece->kind >= KIND_COUNT || piece->vertex_count < FEWEST[piece->kind] ||
        piece->vertex_count > MOST[piece->kind] || piece->one_sided > 1 || piece->held > 1 ||
        !floats_are_tame(&piece->core, 4) || piece->core.radius < 0)
        return false;
    if (piece->kind < KIND_QUAD)
        return piece->core.half.y >= 0 && !piece->one_sided;
    return table_has_slot(&geometries->hulls.table, piece->core.hull) &&
           !hull_seen[piece->core.hull]++ &&
           floats_are_tame(&geometries->hulls.hull[piece->core.hull],
                           sizeof(hull) / sizeof(float)) &&
           edges_are_sound(&geometries->edges, geometries->hulls.first_edge[piece->core.hull],
                           hull_seen + geometries->hulls.table.slots);
}

bool relink_geometries(geometries *geometries, uint8_t *seen)
{
    table *pool = &geometries->pieces.table;
    piece *pieces = geometries->pieces.piece;
    memset(seen, 0,
           (size_t)pool->slots + geometries->hulls.table.slots + geometries->edges.table.slots);
    uint32_t listed = 0;
    for (uint32_t first = 0; first < pool->slots; first++) {
        pieces[first].users = 0;
        if (!table_has_slot(pool, first) || pieces[first].piece_count == 0)
            continue;
        uint32_t slot = first;
        for (uint32_t left = pieces[first].piece_count; left > 0; left--, listed++) {
            if (!table_has_slot(pool, slot) || seen[slot]++ ||
                !piece_is_sound(geometries, &pieces[slot], seen + pool->slots) ||
                (slot != first && pieces[slot].held) ||
                pieces[slot].one_sided != pieces[first].one_sided ||
                (pieces[first].piece_count > 1 && pieces[slot].kind < KIND_QUAD))
                return false;
            slot = pieces[slot].next;
        }
        if (slot != NO_SLOT ||
            !isfinite(pieces[first].moments.area + pieces[first].moments.gyration) ||
            !floats_are_tame(&pieces[first].moments.centroid, 2))
            return false;
    }
    return listed == pool->count;
}

static span rows_for(const shapes *shapes, activation activation)
{
    if (activation == ACTIVATION_AWAKE)
        return (span){0, shapes->awake};
    if (activation < ACTIVATION_DISABLED)
        return (span){shapes->awake, shapes->present};
    return (span){shapes->present, shapes->table.count};
}

/* Walks one body's list, in which each shape's rows follow its geometry's pieces. */
static bool relink_shapes(bodies *bodies, uint32_t body, shapes *shapes, geometries *geometries)
{
    span rows = rows_for(shapes, bodies->activation[body]);
    body_parts parts = bodies->parts[body];
    uint32_t slot = parts.first;
    shape_detail last = {.previous = NO_SLOT};
    uint32_t expected = NO_SLOT;
    bodies->detail[body].shape_count = 0;
    for (uint32_t left = parts.count; left > 0; left--) {
        uint32_t row =
            table_has_slot(&shapes->table, slot) ? shapes->table.row_of_slot[slot] : NO_SLOT;
        if (row < rows.begin || row >= rows.end || shapes->body[row] != NO_SLOT)
            return false;
        shape_detail *detail = &shapes->detail[row];
        if (!table_has_slot(&geometries->pieces.table, detail->piece))
            return false;
        piece *piece = &geometries->pieces.piece[detail->piece];
        if (expected == NO_SLOT ? piece->piece_count == 0 : detail->piece != expected)
            return false;
        if (expected == NO_SLOT) {
            last.geometry = detail->piece;
            last.whole = slot;
            piece->users++;
            bodies->detail[body].shape_count++;
        }
        detail->geometry = last.geometry;
        detail->whole = last.whole;
        detail->previous = last.previous;
        detail->entered = 0;
        shapes->kind[row] = piece->kind;
        shapes->body[row] = bodies->table.slot_of_row[body];
        shapes->body_row[row] = body;
        shape_place_core(shapes, bodies, geometries, row);
        shape_assign_roles(shapes, bodies, geometries, row, shape_flags(shapes, row) & SHAPE_FLAGS);
        expected = piece->next;
        last.previous = slot;
        slot = shapes->next[row];
    }
    if (slot != NO_SLOT || expected != NO_SLOT)
        return false;
    if (parts.count)
        shapes->detail[shapes->table.row_of_slot[parts.first]].previous = last.previous;
    shapes->whole_count += bodies->detail[body].shape_count;
    return true;
}

/* No more than rounding can drop. A NaN fails. */
static bool residue_is_sound(body_pose pose, pose_residue residue)
{
    return fabsf(residue.center.x) <= FLT_EPSILON * fabsf(pose.center.x) &&
           fabsf(residue.center.y) <= FLT_EPSILON * fabsf(pose.center.y) &&
           fabsf(residue.turn) <= 0.05F && residue.uncertainty >= 0 &&
           residue.uncertainty < 0x1p43F;
}

static bool body_is_sound(const bodies *bodies, uint32_t row)
{
    activation state = bodies->activation[row];
    vec2 rotation = bodies->pose[row].rotation;
    return state < ACTIVATION_COUNT && bodies->type[row] <= SCREE_BODY_KINEMATIC &&
           (state >= ACTIVATION_DISABLED ||
            (state == ACTIVATION_STATIC) == (bodies->type[row] == SCREE_BODY_STATIC)) &&
           (state != ACTIVATION_ASLEEP ||
            table_has_slot(&bodies->table, bodies->next_in_island[row])) &&
           fabsf(vec2_dot(rotation, rotation) - 1) < 0.01F && bodies->activity[row].lever >= 0 &&
           bodies->activity[row].safe_travel >= 0 &&
           (bodies->velocity[row].inverse_mass > 0) == (bodies->type[row] == SCREE_BODY_DYNAMIC) &&
           floats_are_tame(&bodies->detail[row].local_center, 2) &&
           residue_is_sound(bodies->pose[row], bodies->residue[row]) &&
           residue_is_sound(bodies->start[row], bodies->start_residue[row]);
}

static bool rings_are_closed(const bodies *bodies)
{
    for (uint32_t row = bodies->awake; row < bodies->table.count; row++)
        if (bodies->activation[row] == ACTIVATION_ASLEEP &&
            bodies->activation[bodies->table.row_of_slot[bodies->next_in_island[row]]] !=
                ACTIVATION_ASLEEP)
            return false;
    return true;
}

static bool finish_shapes(shapes *shapes)
{
    for (uint32_t row = 0; row < shapes->table.count; row++) {
        aabb *box = &shapes->box[row];
        if (row < shapes->awake || row >= shapes->present)
            *box = NO_BOX;
        else if (!floats_are_tame(box, 4) || box->min_x > box->max_x || box->min_y > box->max_y)
            return false;
        if (shapes->body[row] == NO_SLOT)
            return false;
        shapes->material[row].textured = is_textured(shapes->texture[row]);
        if (!shape_is_idle(shapes, row) || !(shapes->role[row] & ROLE_SENSOR))
            shapes->role[row] &= (uint16_t)~ROLE_UNCHECKED;
    }
    memset(shapes->moved, 0, shapes->table.count);
    return true;
}

bool relink_bodies(bodies *bodies, shapes *shapes, geometries *geometries)
{
    uint32_t count = bodies->table.count;
    if (count > MAX_BODIES || shapes->table.count > MAX_PIECES ||
        !floats_are_tame(bodies->pose, 4 * (size_t)count) ||
        !floats_are_tame(bodies->start, 4 * (size_t)count) ||
        !floats_are_tame(bodies->activity, 4 * (size_t)count))
        return false;
    uint32_t *counts = memset(bodies->counts, 0, sizeof bodies->counts);
    memset(shapes->body, 0xFF, shapes->table.count * sizeof *shapes->body);
    shapes->whole_count = 0;
    for (uint32_t row = 0; row < count; row++) {
        bool out_of_place =
            bodies->activation[row] == ACTIVATION_AWAKE && counts[ACTIVATION_AWAKE] != row;
        if (!body_is_sound(bodies, row) || out_of_place ||
            !relink_shapes(bodies, row, shapes, geometries))
            return false;
        counts[bodies->activation[row]]++;
    }
    bodies->awake = counts[ACTIVATION_AWAKE];
    return rings_are_closed(bodies) && finish_shapes(shapes);
}
