/* Whether one piece of a sensor overlaps one piece of a visitor. */
#pragma once

#include "collision/continuous/input.h"

/* Whether an awake row moved so far in this step that it could have passed something. */
bool sensor_test_sweeps(const continuous_input *input, uint32_t row);

/* A box that holds an awake row all through the step, given its box at the end. */
aabb sensor_test_path(const continuous_input *input, uint32_t row, aabb end);

/* FOUND_JOINED if they overlap at their present poses, FOUND_PASSED if they are `swept` and did on
 * the way there, else 0. */
uint32_t sensor_test(const continuous_input *input, uint32_t sensor, uint32_t visitor, bool swept);
