#include "base/system.h"

#include <stdlib.h>

enum { ALIGNMENT = 64, NS_PER_SECOND = 1000000000 };

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <malloc.h>
#include <windows.h>

void *system_allocate(void *context, size_t bytes)
{
    (void)context;
    return _aligned_malloc(bytes, ALIGNMENT);
}

void system_release(void *context, void *block, size_t bytes)
{
    (void)context;
    (void)bytes;
    _aligned_free(block);
}

uint64_t clock_ns(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(ticks.QuadPart / rate.QuadPart * NS_PER_SECOND +
                      ticks.QuadPart % rate.QuadPart * NS_PER_SECOND / rate.QuadPart);
}

void system_yield(void)
{
    SwitchToThread();
}

#else

#include <sched.h>
#include <sys/mman.h>
#include <time.h>

void *system_allocate(void *context, size_t bytes)
{
    (void)context;
    void *block = NULL;
#ifdef __linux__
    /* Gathers from large columns otherwise spend much of their time on TLB misses. */
    enum { HUGE_PAGE = 2 << 20 };
    if (bytes >= HUGE_PAGE) {
        if (posix_memalign(&block, HUGE_PAGE, bytes) != 0)
            return NULL;
        madvise(block, bytes, MADV_HUGEPAGE);
        return block;
    }
#endif
    return posix_memalign(&block, ALIGNMENT, bytes) == 0 ? block : NULL;
}

void system_release(void *context, void *block, size_t bytes)
{
    (void)context;
    (void)bytes;
    free(block);
}

uint64_t clock_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

void system_yield(void)
{
    sched_yield();
}

#endif
