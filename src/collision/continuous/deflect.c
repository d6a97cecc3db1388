/* A hit is solved twice. The impulse on the velocities is what a contact would give. A path changes
 * with the velocity, but may still lead into the other body: gravity bends it, or the other's
 * path cannot change. So a second impulse, on the paths alone, ends what approach is left. */
#include "collision/continuous/deflect.h"

#include "collision/continuous/ground.h"
#include "geometry/bounce.h"

/* After its last hit, a body that a kinematic one is pushing rides on it for this many more. */
enum { MOST_RIDES = 4 };

typedef struct party {
    uint32_t body;
    leg path;
    precise_pose pose; /* at the hit */
    vec2 gain;         /* of velocity, from gravity and forces, over the whole step */
    bouncing_body before, after;
} party;

static void set_materials(const continuous_input *input, const swept_pair *pair, bounce *contact)
{
    const shapes *shapes = input->shapes;
    const step_settings *step = input->step;
    material a = shapes->material[pair->shape[0]];
    material b = shapes->material[pair->shape[1]];
    contact->friction = combined(step->friction_rule, a.friction, b.friction);
    contact->static_friction = combined(step->friction_rule, a.static_friction, b.static_friction);
    contact->restitution = combined(step->restitution_rule, a.restitution, b.restitution);
    contact->threshold = step->bounce_threshold;
    if (a.textured + b.textured > 0)
        contact->surface_speed = step->up * (shapes->texture[pair->shape[0]].surface_speed +
                                             shapes->texture[pair->shape[1]].surface_speed);
}

/* Measured from the first body's centre. It has no points if the sweep gave up early. */
static bounce contact_of(const continuous_input *input, const swept_pair *pair, uint32_t feature,
                         const party parties[2])
{
    bool of_core = feature == HIT_CORE;
    placed piece[2];
    for (int s = 0; s < 2; s++)
        place_swept(input, pair->shape[s], parties[s].pose, parties[0].pose.center, &piece[s]);
    float reach =
        input->step->speculative + (of_core ? placed_thickness(&piece[0]) : 0) +
        1e-6F * (vec2_taxicab(parties[1].before.center) + vec2_taxicab(parties[0].path.shift) +
                 vec2_taxicab(parties[1].path.shift));
    if (of_core)
        reduce_to_core(&piece[0]);
    if (feature >= HIT_FIRST_FACE)
        reduce_to_face(input, pair, feature - HIT_FIRST_FACE, &piece[1]);
    separation apart = separation_of(&piece[0], &piece[1]);
    bounce contact = {.normal = apart.normal};
    if (apart.distance <= reach)
        contact.count = touching_points(&piece[0], &piece[1], &apart, 2 * input->step->tolerance,
                                        contact.points);
    if (contact.count && pair->body[1] >= input->bodies->awake &&
        (input->shapes->role[pair->shape[1]] & ROLE_FIXED))
        contact.count = ground_widen(input, pair->shape[0], &piece[0], parties[0].pose.center,
                                     apart.normal, contact.points, contact.count);
    return contact;
}

/* The integrator's path is that of a true parabola whose velocity is half a sub-step ahead. */
static void set_velocity(const continuous_input *input, party *p, float time, position origin)
{
    const bodies *bodies = input->bodies;
    body_velocity velocity = bodies->velocity[p->body];
    bool gives_way = !(p->path.stopped && p->path.braced);
    p->gain = can_deflect(input, p->body) ? input->outcomes.gain[p->body] : (vec2){0, 0};
    float ahead = time - 1 + 0.5F / (float)input->step->substeps;
    p->before = (bouncing_body){
        position_sub(p->pose.center, origin), vec2_add(velocity.linear, vec2_scale(p->gain, ahead)),
        velocity.angular, velocity.inverse_mass, bodies->force[p->body].inverse_inertia};
    if (!gives_way)
        p->before = (bouncing_body){.center = p->before.center};
    p->after = p->before;
}

static void store_velocity(const continuous_input *input, party *p)
{
    if (p->after.inverse_mass == 0)
        return;
    float speed = vec2_length(p->after.linear);
    if (speed > input->step->max_speed)
        p->after.linear = vec2_scale(p->after.linear, input->step->max_speed / speed);
    body_velocity *velocity = &input->bodies->velocity[p->body];
    velocity->linear = vec2_add(velocity->linear, vec2_sub(p->after.linear, p->before.linear));
    velocity->angular = p->after.angular;
    input->bodies->activity[p->body].rest_time = 0;
}

