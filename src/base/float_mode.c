#include "base/float_mode.h"

#if defined(__SSE2__) && !defined(__wasm__)

enum { TRAPS_MASKED = 0x1F80 };

float_mode float_mode_enter(void)
{
    float_mode saved = __builtin_ia32_stmxcsr();
    __builtin_ia32_ldmxcsr(TRAPS_MASKED);
    return saved;
}

void float_mode_leave(float_mode saved)
{
    __builtin_ia32_ldmxcsr((uint32_t)saved);
}

#elif defined(__aarch64__)

float_mode float_mode_enter(void)
{
    float_mode saved = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(saved));
    float_mode_leave(0);
    return saved;
}

void float_mode_leave(float_mode saved)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(saved) : "memory");
}

#else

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
