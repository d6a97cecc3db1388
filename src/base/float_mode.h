/* The floating-point mode that results are defined in: round to nearest, subnormal numbers kept, no
 * traps. It belongs to a thread, so each one enters it and restores the host's after. */
#pragma once

#include <stdint.h>

typedef uint64_t float_mode;

float_mode float_mode_enter(void);
void float_mode_leave(float_mode saved);
