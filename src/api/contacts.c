/* Reading the solver's contacts: a body's touches, the whole world's, and their points for
 * drawing. */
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
    uint32_t own; /* the shape row whose touches are being read */
} contact_reader;

static void begin_reading(contact_reader *reader, const scree_world *world)
{
    world_place_pieces(world);
    reader->saved = float_mode_enter();
    reader->world = world;
    reader->settings = settings_as_last(world);
    reader->input = world_narrow_input(world, &reader->settings);
}

static scree_status end_reading(const contact_reader *reader, uint32_t *count)
{
    float_mode_leave(reader->saved);
    return listing_close(&reader->list, count);
}

static scree_party party_at(const contact_reader *reader, uint32_t row)
{
    return party_of(&reader->world->shapes, &reader->world->bodies, row);
}

static void list_touch(void *context, const contact *contact, const uint32_t row[2], float h)
{
    contact_reader *reader = context;
    present_contact now;
    if (!contact_at_present(&reader->input, &reader->world->contacts, contact, row, true, &now))
        return;
    bool is_b = row[1] == reader->own;
    const float *impulse = contact->normal_impulse;
    const scree_touch touch = {
        .shape = shape_handle(&reader->world->shapes, reader->own),
        .other = party_at(reader, row[!is_b]),
        .normal = vec2_scale(now.normal, is_b ? -1 : 1),
        .points = {now.points[0], now.points[1]},
        .gaps = {now.separation[0], now.separation[1]},
        .point_count = now.point_count,
        .impulse = (impulse[0] + impulse[1]) * (float)reader->settings.substeps,
        .normal_forces = {now.normal_impulse[0] / h, now.normal_impulse[1] / h},
        .friction_force = contact->friction_impulse / h,
        .touching = now.touching};
    listing_add(&reader->list, &touch, sizeof touch);
}

static scree_status read_touches(const scree_world *world, const scree_body *bodies,
                                 uint32_t body_stride, uint32_t count, listing list,
                                 uint32_t *starts, uint32_t *total, scree_error *error)
{
    /* The index is built on demand, under the world's lock. */
    scree_world *owner = (scree_world *)world;
    const shapes *shapes = &world->shapes;
    if (!contact_index_update(&owner->contact_index, &world->contacts, shapes, &owner->shared))
        return fail_no_memory(error);
    contact_reader reader = {.list = list};
    begin_reading(&reader, world);
    for (uint32_t i = 0; i < count; i++) {
        if (starts)
            starts[i] = reader.list.count;
        uint32_t body = row_at(&world->bodies.table, bodies, body_stride, i);
        FOR_BODY_PIECES (row, shapes, &world->bodies, body) {
            reader.own = row;
            contacts_visit_piece(&world->contacts, &world->contact_index, shapes,
                                 shapes->table.slot_of_row[row], list_touch, &reader);
        }
    }
    if (starts)
        starts[count] = reader.list.count;
    return end_reading(&reader, total);
}

scree_status scree_bodies_get_touches(const scree_world *world, const scree_body *bodies,
                                      uint32_t body_stride, uint32_t count, scree_touch *touches,
                                      uint32_t size, uint32_t capacity, uint32_t *starts,
                                      uint32_t *total, scree_error *error)
{
    listing list = {.records = (char *)touches, .size = size, .capacity = capacity};
    TRY(listing_open(&list, world, "touches", NULL, error));
    TRY(check_handles(error, "bodies", &world->bodies.table, bodies, body_stride, count));
    return read_touches(world, bodies, body_stride, count, list, starts, total, error);
}

scree_status scree_body_get_touches(const scree_world *world, scree_body body, scree_touch *touches,
                                    uint32_t size, uint32_t capacity, uint32_t *count,
                                    scree_error *error)
{
    listing list = {.records = (char *)touches, .size = size, .capacity = capacity};
    TRY(listing_open(&list, world, "touches", NULL, error));
    TRY(check_handle(error, "body", &world->bodies.table, body.id));
    return read_touches(world, &body, 0, 1, list, NULL, count, error);
}

static uint32_t is_awake(const contact_reader *reader, uint32_t row)
{
    const bodies *bodies = &reader->world->bodies;
    return bodies->activation[shape_body_row(&reader->world->shapes, bodies, row)] <=
           ACTIVATION_PENDING;
}

static void list_contact(void *context, const contact *contact, const uint32_t row[2], float h)
{
    contact_reader *reader = context;
    present_contact now;
    if (!contact_at_present(&reader->input, &reader->world->contacts, contact, row, true, &now))
        return;
    const scree_contact record = {
        .a = party_at(reader, row[0]),
        .b = party_at(reader, row[1]),
        .normal = now.normal,
        .points = {now.points[0], now.points[1]},
        .gaps = {now.separation[0], now.separation[1]},
        .normal_forces = {now.normal_impulse[0] / h, now.normal_impulse[1] / h},
        .friction_force = contact->friction_impulse / h,
        .point_count = now.point_count,
        .touching = now.touching,
        .awake = is_awake(reader, row[0])};
    listing_add(&reader->list, &record, sizeof record);
}

scree_status scree_world_get_contacts(const scree_world *world, scree_contact *contacts,
                                      uint32_t size, uint32_t capacity, uint32_t *count,
                                      scree_error *error)
{
    contact_reader reader = {
        .list = {.records = (char *)contacts, .size = size, .capacity = capacity}};
    TRY(listing_open(&reader.list, world, "contacts", NULL, error));
    begin_reading(&reader, world);
    contacts_visit(&world->contacts, &world->shapes, list_contact, &reader);
    return end_reading(&reader, count);
}

static void draw_contact(void *context, const contact *contact, const uint32_t row[2], float h)
{
    (void)h;
    contact_reader *reader = context;
    const shapes *shapes = &reader->world->shapes;
    present_contact now;
    if (!contact_at_present(&reader->input, &reader->world->contacts, contact, row, false, &now))
        return;
    for (uint32_t i = 0; i < now.point_count; i++) {
        vec2 at = now.points[i];
        if (now.separation[i] > reader->settings.speculative ||
            !aabb_overlaps((aabb){at.x, at.y, at.x, at.y}, reader->list.view))
            continue;
        const scree_drawn_contact drawn = {shape_handle(shapes, row[0]),
                                           shape_handle(shapes, row[1]),
                                           at,
                                           now.normal,
                                           now.separation[i],
                                           is_awake(reader, row[0])};
        listing_add(&reader->list, &drawn, sizeof drawn);
    }
}

scree_status scree_world_draw_contacts(const scree_world *world, const scree_aabb *view,
                                       scree_drawn_contact *contacts, uint32_t size,
                                       uint32_t capacity, uint32_t *count, scree_error *error)
{
    contact_reader reader = {
        .list = {.records = (char *)contacts, .size = size, .capacity = capacity}};
    TRY(listing_open(&reader.list, world, "contacts", view, error));
    begin_reading(&reader, world);
    contacts_visit(&world->contacts, &world->shapes, draw_contact, &reader);
    return end_reading(&reader, count);
}
