/* Going on from a snapshot of a scene that may have been edited since. */
#pragma once

#include "cli/source.h"

/* Replaces the scene's world, which has its digests and has not been stepped, with that of a
 * snapshot. What the scene now says of settings, materials, filters, damping, joints and kinematic
 * velocities applies. Any other difference is refused by name. */
outcome live_scene_resume(live_scene *live, const char *path);
