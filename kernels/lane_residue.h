/* Differences of centres that keep their precision far from the origin. */
#pragma once

#include "data/records.h"
#include "lane_records.h"

/* The rounding error of the difference b - a (Knuth's two-sum). */
INLINE lanes2 rounding_error(lanes2 a, lanes2 b, lanes2 difference)
{
    lanes2 b_part = add2(difference, a);
    lanes2 a_part = sub2(b_part, difference);
    return add2(sub2(b, b_part), sub2(a_part, a));
}

/* The lanes whose residues are large enough to be worth gathering. The rule is for each lane, so a
 * result does not depend on what else is in the batch. */
INLINE lanes is_far(lanes2 a, lanes2 b, float speculative)
{
    return greater(max(max(absolute(a.x), absolute(a.y)), max(absolute(b.x), absolute(b.y))),
                   splat(FAR_IN_SPECULATIVE * speculative));
}

/* Of b, less that of a. The indices are as for `gather`. */
INLINE lanes2 residue_between(const pose_residue *residue, size_t stride, const uint32_t *a,
                              const uint32_t *b)
{
    return sub2(gather_residue(residue, stride, b).center,
                gather_residue(residue, stride, a).center);
}

/* From centre a to centre b, which are those of the bodies in these rows. */
INLINE lanes2 between_centers(const pose_residue *residue, float speculative, lanes2 a, lanes2 b,
                              const uint32_t *row_a, const uint32_t *row_b)
{
    lanes2 between = sub2(b, a);
    lanes far = is_far(a, b, speculative);
    if (__builtin_expect(!mask_bits(far), 1))
        return between;
    return pick2(far, add2(between, residue_between(residue, sizeof *residue, row_a, row_b)),
                 between);
}
