#include "world/schedule/worker.h"

#include <string.h>

void worker_take(worker_context *self, worker_size size, const schedule_input *input,
                 const solver *shared, arena *arena)
{
    *self = (worker_context){.solver = *shared, .narrow = narrow_scratch_take(arena, size.pairs)};
    self->order = ARENA_ARRAY(arena, uint32_t, size.pairs);
    self->colouring.place = ARENA_ARRAY(arena, uint32_t, size.pairs);
    self->solver.bodies = solver_bodies_take(arena, size.closed_bodies, 1, input->features);
    self->pool = batch_pool_take(arena, shared->kernels->batches, most_batches(size.closed_pairs),
                                 input->features);
    self->colours_used = ARENA_ARRAY(arena, uint32_t, size.closed_bodies);
}

/* A tile's pairs are read by pairing and then by colour, in orders that no prefetcher follows. */
static uint32_t collide_tile(worker_context *self, const schedule_input *input, const tile *tile)
{
    for (uint32_t p = tile->cut[0]; p < tile->cut[MAX_LEVELS]; p += CACHE_LINE / RECORD) {
        __builtin_prefetch(&input->world.pairs.ends[p], 0, 3);
        __builtin_prefetch(&input->world.pairs.impulses[p], 1, 2);
    }
    return narrow_find_grouped(&input->world, input->tiling->pair_order + tile->cut[0],
                               &tile->buckets, self->narrow);
}

static uint32_t collide_boundary(worker_context *self, const schedule_input *input, uint32_t level,
                                 span tiles)
{
    uint32_t count = 0;
    for (uint32_t t = tiles.begin; t < tiles.end; t++) {
        const uint32_t *cut = &input->tiling->tile[t].cut[level];
        memcpy(self->narrow.list + count, input->tiling->pair_order + cut[0],
               (cut[1] - cut[0]) * sizeof(uint32_t));
        count += cut[1] - cut[0];
    }
    return narrow_find(&input->world, count, self->narrow);
}

void worker_collide(worker_context *self, const schedule_input *input, const solver *solver,
                    uint32_t *colours_used, uint32_t level, uint32_t group)
{
    span tiles = tiles_of_group(input->tiling->count, level, group);
    uint32_t contacts = level ? collide_boundary(self, input, level, tiles)
                              : collide_tile(self, input, &input->tiling->tile[group]);
    self->contacts += contacts;
    self->boundary_contacts += level ? contacts : 0;
    lap(&self->watch, STAGE_NARROW);
    uint32_t first = input->tiling->tile[tiles.begin].bodies.begin;
    uint32_t end = input->tiling->tile[tiles.end - 1].bodies.end;
    first = first > solver->bodies.first ? first : solver->bodies.first;
    memset(colours_used + (first - solver->bodies.first), 0, (end - first) * sizeof *colours_used);
    colour_contacts(&self->colouring, self->narrow.manifolds, contacts, input->world.pairs.ends,
                    &solver->bodies, colours_used);
}

batch_run worker_pack(worker_context *self, const schedule_input *input, const solver *solver,
                      uint32_t sink, batch_pool pool, uint32_t first)
{
    const narrow_input *world = &input->world;
    batch_format format = solver->kernels->batches;
    const pack_input pack = {
        .manifolds = self->narrow.manifolds,
        .order = self->order,
        .colour_size = self->colouring.count,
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
                     .count = colour_count_batches(&self->colouring, format.lanes)};
    colour_sort(&self->colouring, self->order);
    solver->kernels->pack_contacts(solver->step, &pack, &solver->bodies, run);
    lap(&self->watch, STAGE_PACK);
    return run;
}
