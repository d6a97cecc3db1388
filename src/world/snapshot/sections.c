#include "world/snapshot/sections.h"

bool stream_table(stream *s, table *table, heap *heap)
{
    uint32_t slots = table->slots;
    stream_count(s, "gens", 4, &slots);
    if (s->source) {
        table_clear(table);
        if (!table_reserve(table, heap, slots + 1))
            return false;
        table->slots = slots;
    }
    STREAM_COLUMN(s, "gens", 4, table->generation, slots);
    STREAM_COLUMN(s, "rows", 4, table->row_of_slot, slots);
    STREAM_VALUE(s, "free", 4, table->free_slot);
    STREAM_VALUE(s, "live", 4, table->count);
    if (table->count > slots && !s->fault)
        s->fault = "live";
    return true;
}

bool stream_geometries(stream *s, geometries *geometries, heap *heap)
{
    if (!stream_table(s, &geometries->hulls.table, heap))
        return false;
    STREAM_COLUMN(s, "hull", 128, geometries->hulls.hull, geometries->hulls.table.slots);
    if (!stream_table(s, &geometries->pieces.table, heap))
        return false;
    piece *pieces = geometries->pieces.piece;
    uint32_t count = geometries->pieces.table.slots;
    STREAM_FIELDS(s, "core", 24, pieces, piece, core, held, count);
    STREAM_FIELDS(s, "area", 20, pieces, piece, piece_count, moments, count);
    return true;
}

bool stream_bodies(stream *s, bodies *bodies, heap *heap)
{
    if (!stream_table(s, &bodies->table, heap))
        return false;
    uint32_t count = bodies->table.count;
    STREAM_COLUMN(s, "pose", 16, bodies->pose, count);
    STREAM_COLUMN(s, "velo", 16, bodies->velocity, count);
    STREAM_COLUMN(s, "forc", 16, bodies->force, count);
    STREAM_COLUMN(s, "trai", 16, bodies->traits, count);
    STREAM_COLUMN(s, "pace", 16, bodies->pace, count);
    STREAM_COLUMN(s, "part", 8, bodies->parts, count);
    STREAM_COLUMN(s, "body", 32, bodies->detail, count);
    STREAM_COLUMN(s, "ring", 4, bodies->ring, count);
    STREAM_COLUMN(s, "type", 1, bodies->type, count);
    STREAM_COLUMN(s, "pres", 1, bodies->activation, count);
    return true;
}

bool stream_shapes(stream *s, shapes *shapes, heap *heap)
{
    if (!stream_table(s, &shapes->table, heap))
        return false;
    uint32_t count = shapes->table.count;
    STREAM_VALUE(s, "awak", 4, shapes->awake);
    STREAM_VALUE(s, "play", 4, shapes->present);
    if ((shapes->awake > shapes->present || shapes->present > count) && !s->fault)
        s->fault = "play";
    STREAM_FIELDS(s, "shap", 16, shapes->detail, shape_detail, tag, density, count);
    STREAM_COLUMN(s, "mate", 16, shapes->material, count);
    STREAM_COLUMN(s, "text", 8, shapes->texture, count);
    STREAM_COLUMN(s, "filt", 16, shapes->filter, count);
    STREAM_COLUMN(s, "next", 4, shapes->next, count);
    STREAM_COLUMN(s, "role", 2, shapes->role, count);
    stream_array(s, "idle", shapes->box, shapes->awake * sizeof(aabb), sizeof(aabb), 16,
                 shapes->present - shapes->awake);
    return true;
}

bool stream_tiles(stream *s, tiling *tiling, heap *heap)
{
    uint32_t count = tiling->count;
    stream_count(s, "tile", 8, &count);
    if (s->source) {
        if (!buffer_reserve(&tiling->tile_storage, heap, count * sizeof(tile), 0))
            return false;
        tiling->tile = tiling->tile_storage.data;
        tiling->count = count;
    }
    STREAM_FIELDS(s, "tile", 8, tiling->tile, tile, bodies, bodies, count);
    return true;
}

