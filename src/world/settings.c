#include "world/settings.h"

#include "base/trig.h"
#include "world/limits.h"

/* Part of any impulse answers an impact, and does not grow with the sub-step. */
static const float MOST_WARM_SCALE = 2;

/* An implicit damped spring, written as a bias and a share of the rigid impulse. */
static softness soft_spring(float hertz, float damping_ratio, float h)
{
    float omega = 2 * (float)PI * hertz;
    float drag = 2 * damping_ratio + h * omega;
    float scale = h * omega * drag / (1 + h * omega * drag);
    return (softness){.rate = scale * omega / drag, .scale = scale};
}

/* As stiff as is stable: a sub-step may undo at most half of a tilt. */
static float rocking_stiffness(softness fixed_spring, float h)
{
    return larger(1, lesser(4, 0.5F / (fixed_spring.rate * h)));
}

static step_pace pace_after(step_history last, float h)
{
    /* It falls to a shorter sub-step within about one of the old steps. */
    float last_time = last.steps ? last.h : h;
    float impulse_time = larger(h, last_time - h);
    float change = fabsf(h - last_time) / larger(h, last_time);
    float remembered = last.unevenness * (1 - h / impulse_time / 16);
    return (step_pace){.impulse_time = impulse_time,
                       .warm_scale = last.steps ? lesser(h / last_time, MOST_WARM_SCALE) : 0,
                       .kept_scale = last.steps ? (impulse_time - h) / last_time : 0,
                       .unevenness = larger(change, remembered > 1e-4F ? remembered : 0)};
}

/* Three choices here are Erin Catto's, from Box2D: contacts are held to an eighth of the sub-step
 * rate, joints to a quarter of it, and contacts with a fixed body have twice the frequency. */
step_settings settings_for(const scree_world *world, float dt)
{
    const scree_world_def *def = &world->def;
    float h = dt / (float)def->substeps;
    float hertz = lesser(scaled_frequency(world, def->contact_hertz), 0.125F / h);
    float joint_hertz = lesser(scaled_frequency(world, def->joint_hertz), 0.25F / h);
    softness fixed_spring = soft_spring(2 * hertz, def->contact_damping_ratio, h);
    return (step_settings){
        .substeps = def->substeps,
        .h = h,
        .inverse_h = 1 / h,
        .gravity = vec2_scale(def->gravity, def->units_per_meter),
        .up = def->y_down ? -1 : 1,
        .friction_rule = def->friction_rule,
        .restitution_rule = def->restitution_rule,
        .dynamic_spring = soft_spring(hertz, def->contact_damping_ratio, h),
        .fixed_spring = fixed_spring,
        .rocking = rocking_stiffness(fixed_spring, h),
        .joint = soft_spring(joint_hertz, def->joint_damping_ratio, h),
        .max_push_speed = scaled_speed(world, def->max_push_speed),
        .slop = scaled_length(world, def->contact_slop),
        .max_speed = world_units(world, def->max_speed),
        .bounce_threshold = scaled_speed(world, def->bounce_threshold),
        .stick_speed = scaled_speed(world, 0.02F),
        .slide_speed = scaled_speed(world, 0.05F),
        .jolt_speed = scaled_speed(world, 0.1F),
        .least_speed = scaled_speed(world, 1e-12F),
        .least_spin = scaled_frequency(world, 1e-12F),
        .speculative = scaled_length(world, SPECULATIVE_DISTANCE),
        .tolerance = scaled_length(world, CONTACT_TOLERANCE),
        .margin = scaled_length(world, 0.05F),
        .range = world_units(world, MAX_COORDINATE),
        .sleep_speed = def->sleep ? scaled_speed(world, def->sleep_speed) : NAN,
        .sleep_time = scaled_time(world, def->sleep_time),
        .continuous = def->continuous,
        .pace = pace_after(world_history(world, 0), h),
        .stamp = stamp_of_step(world->steps + 1),
        .last_stamp = stamp_of_step(world->steps),
    };
}

step_settings settings_for_step(const scree_world *world, float dt)
{
    step_settings step = settings_for(world, dt);
    const copies *copies = &world->shapes.copies;
    step.pace_of_copy = copies->pace;
    step.copy_of_body = copies->of_body;
    for (uint32_t copy = 0; copy < copies->count; copy++) {
        copies->pace[copy] = pace_after(copies->history[copy], step.h);
        step.pace.kept_scale = larger(step.pace.kept_scale, copies->pace[copy].kept_scale);
    }
    return step;
}
