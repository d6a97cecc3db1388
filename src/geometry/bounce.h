/* The impulse of an impact at one point, or at two on one face. */
#pragma once

#include "base/vec2.h"

#include <stdint.h>

typedef struct bouncing_body {
    vec2 center, linear;
    float angular;
    float inverse_mass, inverse_inertia;
} bouncing_body;

typedef struct bounce {
    vec2 normal; /* from body 0 to body 1 */
    vec2 points[2];
    uint32_t count;
    float friction, static_friction, restitution;
    float threshold;     /* a slower approach does not bounce */
    float surface_speed; /* of body 1's surface over body 0's, along the tangent */
} bounce;

typedef struct bounce_result {
    float speed; /* of approach */
    float impulse;
} bounce_result;

/* Changes the velocities, and never adds energy. One of the bodies must have a mass. */
bounce_result bounce_apply(const bounce *contact, bouncing_body bodies[2]);
