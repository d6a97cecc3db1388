#include "geometry/response.h"

#include "base/vec2.h"

static vec2 velocity_at(const scree_impact_body *body, vec2 point)
{
    vec2 tangent_lever = vec2_perp(vec2_sub(point, body->center));
    return vec2_add(body->velocity.linear, vec2_scale(tangent_lever, body->velocity.angular));
}

/* The speed that a unit impulse gives the point along its own direction: 1/m + (r x d)^2 / I. */
static float inverse_effective_mass(const scree_impact_body *body, vec2 point, vec2 direction)
{
    float lever = vec2_cross(vec2_sub(point, body->center), direction);
    return body->inverse_mass + lever * lever * body->inverse_inertia;
}

/* The impulse on b that ends all relative motion of the contact along a direction. */
static float stopping_impulse(const scree_impact_def *pair, vec2 direction)
{
    vec2 relative =
        vec2_sub(velocity_at(&pair->b, pair->point), velocity_at(&pair->a, pair->point));
    float both = inverse_effective_mass(&pair->a, pair->point, direction) +
                 inverse_effective_mass(&pair->b, pair->point, direction);
    return both > 0 ? -vec2_dot(relative, direction) / both : 0;
}

static void apply_impulse(scree_impact_body *body, vec2 point, vec2 impulse)
{
    scree_velocity *velocity = &body->velocity;
    velocity->linear = vec2_add(velocity->linear, vec2_scale(impulse, body->inverse_mass));
    velocity->angular += vec2_cross(vec2_sub(point, body->center), impulse) * body->inverse_inertia;
}

static vec2 apply_to_pair(scree_impact_def *pair, vec2 direction, float size)
{
    apply_impulse(&pair->a, pair->point, vec2_scale(direction, -size));
    apply_impulse(&pair->b, pair->point, vec2_scale(direction, size));
    return vec2_scale(direction, size);
}

scree_impact impact_response(const scree_impact_def *def)
{
    scree_impact_def pair = *def;
    scree_impact out = {0};
    float normal_impulse = (1 + def->restitution) * stopping_impulse(&pair, def->normal);
    if (normal_impulse > 0) {
        out.normal_impulse = apply_to_pair(&pair, def->normal, normal_impulse);
        vec2 tangent = vec2_perp(def->normal);
        float sticking_impulse = stopping_impulse(&pair, tangent);
        out.sliding =
            fabsf(sticking_impulse) > larger(def->static_friction, def->friction) * normal_impulse;
        out.friction_impulse =
            apply_to_pair(&pair, tangent,
                          out.sliding ? copysignf(def->friction * normal_impulse, sticking_impulse)
                                      : sticking_impulse);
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
