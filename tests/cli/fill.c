/* Choosing a scene's size, seed and settings from the command line. */
#include "shell.h"

#include <criterion/criterion.h>

#define HOPPER "\"$PROJECT/examples/hopper.json\" "
#define HASH " --steps 20 --threads 1 | grep hash "

TestSuite(fill, .init = enter_folder, .fini = remove_folder);

Test(fill, takes_a_size_and_a_seed)
{
    expect("scree run " HOPPER "--bodies 50 --steps 0 --json", 0, "\"bodies\": 52,");
    expect("scree export " HOPPER "--bodies 50 >a && scree export - --bodies 50 --seed 1 <" HOPPER
           "| cmp - a && ! scree export " HOPPER "--bodies 50 --seed 2 | cmp -s - a",
           0, "");
    expect("echo '{\"bodies\":[],\"fill\":[]}' | scree run - --bodies 5", 2,
           "--bodies cannot apply");
    expect("scree run " HOPPER "--bodies 4000000", 2, "fill[0].count takes the scene to 4000002");
}

Test(fill, exports_with_the_same_hash)
{
    expect("scree run " HOPPER "--bodies 300" HASH ">a && scree export " HOPPER
           "--bodies 300 | scree run -" HASH "| cmp - a",
           0, "");
    expect("echo '{\"body_size\":0.01,\"fill\":[{\"area\":[[1e6,0],[1000000.1,1]],\"count\":99,"
           "\"of\":[{\"shapes\":[{\"circle\":0.005}]}]}]}' >far.json && scree run far.json" HASH
           ">a && scree export far.json | scree run -" HASH "| cmp - a",
           0, "");
}

/* The walls are x = 5 + 0.8 y and its mirror image, up to y = 400. */
Test(fill, the_example_hopper_holds_100000_grains)
{
    expect("scree run " HOPPER "--bodies 100000 --steps 0 --state a >/dev/null && awk -F, "
           "'NR > 3 && $3 < 400 && $2 * $2 < (5 + 0.8 * $3) ^ 2 { n++ } END { print n }' a",
           0, "100000\n");
}

Test(fill, the_example_hopper_drains)
{
    expect("scree run " HOPPER
           "--bodies 100 --steps 400 --threads 1 --state a >/dev/null && awk -F, "
           "'NR > 3 && $3 < -20 && $3 > -32 { n++ } END { print n }' a",
           0, "100\n");
}

TestSuite(set, .init = enter_folder, .fini = remove_folder);

Test(set, overrides_a_key)
{
    expect("echo '{\"dt\":1,\"bodies\":[{}]}' | scree run - --set dt=0.5 --set steps=2 "
           "--set gravity=4,0 --state - | cut -d, -f5,6",
           0, "\n4,0\n");
    expect("scree export gas --bodies 1 --set sleep=true --set substeps=9 | head -n 1", 0,
           "\"substeps\":9,");
}

Test(set, is_named_in_a_refusal)
{
    expect("scree run tower --set gravty=0,1", 2,
           "--set gravty is not a known key; the nearest is \"gravity\"");
    expect("scree run tower --set dt=fast", 2, "--set dt is 'fast'; it must be JSON");
    expect("scree run tower --set gravity=1", 2, "--set gravity is 1; it must be [x, y]");
    expect("scree run tower --set gravity=0,1e30", 2, "--set gravity.y is 1e+30");
    expect("scree run tower --set bodies=5", 2, "--set bodies is not a setting of a built-in");
    expect("scree run " HOPPER "--set contact_hertz=0", 2, "--set contact_hertz is 0");
    expect("echo '{\"sleep_time\":0,\"bodies\":[]}' | scree run - --set sleep=true", 2,
           "input: sleep_time is 0");
}

Test(set, the_largest_numbers_export_and_run)
{
    expect("scree export tower --set max_speed=3.4028234e38 | scree run - --steps 2", 0, "hash");
    expect("scree run tower --set max_speed=100000000000000000000 --steps 2", 0, "hash");
}
