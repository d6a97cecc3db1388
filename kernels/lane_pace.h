/* The pace of the step for each lane, which differs only among the copies of a shard. */
#pragma once

#include "data/batches.h"
#include "integer_lanes.h"
#include "lane_records.h"

typedef struct lane_pace {
    lanes impulse_time, warm_scale, kept_scale, unevenness;
} lane_pace;
DEFINE_RECORD(pace, impulse_time, warm_scale, kept_scale, unevenness)

/* Of the awake bodies in rows first + row[i]. */
INLINE lane_pace pace_of(const step_settings *step, uint32_t first, const uint32_t *row)
{
    if (__builtin_expect(!step->pace_of_copy, 1))
        return (lane_pace){splat(step->pace.impulse_time), splat(step->pace.warm_scale),
                           splat(step->pace.kept_scale), splat(step->pace.unevenness)};
    uint32_t copy[LANES];
    store(copy, look_up(step->copy_of_body + first, row));
    return gather_pace(step->pace_of_copy, RECORD, copy);
}
