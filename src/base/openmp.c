#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dladdr */
#include "base/openmp.h"

#include "base/system.h"

#ifndef _OPENMP

uint32_t openmp_safe_threads(uint32_t wanted)
{
    (void)wanted;
    return 1;
}

#elif defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <omp.h>
#include <stdatomic.h>
#include <windows.h>

/* The address is that of the runtime, or of a stub in a module that keeps the runtime loaded. */
uint32_t openmp_safe_threads(uint32_t wanted)
{
    static atomic_flag is_pinned = ATOMIC_FLAG_INIT;
    HMODULE module;
    if (!atomic_flag_test_and_set(&is_pinned))
        GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                           (const char *)(uintptr_t)omp_get_num_procs, &module);
    return wanted;
}

#else

#include <dlfcn.h>
#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { MOST_THREADS = 512 };

static const uint64_t RETRY_NS = 1000000000;

static void keep_runtime_loaded(void)
{
    Dl_info runtime;
    if (dladdr((const void *)omp_get_num_procs, &runtime))
        dlopen(runtime.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

static void *pass_gate(void *gate)
{
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

/* How many more threads can be alive at once, up to `most`. */
static uint32_t room_for_threads(uint32_t most)
{
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_t threads[MOST_THREADS];
    uint32_t count = 0;
    pthread_mutex_lock(&gate);
    while (count < most && count < MOST_THREADS &&
           pthread_create(&threads[count], NULL, pass_gate, &gate) == 0)
        count++;
    pthread_mutex_unlock(&gate);
    for (uint32_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    return count;
}

uint32_t openmp_safe_threads(uint32_t wanted)
{
    /* The process in which the runtime's threads live. */
    static _Atomic pid_t owner;
    pid_t self = getpid();
    pid_t first = atomic_load(&owner);
    if (!first && atomic_compare_exchange_strong(&owner, &first, self))
        keep_runtime_loaded();
    else if (first != self)
        return 1;

    /* Each thread that leads has helpers of its own. Where room is short, only half of it is taken,
     * once, since the host needs some too, and threads that have just ended give theirs back late.
     */
    static _Thread_local uint32_t helpers;
    static _Thread_local uint64_t next_try_ns;
    if (helpers + 1 < wanted && clock_ns() >= next_try_ns) {
        uint32_t lacking = wanted - 1 - helpers;
        uint32_t granted = room_for_threads(2 * lacking) / 2;
        if (granted == lacking || !next_try_ns)
            helpers += granted;
        next_try_ns = granted < lacking ? clock_ns() + RETRY_NS : 0;
    }
    return helpers + 1 < wanted ? helpers + 1 : wanted;
}

#endif
