#include "cli/states.h"

/* Positions have 48 bits, which is 14 digits. */
outcome states_write(live_scene *live, const char *prefix, const output *out)
{
    outcome result = live_scene_read_states(live);
    for (uint32_t i = 0; i < live->description.body_count && result == DONE; i++) {
        scree_precise_pose pose;
        scree_error error;
        if (scree_body_get_precise_pose(live->instance.world, live->instance.bodies[i], &pose,
                                        &error) != SCREE_OK)
            return COMPLAIN(FAILED, "%s: %s", live->name, error.message);
        scree_velocity velocity = live->states[i].velocity;
        fprintf(out->stream, "%s%u,%.14g,%.14g,%.9g,%.9g,%.9g,%.9g,%u\n", prefix, i,
                pose.position.x, pose.position.y, pose.angle, (double)velocity.linear.x,
                (double)velocity.linear.y, (double)velocity.angular, live->states[i].awake);
        result = output_check(out);
    }
    return result;
}
