/* The search itself is tested with made-up times, so here the budgets are far out of reach. */
#include "shell.h"

#include <criterion/criterion.h>

TestSuite(stress, .init = enter_folder, .fini = remove_folder);

Test(stress, a_budget_that_nothing_holds_gives_no_bodies)
{
    expect("scree stress pile --bodies 50 --budget 1e-9", 0, "No size holds");
    expect("scree stress pile --bodies 50 --budget 1e-9 --json 2>progress |"
           " jq -c '[.bodies, .runs[0].bodies, .runs[0].steps, .runs[-1].bodies]'; cat progress",
           0, "[0,1,7,50]\npile: the most bodies");
}

Test(stress, a_limit_of_the_scene_bounds_the_search)
{
    expect(
        "p='pyramid --steps 2 --max-pairs 500';"
        " scree stress $p --budget 1e9 --png a.png --json >r; n=$(jq .bodies r);"
        " scree run $p --bodies $n >/dev/null && ! scree run $p --bodies $((n * 103 / 100 + 1)) &&"
        " jq '.runs[-1].ms_per_step | keys' -c r",
        0, "[\"max\",\"mean\",\"p50\",\"p99\"]");
}

Test(stress, bad_input_is_refused_before_the_search)
{
    expect("scree stress pile --steps 0", 2, "no steps");
    expect("echo '{\"bodies\":[]}' | scree stress -", 2, "no fill");
    expect("scree stress pile --png nowhere/a.png", 2, "nowhere/a.png");
}