static bool stream_list(stream *s, const char *name, uint32_t size, event_list *list, heap *heap)
{
    uint32_t count = list->count;
    stream_count(s, name, size, &count);
    if (s->source) {
        list->count = 0;
        if (!event_list_reserve(list, heap, count, size))
            return false;
        list->count = count;
    }
    stream_array(s, name, list->storage.data, 0, size, size, count);
    return true;
}

bool stream_events(stream *s, events *events, heap *heap)
{
    _Static_assert(sizeof(shape_link) == 64, "the format is fixed");
    return stream_list(s, "touc", 64, &events->touching, heap) &&
           stream_list(s, "over", 64, &events->overlapping, heap) &&
           stream_list(s, "land", 8, &events->landing, heap);
}

typedef struct stored_contact {
    uint32_t owner; /* a shape row, with STAMP_SLIPPED */
    uint32_t partner;
    float normal[2], friction;
} stored_contact;

static stored_contact stored(uint32_t owner, uint32_t partner, impulse_cache m)
{
    return (stored_contact){
        owner | (m.stamp & STAMP_SLIPPED), partner, {m.normal[0], m.normal[1]}, m.friction};
}

void write_contacts(stream *s, const shapes *shapes, const pair_list *pairs,
                    const dormant_pool *dormant, uint32_t stamp)
{
    /* Every pair is written and only those that touch are kept, which needs no branch. */
    const stream out = *s;
    const pair_list list = *pairs;
    uint8_t nowhere[sizeof(stored_contact)];
    uint64_t first = out.at + sizeof(section_head);
    uint64_t at = first;
    for (uint32_t row = 0; row < shapes->present; row++) {
        span run = row < shapes->awake ? shapes->run[row] : (span){0, 0};
        for (uint32_t p = run.begin; p < run.end; p++) {
            stored_contact contact = stored(row, list.partner[p], list.impulses[p]);
            memcpy(at + sizeof contact <= out.size ? out.target + at : nowhere, &contact,
                   sizeof contact);
            at += touched_at(&list.impulses[p], stamp) ? sizeof contact : 0;
        }
        for (uint32_t d = shapes->dormant[row]; d != NO_SLOT; d = dormant->pair[d].next) {
            stored_contact contact =
                stored(row, dormant->pair[d].partner, dormant->pair[d].impulses);
            contact.owner = row;
            memcpy(at + sizeof contact <= out.size ? out.target + at : nowhere, &contact,
                   sizeof contact);
            at += sizeof contact;
        }
    }
    stream_section(s, "cont", sizeof(stored_contact),
                   (uint32_t)((at - first) / sizeof(stored_contact)), &first);
}

bool read_contacts(stream *s, shapes *shapes, pair_store *pairs, dormant_pool *dormant,
                   uint32_t stamp, heap *heap)
{
    uint32_t count = 0;
    uint64_t start = 0;
    stream_count(s, "cont", sizeof(stored_contact), &count);
    if (!stream_section(s, "cont", sizeof(stored_contact), count, &start))
        return true;
    table_clear(&dormant->table);
    if (!pairs_start_over(pairs, count, heap))
        return false;
    memset(shapes->run, 0, shapes->table.count * sizeof *shapes->run);
    memset(shapes->dormant, 0xFF, shapes->table.count * sizeof *shapes->dormant);
    const pair_list list = pairs->now;
    /* Backwards, which leaves each dormant list in the order that it was saved in. */
    for (uint32_t p = count, later = shapes->present; p-- > 0;) {
        stored_contact c;
        memcpy(&c, s->source + start + p * sizeof c, sizeof c);
        uint32_t row = c.owner & ~STAMP_SLIPPED;
        if (row > later || row >= shapes->present ||
            c.partner % MAX_PIECES >= shapes->table.slots) {
            s->fault = "cont";
            return true;
        }
        list.partner[p] = c.partner;
        list.impulses[p] = (impulse_cache){
            {c.normal[0], c.normal[1]}, c.friction, stamp | (c.owner & STAMP_SLIPPED)};
        if (row < shapes->awake) {
            shapes->run[row] = (span){p, row == later ? shapes->run[row].end : p + 1};
        } else {
            if (!table_reserve(&dormant->table, heap, 1))
                return false;
            dormant_add(dormant, shapes, row, c.partner, list.impulses[p]);
        }
        later = row;
    }
    return true;
}
