/* Whether one piece of a sensor sees one piece of a visitor. */
#pragma once

#include "continuous/continuous.h"

/* FOUND_JOINED if they overlap at their present poses, FOUND_PASSED if they did on the way there,
 * else 0. */
uint32_t sighting_of(const continuous_input *input, uint32_t sensor, uint32_t visitor);
