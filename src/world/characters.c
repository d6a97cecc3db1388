#include "world/characters.h"

#include "collision/characters/forecast.h"
#include "collision/characters/move.h"
#include "world/character_effects.h"
#include "world/limits.h"
#include "world/mass.h"

#include <string.h>

enum {
    CHARACTERS_PER_TASK = MOST_FORECASTS,
    MOST_PENDING = 16,
    FIRST_CAPACITY = 128,
    PUSHES_EACH = 8
};

typedef struct character_job {
    scree_world *world;
    const character_batch *batch;
    team team;
    character_scene scene;
    character_move *moves;
    character_room *rooms; /* one for each worker */
    bool had_memory;
} character_job;

static scree_character character_at(const character_batch *batch, uint32_t i)
{
    scree_character character;
    memcpy(&character, batch->characters + (size_t)i * batch->stride, sizeof character);
    return character;
}

/* Every search tests the pending idle boxes one by one. The grid's cells suit the smallest kind of
 * character. */
static bool index_pieces(character_job *job)
{
    const stage_context context = world_context(job->world);
    world_place_pieces(job->world);
    if (job->world->idle.pending_count > MOST_PENDING &&
        !idle_index_refresh(&job->world->idle, &context))
        return false;
    float cell_size = INFINITY;
    uint32_t most_steps = 0;
    for (uint32_t i = 0; i < job->batch->count; i++) {
        const scree_character character = character_at(job->batch, i);
        const vec2 half = job->batch->figures[character.def].half;
        const uint32_t steps = character_steps_behind(&job->scene, &character);
        cell_size = lesser(cell_size, 3 * larger(half.x, half.y));
        most_steps = steps > most_steps ? steps : most_steps;
    }
    return awake_grid_build(&job->scene.awake, &job->scene.pieces, cell_size, (float)most_steps,
                            &job->world->arena);
}

static bool mark_own_bodies(character_job *job)
{
    const table *bodies = &job->world->bodies.table;
    uint8_t *stands_in = NULL;
    for (uint32_t i = 0; i < job->batch->count; i++) {
        const scree_body body = character_at(job->batch, i).body;
        if (!body.id)
            continue;
        if (!stands_in) {
            stands_in = ARENA_ARRAY(&job->world->arena, uint8_t, bodies->count);
            if (!stands_in)
                return false;
            memset(stands_in, 0, bodies->count);
        }
        stands_in[bodies->row_of_slot[(uint32_t)body.id]] = true;
    }
    job->scene.stands_in = stands_in;
    return true;
}

static bool make_rooms(character_job *job, uint32_t capacity, uint32_t push_capacity)
{
    arena *arena = &job->world->arena;
    for (uint32_t worker = 0; worker < job->team.threads; worker++) {
        character_room *room = &job->rooms[worker];
        *room = (character_room){.near.capacity = capacity, .push_capacity = push_capacity};
        room->near.obstacles = ARENA_ARRAY(arena, obstacle, capacity);
        room->near.keys = ARENA_ARRAY(arena, uint64_t, capacity);
        room->near.debris = ARENA_ARRAY(arena, uint64_t, capacity);
        room->near.spare = ARENA_ARRAY(arena, uint64_t, capacity);
        room->pushes = ARENA_ARRAY(arena, character_push, push_capacity);
    }
    return !arena->failed;
}

static void move_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    const character_job *job = context;
    const figure *figures = job->batch->figures;
    const span range = chunk_span(job->batch->count, CHARACTERS_PER_TASK, chunk);
    scree_character characters[CHARACTERS_PER_TASK];
    character_move *moves[CHARACTERS_PER_TASK];
    forecast forecasts[CHARACTERS_PER_TASK];
    uint32_t count = 0;
    for (uint32_t i = range.begin; i < range.end; i++) {
        if (!job->moves[i].needed)
            continue;
        moves[count] = &job->moves[i];
        characters[count] = character_at(job->batch, i);
        forecast_begin(&job->scene, &figures[characters[count].def], &characters[count],
                       &forecasts[count]);
        count++;
    }
    forecast_finish(&job->scene, forecasts, count);
    character_room room = job->rooms[worker];
    for (uint32_t k = 0; k < count; k++)
        character_move_one(&job->scene, &figures[characters[k].def], &characters[k], &forecasts[k],
                           &room, moves[k]);
    job->rooms[worker] = room;
}

/* A worker cannot allocate, so a character that runs out of room is moved again with more. */
static void lead_moves(void *context)
{
    character_job *job = context;
    team *team = &job->team;
    const uint32_t count = job->batch->count;
    uint32_t capacity = FIRST_CAPACITY;
    uint64_t pushes = FIRST_CAPACITY + (uint64_t)PUSHES_EACH * count / team->threads;
    while (!job->had_memory &&
           make_rooms(job, capacity, pushes < UINT32_MAX ? (uint32_t)pushes : UINT32_MAX)) {
        team_for(team, chunk_count(count, CHARACTERS_PER_TASK), move_chunk, job);
        pushes = 0;
        for (const character_move *move = job->moves; move < job->moves + count; move++) {
            pushes += move->needed;
            capacity = move->needed > capacity ? 2 * move->needed : capacity;
        }
        job->had_memory = !pushes;
    }
}

bool world_move_characters(scree_world *world, const character_batch *batch)
{
    character_job job = {
        .world = world,
        .batch = batch,
        .team = world->team,
        .scene = {.pieces = {&world->shapes, &world->bodies, &world->geometries, &world->idle},
                  .up = world_up(world),
                  .has_joints = world->joints.table.count > 0,
                  .kernels = world->kernels,
                  .stamp = world->steps + 1,
                  .dt = batch->dt,
                  .max_coordinate = world_units(world, MAX_COORDINATE),
                  .max_speed = world_units(world, MAX_SPEED)}};
    job.team.threads = batch->count > CHARACTERS_PER_TASK ? world->def.threads : 1;
    job.moves = ARENA_ARRAY(&world->arena, character_move, batch->count);
    job.rooms = ARENA_ARRAY(&world->arena, character_room, job.team.threads);
    if (world->arena.failed)
        return false;
    for (uint32_t i = 0; i < batch->count; i++)
        job.moves[i].needed = 1;
    if (!index_pieces(&job) || !mark_own_bodies(&job))
        return false;
    team_run(&job.team, lead_moves, &job);
    if (!job.had_memory)
        return false;
    for (uint32_t i = 0; i < batch->count; i++) {
        character_move *move = &job.moves[i];
        world_take_effects(world, &batch->figures[move->state.def], batch->dt, move);
        memcpy(batch->characters + (size_t)i * batch->stride, &move->state, sizeof move->state);
    }
    return true;
}
