#include "cli/states.h"

outcome states_write(live_scene *live, const char *prefix, const output *out)
{
    outcome result = live_scene_read_states(live);
    for (uint32_t i = 0; i < live->description.body_count && result == DONE; i++) {
        scree_pose pose = live->states[i].pose;
        scree_velocity velocity = live->states[i].velocity;
        fprintf(out->stream, "%s%u,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%u\n", prefix, i,
                (double)pose.position.x, (double)pose.position.y, (double)pose.angle,
                (double)velocity.linear.x, (double)velocity.linear.y, (double)velocity.angular,
                live->states[i].awake);
        result = output_check(out);
    }
    return result;
}
