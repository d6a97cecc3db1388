#include "shell.h"

#include <criterion/criterion.h>

#define HEADER "min_x,min_y,max_x,max_y\\n"
#define THREE_BOXES "printf '" HEADER "0,0,1,1\\n5,5,6,6\\n1,1,2,2\\n' >a.csv; "
#define SMALL "scree broadphase uniform --count 200 --frames 3 "

TestSuite(broadphase, .init = enter_folder, .fini = remove_folder);

Test(broadphase, ranks_the_strategies_and_names_a_winner)
{
    expect(SMALL, 0, "All 5 strategies found the same pairs in every frame.\n  Winner: ");
    expect(SMALL "--only grid,sweep --json | grep -c '^      \"name\"'", 0, "2\n");
    expect(SMALL "--json", 0, "{\n  \"boxes\": 200,\n  \"frames\": 3,");
}

Test(broadphase, writes_the_pairs_of_a_file_or_of_standard_input)
{
    expect(THREE_BOXES "scree broadphase a.csv --pairs b.csv --json", 0, "\"pairs\": 1,");
    expect("printf 'a,b\\n0,2\\n' | cmp - b.csv", 0, "");
    expect("scree broadphase - --pairs - <a.csv 2>/dev/null | cmp - b.csv", 0, "");
    expect("scree broadphase a.csv --pairs a.csv", 2, "is the input");
}

Test(broadphase, settings_change_no_pair_and_a_seed_does)
{
    expect(SMALL "--pairs a --only brute", 0, "");
    expect(SMALL "--pairs b --capacity 1 --cell-size 0.7 --threads 1 && cmp a b", 0, "");
    expect(SMALL "--pairs b --count 50 && cmp a b", 0, "uniform: 50 boxes");
    expect(SMALL "--pairs b --seed 2 && cmp a b", 1, "differ");
}

Test(broadphase, follows_a_scene_as_it_runs)
{
    /* The gap of 3 closes in step 12. */
    expect("echo '{\"gravity\":[0,0],\"dt\":0.25,\"steps\":13,\"bodies\":["
           "{\"type\":\"kinematic\",\"velocity\":[1,0],\"shapes\":[{\"circle\":0.5}]},"
           "{\"position\":[4,0.99],\"shapes\":[{\"circle\":0.5}]}],\"sleep\":false}' >a.json;"
           "scree broadphase a.json --json --frames 3",
           0, "\"pairs\": 0,");
    expect("scree broadphase - --json <a.json", 0, "\"pairs\": 1,");
    expect("scree broadphase a.json --pairs -", 0, "a,b\n0,1\n");
    expect("scree broadphase a.json --seed 2", 2, "--seed cannot apply");
    expect("scree broadphase pile --count 20 --frames 4", 0, "pile: 23 boxes, 4 frames");
    expect("scree broadphase pile --count 20 --frames 1", 0, "cannot be told apart in so few");
    expect("scree broadphase pile --count 200 --max-pairs 9", 2, "--max-pairs");
}

Test(broadphase, reports_the_pairs_that_a_run_of_the_scene_does)
{
    expect("pairs() { grep -o '\"pairs\": [0-9]*,' | sed -n 1p; };"
           "for name in compounds sleepers; do"
           " scree run $name --bodies 200 --steps 50 --json | pairs >a &&"
           " scree broadphase $name --count 200 --frames 51 --only hybrid,sweep --json | pairs |"
           " cmp - a || exit; done; cat a",
           0, "\"pairs\": ");
}

Test(broadphase, each_capacity_and_cell_size_competes)
{
    expect(SMALL "--capacity 16,4 --cell-size 0,2.5,0.1 --json >a && grep -c '^      \"name' a", 0,
           "8\n");
    expect("grep '^      \"capacity' a | tr -d ' ' | sort", 0, "\"capacity\":16,\n\"capacity\":4,");
    expect("grep -A1 '\"cell_size\": 2.5,' a", 0, "\"cell_size_asked\": 2.5,");
    expect("grep -B1 'asked\": 0.1' a", 0, "\"cell_size\": 0.8,");
    expect("grep -A1 tied a", 0, "\"tied\": true,\n  \"lead\": null,");
    expect(SMALL "--only grid --cell-size 0.1,2", 0, "grid 0.1  cell 0.8");
    expect(SMALL "--capacity $(seq -s, 32) --cell-size $(seq -s, 32) --count 300 --svg a.svg |"
                 "grep -c ' quadtree [0-9]*  *capacity'",
           0, "64\n");
    expect(SMALL "--capacity 4,0", 2, "--capacity");
}

