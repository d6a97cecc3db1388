/* Copying the last step's report into the caller's arrays. */
#include "api/check.h"

_Static_assert(sizeof(pair_event) == sizeof(scree_contact_event) &&
                   sizeof(pair_event) == sizeof(scree_sensor_event),
               "pair events are copied out as they are");

static uint32_t copy_out(const list *list, size_t our_size, void *out, uint32_t size,
                         uint32_t capacity)
{
    for (size_t i = 0; out && i < list->count && i < capacity; i++)
        record_write((char *)out + i * size, size, (const char *)list->storage.data + i * our_size,
                     our_size);
    return list->count;
}

uint32_t scree_world_get_contact_events(const scree_world *world, scree_contact_event *events,
                                        uint32_t size, uint32_t capacity)
{
    return world ? copy_out(&world->events.report.contacts, sizeof *events, events, size, capacity)
                 : 0;
}

uint32_t scree_world_get_hit_events(const scree_world *world, scree_hit_event *events,
                                    uint32_t size, uint32_t capacity)
{
    return world ? copy_out(&world->events.report.hits, sizeof *events, events, size, capacity) : 0;
}

uint32_t scree_world_get_sensor_events(const scree_world *world, scree_sensor_event *events,
                                       uint32_t size, uint32_t capacity)
{
    return world ? copy_out(&world->events.report.sensors, sizeof *events, events, size, capacity)
                 : 0;
}

uint32_t scree_world_get_body_events(const scree_world *world, scree_body_event *events,
                                     uint32_t size, uint32_t capacity)
{
    return world ? copy_out(&world->events.report.bodies, sizeof *events, events, size, capacity)
                 : 0;
}

uint32_t scree_world_get_joint_events(const scree_world *world, scree_joint_event *events,
                                      uint32_t size, uint32_t capacity)
{
    return world ? copy_out(&world->events.report.joints, sizeof *events, events, size, capacity)
                 : 0;
}

uint32_t scree_world_events_are_complete(const scree_world *world)
{
    return !world || !world->events.report.incomplete;
}

static inline void write_moved(const bodies *bodies, uint32_t row, void *out, uint32_t size,
                               uint32_t i)
{
    const scree_moved_body moved = {body_handle(bodies, row),
                                    bodies->detail[row].tag,
                                    {body_origin(bodies, row), bodies->pose[row].rotation}};
    if (size == sizeof moved)
        write_element(out, size, i, &moved, sizeof moved);
    else
        record_write((char *)out + (size_t)i * size, size, &moved, sizeof moved);
}

uint32_t scree_world_get_moved_bodies(const scree_world *world, scree_moved_body *bodies,
                                      uint32_t size, uint32_t capacity)
{
    ENTER_FLOAT_MODE();
    if (!world)
        return 0;
    const struct bodies *all = &world->bodies;
    capacity = bodies ? capacity : 0;
    for (uint32_t row = 0; row < all->awake && row < capacity; row++)
        write_moved(all, row, bodies, size, row);
    uint32_t count = all->awake;
    const moved_body *idle = LIST_ITEMS(&world->events.report.moved, moved_body);
    for (uint32_t i = 0; i < world->events.report.moved.count; i++) {
        if (!table_holds(&all->table, idle[i].body.id))
            continue;
        uint32_t row = all->table.row_of_slot[(uint32_t)idle[i].body.id];
        if (row >= all->awake && count++ < capacity)
            write_moved(all, row, bodies, size, count - 1);
    }
    return count;
}
