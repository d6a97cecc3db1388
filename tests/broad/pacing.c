#include "base/pacing.h"

#include <criterion/criterion.h>

enum { MICROSECOND = 1000, MILLISECOND = 1000000, TIME_SLICE = 4 * MILLISECOND };

/* Steps that each take `work` on one thread, and divide perfectly. A step that wakes more threads
 * than there are free cores waits a time slice. */
typedef struct machine {
    uint32_t wanted, free_cores;
    uint64_t work;
} machine;

/* The time that the steps take, over their time on one thread. */
static double simulate(pacing *pacing, machine m, uint32_t steps)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < steps; i++) {
        paced_run run = {.threads = pacing_threads(pacing, m.wanted)};
        uint64_t share = m.work / (run.threads < m.free_cores ? run.threads : m.free_cores);
        run.saved_ns = m.work - share;
        run.waited_ns = run.threads > m.free_cores ? TIME_SLICE : 0;
        run.elapsed_ns = share + run.waited_ns;
        total += run.elapsed_ns;
        pacing_note(pacing, run);
    }
    return (double)total / (double)(m.work * steps);
}

Test(pacing, keeps_late_helpers_from_slowing_steps_of_any_size)
{
    for (uint64_t work = 100 * (uint64_t)MICROSECOND; work < TIME_SLICE; work *= 2)
        for (uint32_t wanted = 2; wanted <= 8; wanted *= 2)
            cr_expect_lt(simulate(&(pacing){0}, (machine){wanted, 1, work}, 5000), 1.1);
}

Test(pacing, keeps_the_threads_that_have_cores)
{
    cr_expect_lt(simulate(&(pacing){0}, (machine){8, 4, MILLISECOND}, 5000), 1.1 / 4);
}

Test(pacing, keeps_late_helpers_that_save_more_than_they_cost)
{
    pacing pacing = {0};
    simulate(&pacing, (machine){8, 7, 3 * (uint64_t)TIME_SLICE}, 2);
    cr_expect_eq(pacing_threads(&pacing, 8), 8);
}

Test(pacing, rides_out_one_late_step_on_an_idle_machine)
{
    pacing pacing = {0};
    cr_expect_eq(simulate(&pacing, (machine){2, 2, MILLISECOND}, 100), 0.5);
    simulate(&pacing, (machine){2, 1, MILLISECOND}, 1);
    cr_expect_eq(simulate(&pacing, (machine){2, 2, MILLISECOND}, 100), 0.5);
}

Test(pacing, does_not_judge_threads_by_their_start)
{
    pacing pacing = {0};
    simulate(&pacing, (machine){2, 1, MILLISECOND}, 1);
    cr_expect_eq(simulate(&pacing, (machine){2, 2, MILLISECOND}, 100), 0.5);
}

Test(pacing, takes_its_threads_back_within_a_second_of_work)
{
    pacing pacing = {.has_started = true};
    uint64_t an_hour = 3600000 * (uint64_t)MILLISECOND;
    pacing_note(&pacing, (paced_run){.threads = 2, .elapsed_ns = an_hour, .waited_ns = an_hour});
    cr_expect_eq(pacing_threads(&pacing, 2), 1);
    simulate(&pacing, (machine){2, 2, MILLISECOND}, 1000);
    cr_expect_eq(pacing_threads(&pacing, 2), 2);
}
