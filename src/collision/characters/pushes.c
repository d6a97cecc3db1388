#include "collision/characters/pushes.h"

#include "base/sort.h"

/* The share of an overlap that is cleared in one step. */
#define BIAS 0.2F

typedef struct push_list {
    character_push *pushes;
    uint32_t count, capacity;
} push_list;

static vec2 center_of(const mover *mover, uint32_t body_row)
{
    const surroundings *near = &mover->near;
    return upright(near->scene, position_rounded(surroundings_pose(near, body_row, 0).center));
}

/* Besides its strength, the character has its own mass to stop a body that runs into it. */
static void add_push(push_list *list, const mover *mover, uint32_t body_row, touch touch,
                     vec2 velocity, bool is_solid)
{
    const character_scene *scene = mover->near.scene;
    const figure *figure = mover->figure;
    const vec2 direction = vec2_scale(touch.normal, -1);
    const float depth = larger(-touch.distance - figure->tolerance, 0);
    const float bias = lesser(BIAS * depth / scene->dt, figure->sweep_speed);
    const vec2 closing =
        vec2_sub(mover->carried, surroundings_velocity(&mover->near, touch.row, touch.point));
    const float speed = vec2_dot(velocity, direction);
    if (list->count < list->capacity)
        list->pushes[list->count] = (character_push){
            .body_row = body_row,
            .wakes = speed > 0,
            .is_solid = is_solid,
            .lever = upright(scene, vec2_sub(touch.point, center_of(mover, body_row))),
            .direction = upright(scene, direction),
            .speed = speed + bias,
            .max_impulse = figure->max_force * scene->dt +
                           figure->mass * larger(vec2_dot(closing, direction), 0)};
    list->count++;
}

/* A load that it is pushing may run a little ahead, and is not let go for that. */
static float push_range(const mover *mover)
{
    return mover->is_straining ? mover->figure->stride / 2 : mover->figure->tolerance;
}

/* A flat contact is pushed in line with the body's centre if it can be, so that a crate slides and
 * does not topple. What the character stands on bears its weight instead. */
static void push_obstacle(push_list *list, mover *mover, obstacle *obstacle, vec2 intended)
{
    const figure *figure = mover->figure;
    if ((obstacle->role & (ROLE_FIXED | ROLE_ONE_WAY)) || obstacle->row == mover->ground.row ||
        !aabb_overlaps(aabb_grown(obstacle->bounds, push_range(mover)), aabb_of_point(mover->at)))
        return;
    shell_hit hit = shell_nearest(obstacle_shell(&mover->near, obstacle), mover->at);
    if (hit.distance > push_range(mover) || is_walkable(figure, hit.normal) ||
        !touch_is_solid(&mover->near, obstacle, hit, mover->at, hit.distance))
        return;
    touch touch = touch_of(figure, obstacle->row, &obstacle->piece, hit, mover->at,
                           center_of(mover, obstacle->body_row));
    const shapes *shapes = mover->near.scene->pieces.shapes;
    if (!is_touch(mover->ground) || shapes->body[mover->ground.row] != shapes->body[obstacle->row])
        add_push(list, mover, obstacle->body_row, touch, intended, true);
}

/* Debris underfoot goes to one side, and not into the ground. */
static void push_debris(push_list *list, mover *mover, uint32_t row)
{
    const figure *figure = mover->figure;
    const piece_tables *pieces = &mover->near.scene->pieces;
    placed piece;
    shell shell;
    surroundings_place(&mover->near, row, 0, &piece);
    shell_make(&piece, figure->core, figure->radius, &shell);
    shell_hit hit = shell_nearest(&shell, mover->at);
    if (hit.distance > 0)
        return;
    uint32_t body_row = shape_body_row(pieces->shapes, pieces->bodies, row);
    vec2 center = center_of(mover, body_row);
    touch touch = {.row = row, .distance = hit.distance, .normal = hit.normal, .point = center};
    if (is_touch(mover->ground) && hit.normal.y > 0)
        touch.normal = (vec2){center.x > mover->at.x ? -1 : 1, 0};
    add_push(list, mover, body_row, touch, vec2_add(mover->velocity, mover->carried), false);
}

/* Keeps the debris whose body's disc reaches the character's bounds. */
static uint32_t narrow_debris(const mover *mover)
{
    const surroundings *near = &mover->near;
    const piece_tables *pieces = &near->scene->pieces;
    const position middle = position_add(near->origin, upright(near->scene, mover->at));
    const vec2 half = mover->figure->half;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < near->debris_count; i++) {
        uint64_t key = near->room.debris[i];
        uint32_t body_row = shape_body_row(pieces->shapes, pieces->bodies, (uint32_t)key);
        vec2 offset = position_sub(body_center(pieces->bodies, body_row), middle);
        near->room.keys[kept] = key;
        kept += larger(fabsf(offset.x) - half.x, fabsf(offset.y) - half.y) <=
                pieces->bodies->traits[body_row].reach;
    }
    return kept;
}

uint32_t mover_list_pushes(mover *mover, vec2 intended, character_push *pushes, uint32_t capacity)
{
    push_list list = {pushes, 0, capacity};
    surroundings *near = &mover->near;
    surroundings_cover(near, aabb_grown(aabb_of_point(mover->at), push_range(mover)));
    for (uint32_t i = 0; i < near->count; i++)
        push_obstacle(&list, mover, &near->room.obstacles[i], intended);
    uint32_t count = narrow_debris(mover);
    sort_by_high_half_alone(near->room.keys, count, near->room.spare);
    for (uint32_t i = 0; i < count; i++)
        push_debris(&list, mover, (uint32_t)near->room.keys[i]);
    return list.count;
}