/* A hit counts against the lighter body, so that a plate under a hail is not stopped by it. */
static bool is_charged(const continuous_input *input, const party *p, const party *other)
{
    return !can_deflect(input, other->body) ||
           2 * p->before.inverse_mass >= other->before.inverse_mass;
}

/* Whether the impulse moves it too little to look for its hits again. */
static bool is_unmoved(const continuous_input *input, const party *p, float seconds)
{
    float change =
        vec2_taxicab(vec2_sub(p->after.linear, p->before.linear)) +
        fabsf(p->after.angular - p->before.angular) * input->bodies->activity[p->body].lever;
    return change * seconds < input->step->tolerance;
}

static void spend_hit(const continuous_input *input, const party *other, vec2 point, leg *path)
{
    bool is_kinematic = other->body >= input->bodies->dynamic && other->body < input->bodies->awake;
    path->braced |= other->before.inverse_mass == 0;
    if (++path->hits < MOST_HITS)
        return;
    path->stopped = !is_kinematic || path->hits >= MOST_HITS + MOST_RIDES;
    vec2 turning = vec2_scale(vec2_perp(vec2_sub(point, other->before.center)), other->path.turn);
    path->shift = path->stopped ? (vec2){0, 0} : vec2_add(other->path.shift, turning);
    path->turn = 0;
}

static void set_paths(const continuous_input *input, const party parties[2], const bounce *contact,
                      float time, deflection *out)
{
    float dt = input->step->h * (float)input->step->substeps;
    bouncing_body rates[2];
    for (int s = 0; s < 2; s++) {
        const party *p = &parties[s];
        out->has_leg[s] = can_deflect(input, p->body) && (is_charged(input, p, &parties[!s]) ||
                                                          !is_unmoved(input, p, dt * (1 - time)));
        rates[s] = (bouncing_body){p->before.center, p->path.shift, p->path.turn, 0, 0};
        if (!out->has_leg[s])
            continue;
        rates[s].inverse_mass = p->before.inverse_mass;
        rates[s].inverse_inertia = p->before.inverse_inertia;
        if (out->hit.impulse > 0) {
            /* The old path holds what gravity and the solver did, so only the change is added. */
            vec2 change = vec2_sub(p->after.linear, p->before.linear);
            rates[s].linear = vec2_add(p->path.shift, vec2_scale(change, dt));
            rates[s].angular = p->after.angular * dt;
        }
    }
    if (contact->count && (out->has_leg[0] || out->has_leg[1]))
        bounce_apply(contact, rates);
    for (int s = 0; s < 2; s++) {
        leg *path = &out->leg[s];
        *path = parties[s].path;
        path->from = parties[s].pose;
        path->shift = rates[s].linear;
        path->turn = rates[s].angular;
        path->time = time;
        if (out->has_leg[s] && is_charged(input, &parties[s], &parties[!s]))
            spend_hit(input, &parties[!s], contact->points[0], path);
    }
}

void deflect(const continuous_input *input, const swept_pair *pair, pair_hit hit, deflection *out)
{
    party parties[2];
    for (int s = 0; s < 2; s++) {
        party *p = &parties[s];
        p->body = pair->body[s];
        read_leg(input, p->body, &p->path);
        p->pose = pose_at(&p->path, hit.time);
        set_velocity(input, p, hit.time, parties[0].pose.center);
    }
    const bounce touch = contact_of(input, pair, hit.feature, parties);
    out->hit = (swept_hit){{pair->shape[0], pair->shape[1]}, .normal = touch.normal};
    if (touch.count && parties[0].before.inverse_mass + parties[1].before.inverse_mass > 0) {
        bounce contact = touch;
        set_materials(input, pair, &contact);
        bouncing_body after[2] = {parties[0].before, parties[1].before};
        bounce_result result = bounce_apply(&contact, after);
        vec2 middle = vec2_scale(vec2_add(touch.points[0], touch.points[touch.count - 1]), 0.5F);
        out->hit.point = position_rounded(position_add(parties[0].pose.center, middle));
        out->hit.speed = result.speed;
        out->hit.impulse = result.impulse;
        for (int s = 0; s < 2 && result.impulse > 0; s++) {
            parties[s].after = after[s];
            store_velocity(input, &parties[s]);
        }
    }
    set_paths(input, parties, &touch, hit.time, out);
    out->has_parted = touch.count && hit.feature == HIT_PIECES;
    for (int s = 0; s < 2; s++)
        out->has_parted &= out->leg[s].hits < MOST_HITS &&
                           out->leg[s].turn * input->bodies->activity[pair->body[s]].lever == 0;
}
