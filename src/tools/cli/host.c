#define _GNU_SOURCE /* NOLINT: for sched_getaffinity */

#include "cli/host.h"

#include <sched.h>
#include <scree/world.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t interrupted;

static void note_interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

void catch_interrupts(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction catching = {.sa_handler = note_interrupt};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction before;
        sigaction(signals[i], &catching, &before);
        if (signals[i] == SIGHUP && before.sa_handler == SIG_IGN) /* under nohup */
            sigaction(SIGHUP, &before, NULL);
    }
}

bool was_interrupted(void)
{
    return interrupted;
}

static uint32_t usable_cores(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
#endif
    return count < 1 ? 1 : count > MAX_THREADS ? MAX_THREADS : (uint32_t)count;
}

/* A library built without OpenMP refuses a second thread. */
static bool has_threads(void)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.threads = 2;
    scree_world *world = NULL;
    scree_status status = scree_world_create(&def, &world, NULL);
    scree_world_destroy(world);
    return status != SCREE_UNSUPPORTED;
}

uint32_t threads_to_use(optional_number asked)
{
    return asked.given ? (uint32_t)asked.value : has_threads() ? usable_cores() : 1;
}

bool time_to_redraw(long *last_tick)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long before = *last_tick;
    *last_tick = now.tv_sec * 10 + now.tv_nsec / 100000000;
    return *last_tick != before;
}
