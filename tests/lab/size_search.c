#include "lab/size_search.h"

#include <criterion/criterion.h>
#include <math.h>

enum { MOST = 4000000 };
static const double BUDGET = 16.7;

typedef double cost_model(uint32_t size, uint32_t tries);

static size_search search_with(cost_model *cost, uint32_t first)
{
    size_search search = {.budget_ms = BUDGET, .most = MOST};
    for (uint32_t size = first; size; size = size_search_next(&search)) {
        cr_assert_leq(size, MOST);
        size_search_add(&search, (size_trial){size, 600, .ms.p99 = cost(size, search.tries)});
    }
    return search;
}

static double power, crossing;

static double power_law(uint32_t size, uint32_t tries)
{
    (void)tries;
    return BUDGET * pow(size / crossing, power);
}

static double cliff(uint32_t size, uint32_t tries)
{
    (void)tries;
    return size <= crossing ? 1 : 1000;
}

static double busy_twice(uint32_t size, uint32_t tries)
{
    return tries == 0 || tries == 4 ? 9 * BUDGET : power_law(size, tries);
}

static void expect_crossing(cost_model *cost, uint32_t first, uint32_t most_tries)
{
    size_search search = search_with(cost, first);
    const size_trial *best = size_search_best(&search);
    cr_assert(best);
    cr_expect(best->size <= crossing && best->size >= floor(crossing / 1.02), "%u for %g",
              best->size, crossing);
    cr_expect_leq(search.tries, most_tries, "%u tries for %g", search.tries, crossing);
}

Test(size_search, finds_where_any_rising_cost_crosses_the_budget)
{
    for (int i = 0; i < 18; i++) {
        crossing = 1.5 * pow(2.3, i);
        expect_crossing(cliff, 1000, 30);
        for (int halves = 1; halves <= 4; halves++) {
            power = halves / 2.0;
            expect_crossing(power_law, 1000, 16);
            expect_crossing(power_law, MOST, 16);
        }
    }
}

Test(size_search, disturbed_runs_do_not_set_the_answer)
{
    power = 1;
    crossing = 50000;
    expect_crossing(busy_twice, 1000, 25);
}

Test(size_search, ends_at_either_limit)
{
    power = 1;
    crossing = 0.5;
    size_search search = search_with(power_law, 1000);
    cr_expect_null(size_search_best(&search));
    cr_expect_eq(size_search_bound(&search)->size, 1);
    crossing = 1e9;
    search = search_with(power_law, 1000);
    cr_expect_eq(size_search_best(&search)->size, MOST);
    cr_expect_null(size_search_bound(&search));
}
