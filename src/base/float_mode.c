#include "base/float_mode.h"

/* The mode that results are defined in reads as zero. */
#if defined(__SSE2__) && !defined(__wasm__)

enum { TRAPS_MASKED = 0x1F80, EXCEPTION_FLAGS = 0x3F };

static float_mode read_mode(void)
{
    return (__builtin_ia32_stmxcsr() ^ TRAPS_MASKED) & ~(uint32_t)EXCEPTION_FLAGS;
}

static void write_mode(float_mode mode)
{
    uint32_t flags = __builtin_ia32_stmxcsr() & EXCEPTION_FLAGS;
    __builtin_ia32_ldmxcsr(((uint32_t)mode ^ TRAPS_MASKED) | flags);
}

#elif defined(__aarch64__)

static float_mode read_mode(void)
{
    float_mode mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_mode(float_mode mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

#else

#include <fenv.h>

static float_mode read_mode(void)
{
    return (float_mode)(fegetround() ^ FE_TONEAREST);
}

static void write_mode(float_mode mode)
{
    fesetround((int)mode ^ FE_TONEAREST);
}

#endif

/* Writing the mode is slow, and most hosts are in this one already. */
float_mode float_mode_enter(void)
{
    float_mode saved = read_mode();
    if (saved)
        write_mode(0);
    return saved;
}

void float_mode_leave(const float_mode *saved)
{
    if (*saved)
        write_mode(*saved);
}
