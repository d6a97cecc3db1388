/* What every reader of the solver's contacts needs. */
#pragma once

#include "api/listing.h"
#include "collision/contacts/present.h"
#include "world/mass.h"
#include "world/settings.h"

typedef struct contact_reader {
    listing list;
    const scree_world *world;
    step_settings settings;
    narrow_input input;
} contact_reader;

static inline void begin_reading(contact_reader *reader, const scree_world *world)
{
    world_place_pieces(world);
    reader->world = world;
    reader->settings = settings_as_last(world);
    reader->input = world_narrow_input(world, &reader->settings);
}

static inline scree_party party_at(const contact_reader *reader, uint32_t row)
{
    return party_of(&reader->world->shapes, &reader->world->bodies, row);
}

/* False if it is no touch. `h` is the sub-step that its impulses acted over. */
bool read_contact(const contact_reader *reader, const contact *contact, const uint32_t row[2],
                  float h, scree_contact *out);
