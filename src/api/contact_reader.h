/* What every reader of the solver's contacts needs. */
#pragma once

#include "api/listing.h"
#include "base/float_mode.h"
#include "collision/contacts/present.h"
#include "world/mass.h"
#include "world/settings.h"

typedef struct contact_reader {
    listing list;
    const scree_world *world;
    step_settings settings;
    narrow_input input;
    float_mode saved;
} contact_reader;

static inline void begin_reading(contact_reader *reader, const scree_world *world)
{
    world_place_pieces(world);
    reader->saved = float_mode_enter();
    reader->world = world;
    reader->settings = settings_as_last(world);
    reader->input = world_narrow_input(world, &reader->settings);
}

static inline scree_status end_reading(const contact_reader *reader, uint32_t *count)
{
    float_mode_leave(reader->saved);
    return listing_close(&reader->list, count);
}

static inline scree_party party_at(const contact_reader *reader, uint32_t row)
{
    return party_of(&reader->world->shapes, &reader->world->bodies, row);
}
