/* Where one copy lives: in a shard, or in a world of its own. */
#pragma once

#include "world/world.h"

/* A slot of the original, plus the first of its kind here, is that object's slot in this copy. */
typedef struct site {
    scree_world *world;
    uint32_t copy; /* within that world */
    uint32_t first_body, first_piece, first_joint;
} site;

static inline site site_in(scree_world *world, uint32_t copy)
{
    const copies *copies = &world->shapes.copies;
    return (site){world, copy, copy << copies->body_bits, copy << copies->piece_bits,
                  copy << copies->joint_bits};
}

/* These take a slot of the original. */
static inline uint32_t body_row_at(const site *site, uint32_t slot)
{
    return site->world->bodies.table.row_of_slot[site->first_body + slot];
}

static inline uint32_t piece_row_at(const site *site, uint32_t slot)
{
    return site->world->shapes.table.row_of_slot[site->first_piece + slot];
}

/* False if it has broken. */
static inline bool has_joint_at(const site *site, uint32_t slot)
{
    return table_has_slot(&site->world->joints.table, site->first_joint + slot);
}

/* A slot of one copy as it is in another. NO_SLOT stays so. */
static inline uint32_t moved_slot(uint32_t slot, uint32_t from_first, uint32_t to_first)
{
    return slot == NO_SLOT ? NO_SLOT : slot - from_first + to_first;
}
