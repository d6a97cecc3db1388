/* Eight swept discs, made from the shapes that they hold. */
#pragma once

#include "integer_lanes.h"
#include "lane_polygon.h"
#include "lane_residue.h"
#include "swept_discs.h"

#include <float.h>

typedef struct lane_disc {
    lanes2 center, shift;
    lanes radius;
} lane_disc;

INLINE lanes taxicab(lanes2 a)
{
    return add(absolute(a.x), absolute(a.y));
}

/* Lane i holds if bit i is set. */
INLINE lanes lanes_of(uint32_t bits)
{
    static const uint32_t each[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    return same_bits(both(splat_bits(bits), load(each)), load(each));
}

/* A disc about each piece, in its body's frame. */
INLINE lane_disc disc_of_piece(const shape_view *shapes, const uint32_t *row)
{
    uint64_t kinds = 0;
    UNROLLED for (int i = 0; i < 8; i++) kinds |= (uint64_t)shapes->kind[row[i]] << 8 * i;
    lanes kind = widen_bytes(kinds);
    lane_core core = gather_core(shapes->core, sizeof(piece_core), row);
    lane_disc disc = {.center = core.origin,
                      .radius = pick(same_bits(kind, splat_bits(KIND_BOX)),
                                     root(dot(core.half, core.half)), core.radius)};
    lanes has_hull = greater_integers(kind, splat_bits(KIND_BOX));
    if (!mask_bits(has_hull))
        return disc;

    /* Lanes without a hull load another lane's, and ignore it. */
    uint32_t hull[8];
    uint32_t borrowed = shapes->core[row[__builtin_ctz(mask_bits(has_hull))]].hull;
    store_indices(&hull, pick(has_hull, core.hull, splat_bits(borrowed)));
    lanes2 vertex[MAX_VERTICES];
    gather_points(shapes->hull->vertex, hull, MAX_VERTICES, vertex);
    lanes2 least = vertex[0];
    lanes2 most = vertex[0];
    UNROLLED for (int i = 1; i < MAX_VERTICES; i++)
    {
        least = (lanes2){min(least.x, vertex[i].x), min(least.y, vertex[i].y)};
        most = (lanes2){max(most.x, vertex[i].x), max(most.y, vertex[i].y)};
    }
    lanes2 middle = scale(add2(least, most), splat(0.5F));
    lanes squared = zero();
    UNROLLED for (int i = 0; i < MAX_VERTICES; i++) squared =
        max(squared, dot(sub2(vertex[i], middle), sub2(vertex[i], middle)));
    disc.center = pick2(has_hull, add2(disc.center, middle), disc.center);
    disc.radius = add(disc.radius, when(has_hull, root(squared)));
    return disc;
}

/* A body of one piece is held by its reach, however it turns. The disc of one piece among several
 * follows the chord of its arc, and grows by the arc's height. */
INLINE void fill_eight(const disc_source *source, disc_block *block, uint32_t i)
{
    const uint32_t *row = block->row + i;
    uint32_t body[8];
    uint32_t parts = 0;
    uint64_t states = 0;
    UNROLLED for (int k = 0; k < 8; k++)
    {
        body[k] = source->body_row[row[k]];
        parts |= (uint32_t)(source->piece_count[2 * (size_t)body[k]] > 1) << k;
        uint32_t role = source->role[row[k]] & (ROLE_BULLET | ROLE_SENSOR);
        states |= (uint64_t)(role | source->outcomes.flags[body[k]]) << 8 * k;
    }
    lane_pose from = gather_pose(source->start, sizeof(body_pose), body);
    lane_pose to = gather_pose(source->shapes.pose, sizeof(body_pose), body);
    lane_activity activity = gather_activity(source->activity, sizeof(body_activity), body);
    lanes turn = absolute(look_up((const uint32_t *)source->outcomes.turn, body));
    lane_disc disc = {from.center, sub2(to.center, from.center),
                      gather_traits(source->traits, sizeof(body_traits), body).reach};
    lanes far = is_far(from.center, to.center, source->speculative);
    if (mask_bits(far)) {
        lanes2 rest =
            sub2(gather_residue(source->shapes.residue, sizeof(pose_residue), body).center,
                 gather_residue(source->start_residue, sizeof(pose_residue), body).center);
        disc.shift = pick2(far, add2(disc.shift, rest), disc.shift);
    }
    if (parts) {
        lane_disc piece = disc_of_piece(&source->shapes, row);
        lanes2 lever = pick2(lanes_of(parts), piece.center, (lanes2){zero(), zero()});
        lanes height = min(mul(square(turn), splat(0.125F)), splat(2));
        disc.center = add2(disc.center, rotate(from.rotation, lever));
        disc.shift = add2(disc.shift, rotate(sub2(to.rotation, from.rotation), lever));
        disc.radius = pick(lanes_of(parts), add(piece.radius, mul(height, root(dot(lever, lever)))),
                           disc.radius);
    }
    lanes rounding = mul(add(taxicab(disc.center), taxicab(disc.shift)), splat(4 * FLT_EPSILON));
    lanes state = widen_bytes(states);
    lanes spare = sub(activity.safe_travel, splat(source->speculative / 2));
    lanes plain = same_bits(both(state, splat_bits(ROLE_BULLET)), zero());
    lanes solid = same_bits(both(state, splat_bits(ROLE_SENSOR | OUTCOME_LOST)), zero());
    lanes slow = same_bits(both(state, splat_bits(OUTCOME_FAST)), zero());
    lanes group = look_up(source->body_row, row);
    lanes dynamic = splat_bits(source->dynamic);
    store(block->x + i, disc.center.x);
    store(block->y + i, disc.center.y);
    store(block->shift_x + i, disc.shift.x);
    store(block->shift_y + i, disc.shift.y);
    store(block->radius + i, add(disc.radius, rounding));
    store(block->swing + i, mul(turn, activity.lever));
    store(block->allowance + i,
          pick(plain, add(activity.safe_travel, mul(spare, splat(0.5F))), splat(NO_ALLOWANCE)));
    store(block->group + i, pick(greater_integers(dynamic, group), group, dynamic));
    block->solid |= mask_bits(solid) << i;
    block->fast |= mask_bits(unless(slow, solid)) << i;
}
