#include "collision/characters/move.h"

#include "collision/characters/follow.h"
#include "collision/characters/ground.h"
#include "collision/characters/walk.h"

/* A character that has missed more steps than this was out of play, and follows none of them. */
enum { MOST_STEPS = 16 };

uint32_t character_steps_behind(const character_scene *scene, const scree_character *character)
{
    uint64_t steps = scene->stamp - character->stamp;
    return character->stamp && steps <= MOST_STEPS ? (uint32_t)steps : 0;
}

/* How far the host has put it from where the last move left it. */
static vec2 displacement_of(const scree_character *character)
{
    return vec2_sub(character->position, character->last_position);
}

static position middle_of(const scree_character *character)
{
    const position middle = position_of(character->position);
    return vec2_taxicab(displacement_of(character)) == 0 ? position_add(middle, character->residue)
                                                         : middle;
}

static uint32_t row_of_handle(const table *table, uint64_t handle)
{
    return table_holds(table, handle) ? table->row_of_slot[(uint32_t)handle] : NO_SLOT;
}

/* The ground that it stood on, unless that is gone or the character has been put elsewhere. */
static touch remembered_ground(const surroundings *near, const scree_character *character)
{
    const shapes *shapes = near->scene->pieces.shapes;
    const scree_character_contact *ground = &character->ground;
    uint32_t row = row_of_handle(&shapes->table, ground->shape.id);
    vec2 point = upright(near->scene, position_sub(position_of(ground->point), near->origin));
    float slack = near->figure->stride + uncertainty_of(ground->point);
    if (!(character->flags & SCREE_CHARACTER_GROUNDED) || row >= shapes->present ||
        fabsf(point.x) > near->figure->half.x + slack ||
        fabsf(point.y) > near->figure->half.y + slack)
        return NO_TOUCH;
    return (touch){.row = row, .normal = upright(near->scene, ground->normal), .point = point};
}

static mover mover_of(const character_scene *scene, const figure *figure,
                      const scree_character *character, const struct forecast *forecast,
                      surroundings_room room)
{
    mover mover = {
        .near = {.scene = scene,
                 .figure = figure,
                 .room = room,
                 .forecast = forecast,
                 .origin = middle_of(character),
                 .own_body = row_of_handle(&scene->pieces.bodies->table, character->body.id),
                 .steps = (float)character_steps_behind(scene, character),
                 .region = NO_BOX},
        .figure = figure,
        .velocity = upright(scene, character->velocity),
        .carried = upright(scene, character->carried),
        .is_straining = character->resistance > 0,
        .wall = NO_TOUCH,
        .ceiling = NO_TOUCH};
    mover.ground = remembered_ground(&mover.near, character);
    const bool was_teleported =
        vec2_length(displacement_of(character)) > 2 * vec2_length(figure->half);
    if (!is_touch(mover.ground) &&
        (was_teleported || (character->flags & SCREE_CHARACTER_GROUNDED)))
        mover.carried = (vec2){0, 0};
    mover.first_carried = mover.carried;
    return mover;
}

/* It sinks far enough to be inside, and keeps to the slope's own descent so as to stay so. */
static void drop_through(mover *mover)
{
    const touch ground = mover->ground;
    mover->skip = SKIP_ONE_WAY;
    if (!is_touch(ground) || !(mover->near.scene->pieces.shapes->role[ground.row] & ROLE_ONE_WAY))
        return;
    mover->ground = NO_TOUCH;
    mover->carried = carried_by(mover, ground);
    mover->velocity.y = lesser(along_slope(ground.normal, mover->velocity.x).y, 0);
    mover_fly(mover, (vec2){0, -2 * mover->figure->tolerance / ground.normal.y}, 0);
}

static void walk(mover *mover)
{
    const touch ground = mover->ground;
    const texture *texture = mover->near.scene->pieces.shapes->texture;
    mover->carried = carried_by(mover, ground);
    mover->velocity.y = 0;
    float belt = texture[ground.row].surface_speed * ground.normal.y;
    mover_walk(mover, (mover->velocity.x + belt) * mover->near.scene->dt);
}

/* The mean of the two velocities gives the exact parabola at any dt. */
static void fall(mover *mover)
{
    const float dt = mover->near.scene->dt;
    const vec2 gain = vec2_scale(mover->figure->gravity, dt);
    const vec2 mean = vec2_add(mover->velocity, vec2_scale(gain, 0.5F));
    mover->velocity = vec2_add(mover->velocity, gain);
    mover_fall(mover, vec2_scale(mean, dt));
}

/* Slows `speed` as far as `limit`, if it heads against `facing`, but never turns it round. */
static float slowed(float speed, float limit, float facing)
{
    if (speed * facing >= 0)
        return speed;
    return speed > 0 ? larger(0, lesser(speed, limit)) : lesser(0, larger(speed, limit));
}

/* A wall takes only horizontal speed. On a steep slope the fall then goes on gaining, and its part
 * along the slope is that of a frictionless slide. */
static void stop_at_contacts(mover *mover)
{
    const touch wall = mover->wall;
    const touch ceiling = mover->ceiling;
    if (is_touch(wall)) {
        float limit = surroundings_velocity(&mover->near, wall.row, wall.point).x;
        if (!is_touch(mover->ground))
            mover->carried.x = slowed(mover->carried.x, limit, wall.normal.x);
        mover->velocity.x = slowed(mover->velocity.x, limit - mover->carried.x, wall.normal.x);
    }
    if (is_touch(ceiling) && !is_touch(mover->ground)) {
        float limit = surroundings_velocity(&mover->near, ceiling.row, ceiling.point).y;
        mover->carried.y = slowed(mover->carried.y, limit, -1);
        mover->velocity.y = slowed(mover->velocity.y, limit - larger(mover->carried.y, 0), -1);
    }
}

