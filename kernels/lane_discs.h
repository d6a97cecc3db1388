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

/* Lane i stands for row first + lane[i]. With IN_ORDER, which is known at compile time, a column is
 * read in whole vectors. */
typedef struct eight_rows {
    size_t first;
    const uint32_t *lane;
} eight_rows;

#define GATHER(name, column, rows) \
    gather_##name((column) + (rows).first, sizeof *(column), (rows).lane)

INLINE lanes words_at(const void *column, eight_rows rows)
{
    const uint32_t *words = (const uint32_t *)column + rows.first;
    return rows.lane == IN_ORDER ? load(words) : look_up(words, rows.lane);
}

INLINE lanes bytes_at(const uint8_t *column, eight_rows rows)
{
    uint64_t bytes = 0;
    column += rows.first;
    UNROLLED for (int i = 0; i < 8; i++) bytes |= (uint64_t)column[rows.lane[i]] << 8 * i;
    return widen_bytes(bytes);
}

INLINE lanes roles_at(const uint16_t *column, eight_rows rows)
{
    column += rows.first;
    if (rows.lane == IN_ORDER)
        return widen_shorts(column);
    uint64_t bytes = 0;
    UNROLLED for (int i = 0; i < 8; i++) bytes |= (uint64_t)(uint8_t)column[rows.lane[i]] << 8 * i;
    return widen_bytes(bytes);
}

INLINE bool is_in_order(lanes rows, uint32_t first)
{
    return mask_bits(same_bits(rows, count_from(first))) == 0xFF;
}

/* A disc about each piece, in its body's frame. */
INLINE lane_disc disc_of_piece(const shape_view *shapes, eight_rows rows)
{
    lanes kind = bytes_at(shapes->kind, rows);
    lane_core core = GATHER(core, shapes->core, rows);
    lanes2 half = box_half(core, kind);
    lane_disc disc = {
        .center = core.origin,
        .radius = pick(same_bits(kind, splat_bits(KIND_BOX)), root(dot(half, half)), core.radius)};
    lanes has_hull = greater_integers(kind, splat_bits(KIND_BOX));
    if (!mask_bits(has_hull))
        return disc;

    /* Lanes without a hull load another lane's, and ignore it. */
    uint32_t hull[8];
    uint32_t borrowed =
        shapes->core[rows.first + rows.lane[__builtin_ctz(mask_bits(has_hull))]].hull;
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
INLINE void fill_eight(const disc_source *source, eight_rows rows, eight_rows bodies,
                       disc_block *block, uint32_t i)
{
    /* Of consecutive bodies, only the first and the last can have other pieces. */
    const uint32_t *pieces = source->piece_count + 2 * bodies.first;
    lanes is_part = zero();
    if (bodies.lane != IN_ORDER || pieces[0] + pieces[14] > 2) {
        uint32_t twice[8];
        UNROLLED for (int k = 0; k < 8; k++) twice[k] = 2 * bodies.lane[k];
        is_part = greater_integers(look_up(pieces, twice), splat_bits(1));
    }
    lane_pose from = GATHER(pose, source->start, bodies);
    lane_pose to = GATHER(pose, source->shapes.pose, bodies);
    lane_activity activity = GATHER(activity, source->activity, bodies);
    lanes turn = absolute(words_at(source->outcomes.turn, bodies));
    lane_disc disc = {from.center, sub2(to.center, from.center),
                      GATHER(traits, source->traits, bodies).reach};
    lanes far = is_far(from.center, to.center, source->speculative);
    if (mask_bits(far)) {
        lanes2 rest = sub2(GATHER(residue, source->shapes.residue, bodies).center,
                           GATHER(residue, source->start_residue, bodies).center);
        disc.shift = pick2(far, add2(disc.shift, rest), disc.shift);
    }
    if (mask_bits(is_part)) {
        lane_disc piece = disc_of_piece(&source->shapes, rows);
        lanes2 lever = pick2(is_part, piece.center, (lanes2){zero(), zero()});
        lanes height = min(mul(square(turn), splat(0.125F)), splat(2));
        disc.center = add2(disc.center, rotate(from.rotation, lever));
        disc.shift = add2(disc.shift, rotate(sub2(to.rotation, from.rotation), lever));
        disc.radius =
            pick(is_part, add(piece.radius, mul(height, root(dot(lever, lever)))), disc.radius);
    }
    lanes rounding = mul(add(taxicab(disc.center), taxicab(disc.shift)), splat(4 * FLT_EPSILON));
    lanes state = either(both(roles_at(source->role, rows), splat_bits(ROLE_BULLET | ROLE_SENSOR)),
                         bytes_at(source->outcomes.flags, bodies));
    lanes spare = sub(activity.safe_travel, splat(source->speculative / 2));
    lanes plain = same_bits(both(state, splat_bits(ROLE_BULLET)), zero());
    lanes solid = same_bits(both(state, splat_bits(ROLE_SENSOR | OUTCOME_LOST)), zero());
    lanes slow = same_bits(both(state, splat_bits(OUTCOME_FAST)), zero());
    lanes group = words_at(source->body_row, rows);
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
