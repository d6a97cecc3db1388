#include "geometry/response.h"

#include "base/vec2.h"

static vec2 velocity_at(const scree_impact_body *body, vec2 point)
{
    vec2 swing = vec2_perp(vec2_sub(point, body->center));
    return vec2_add(body->velocity.linear, vec2_scale(swing, body->velocity.angular));
}

/* The speed that a unit impulse gives the point along its own direction: 1/m + (r x d)^2 / I. */
static float mobility(const scree_impact_body *body, vec2 point, vec2 direction)
{
    float lever = vec2_cross(vec2_sub(point, body->center), direction);
    return body->inverse_mass + lever * lever * body->inverse_inertia;
}

/* The impulse on b that ends all relative motion of the contact along a direction. */
static float stopping_impulse(const scree_impact_def *pair, vec2 direction)
{
    vec2 relative =
        vec2_sub(velocity_at(&pair->b, pair->point), velocity_at(&pair->a, pair->point));
    float both =
        mobility(&pair->a, pair->point, direction) + mobility(&pair->b, pair->point, direction);
    return both > 0 ? -vec2_dot(relative, direction) / both : 0;
}

static void kick(scree_impact_body *body, vec2 point, vec2 impulse)
{
    scree_velocity *velocity = &body->velocity;
    velocity->linear = vec2_add(velocity->linear, vec2_scale(impulse, body->inverse_mass));
    velocity->angular += vec2_cross(vec2_sub(point, body->center), impulse) * body->inverse_inertia;
}

static vec2 exchange(scree_impact_def *pair, vec2 direction, float size)
{
    kick(&pair->a, pair->point, vec2_scale(direction, -size));
    kick(&pair->b, pair->point, vec2_scale(direction, size));
    return vec2_scale(direction, size);
}

scree_impact impact_response(const scree_impact_def *def)
{
    scree_impact_def pair = *def;
    scree_impact out = {0};
    float push = (1 + def->restitution) * stopping_impulse(&pair, def->normal);
    if (push > 0) {
        out.normal_impulse = exchange(&pair, def->normal, push);
        vec2 tangent = vec2_perp(def->normal);
        float hold = stopping_impulse(&pair, tangent);
        out.sliding = fabsf(hold) > larger(def->static_friction, def->friction) * push;
        out.friction_impulse =
            exchange(&pair, tangent, out.sliding ? copysignf(def->friction * push, hold) : hold);
    }
    out.velocity_a = pair.a.velocity;
    out.velocity_b = pair.b.velocity;

    float both = def->a.inverse_mass + def->b.inverse_mass;
    if (both > 0 && def->depth > def->slop) {
        vec2 apart = vec2_scale(def->normal, def->correction * (def->depth - def->slop));
        out.shift_a = vec2_scale(apart, -def->a.inverse_mass / both);
        out.shift_b = vec2_scale(apart, def->b.inverse_mass / both);
    }
    return out;
}
