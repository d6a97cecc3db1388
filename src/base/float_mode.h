/* The floating-point mode that results are defined in: round to nearest, subnormal numbers kept, no
 * traps. It belongs to a thread, so each one enters it and restores the host's after. */
#pragma once

#include <stdint.h>

typedef uint64_t float_mode;

float_mode float_mode_enter(void);
void float_mode_leave(const float_mode *saved);

/* Holds until the block is left, by any path. It must come before the checks of a call, since even
 * a comparison feels the mode: a host that flushes takes a subnormal number for zero. */
#define ENTER_FLOAT_MODE()                                                          \
    const float_mode host_mode __attribute__((cleanup(float_mode_leave), unused)) = \
        float_mode_enter()
