#include "log.h"

#define GATHER(get, array, count)                                                  \
    (count) += get(world, (array) + (count), sizeof *(array), LOG_ROOM - (count)); \
    cr_assert_leq(count, LOG_ROOM)

event_log log_steps(scree_world *world, int steps)
{
    event_log log = {0};
    for (int i = 0; i < steps; i++) {
        step(world, 1);
        cr_assert(scree_world_events_are_complete(world));
        GATHER(scree_world_get_contact_events, log.contact, log.contacts);
        GATHER(scree_world_get_hit_events, log.hit, log.hits);
        GATHER(scree_world_get_sensor_events, log.sensor, log.sensors);
        GATHER(scree_world_get_body_events, log.body, log.bodies);
    }
    return log;
}

scree_body flagged(scree_world *world, scree_body body, uint32_t flags)
{
    set_shape_flags(world, body, flags);
    return body;
}
