/* Fetching both pieces of a pair in each lane. */
#pragma once

#include "data/batches.h"
#include "integer_lanes.h"
#include "lane_polygon.h"
#include "lane_residue.h"

/* A point of the unit square for each row, evenly spread (Roberts's R2 sequence). */
INLINE lanes2 jitter(const collide_input *input, const uint32_t *offset)
{
    float x[LANES];
    float y[LANES];
    for (int i = 0; i < LANES; i++) {
        uint32_t row = offset[i] / RECORD;
        uint32_t name = input->body_slot ? input->body_slot[row] & input->slot_mask : row;
        x[i] = (float)(name * 0xC13FA9A9U >> 8) * 0x1p-24F;
        y[i] = (float)(name * 0x91E10DA5U >> 8) * 0x1p-24F;
    }
    return (lanes2){load(x), load(y)};
}

INLINE void fetch_sides(const collide_input *input, const uint32_t *pair, bool with_residue,
                        lane_side *a, lane_side *b)
{
    uint32_t shape_a[LANES];
    uint32_t shape_b[LANES];
    uint32_t body_a[LANES];
    uint32_t body_b[LANES];
    lane_pair_ends ends = gather_pair_ends(input->ends, sizeof(pair_ends), pair);
    store_indices(&shape_a, record_offset(ends.shape_a));
    store_indices(&shape_b, record_offset(ends.shape_b));
    store_indices(&body_a, record_offset(ends.body_a));
    store_indices(&body_b, record_offset(ends.body_b));
    lane_pose pose_a = gather_pose(input->shapes.pose, 1, body_a);
    lane_pose pose_b = gather_pose(input->shapes.pose, 1, body_b);
    lanes2 none = {zero(), zero()};
    lanes2 offset = sub2(pose_b.center, pose_a.center);
    lanes2 residue = with_residue ? rounding_error(pose_a.center, pose_b.center, offset) : none;
    lanes far = is_far(pose_a.center, pose_b.center, input->speculative);
    if (__builtin_expect(mask_bits(far) != 0, 0)) {
        lanes2 back = residue_between(input->shapes.residue, 1, body_b, body_a);
        lanes2 whole = sub2(offset, back);
        if (with_residue)
            residue = pick2(far, add2(residue, rounding_error(back, offset, whole)), residue);
        offset = pick2(far, whole, offset);
    }
    /* Bodies made at one point get a tiny offset each. Otherwise they would all separate along one
     * line, whose ends would move very fast. */
    lanes coincide = at_most(max(absolute(offset.x), absolute(offset.y)), zero());
    if (__builtin_expect(mask_bits(coincide) != 0, 0))
        offset = pick2(
            coincide,
            scale(sub2(jitter(input, body_b), jitter(input, body_a)), splat(input->tolerance / 64)),
            offset);
    *a = (lane_side){gather_core(input->shapes.core, 1, shape_a), pose_a.rotation, none, none};
    *b = (lane_side){gather_core(input->shapes.core, 1, shape_b), pose_b.rotation, offset, residue};
}

/* `vertices` is 1 for a circle, else how many a polygon is padded to. */
INLINE void place(const shape_view *shapes, const lane_side *side, piece_kind kind, int vertices,
                  lane_polygon *out)
{
    if (vertices == 4 && kind == KIND_BOX)
        place_box(side, out);
    else
        place_hull(shapes, side, vertices, out);
}
