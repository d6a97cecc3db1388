#include "collision/continuous/path.h"

body_pose pose_at(const leg *path, float time)
{
    float elapsed = time - path->time;
    body_pose pose = {vec2_add(path->from.center, vec2_scale(path->shift, elapsed)),
                      path->from.rotation};
    if (path->turn * elapsed != 0) {
        vec2 turned = vec2_rotate(rotation_by(path->turn * elapsed), pose.rotation);
        /* One Newton step holds the length at 1. */
        pose.rotation = vec2_scale(turned, 1.5F - 0.5F * vec2_dot(turned, turned));
    }
    return pose;
}

void sweep_along(const continuous_input *input, const leg *path, uint32_t shape, float from,
                 float to, vec2 origin, sweep *out)
{
    body_pose pose = pose_at(path, from);
    place_shape(input->shapes, input->geometries, shape, pose, origin, &out->piece);
    sweep_set_motion(out, vec2_sub(pose.center, origin), vec2_scale(path->shift, to - from),
                     path->turn * (to - from));
}
