/* Listing all of a world's contacts, whole or as points to draw. */
#include "api/contact_reader.h"

static uint32_t is_awake(const contact_reader *reader, uint32_t row)
{
    const bodies *bodies = &reader->world->bodies;
    return bodies->activation[shape_body_row(&reader->world->shapes, bodies, row)] <=
           ACTIVATION_PENDING;
}

bool read_contact(const contact_reader *reader, const contact *contact, const uint32_t row[2],
                  float h, scree_contact *out)
{
    present_contact now;
    if (!contact_at_present(&reader->input, &reader->world->contacts, contact, row, true, &now))
        return false;
    *out = (scree_contact){
        .a = party_at(reader, row[0]),
        .b = party_at(reader, row[1]),
        .normal = now.normal,
        .points = {now.points[0], now.points[1]},
        .gaps = {now.separation[0], now.separation[1]},
        .normal_forces = {now.normal_impulse[0] * (1 / h), now.normal_impulse[1] * (1 / h)},
        .friction_force = contact->friction_impulse * (1 / h),
        .point_count = now.point_count,
        .touching = now.touching,
        .awake = is_awake(reader, row[0])};
    return true;
}

static void list_contact(void *context, const contact *contact, const uint32_t row[2],
                         contact_aside aside)
{
    contact_reader *reader = context;
    scree_contact record;
    if (read_contact(reader, contact, row, aside.h, &record))
        listing_add(&reader->list, &record, sizeof record);
}

scree_status scree_world_get_contacts(const scree_world *world, scree_contact *contacts,
                                      uint32_t size, uint32_t capacity, uint32_t *count,
                                      scree_error *error)
{
    ENTER_FLOAT_MODE();
    contact_reader reader = {
        .list = {.records = (char *)contacts, .size = size, .capacity = capacity}};
    TRY(listing_open(&reader.list, world, "contacts", NULL, error));
    begin_reading(&reader, world);
    contacts_visit(&world->contacts, &world->shapes, list_contact, &reader);
    return listing_close(&reader.list, count);
}

static void draw_contact(void *context, const contact *contact, const uint32_t row[2],
                         contact_aside aside)
{
    (void)aside;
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
    ENTER_FLOAT_MODE();
    contact_reader reader = {
        .list = {.records = (char *)contacts, .size = size, .capacity = capacity}};
    TRY(listing_open(&reader.list, world, "contacts", view, error));
    begin_reading(&reader, world);
    contacts_visit(&world->contacts, &world->shapes, draw_contact, &reader);
    return listing_close(&reader.list, count);
}
