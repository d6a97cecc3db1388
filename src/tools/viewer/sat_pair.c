/* The shapes are constants and the poses are bounded, so the library refuses none of these calls.
 */
#include "viewer/sat_pair.h"

const char *preset_name(int32_t preset)
{
    static const char *const names[] = {"box",     "triangle", "pentagon",
                                        "hexagon", "circle",   "capsule"};
    return names[preset];
}

scree_convex preset_shape(int32_t preset)
{
    scree_convex shape = {0};
    if (preset == BOX)
        (void)scree_convex_make_box(2.4F, 1.7F, &shape, NULL);
    else if (preset == CIRCLE)
        (void)scree_convex_make_circle(1.15F, &shape, NULL);
    else if (preset == CAPSULE)
        (void)scree_convex_make_capsule(1.5F, 0.65F, &shape, NULL);
    else if (preset == TRIANGLE)
        (void)scree_convex_make_regular(3, 1.45F, &shape, NULL);
    else
        (void)scree_convex_make_regular(preset == PENTAGON ? 5 : 6, 1.3F, &shape, NULL);
    return shape;
}

static scree_impact_body impact_body(const sat_body *body)
{
    scree_convex shape = preset_shape(body->preset);
    scree_convex_mass unit;
    (void)scree_convex_get_mass(&shape, 1, &unit, NULL);
    return (scree_impact_body){body->pose.position, body->velocity, 1 / body->mass,
                               unit.mass / (unit.inertia * body->mass)};
}

sat_result sat_pair_test(const sat_pair *pair)
{
    const sat_body *a = &pair->bodies[0], *b = &pair->bodies[1];
    scree_convex shape_a = preset_shape(a->preset), shape_b = preset_shape(b->preset);
    sat_result result = {0};
    (void)scree_convex_explain(&shape_a, scree_pose_to_transform(a->pose), &shape_b,
                               scree_pose_to_transform(b->pose), &result.collision, result.axes,
                               SCREE_MAX_AXES, &result.axis_count, NULL);
    while (result.tested < result.axis_count)
        if (result.axes[result.tested++].overlap <= 0)
            break;
    if (!result.collision.point_count)
        return result;

    const vec2 *points = result.collision.points;
    result.point = vec2_scale(vec2_add(points[0], points[result.collision.point_count - 1]), 0.5F);
    scree_impact_def def;
    scree_impact_def_init(&def, sizeof def);
    def.a = impact_body(a);
    def.b = impact_body(b);
    def.point = result.point;
    def.normal = result.collision.normal;
    def.depth = result.collision.depth;
    def.restitution = pair->restitution;
    def.friction = pair->friction;
    (void)scree_impact_resolve(&def, &result.impact, NULL);
    return result;
}

void sat_pair_advance(sat_pair *pair, float dt)
{
    sat_result result = sat_pair_test(pair);
    for (int i = 0; i < 2; i++) {
        sat_body *body = &pair->bodies[i];
        if (result.collision.point_count) {
            body->velocity = i ? result.impact.velocity_b : result.impact.velocity_a;
            body->pose.position =
                vec2_add(body->pose.position, i ? result.impact.shift_b : result.impact.shift_a);
        }
        body->pose.position = vec2_add(body->pose.position, vec2_scale(body->velocity.linear, dt));
        body->pose.angle += body->velocity.angular * dt;
    }
}
