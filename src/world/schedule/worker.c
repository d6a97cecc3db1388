#include "world/schedule/worker.h"

#include "collision/narrow/near_miss.h"

#include <string.h>

coloured_contacts coloured_contacts_take(arena *arena, uint32_t pairs)
{
    return (coloured_contacts){.manifolds = ARENA_ARRAY(arena, manifold, (size_t)pairs + 1),
                               .order = ARENA_ARRAY(arena, uint32_t, pairs)};
}

void worker_take(worker_context *self, worker_size size, const schedule_input *input,
                 const solver *shared, arena *arena)
{
    *self =
        (worker_context){.solver = *shared, .tile = coloured_contacts_take(arena, size.tile_pairs)};
    self->list = ARENA_ARRAY(arena, uint32_t, size.pairs);
    self->solver.bodies = solver_bodies_take(arena, size.closed_bodies, 1, input->features);
    self->pool = batch_pool_take(arena, shared->kernels->batches,
                                 most_batches(size.closed_pairs, input->world.shapes->copies.count),
                                 input->features);
    self->colours_used = ARENA_ARRAY(arena, uint32_t, size.closed_bodies);
}

/* A tile's pairs are read by pairing and then by colour, in orders that no prefetcher follows. */
static uint32_t collide_tile(const schedule_input *input, const tile *tile, narrow_scratch scratch)
{
    for (uint32_t p = tile->cut[0]; p < tile->cut[MAX_LEVELS]; p += CACHE_LINE / RECORD) {
        __builtin_prefetch(&input->world.pairs.ends[p], 0, 3);
        __builtin_prefetch(&input->world.pairs.impulses[p], 1, 2);
    }
    narrow_input world = input->world;
    world.is_calm =
        input->is_kinematic_calm && is_too_calm_to_miss(world.bodies, tile->bodies, world.step);
    return narrow_find_grouped(&world, input->tiling->pair_order + tile->cut[0], &tile->buckets,
                               scratch);
}

static uint32_t collide_boundary(const schedule_input *input, uint32_t level, span tiles,
                                 narrow_scratch scratch)
{
    uint32_t count = 0;
    for (uint32_t t = tiles.begin; t < tiles.end; t++) {
        const uint32_t *cut = &input->tiling->tile[t].cut[level];
        memcpy(scratch.list + count, input->tiling->pair_order + cut[0],
               (cut[1] - cut[0]) * sizeof(uint32_t));
        count += cut[1] - cut[0];
    }
    return narrow_find(&input->world, count, scratch);
}

void worker_collide(worker_context *self, const schedule_input *input, const solver *solver,
                    uint32_t *colours_used, uint32_t level, uint32_t group, coloured_contacts *out)
{
    narrow_scratch scratch = {self->list, out->manifolds};
    span tiles = tiles_of_group(input->tiling->count, level, group);
    uint32_t contacts = level ? collide_boundary(input, level, tiles, scratch)
                              : collide_tile(input, &input->tiling->tile[group], scratch);
    self->contacts += contacts;
    self->boundary_contacts += level ? contacts : 0;
    lap(&self->watch, STAGE_NARROW);
    uint32_t first = input->tiling->tile[tiles.begin].bodies.begin;
    uint32_t end = input->tiling->tile[tiles.end - 1].bodies.end;
    first = first > solver->bodies.first ? first : solver->bodies.first;
    memset(colours_used + (first - solver->bodies.first), 0, (end - first) * sizeof *colours_used);
    out->colouring.place = self->list;
    colour_contacts(&out->colouring, out->manifolds, contacts, input->world.pairs.ends,
                    &solver->bodies, colours_used);
    colour_sort(&out->colouring, out->order);
    if (solver->step->copy_of_body)
        colour_part_overflow(&out->colouring, out->manifolds, input->world.pairs.ends,
                             solver->step->copy_of_body, out->order);
}

batch_run pack_coloured(const coloured_contacts *contacts, const schedule_input *input,
                        const solver *solver, uint32_t sink, batch_pool pool, uint32_t first)
{
    const narrow_input *world = &input->world;
    batch_format format = solver->kernels->batches;
    const pack_input pack = {
        .manifolds = contacts->manifolds,
        .order = contacts->order,
        .colour_size = contacts->colouring.count,
        .extras = pool.extras ? (void *)(pool.extras + (size_t)first * format.extra_bytes) : NULL,
        .ends = world->pairs.ends,
        .impulses = world->pairs.impulses,
        .rolling = input->earlier_rolling,
        .material = world->shapes->material,
        .texture = world->shapes->texture,
        .velocity_before = world->bodies->velocity,
        .residue = world->bodies->residue,
        .sink = sink};
    batch_run run = {.batch = (void *)(pool.batches + (size_t)first * format.bytes),
                     .count = colour_count_batches(&contacts->colouring, format.lanes)};
    solver->kernels->pack_contacts(solver->step, &pack, &solver->bodies, run);
    return run;
}
