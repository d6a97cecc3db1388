#include "world/schedule/worker.h"

#include "collision/narrow/internal_edges.h"
#include "collision/narrow/narrow.h"
#include "collision/pairs/buckets.h"

#include <string.h>

batch_pool batch_pool_take(arena *arena, uint32_t room, const shapes *shapes)
{
    batch_pool pool = {ARENA_ARRAY(arena, contact_batch, room), NULL, room};
    if (shapes->any_bouncy_or_textured)
        pool.extra = ARENA_ARRAY(arena, batch_extra, room);
    return pool;
}

void worker_take(worker_context *self, worker_size size, const schedule_input *input,
                 const solver *shared, arena *arena)
{
    *self = (struct worker_context){.solver = *shared};
    self->boundary_list = ARENA_ARRAY(arena, uint32_t, size.boundary_pairs);
    self->spare_list = ARENA_ARRAY(arena, uint32_t, size.boundary_pairs);
    self->edge_scratch = ARENA_ARRAY(arena, uint64_t, 2 * (size_t)size.pairs);
    self->lane_contact = ARENA_ARRAY(arena, uint32_t, (size_t)most_batches(size.pairs) * LANES);
    self->manifolds = ARENA_ARRAY(arena, manifold, (size_t)size.pairs + 1);
    self->colouring.colour = ARENA_ARRAY(arena, uint8_t, size.pairs);
    self->solver.bodies =
        solver_bodies_take(arena, size.closed_bodies, 1, input->bodies->any_damped);
    self->pool = batch_pool_take(arena, most_batches(size.closed_pairs), input->shapes);
    self->colours_used = ARENA_ARRAY(arena, uint32_t, size.closed_bodies);
}

/* A tile's pairs are read by pairing and then by colour, in orders that no prefetcher can follow.
 */
static narrow_result collide_tile(worker_context *self, const schedule_input *input,
                                  const collide_input *collide, const tile *tile)
{
    for (uint32_t p = tile->cut[0]; p < tile->cut[MAX_LEVELS]; p += CACHE_LINE / RECORD) {
        __builtin_prefetch(&input->pairs->ends[p], 0, 3);
        __builtin_prefetch(&input->pairs->impulses[p], 1, 2);
    }
    return narrow_collide(self->solver.kernels, collide, input->tiling->pair_order + tile->cut[0],
                          &tile->buckets, self->manifolds);
}

static narrow_result collide_boundary(worker_context *self, const schedule_input *input,
                                      const collide_input *collide, uint32_t level, span tiles)
{
    uint32_t count = 0;
    for (uint32_t t = tiles.begin; t < tiles.end; t++) {
        const uint32_t *cut = &input->tiling->tile[t].cut[level];
        memcpy(self->boundary_list + count, input->tiling->pair_order + cut[0],
               (cut[1] - cut[0]) * sizeof(uint32_t));
        count += cut[1] - cut[0];
    }
    pair_buckets buckets;
    buckets_fill(&buckets, input->pairs->pairing, self->boundary_list, count, self->spare_list);
    return narrow_collide(self->solver.kernels, collide, self->boundary_list, &buckets,
                          self->manifolds);
}

uint32_t worker_collide(worker_context *self, const schedule_input *input, const solver *solver,
                        uint32_t *colours_used, uint32_t level, uint32_t group)
{
    const collide_input collide = collide_input_of(input->shapes, input->bodies, input->geometries,
                                                   input->pairs, input->step);
    span tiles = tiles_of_group(input->tiling->count, level, group);
    narrow_result found = level ? collide_boundary(self, input, &collide, level, tiles)
                                : collide_tile(self, input, &collide, &input->tiling->tile[group]);
    const edge_input mend = {input->step,
                             input->shapes,
                             input->geometries,
                             input->bodies->pose,
                             input->bodies->velocity,
                             input->pairs->ends,
                             input->pairs->impulses,
                             input->pairs->pairing};
    uint32_t contacts =
        found.plain + fix_internal_edges(&mend, self->manifolds + found.plain,
                                         found.all - found.plain, self->edge_scratch);
    self->contacts += contacts;
    self->boundary += level ? contacts : 0;
    lap(&self->watch, STAGE_NARROW);
    uint32_t first = input->tiling->tile[tiles.begin].bodies.begin;
    uint32_t end = input->tiling->tile[tiles.end - 1].bodies.end;
    first = first > solver->bodies.first ? first : solver->bodies.first;
    memset(colours_used + (first - solver->bodies.first), 0, (end - first) * sizeof *colours_used);
    colour_contacts(&self->colouring, self->manifolds, contacts, input->pairs->ends,
                    &solver->bodies, colours_used);
    return self->colouring.batches;
}

batch_run worker_pack(worker_context *self, const schedule_input *input, const solver *solver,
                      uint32_t sink, batch_pool pool, uint32_t first)
{
    const pack_input pack = {.manifolds = self->manifolds,
                             .lane_contact = self->lane_contact,
                             .ends = input->pairs->ends,
                             .impulses = input->pairs->impulses,
                             .material = input->shapes->material,
                             .texture = input->shapes->texture,
                             .velocity_before = input->bodies->velocity,
                             .sink = sink};
    batch_run run = {pool.batch + first, self->colouring.batches};
    colour_deal(&self->colouring, run.batch, pool.extra ? pool.extra + first : NULL,
                self->lane_contact);
    solver->kernels->pack_contacts(solver->step, &pack, &solver->bodies, run);
    lap(&self->watch, STAGE_PACK);
    return run;
}