/* Returns the velocity that it would have had if nothing had stopped it. */
static vec2 run_move(mover *mover, bool drops)
{
    const figure *figure = mover->figure;
    if (mover->velocity.y > 0 || figure->gravity.y > 0)
        mover->ground = NO_TOUCH;
    const vec2 own = vec2_scale(mover->velocity, mover->near.scene->dt);
    surroundings_cover(&mover->near,
                       likely_region(figure, mover_ride(mover), own, is_touch(mover->ground)));
    const bool was_disturbed = mover_follow(mover);
    if (mover->flags & SCREE_CHARACTER_BURIED) {
        mover->ground = NO_TOUCH;
        mover->velocity = mover->carried = (vec2){0, 0};
        return mover->velocity;
    }
    if (is_touch(mover->ground))
        mover->ground = ground_descend(mover, figure->snap + figure->tolerance);
    else if (was_disturbed)
        ground_land(mover);
    mover->ridden_rise = mover->at.y;
    if (drops)
        drop_through(mover);
    if (is_touch(mover->ground))
        walk(mover);
    else
        fall(mover);
    const vec2 intended = vec2_add(mover->velocity, mover->carried);
    if (is_touch(mover->ground)) {
        mover->carried = carried_by(mover, mover->ground);
        mover->velocity.y = 0;
    }
    stop_at_contacts(mover);
    return intended;
}

static void write_contact(const mover *mover, const touch *touch, scree_character_contact *out)
{
    const character_scene *scene = mover->near.scene;
    const shapes *shapes = scene->pieces.shapes;
    *out = (scree_character_contact){0};
    if (!is_touch(*touch))
        return;
    out->shape = shape_handle(shapes, touch->row);
    out->body.id = table_handle(&scene->pieces.bodies->table, shapes->body[touch->row]);
    out->point = position_rounded(position_add(mover->near.origin, upright(scene, touch->point)));
    out->normal = upright(scene, touch->normal);
    out->velocity = upright(scene, surface_velocity(mover, *touch));
}

static vec2 limited(vec2 a, float most)
{
    return (vec2){larger(-most, lesser(a.x, most)), larger(-most, lesser(a.y, most))};
}

static void write_state(const mover *mover, scree_character *state)
{
    const character_scene *scene = mover->near.scene;
    const position middle = position_add(mover->near.origin, upright(scene, mover->at));
    state->position = state->last_position =
        limited(position_rounded(middle), scene->max_coordinate);
    state->residue = position_residue(middle);
    state->velocity = limited(upright(scene, mover->velocity), scene->max_speed);
    state->carried = limited(upright(scene, mover->carried), scene->max_speed);
    state->drop = 0;
    state->stamp = scene->stamp;
    write_contact(mover, &mover->ground, &state->ground);
    write_contact(mover, &mover->wall, &state->wall);
    write_contact(mover, &mover->ceiling, &state->ceiling);
    state->flags = mover->flags | (is_touch(mover->ground) ? SCREE_CHARACTER_GROUNDED : 0) |
                   (is_touch(mover->wall) ? SCREE_CHARACTER_AT_WALL : 0) |
                   (is_touch(mover->ceiling) ? SCREE_CHARACTER_AT_CEILING : 0);
}

static uint32_t dynamic_row(const bodies *bodies, scree_body body)
{
    uint32_t row = row_of_handle(&bodies->table, body.id);
    return row != NO_SLOT && bodies->velocity[row].inverse_mass > 0 ? row : NO_SLOT;
}

void character_move_one(const character_scene *scene, const figure *figure,
                        const scree_character *character, const struct forecast *forecast,
                        character_room *room, character_move *out)
{
    const bodies *bodies = scene->pieces.bodies;
    mover mover = mover_of(scene, figure, character, forecast, room->near);
    const float first_speed = mover.velocity.y + mover.carried.y;
    const vec2 intended = run_move(&mover, character->drop);
    out->state = *character;
    write_state(&mover, &out->state);

    out->old_bearer = dynamic_row(bodies, character->ground.body);
    out->bearer = dynamic_row(bodies, out->state.ground.body);
    out->has_walked = character->velocity.x != 0;
    if (out->bearer == NO_SLOT) {
        out->state.load_speed = 0;
    } else {
        position center = surroundings_pose(&mover.near, out->bearer, 0).center;
        out->bearer_lever = position_sub(position_of(upright(scene, mover.ground.point)), center);
        /* Ground can fall away under it without taking it down, as the flank of a rolling ball
         * does. Its weight does work only as far as it has really fallen. */
        out->state.load_speed = out->old_bearer == NO_SLOT ? first_speed : character->load_speed;
        out->least_load_speed = lesser(mover.ridden_rise, 0) / scene->dt;
    }

    const uint32_t spare = room->push_capacity - room->push_count;
    out->pushes = room->pushes + room->push_count;
    out->push_count = mover_list_pushes(&mover, intended, room->pushes + room->push_count, spare);
    out->needed = mover.near.needed;
    if (!out->needed && out->push_count > spare)
        out->needed = out->push_count;
    if (!out->needed)
        room->push_count += out->push_count;
}
