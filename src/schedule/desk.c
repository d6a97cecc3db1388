#include "schedule/desk.h"

#include "narrow/mend.h"
#include "narrow/narrow.h"
#include "pairs/buckets.h"

#include <string.h>

batch_pool batch_pool_take(arena *arena, uint32_t room, const shapes *shapes)
{
    batch_pool pool = {ARENA_ARRAY(arena, contact_batch, room), NULL, room};
    if (shapes->any_bouncy_or_textured)
        pool.extra = ARENA_ARRAY(arena, batch_extra, room);
    return pool;
}

void desk_take(desk *desk, desk_size size, const schedule_input *input, const solver *shared,
               arena *arena)
{
    *desk = (struct desk){.solver = *shared};
    desk->seam_list = ARENA_ARRAY(arena, uint32_t, size.seam_pairs);
    desk->spare_list = ARENA_ARRAY(arena, uint32_t, size.seam_pairs);
    desk->mend_list = ARENA_ARRAY(arena, uint64_t, 2 * (size_t)size.pairs);
    desk->lane_contact = ARENA_ARRAY(arena, uint32_t, (size_t)most_batches(size.pairs) * LANES);
    desk->manifolds = ARENA_ARRAY(arena, manifold, (size_t)size.pairs + 1);
    desk->colouring.colour = ARENA_ARRAY(arena, uint8_t, size.pairs);
    desk->solver.bodies =
        solver_bodies_take(arena, size.closed_bodies, 1, input->bodies->any_damped);
    desk->pool = batch_pool_take(arena, most_batches(size.closed_pairs), input->shapes);
    desk->colours_used = ARENA_ARRAY(arena, uint32_t, size.closed_bodies);
}

/* A tile's pairs are read by pairing and then by colour, in orders that no prefetcher can follow.
 */
static narrow_result collide_tile(desk *desk, const schedule_input *input,
                                  const collide_input *collide, const tile *tile)
{
    for (uint32_t p = tile->cut[0]; p < tile->cut[MAX_LEVELS]; p += CACHE_LINE / RECORD) {
        __builtin_prefetch(&input->pairs->ends[p], 0, 3);
        __builtin_prefetch(&input->pairs->memory[p], 1, 2);
    }
    return narrow_collide(desk->solver.kernels, collide, input->tiling->pair_order + tile->cut[0],
                          &tile->buckets, desk->manifolds);
}

static narrow_result collide_seams(desk *desk, const schedule_input *input,
                                   const collide_input *collide, uint32_t level, span tiles)
{
    uint32_t count = 0;
    for (uint32_t t = tiles.begin; t < tiles.end; t++) {
        const uint32_t *cut = &input->tiling->tile[t].cut[level];
        memcpy(desk->seam_list + count, input->tiling->pair_order + cut[0],
               (cut[1] - cut[0]) * sizeof(uint32_t));
        count += cut[1] - cut[0];
    }
    pair_buckets buckets;
    buckets_fill(&buckets, input->pairs->pairing, desk->seam_list, count, desk->spare_list);
    return narrow_collide(desk->solver.kernels, collide, desk->seam_list, &buckets,
                          desk->manifolds);
}

uint32_t desk_collide(desk *desk, const schedule_input *input, const solver *solver,
                      uint32_t *colours_used, uint32_t level, uint32_t group)
{
    const collide_input collide = collide_input_of(input->shapes, input->bodies, input->geometries,
                                                   input->pairs, input->step);
    span tiles = tiles_of_group(input->tiling->count, level, group);
    narrow_result found = level ? collide_seams(desk, input, &collide, level, tiles)
                                : collide_tile(desk, input, &collide, &input->tiling->tile[group]);
    const mend_input mend = {input->step,          input->shapes,           input->geometries,
                             input->bodies->pose,  input->bodies->velocity, input->pairs->ends,
                             input->pairs->memory, input->pairs->pairing};
    uint32_t contacts = found.plain + mend_contacts(&mend, desk->manifolds + found.plain,
                                                    found.all - found.plain, desk->mend_list);
    desk->contacts += contacts;
    desk->seams += level ? contacts : 0;
    lap(&desk->watch, STAGE_NARROW);
    uint32_t first = input->tiling->tile[tiles.begin].bodies.begin;
    uint32_t end = input->tiling->tile[tiles.end - 1].bodies.end;
    first = first > solver->bodies.first ? first : solver->bodies.first;
    memset(colours_used + (first - solver->bodies.first), 0, (end - first) * sizeof *colours_used);
    colour_contacts(&desk->colouring, desk->manifolds, contacts, input->pairs->ends,
                    &solver->bodies, colours_used);
    return desk->colouring.batches;
}

batch_run desk_pack(desk *desk, const schedule_input *input, const solver *solver, uint32_t sink,
                    batch_pool pool, uint32_t first)
{
    const pack_input pack = {.manifolds = desk->manifolds,
                             .lane_contact = desk->lane_contact,
                             .ends = input->pairs->ends,
                             .memory = input->pairs->memory,
                             .material = input->shapes->material,
                             .texture = input->shapes->texture,
                             .velocity_before = input->bodies->velocity,
                             .sink = sink};
    batch_run run = {pool.batch + first, desk->colouring.batches};
    colour_deal(&desk->colouring, run.batch, pool.extra ? pool.extra + first : NULL,
                desk->lane_contact);
    solver->kernels->pack_contacts(solver->step, &pack, &solver->bodies, run);
    lap(&desk->watch, STAGE_PACK);
    return run;
}
