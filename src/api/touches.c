/* Listing what given bodies touch. */
#include "api/contact_reader.h"

/* A touch reads a dozen arrays, each at a place that the one before names. So touches go through
 * short loops in groups, and the cache misses of a group overlap. */
enum { GROUP = 64 };

typedef struct queued_touch {
    contact_end end;
    uint32_t number; /* of the caller's body */
    uint32_t row[2];
} queued_touch;

typedef struct touch_reader {
    contact_reader base;
    uint32_t *starts;
    uint32_t started; /* how many of those are written */
    uint32_t count;
    queued_touch queue[GROUP];
} touch_reader;

static void write_starts(touch_reader *reader, uint32_t last)
{
    while (reader->starts && reader->started <= last)
        reader->starts[reader->started++] = reader->base.list.count;
}

static void list_touch(contact_reader *reader, const queued_touch *queued)
{
    const contact *contact = queued->end.contact;
    present_contact now;
    if (!contact_at_present(&reader->input, &reader->world->contacts, contact, queued->row, true,
                            &now))
        return;
    uint32_t side = queued->end.side;
    float rate = 1 / queued->end.h;
    const scree_touch touch = {
        .shape = shape_handle(&reader->world->shapes, queued->row[side]),
        .other = party_at(reader, queued->row[!side]),
        .normal = vec2_scale(now.normal, 1 - 2 * (float)side),
        .points = {now.points[0], now.points[1]},
        .gaps = {now.separation[0], now.separation[1]},
        .point_count = now.point_count,
        .impulse = (contact->normal_impulse[0] + contact->normal_impulse[1]) *
                   (float)reader->settings.substeps,
        .normal_forces = {now.normal_impulse[0] * rate, now.normal_impulse[1] * rate},
        .friction_force = contact->friction_impulse * rate,
        .touching = now.touching};
    listing_add(&reader->list, &touch, sizeof touch);
}

static void list_queue(touch_reader *reader)
{
    const scree_world *world = reader->base.world;
    const shapes *shapes = &world->shapes;
    const bodies *bodies = &world->bodies;
    queued_touch *queue = reader->queue;
    uint32_t count = 0;
    for (uint32_t i = 0; i < reader->count; i++) {
        queue[count] = queue[i];
        count += contact_rows(&world->contacts, shapes, queue[i].end.contact, queue[count].row);
    }
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t side = 0; side < 2; side++) {
            uint32_t row = queue[i].row[side];
            uint32_t body = shape_body_row(shapes, bodies, row);
            __builtin_prefetch(&shapes->detail[row]);
            __builtin_prefetch(&bodies->start[body]);
            __builtin_prefetch(&bodies->pose[body]);
            __builtin_prefetch(&bodies->start_residue[body]);
            __builtin_prefetch(&bodies->residue[body]);
            __builtin_prefetch(&bodies->detail[body]);
        }
    for (uint32_t i = 0; i < count; i++) {
        write_starts(reader, queue[i].number);
        list_touch(&reader->base, &queue[i]);
    }
    reader->count = 0;
}

static void queue_piece(touch_reader *reader, uint32_t slot, uint32_t number)
{
    const scree_world *world = reader->base.world;
    contact_cursor cursor = contacts_of_piece(&world->contacts, &world->contact_index, slot);
    contact_end end;
    while (contacts_next(&world->contacts, &world->contact_index, &cursor, &end)) {
        __builtin_prefetch(end.contact);
        __builtin_prefetch(&end.contact->separation[1]);
        reader->queue[reader->count++] = (queued_touch){.end = end, .number = number};
        if (reader->count == GROUP)
            list_queue(reader);
    }
}

static scree_status read_touches(const scree_world *world, const scree_body *handles,
                                 uint32_t body_stride, uint32_t count, listing list,
                                 uint32_t *starts, uint32_t *total, scree_error *error)
{
    /* The index is built on demand, under the world's lock. */
    scree_world *owner = (scree_world *)world;
    const shapes *shapes = &world->shapes;
    if (!contact_index_update(&owner->contact_index, &world->contacts, shapes, &owner->shared))
        return fail_no_memory(error);
    touch_reader reader;
    reader.base.list = list;
    reader.starts = starts;
    reader.started = reader.count = 0;
    begin_reading(&reader.base, world);
    for (uint32_t chunk = 0; chunk < chunk_count(count, GROUP); chunk++) {
        span numbers = chunk_span(count, GROUP, chunk);
        body_parts parts[GROUP];
        for (uint32_t i = numbers.begin; i < numbers.end; i++)
            parts[i % GROUP] =
                world->bodies.parts[row_at(&world->bodies.table, handles, body_stride, i)];
        for (uint32_t i = numbers.begin; i < numbers.end; i++)
            for (body_parts left = parts[i % GROUP]; left.count > 0;) {
                queue_piece(&reader, left.first, i);
                if (--left.count)
                    left.first = shapes->next[shapes->table.row_of_slot[left.first]];
            }
    }
    list_queue(&reader);
    write_starts(&reader, count);
    return listing_close(&reader.base.list, total);
}

scree_status scree_bodies_get_touches(const scree_world *world, const scree_body *bodies,
                                      uint32_t body_stride, uint32_t count, scree_touch *touches,
                                      uint32_t size, uint32_t capacity, uint32_t *starts,
                                      uint32_t *total, scree_error *error)
{
    ENTER_FLOAT_MODE();
    listing list = {.records = (char *)touches, .size = size, .capacity = capacity};
    TRY(listing_open(&list, world, "touches", NULL, error));
    TRY(check_handles(error, "bodies", &world->bodies.table, bodies, body_stride, count));
    return read_touches(world, bodies, body_stride, count, list, starts, total, error);
}

scree_status scree_body_get_touches(const scree_world *world, scree_body body, scree_touch *touches,
                                    uint32_t size, uint32_t capacity, uint32_t *count,
                                    scree_error *error)
{
    ENTER_FLOAT_MODE();
    listing list = {.records = (char *)touches, .size = size, .capacity = capacity};
    TRY(listing_open(&list, world, "touches", NULL, error));
    TRY(check_handle(error, "body", &world->bodies.table, body.id));
    return read_touches(world, &body, 0, 1, list, NULL, count, error);
}
