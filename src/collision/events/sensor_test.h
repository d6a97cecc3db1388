/* Whether one piece of a sensor sees one piece of a visitor. */
#pragma once

#include "collision/continuous/continuous.h"

/* FOUND_JOINED if they overlap at their present poses, FOUND_PASSED if they did on the way there,
 * else 0. */
uint32_t sensor_test(const continuous_input *input, uint32_t sensor, uint32_t visitor);
