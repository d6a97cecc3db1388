#include "draw/listing.h"

#include "scene/error.h"

#include <stdlib.h>

static const uint32_t RECORD_SIZES[] = {
    [LIST_PIECES] = sizeof(scree_drawn_piece), [LIST_BOXES] = sizeof(scree_aabb),
    [LIST_CELLS] = sizeof(scree_drawn_cell),   [LIST_CONTACT_POINTS] = sizeof(scree_drawn_contact),
    [LIST_JOINTS] = sizeof(scree_drawn_joint), [LIST_CONTACTS] = sizeof(scree_contact)};

static scree_status read_once(listing *l, list_kind kind, scree_world *world,
                              const scree_aabb *view, scree_error *error)
{
    uint32_t size = RECORD_SIZES[kind], capacity = (uint32_t)(l->bytes / size), *count = &l->count;
    switch (kind) {
    case LIST_PIECES:
        return scree_world_draw_pieces(world, view, l->records, size, capacity, count, error);
    case LIST_BOXES:
        return scree_world_draw_boxes(world, view, l->records, size, capacity, count, error);
    case LIST_CELLS:
        return scree_world_draw_cells(world, view, l->records, size, capacity, count, error);
    case LIST_CONTACT_POINTS:
        return scree_world_draw_contacts(world, view, l->records, size, capacity, count, error);
    case LIST_JOINTS:
        return scree_world_draw_joints(world, view, l->records, size, capacity, count, error);
    default:
        return scree_world_get_contacts(world, l->records, size, capacity, count, error);
    }
}

bool listing_reserve(listing *l, size_t bytes)
{
    if (bytes <= l->bytes)
        return true;
    free(l->records);
    l->records = malloc(bytes + bytes / 2);
    l->bytes = l->records ? bytes + bytes / 2 : 0;
    return l->records;
}

scree_status listing_read(listing *l, list_kind kind, scree_world *world, const scree_aabb *view,
                          scree_error *error)
{
    scree_status status = read_once(l, kind, world, view, error);
    size_t needed = (size_t)l->count * RECORD_SIZES[kind];
    if (status != SCREE_OK || needed <= l->bytes)
        return status;
    return listing_reserve(l, needed) ? read_once(l, kind, world, view, error) : NO_MEMORY(error);
}
