#include "base/float_mode.h"

#if defined(__SSE2__)

enum { TRAPS_MASKED = 0x1F80, FLUSH_RESULTS = 0x8000, FLUSH_INPUTS = 0x0040 };

float_mode float_mode_enter(void)
{
    float_mode saved = __builtin_ia32_stmxcsr();
    __builtin_ia32_ldmxcsr(TRAPS_MASKED | FLUSH_RESULTS | FLUSH_INPUTS);
    return saved;
}

void float_mode_leave(float_mode saved)
{
    __builtin_ia32_ldmxcsr((uint32_t)saved);
}

#elif defined(__aarch64__)

enum { FLUSH_TO_ZERO = 1 << 24 };

float_mode float_mode_enter(void)
{
    float_mode saved = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(saved));
    float_mode_leave(FLUSH_TO_ZERO);
    return saved;
}

void float_mode_leave(float_mode saved)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(saved) : "memory");
}

#else

/* Standard C cannot flush subnormals, so other CPUs agree with the above only until one occurs. */
#include <fenv.h>

float_mode float_mode_enter(void)
{
    float_mode saved = (float_mode)fegetround();
    fesetround(FE_TONEAREST);
    return saved;
}

void float_mode_leave(float_mode saved)
{
    fesetround((int)saved);
}

#endif
