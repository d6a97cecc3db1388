#include "lab/timings.h"

#include <criterion/criterion.h>

Test(timings, percentiles_are_those_of_the_nearest_rank)
{
    static const uint32_t counts[] = {1, 2, 99, 100, 101, 600, 200000};
    for (size_t k = 0; k < sizeof counts / sizeof *counts; k++) {
        uint32_t n = counts[k];
        timings times;
        cr_assert(timings_init(&times, NULL, 0.0105));
        /* 1 to n microseconds, shuffled by a prime. */
        for (uint64_t i = 0; i < n; i++)
            timings_add(&times,
                        &(timed_step){.stats = {.steps = i + 1,
                                                .step_ms = (double)(i * 7919 % n + 1) / 1e3}});
        time_summary s = timings_summary(&times);
        uint32_t median = (n + 1) / 2, p99 = (99 * n + 99) / 100;
        cr_expect(s.p50 >= median / 1e3 && s.p50 <= median * 1.001e-3);
        cr_expect(s.p99 >= p99 / 1e3 && s.p99 <= p99 * 1.001e-3);
        cr_expect_eq(s.max, n / 1e3);
        cr_expect_float_eq(s.mean, (n + 1) / 2e3, 1e-9);
        cr_expect_eq((times.slowest.stats.steps - 1) * 7919 % n + 1, n);
        cr_expect_eq(times.over_budget, n > 10 ? n - 10 : 0);
        timings_free(&times);
    }
}
