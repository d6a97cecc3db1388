#include "schedule/desk.h"

#include "narrow/mend.h"
#include "narrow/narrow.h"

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
    desk->sorted_list = ARENA_ARRAY(arena, uint32_t, 3 * (size_t)size.pairs);
    desk->mend_list = ARENA_ARRAY(arena, uint64_t, 2 * (size_t)size.pairs);
    desk->lane_contact = ARENA_ARRAY(arena, uint32_t, (size_t)most_batches(size.pairs) * LANES);
    desk->manifolds = ARENA_ARRAY(arena, manifold, (size_t)size.pairs + 1);
    desk->colouring.colour = ARENA_ARRAY(arena, uint8_t, size.pairs);
    desk->solver.bodies =
        solver_bodies_take(arena, size.closed_bodies, 1, input->bodies->any_damped);
    desk->pool = batch_pool_take(arena, most_batches(size.closed_pairs), input->shapes);
    desk->colours_used = ARENA_ARRAY(arena, uint32_t, size.closed_bodies);
}

static const uint32_t *list_pairs(desk *desk, const tiling *tiling, uint32_t level, uint32_t group,
                                  uint32_t *count)
{
    if (level == 0) {
        *count = tiling->tile[group].cut[1] - tiling->tile[group].cut[0];
        return tiling->pair_order + tiling->tile[group].cut[0];
    }
    span tiles = tiles_of_group(tiling->count, level, group);
    *count = 0;
    for (uint32_t t = tiles.begin; t < tiles.end; t++) {
        const uint32_t *cut = &tiling->tile[t].cut[level];
        memcpy(desk->seam_list + *count, tiling->pair_order + cut[0],
               (cut[1] - cut[0]) * sizeof(uint32_t));
        *count += cut[1] - cut[0];
    }
    return desk->seam_list;
}

uint32_t desk_collide(desk *desk, const schedule_input *input, const solver *solver,
                      uint32_t *colours_used, uint32_t level, uint32_t group)
{
    const collide_input collide = collide_input_of(input->shapes, input->bodies, input->geometries,
                                                   input->pairs, input->step);
    uint32_t count = 0;
    const uint32_t *list = list_pairs(desk, input->tiling, level, group, &count);
    /* These are read by pairing and then by colour, in orders that no prefetcher can follow. */
    for (uint32_t i = 0; i < count; i += CACHE_LINE / RECORD) {
        __builtin_prefetch(&input->pairs->ends[list[i]], 0, 3);
        __builtin_prefetch(&input->pairs->memory[list[i]], 1, 2);
    }
    narrow_result found = narrow_collide(solver->kernels, &collide, input->pairs->pairing, list,
                                         count, desk->sorted_list, desk->manifolds);
    const mend_input mend = {input->step,          input->shapes,           input->geometries,
                             input->bodies->pose,  input->bodies->velocity, input->pairs->ends,
                             input->pairs->memory, input->pairs->pairing};
    uint32_t contacts = found.plain + mend_contacts(&mend, desk->manifolds + found.plain,
                                                    found.all - found.plain, desk->mend_list);
    desk->contacts += contacts;
    desk->seams += level ? contacts : 0;
    lap(&desk->watch, STAGE_NARROW);
    span tiles = tiles_of_group(input->tiling->count, level, group);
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
