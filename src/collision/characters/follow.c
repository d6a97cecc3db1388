#include "collision/characters/follow.h"

#include "collision/characters/walk.h"
#include "collision/narrow/own_edges.h"

enum { MOST_STRIDES = 1024, MOST_SHOVES = 12, MOST_SLIDES = 4 };

/* The time before the present stride. */
typedef struct earlier {
    vec2 at;
    float lag;
} earlier;

/* Where the point that it stood on is at some lag. */
static vec2 foothold_at(const mover *mover, float lag)
{
    const surroundings *near = &mover->near;
    if (!is_touch(mover->ground))
        return vec2_scale(mover->carried, (1 - lag) * near->scene->dt);
    const piece_tables *pieces = &near->scene->pieces;
    uint32_t body_row = shape_body_row(pieces->shapes, pieces->bodies, mover->ground.row);
    if (body_row >= pieces->bodies->awake)
        return (vec2){0, 0};
    precise_pose then = surroundings_pose(near, body_row, 1);
    precise_pose now = surroundings_pose(near, body_row, lag);
    vec2 lever = position_sub(position_of(upright(near->scene, mover->ground.point)), then.center);
    /* As a difference, since the lever may be long and the turn nothing. */
    vec2 turn = vec2_unrotate(then.rotation, vec2_sub(now.rotation, then.rotation));
    return upright(near->scene,
                   vec2_add(position_sub(now.center, then.center), vec2_rotate(turn, lever)));
}

vec2 mover_ride(const mover *mover)
{
    return foothold_at(mover, 0);
}

/* A one-way piece lifts a character that was above it before it moved. */
static bool rose_into(const mover *mover, const obstacle *obstacle, earlier before)
{
    const figure *figure = mover->figure;
    if (obstacle->travel == 0 || (mover->skip & SKIP_ONE_WAY))
        return false;
    placed piece;
    shell shell;
    surroundings_place(&mover->near, obstacle->row, before.lag, &piece);
    shell_make(&piece, figure->core, figure->radius, &shell);
    shell_hit was = shell_nearest(&shell, before.at);
    return was.distance >= -figure->tolerance &&
           vec2_dot(was.normal, surroundings_top(&mover->near, obstacle)) >= ONE_WAY_COSINE;
}

/* Whether the character must get out of an obstacle. Characters that overlap are left to walk
 * apart. One that is jumping out through a chain is left to finish. With no `before`, one-way
 * pieces do not count. */
static bool intrudes(mover *mover, obstacle *obstacle, const earlier *before, shell_hit *out)
{
    const vec2 at = mover->at;
    const float allowed = mover->figure->tolerance / 2;
    if (obstacle->is_character ||
        !aabb_overlaps(aabb_grown(obstacle->bounds, -allowed), aabb_of_point(at)))
        return false;
    *out = shell_nearest(obstacle_shell(&mover->near, obstacle), at);
    if (out->distance >= -allowed)
        return false;
    if ((obstacle->role & ROLE_ONE_WAY) && !(before && rose_into(mover, obstacle, *before)))
        return false;
    if ((obstacle->role & ROLE_LINK) && obstacle->travel == 0 && mover->velocity.y > 0 &&
        is_walkable(mover->figure, obstacle->piece.normal[0]))
        return false;
    return touch_is_solid(&mover->near, obstacle, *out, at, out->distance);
}

static bool find_deepest_overlap(mover *mover, const earlier *before, touch *deepest)
{
    const vec2 at = mover->at;
    surroundings *near = &mover->near;
    surroundings_cover(near, aabb_of_point(at));
    *deepest = NO_TOUCH;
    shell_hit hit;
    FOR_OBSTACLES (each, near)
        if (intrudes(mover, each, before, &hit) && hit.distance < deepest->distance)
            *deepest = touch_of(mover->figure, each->row, &each->piece, hit, at, at);
    return is_touch(*deepest);
}

static bool is_buried(const mover *mover)
{
    FOR_OBSTACLES (each, &mover->near)
        if ((each->role & (ROLE_FIXED | ROLE_ONE_WAY | ROLE_LINK)) == ROLE_FIXED &&
            !each->is_character && placed_holds(&each->piece, mover->at, 0))
            return true;
    return false;
}

/* A character holds up a dynamic body only after the step, so one may dent it on the way. */
static bool is_crushed(mover *mover)
{
    surroundings *near = &mover->near;
    shell_hit hit;
    FOR_OBSTACLES (each, near) {
        float allowed = each->role & ROLE_FIXED ? 2 * mover->figure->tolerance
                                                : figure_inner_radius(mover->figure);
        if (intrudes(mover, each, NULL, &hit) && hit.distance < -allowed)
            return true;
    }
    return false;
}