Test(broadphase, a_scenes_cell_size_is_in_its_own_units_and_is_passed_on_to_run)
{
    expect("{ printf '{\"units_per_meter\":100,\"steps\":2,\"bodies\":[';"
           "seq -s, -f '{\"position\":[%g,0],\"shapes\":[{\"circle\":50}]}' 0 200 40000;"
           "echo ']}'; } >a.json; scree broadphase a.json --only grid --cell-size 250",
           0, "cell 250 ");
    expect("scree broadphase a.json --only grid --cell-size 250", 0,
           "scree run: --broadphase grid --cell-size 250\n");
    expect("scree broadphase a.json --only quadtree --capacity 3 --json", 0,
           "\"run_options\": \"--broadphase quadtree --capacity 3\"");
}

Test(broadphase, resizes_a_scene_file_that_has_a_fill)
{
    expect("echo '{\"steps\":2,\"fill\":[{\"area\":[[0,0],[9,9]],\"count\":5,"
           "\"of\":[{\"shapes\":[{\"circle\":0.5}]}]}]}' |"
           "scree broadphase - --count 10,30 --seed 2 --threads 1 | grep boxes,",
           0, "input: 10 boxes, 3 frames, 1 thread\nstandard input: 30 boxes");
}

Test(broadphase, says_which_rows_it_left_out)
{
    expect("printf 'name," HEADER "a,0,0,1,1\\nTotal,0,0,1,1\\n' | scree broadphase - >/dev/null",
           0, "scree: standard input: line 3 is left out as a total");
}

Test(broadphase, draws_charts)
{
    expect(SMALL "--count 20,2000 --svg a.svg --png a.png && tail -n 1 a.svg", 0, "</svg>");
    expect("head -c 4 a.png", 0, "PNG");
    expect(THREE_BOXES "name=$(printf '<b>&\\377.csv'); mv a.csv \"$name\";"
                       "scree broadphase \"$name\" --svg b.svg >/dev/null && ! grep '<b>' b.svg",
           0, "");
}

Test(broadphase, leaves_out_brute_force_where_it_is_slow)
{
    expect("scree broadphase static --count 100000 --frames 1", 0, "brute was left out");
    expect("scree broadphase tiles --count 400000 --frames 2", 0, "brute was left out");
}

Test(broadphase, a_heap_at_one_point_meets_the_limit_on_pairs)
{
    expect("{ printf '" HEADER "'; yes 1,1,1,1 | head -n 1000; } >a.csv;"
           "scree broadphase a.csv --frames 1 --only hybrid --json",
           0, "\"pairs\": 499500,");
    expect("scree broadphase a.csv --max-pairs 499499 --pairs b.csv", 2, "--max-pairs");
    expect("test \"$(ls -A)\" = a.csv", 0, "");
}

Test(broadphase, bad_usage_gives_status_2)
{
    expect("scree broadphase unifrom", 2, "no such file, distribution or scene");
    expect(SMALL "--only grid,tree", 2, "'tree'");
    expect(SMALL "--count 10,", 2, "--count is ''");
    expect(SMALL "--count $(seq -s, 40)", 2, "at most 32");
    expect(SMALL "--cell-size nan", 2, "--cell-size");
    expect(SMALL "--json --pairs -", 2, "standard output");
    expect(THREE_BOXES "scree broadphase a.csv --count 5", 2, "--count cannot apply");
    expect("echo 3,0,1,1 >>a.csv; scree broadphase a.csv", 2, "a.csv: line 5: min_x (3) is above");
    expect("truncate -s 1025M a.csv; scree broadphase a.csv", 2, "1 GB");
    expect("echo { >a.json; truncate -s 2049M a.json; scree broadphase a.json", 2, "2 GB");
}
