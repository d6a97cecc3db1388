#include "collision/characters/ground.h"

/* In tolerances: how far a ledge must go on, and how far down a steep slope ground is looked for.
 */
enum { LEDGE_DEPTH = 16, SLIP = 4 };

/* A round foot holds on the edge of a step, however steeply it touches. Such a ledge leaves room
 * for a line that rises from it as steeply as ground may. The corner between two pieces of a steep
 * slope does not. Nor does the flank of a loose ball, which its weight would spin without end. */
static bool is_ledge(const mover *mover, touch touch)
{
    const figure *figure = mover->figure;
    const bool is_fixed = mover->near.scene->pieces.shapes->role[touch.row] & ROLE_FIXED;
    if (touch.rounding > (is_fixed ? figure->step : figure->stride / 2) || touch.normal.y <= 0)
        return false;
    vec2 normal = {copysignf(figure->steepest.x, touch.normal.x), figure->steepest.y};
    vec2 vertex = vec2_sub(touch.point, vec2_scale(touch.normal, touch.rounding));
    if (vertex.y + touch.rounding > mover->at.y - figure->half.y + figure->step + figure->tolerance)
        return false;
    vec2 uphill = {-copysignf(normal.y, normal.x), fabsf(normal.x)};
    vec2 line[2] = {vec2_add(vertex, vec2_scale(normal, touch.rounding + figure->tolerance / 4))};
    line[1] = vec2_add(line[0], vec2_scale(uphill, LEDGE_DEPTH * figure->tolerance));
    FOR_OBSTACLES (each, &mover->near)
        if (view_distance((convex_view){line, 2, 0}, placed_viewed(&each->piece)).distance <= 0)
            return false;
    return true;
}

/* It touches something steep. There may be a floor just beside that, within `reach` below. */
static touch ground_beside(mover *mover, touch steep, float reach)
{
    vec2 downhill = {copysignf(steep.normal.y, steep.normal.x), -fabsf(steep.normal.x)};
    touch other = mover_advance(mover, vec2_scale(downhill, SLIP * mover->figure->tolerance), 0);
    if (!is_touch(other))
        other = mover_advance(mover, (vec2){0, -reach}, 0);
    return is_walkable(mover->figure, other.normal) ? other : NO_TOUCH;
}

touch ground_descend(mover *mover, float reach)
{
    const vec2 from = mover->at;
    const float tolerance = mover->figure->tolerance;
    touch hit = touch_cast(&mover->near, from, (vec2){0, -1}, reach, mover->skip);
    if (!is_touch(hit))
        return hit;
    mover->at.y -= larger(hit.distance, 0);
    if (is_walkable(mover->figure, hit.normal)) {
        if (hit.distance < -tolerance / 64)
            mover_advance(mover, (vec2){0, lesser(-hit.distance, 2 * tolerance)}, 0);
        return hit;
    }
    touch ground = is_ledge(mover, hit)
                       ? levelled(hit)
                       : ground_beside(mover, hit, reach - larger(hit.distance, 0));
    if (!is_touch(ground))
        mover->at = from;
    return ground;
}

vec2 surface_velocity(const mover *mover, touch touch)
{
    float belt = mover->near.scene->pieces.shapes->texture[touch.row].surface_speed;
    return vec2_sub(surroundings_velocity(&mover->near, touch.row, touch.point),
                    vec2_scale(vec2_perp(touch.normal), belt));
}

/* It slows to the ground's speed at once, as its legs would make it. */
static float caught_up(float own, float ground, float mass_ratio)
{
    float kept = larger(lesser(own, larger(ground, 0)), lesser(ground, 0));
    return kept + (ground - kept) / (1 + mass_ratio);
}

vec2 carried_by(const mover *mover, touch ground)
{
    const surroundings *near = &mover->near;
    const bodies *bodies = near->scene->pieces.bodies;
    const uint32_t row = shape_body_row(near->scene->pieces.shapes, bodies, ground.row);
    const vec2 surface = surface_velocity(mover, ground);
    if (bodies->velocity[row].inverse_mass == 0)
        return surface;
    const vec2 lever = position_sub(position_of(upright(near->scene, ground.point)),
                                    surroundings_pose(near, row, 0).center);
    const float mass = mover->figure->mass;
    return (vec2){caught_up(mover->first_carried.x, surface.x,
                            mass * body_mobility(bodies, row, lever, (vec2){1, 0})),
                  caught_up(mover->first_carried.y, surface.y,
                            mass * body_mobility(bodies, row, lever, (vec2){0, 1}))};
}

/* Its own run is left out, or running uphill would end a jump at once. */
bool is_rising_from(const mover *mover, touch ground)
{
    vec2 relative = vec2_sub(mover->carried, surface_velocity(mover, ground));
    relative.y += mover->velocity.y;
    return vec2_dot(relative, ground.normal) > 0;
}

void ground_land(mover *mover)
{
    const vec2 from = mover->at;
    touch ground = ground_underfoot(mover);
    if (is_touch(ground) && is_rising_from(mover, ground))
        mover->at = from;
    else
        mover->ground = ground;
}
