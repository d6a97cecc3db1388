#include "world/snapshot/relink.h"

#include <scree/body.h>

#include <string.h>

/* Two at a time: adding to a magnitude carries into its sign bit if it is 2^43 or more. */
bool floats_are_tame(const void *floats, size_t count)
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

bool relink_table(table *table, bool is_pool)
{
    const struct table t = *table;
    uint32_t live = 0;
    if (!is_pool)
        memset(t.slot_of_row, 0xFF, t.count * sizeof *t.slot_of_row);
    for (uint32_t slot = 0; slot < t.slots; slot++) {
        table->retired += t.generation[slot] == 0;
        if (!slot_is_live(&t, slot))
            continue;
        live++;
        if (is_pool)
            continue;
        if (t.row_of_slot[slot] >= t.count || t.slot_of_row[t.row_of_slot[slot]] != NO_SLOT)
            return false;
        t.slot_of_row[t.row_of_slot[slot]] = slot;
    }
    uint32_t slot = t.free_slot;
    for (uint32_t left = t.slots - live - table->retired; left > 0; left--) {
        if (slot >= t.slots || slot_is_live(&t, slot) || t.generation[slot] == 0)
            return false;
        slot = t.row_of_slot[slot];
    }
    return live == t.count && slot == NO_SLOT && t.slots <= 2 * MAX_PIECES;
}

static bool piece_is_sound(const geometries *geometries, const piece *piece, uint8_t *hull_seen)
{
    static const uint8_t FEWEST[KIND_COUNT] = {1, 4, 2, 5};
    static const uint8_t MOST[KIND_COUNT] = {1, 4, 4, 8};
    if (piece->kind >= KIND_COUNT || piece->vertex_count < FEWEST[piece->kind] ||
        piece->vertex_count > MOST[piece->kind] || piece->one_sided > 1 || piece->held > 1 ||
        !floats_are_tame(&piece->core, 4) || piece->core.radius < 0)
        return false;
    if (piece->kind < KIND_QUAD)
        return piece->core.half.y >= 0;
    return table_has_slot(&geometries->hulls.table, piece->core.hull) &&
           !hull_seen[piece->core.hull]++;
}

bool relink_geometries(geometries *geometries, uint8_t *seen)
{
    table *pool = &geometries->pieces.table;
    piece *pieces = geometries->pieces.piece;
    if (!relink_table(pool, true) || !relink_table(&geometries->hulls.table, true) ||
        !floats_are_tame(geometries->hulls.hull,
                         geometries->hulls.table.slots * sizeof(hull) / sizeof(float)))
        return false;
    memset(seen, 0, (size_t)pool->slots + geometries->hulls.table.slots);
    uint32_t listed = 0;
    for (uint32_t first = 0; first < pool->slots; first++) {
        pieces[first].users = 0;
        if (!table_has_slot(pool, first) || pieces[first].piece_count == 0)
            continue;
        uint32_t slot = first;
        for (uint32_t left = pieces[first].piece_count; left > 0; left--, listed++) {
            if (!table_has_slot(pool, slot) || seen[slot]++ ||
                !piece_is_sound(geometries, &pieces[slot], seen + pool->slots) ||
                (slot != first && pieces[slot].held))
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
        shapes->core[row] = piece->core;
        shapes->core[row].origin = vec2_sub(piece->core.origin, bodies->detail[body].local_center);
        shapes->kind[row] = piece->kind;
        shapes->key[row] = shape_key(shapes, slot);
        shapes->body[row] = bodies->table.slot_of_row[body];
        shapes->body_row[row] = body;
        expected = piece->next;
        last.previous = slot;
        slot = shapes->next[row];
    }
    if (slot != NO_SLOT || expected != NO_SLOT)
        return false;
    if (parts.count)
        shapes->detail[shapes->table.row_of_slot[parts.first]].previous = last.previous;
    shapes->whole_count += bodies->detail[body].shape_count;
    shapes->any_compound |= parts.count > 1 && bodies->type[body] != SCREE_BODY_STATIC;
    return true;
}

static bool body_is_sound(const bodies *bodies, uint32_t row)
{
    activation activation = bodies->activation[row];
    vec2 rotation = bodies->pose[row].rotation;
    return activation < ACTIVATION_COUNT && bodies->type[row] <= SCREE_BODY_KINEMATIC &&
           (activation >= ACTIVATION_DISABLED ||
            (activation == ACTIVATION_STATIC) == (bodies->type[row] == SCREE_BODY_STATIC)) &&
           (activation != ACTIVATION_ASLEEP || table_has_slot(&bodies->table, bodies->ring[row])) &&
           fabsf(vec2_dot(rotation, rotation) - 1) < 0.01F && bodies->pace[row].lever >= 0 &&
           bodies->pace[row].safe_travel >= 0 &&
           floats_are_tame(&bodies->detail[row].local_center, 2);
}

static bool rings_are_closed(const bodies *bodies)
{
    for (uint32_t row = bodies->awake; row < bodies->table.count; row++)
        if (bodies->activation[row] == ACTIVATION_ASLEEP &&
            bodies->activation[bodies->table.row_of_slot[bodies->ring[row]]] != ACTIVATION_ASLEEP)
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
        shape_note_material(shapes, row);
        shapes->roles_seen |= shapes->role[row];
        shapes->any_filter |=
            shapes->filter[row].category != 1 || shapes->filter[row].mask != UINT64_MAX;
    }
    memset(shapes->moved, 0, shapes->table.count);
    return true;
}