/* How far along a direction it is clear of everything. It goes no farther than its own depth, so
 * the path of its middle lies within it at the end, and crosses no wall. */
static float way_out(mover *mover, vec2 direction)
{
    const float tolerance = mover->figure->tolerance;
    const float most = figure_depth(mover->figure, direction) - tolerance / 4;
    const vec2 end = vec2_add(mover->at, vec2_scale(direction, most));
    surroundings *near = &mover->near;
    float distance = 0;
    shell_hit hit;
    FOR_OBSTACLES (each, near) {
        if (!intrudes(mover, each, NULL, &hit))
            continue;
        if (shell_nearest(&each->shell, end).distance < -tolerance / 2)
            return INFINITY;
        hit = shell_cast(&each->shell, 0, end, vec2_scale(direction, -1), most);
        distance = larger(distance, most - larger(hit.distance, 0));
    }
    touch blocker = touch_cast(near, mover->at, direction, distance, mover->skip | SKIP_ENTERED);
    return is_touch(blocker) ? INFINITY : distance;
}

/* Deep in several pieces, the way out of each may lead into another. This leaves them all at once.
 */
static bool escape(mover *mover, vec2 normal)
{
    const vec2 directions[] = {{0, 1}, normal, {1, 0}, {-1, 0}, {0, -1}};
    float least = INFINITY;
    vec2 best = normal;
    for (uint32_t i = 0; i < sizeof directions / sizeof *directions; i++) {
        float distance = way_out(mover, directions[i]);
        best = distance < least ? directions[i] : best;
        least = lesser(distance, least);
    }
    if (least < INFINITY)
        mover->at = vec2_add(mover->at, vec2_scale(best, least));
    return least < INFINITY;
}

/* Ground lifts it straight up, so that it does not creep downhill. Returns whether it moved. */
static bool shove(mover *mover, touch overlap)
{
    const vec2 from = mover->at;
    vec2 shift = is_walkable(mover->figure, overlap.normal)
                     ? (vec2){0, -overlap.distance / overlap.normal.y}
                     : vec2_scale(overlap.normal, -overlap.distance);
    for (uint32_t slide = 0; slide < MOST_SLIDES; slide++) {
        vec2 end = vec2_add(mover->at, shift);
        touch hit = mover_advance(mover, shift, 0);
        if (!is_touch(hit))
            break;
        mover_note(mover, hit);
        shift = clipped(vec2_sub(end, mover->at), hit.normal);
    }
    return vec2_taxicab(vec2_sub(mover->at, from)) > mover->figure->tolerance / 64;
}

/* Returns whether anything overlapped it. */
static bool recover(mover *mover, earlier before)
{
    mover->flags = 0;
    touch overlap;
    if (!find_deepest_overlap(mover, &before, &overlap))
        return false;
    const bool was_buried = is_buried(mover);
    for (uint32_t i = 0; i < MOST_SHOVES && !was_buried; i++) {
        vec2 velocity = surroundings_velocity(&mover->near, overlap.row, overlap.point);
        if (vec2_dot(velocity, overlap.normal) > 0)
            mover_note(mover, overlap);
        if (!shove(mover, overlap))
            break;
        if (!find_deepest_overlap(mover, &before, &overlap))
            return true;
    }
    if (is_crushed(mover) && !escape(mover, overlap.normal))
        mover->flags = SCREE_CHARACTER_CRUSHED | (was_buried ? SCREE_CHARACTER_BURIED : 0);
    return true;
}

/* No piece may get as far as the character's middle in one, or it would be shoved the wrong way. */
static uint32_t count_strides(const mover *mover)
{
    float travel = 0;
    FOR_OBSTACLES (each, &mover->near)
        travel = larger(travel, each->travel);
    if (travel == 0)
        return 1;
    travel = larger(travel, vec2_length(mover_ride(mover)));
    return (uint32_t)lesser(1 + travel / mover->figure->stride, MOST_STRIDES);
}

/* The ride passes through moving pieces, since those of its own platform have gone with it. */
bool mover_follow(mover *mover)
{
    const uint32_t strides = count_strides(mover);
    bool was_disturbed = false;
    vec2 ridden = {0, 0};
    float lag = 1;
    for (uint32_t left = strides; left-- > 0;) {
        earlier before = {mover->at, lag};
        lag = (float)left / (float)strides;
        surroundings_set_lag(&mover->near, lag);
        vec2 ride = vec2_sub(foothold_at(mover, lag), ridden);
        ridden = vec2_add(ridden, ride);
        if (!(mover->flags & SCREE_CHARACTER_BURIED))
            mover_fly(mover, ride, SKIP_MOVING);
        was_disturbed |= mover->at.y > before.at.y + ride.y;
        was_disturbed |= recover(mover, before);
    }
    return was_disturbed;
}
