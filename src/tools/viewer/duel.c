/* The forms are constants and the poses are bounded, so the library refuses none of these calls. */
#include "viewer/duel.h"

const char *form_name(int32_t form)
{
    static const char *const names[] = {"box",     "triangle", "pentagon",
                                        "hexagon", "circle",   "capsule"};
    return names[form];
}

static scree_convex form_shape(int32_t form)
{
    scree_convex shape = {0};
    if (form == BOX)
        (void)scree_convex_make_box(2.4F, 1.7F, &shape, NULL);
    else if (form == CIRCLE)
        (void)scree_convex_make_circle(1.15F, &shape, NULL);
    else if (form == CAPSULE)
        (void)scree_convex_make_capsule(1.5F, 0.65F, &shape, NULL);
    else if (form == TRIANGLE)
        (void)scree_convex_make_regular(3, 1.45F, &shape, NULL);
    else
        (void)scree_convex_make_regular(form == PENTAGON ? 5 : 6, 1.3F, &shape, NULL);
    return shape;
}

scree_convex form_at(int32_t form, scree_pose pose)
{
    scree_convex shape = form_shape(form);
    scree_transform at = scree_pose_to_transform(pose);
    for (uint32_t i = 0; i < shape.count; i++)
        shape.vertices[i] = vec2_add(at.position, vec2_rotate(at.rotation, shape.vertices[i]));
    return shape;
}

static scree_impact_body impact_body(const duellist *side)
{
    scree_convex shape = form_shape(side->form);
    scree_convex_mass unit;
    (void)scree_convex_get_mass(&shape, 1, &unit, NULL);
    return (scree_impact_body){side->pose.position, side->velocity, 1 / side->mass,
                               unit.mass / (unit.inertia * side->mass)};
}

verdict duel_judge(const duel *d)
{
    const duellist *a = &d->sides[0], *b = &d->sides[1];
    scree_convex shape_a = form_shape(a->form), shape_b = form_shape(b->form);
    verdict v = {0};
    (void)scree_convex_explain(&shape_a, scree_pose_to_transform(a->pose), &shape_b,
                               scree_pose_to_transform(b->pose), &v.collision, v.axes,
                               SCREE_MAX_AXES, &v.axis_count, NULL);
    while (v.tested < v.axis_count)
        if (v.axes[v.tested++].overlap <= 0)
            break;
    if (!v.collision.point_count)
        return v;

    const vec2 *points = v.collision.points;
    v.point = vec2_scale(vec2_add(points[0], points[v.collision.point_count - 1]), 0.5F);
    scree_impact_def def;
    scree_impact_def_init(&def, sizeof def);
    def.a = impact_body(a);
    def.b = impact_body(b);
    def.point = v.point;
    def.normal = v.collision.normal;
    def.depth = v.collision.depth;
    def.restitution = d->restitution;
    def.friction = d->friction;
    (void)scree_impact_resolve(&def, &v.impact, NULL);
    return v;
}

void duel_advance(duel *d, float dt)
{
    verdict v = duel_judge(d);
    for (int i = 0; i < 2; i++) {
        duellist *side = &d->sides[i];
        if (v.collision.point_count) {
            side->velocity = i ? v.impact.velocity_b : v.impact.velocity_a;
            side->pose.position =
                vec2_add(side->pose.position, i ? v.impact.shift_b : v.impact.shift_a);
        }
        side->pose.position = vec2_add(side->pose.position, vec2_scale(side->velocity.linear, dt));
        side->pose.angle += side->velocity.angular * dt;
    }
}