bool relink_bodies(bodies *bodies, shapes *shapes, geometries *geometries,
                   uint32_t counts[ACTIVATION_COUNT])
{
    uint32_t count = bodies->table.count;
    if (!relink_table(&bodies->table, false) || !relink_table(&shapes->table, false) ||
        count > MAX_BODIES || shapes->table.slots > MAX_PIECES ||
        !floats_are_tame(bodies->pose, 4 * (size_t)count) ||
        !floats_are_tame(bodies->pace, 4 * (size_t)count))
        return false;
    memset(counts, 0, ACTIVATION_COUNT * sizeof *counts);
    memset(shapes->body, 0xFF, shapes->table.count * sizeof *shapes->body);
    bodies->any_damped = false;
    shapes->whole_count = shapes->roles_seen = 0;
    shapes->any_compound = shapes->any_filter = shapes->any_conveyor =
        shapes->any_bouncy_or_textured = false;
    for (uint32_t row = 0; row < count; row++) {
        bool out_of_place =
            bodies->activation[row] == ACTIVATION_AWAKE && counts[ACTIVATION_AWAKE] != row;
        if (!body_is_sound(bodies, row) || out_of_place ||
            !relink_shapes(bodies, row, shapes, geometries))
            return false;
        counts[bodies->activation[row]]++;
        body_note_damping(bodies, row);
    }
    bodies->awake = counts[ACTIVATION_AWAKE];
    return rings_are_closed(bodies) && finish_shapes(shapes);
}

bool relink_tiles(const tiling *tiling)
{
    for (uint32_t t = 0, end = 0; t < tiling->count; t++) {
        span bodies = tiling->tile[t].bodies;
        if (bodies.begin != end || bodies.end - bodies.begin > TILE_BODIES ||
            (bodies.end == end && tiling->count > 1))
            return false;
        end = bodies.end;
    }
    return tiling->count <= MAX_BODIES / 16;
}

static bool links_are_sound(const event_list *list, const shapes *shapes, const bodies *bodies)
{
    const shape_link *link = list->storage.data;
    uint64_t last = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const scree_party *side = link[i].side;
        for (int k = 0; k < 2; k++)
            if ((uint32_t)side[k].shape.id >= shapes->table.slots ||
                (uint32_t)side[k].body.id >= bodies->table.slots)
                return false;
        uint64_t key = link_key((uint32_t)side[0].shape.id, (uint32_t)side[1].shape.id);
        if (key <= last)
            return false;
        last = key;
    }
    return true;
}

bool relink_events(const events *events, const shapes *shapes, const bodies *bodies)
{
    return links_are_sound(&events->touching, shapes, bodies) &&
           links_are_sound(&events->overlapping, shapes, bodies);
}
