#include "collision/characters/figure.h"

#include "base/trig.h"

/* A slope that was built at the limit is walkable, whatever the rounding. */
#define SLOPE_LEEWAY 1e-3

figure figure_of(const scree_character_def *def, vec2 gravity, float earth_gravity)
{
    const bool is_box = def->shape == SCREE_CHARACTER_BOX;
    const vec2 half = {def->width / 2, def->height / 2};
    const float inner_radius = lesser(half.x, half.y);
    const float tolerance = inner_radius / 64;
    const float radius = is_box ? 2 * tolerance : half.x;
    const float corners = is_box ? 0 : (4 - (float)PI) * radius * radius;
    const float mass = def->density * (def->width * def->height - corners);
    const vec2 slope = rotation_of((double)def->max_slope + SLOPE_LEEWAY);
    return (figure){.half = half,
                    .core = {half.x - radius, half.y - radius},
                    .radius = radius,
                    .tolerance = tolerance,
                    .stride = 0.4F * inner_radius,
                    .steepest = {slope.y, slope.x},
                    .step = def->step_ratio * def->height,
                    .snap = def->snap_ratio * def->height,
                    .mass = mass,
                    .debris_mass = def->debris_ratio * mass,
                    .max_force = def->strength * mass * earth_gravity,
                    .sweep_speed = sqrtf(earth_gravity * inner_radius),
                    .gravity = vec2_scale(gravity, def->gravity_scale),
                    .collider = {{def->category, def->mask}, def->group}};
}
