#include "cli/host.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

#ifdef _OPENMP
#include <omp.h>
#endif

static volatile sig_atomic_t interrupt, interrupt_second;

enum { PATIENCE_SECONDS = 10 };

/* A write to a pipe goes on after an interrupt, so that its reader gets whole steps. If that reader
 * has stalled, these alarms fail the write, and the files can still be saved. */
static void break_waits(int number)
{
    (void)number;
    alarm(1);
}

static void end_by(int number)
{
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

/* Wrappers such as timeout deliver one signal twice, so only a later Ctrl-C is taken as insisting.
 */
static void note_interrupt(int number)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (!interrupt) {
        interrupt = number;
        interrupt_second = (sig_atomic_t)now.tv_sec;
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = break_waits}, NULL);
        alarm(PATIENCE_SECONDS);
    } else if (number == SIGINT && now.tv_sec - interrupt_second > 2) {
        end_by(number);
    }
}

void catch_interrupts(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction catching = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction before;
        sigaction(signals[i], &catching, &before);
        if (signals[i] == SIGHUP && before.sa_handler == SIG_IGN) /* under nohup */
            sigaction(SIGHUP, &before, NULL);
    }
}

bool was_interrupted(void)
{
    return interrupt;
}

void pass_on_interrupt(void)
{
    if (interrupt)
        end_by(interrupt);
}

/* OpenMP counts the cores before OMP_PROC_BIND ties this thread to one of them. */
static uint32_t usable_cores(void)
{
#ifdef _OPENMP
    return omp_get_num_procs() > MAX_THREADS ? MAX_THREADS : (uint32_t)omp_get_num_procs();
#else
    return 1;
#endif
}

uint32_t threads_to_use(optional_number asked)
{
    return asked.given ? (uint32_t)asked.value : usable_cores();
}

bool time_to_redraw(long *last_tick)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long before = *last_tick;
    *last_tick = now.tv_sec * 10 + now.tv_nsec / 100000000;
    return *last_tick != before;
}
