#include "base/float_mode.h"

#if defined(__SSE2__) && !defined(__wasm__)

/* Every trap is masked. The register also holds the flags that arithmetic raises. */
enum { STANDARD_MODE = 0x1F80, EXCEPTION_FLAGS = 0x3F };

static float_mode read_mode(void)
{
    return __builtin_ia32_stmxcsr();
}

static void write_mode(float_mode mode)
{
    __builtin_ia32_ldmxcsr((uint32_t)mode);
}

#elif defined(__aarch64__)

enum { STANDARD_MODE = 0, EXCEPTION_FLAGS = 0 };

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

enum { STANDARD_MODE = FE_TONEAREST, EXCEPTION_FLAGS = 0 };

static float_mode read_mode(void)
{
    return (float_mode)fegetround();
}

static void write_mode(float_mode mode)
{
    fesetround((int)mode);
}

#endif

/* Writing the mode is slow, and most hosts are in this one already. */
float_mode float_mode_enter(void)
{
    float_mode saved = read_mode();
    if ((saved & ~(float_mode)EXCEPTION_FLAGS) != STANDARD_MODE)
        write_mode(STANDARD_MODE);
    return saved;
}

void float_mode_leave(const float_mode *saved)
{
    if (read_mode() != *saved)
        write_mode(*saved);
}
