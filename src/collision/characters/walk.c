#include "collision/characters/walk.h"

#include "collision/characters/ground.h"

enum {
    MOST_TURNS = 16,     /* of one straight move, at the surfaces that it meets */
    MOST_STRIDES = 4096, /* a longer walk takes longer ones */
};

/* An overhang is a wall until it is within 45 degrees of level. */
static bool is_ceiling(vec2 normal)
{
    return -normal.y >= fabsf(normal.x);
}

void mover_note(mover *mover, touch touch)
{
    if (is_ceiling(touch.normal))
        mover->ceiling = touch;
    else if (!is_walkable(mover->figure, touch.normal))
        mover->wall = touch;
}

/* What is left of a shift at a surface. A fall does not slide down ground, and a run neither climbs
 * a leaning wall nor clings to it. */
static vec2 deflected(mover *mover, vec2 shift, vec2 normal)
{
    if (is_walkable(mover->figure, normal))
        return along_slope(normal, shift.x);
    if (!is_ceiling(normal) && shift.x * normal.x < 0)
        shift.x = 0;
    if (shift.y < 0 && normal.y > 0 && is_touch(ground_underfoot(mover)))
        shift.y = 0;
    return clipped(shift, normal);
}

touch mover_fly(mover *mover, vec2 shift, uint32_t skip)
{
    const vec2 wanted = shift;
    touch last = NO_TOUCH;
    for (uint32_t turn = 0; turn < MOST_TURNS; turn++) {
        const vec2 end = vec2_add(mover->at, shift);
        const touch hit = mover_advance(mover, shift, skip);
        if (!is_touch(hit))
            break;
        mover_note(mover, hit);
        shift = deflected(mover, vec2_sub(end, mover->at), hit.normal);
        bool is_cornered =
            hit.distance <= 0 && vec2_dot(shift, last.normal) < -1e-3F * vec2_taxicab(shift);
        bool turns_back = shift.x * wanted.x <= 0 && shift.y * wanted.y <= 0;
        if (is_cornered || turns_back)
            return is_touch(last) && last.normal.y * wanted.y < hit.normal.y * wanted.y ? last
                                                                                        : hit;
        last = hit;
    }
    return NO_TOUCH;
}

/* Where walls close in, they end a jump as a ceiling does, and a fall as ground does. A run into a
 * corner must not hold it up, so it tries to fall straight down as well. */
void mover_fall(mover *mover, vec2 shift)
{
    const float end = mover->at.y + shift.y;
    touch stop = mover_fly(mover, shift, 0);
    ground_land(mover);
    if (is_touch(mover->ground) || !is_touch(stop))
        return;
    if (shift.y > 0 && stop.normal.y < 0)
        mover->ceiling = stop;
    if (shift.y >= 0 || mover->at.y <= end)
        return;
    stop = mover_fly(mover, (vec2){0, end - mover->at.y}, 0);
    ground_land(mover);
    if (!is_touch(mover->ground) && stop.normal.y > 0 && !is_rising_from(mover, levelled(stop)))
        mover->ground = levelled(stop);
}

/* Up, across and down. It tries shorter moves too, which land on a narrow tread. Returns how far
 * across it got, which is 0 if this is no step. */
static float step_up(mover *mover, touch riser, float dx)
{
    const figure *figure = mover->figure;
    const vec2 from = mover->at;
    const float tolerance = figure->tolerance;
    const float highest = larger(mover->ground.point.y, from.y - figure->half.y) + figure->step;
    /* A shorter move would leave it no hold on the edge. */
    const float least =
        larger(fabsf(riser.point.x - from.x) - figure->half.x + 1.5F * tolerance, 0);
    mover_advance(mover, (vec2){0, highest - (from.y - figure->half.y)}, 0);
    const vec2 top = mover->at;
    float across = larger(fabsf(dx), least);
    for (uint32_t turn = 0; turn < MOST_TURNS; turn++) {
        mover->at = top;
        touch hit = mover_advance(mover, (vec2){copysignf(across, dx), 0}, 0);
        across = fabsf(mover->at.x - from.x);
        if (is_touch(hit) && across <= larger(least, tolerance / 64))
            break;
        touch ground = ground_descend(mover, top.y - from.y + tolerance);
        float gained = mover->at.x - from.x;
        if (is_touch(ground) && ground.point.y <= highest + tolerance &&
            gained * copysignf(2, dx) >= across) {
            mover->ground = ground;
            return gained;
        }
        if (across <= larger(least, tolerance))
            break;
        across = larger(across / 2, least);
    }
    mover->at = from;
    return 0;
}

/* It has come from `from` along the slopes that it knew of. Besides a step, it follows the ground
 * back down from a crest that it overshot, and down the slope beyond. */
static void keep_to_ground(mover *mover, vec2 from)
{
    const figure *figure = mover->figure;
    const vec2 at = mover->at;
    const float run = fabsf(at.x - from.x);
    const float allowed = figure->snap + figure->tolerance + larger(at.y - from.y, 0);
    mover->ground = ground_descend(mover, allowed + fabsf(along_slope(figure->steepest, run).y));
    if (is_touch(mover->ground) &&
        at.y - mover->at.y > allowed + fabsf(along_slope(mover->ground.normal, run).y)) {
        mover->ground = NO_TOUCH;
        mover->at = at;
    }
}

/* Goes as far as a wall or the end of the ground, and returns false if it met either. */
static bool take_stride(mover *mover, float dx)
{
    const float end = mover->at.x + dx;
    vec2 from = mover->at;
    vec2 slope = mover->ground.normal;
    for (uint32_t turn = 0; turn < MOST_TURNS && (end - mover->at.x) * dx > 0; turn++) {
        touch hit = mover_advance(mover, along_slope(slope, end - mover->at.x), 0);
        if (is_touch(hit) && is_walkable(mover->figure, hit.normal)) {
            slope = hit.normal;
            continue;
        }
        keep_to_ground(mover, from);
        if (!is_touch(hit) || !is_touch(mover->ground))
            return is_touch(mover->ground);
        if (step_up(mover, hit, end - mover->at.x) == 0) {
            mover->wall = hit;
            return false;
        }
        from = mover->at;
        slope = mover->ground.normal;
    }
    keep_to_ground(mover, from);
    return is_touch(mover->ground);
}

void mover_walk(mover *mover, float dx)
{
    const float end = mover->at.x + dx;
    const uint32_t strides =
        (uint32_t)lesser(ceilf(fabsf(dx) / mover->figure->stride), MOST_STRIDES);
    for (uint32_t left = strides; left > 0 && (end - mover->at.x) * dx > 0; left--)
        if (!take_stride(mover, (end - mover->at.x) / (float)left))
            break;
    if (!is_touch(mover->ground))
        mover_fly(mover, (vec2){end - mover->at.x, 0}, 0);
}
