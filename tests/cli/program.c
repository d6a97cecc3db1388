/* The program as a shell user meets it. Each test has its own empty folder. */
#include "shell.h"

#include <criterion/criterion.h>

#define SMALL "scree run pile --bodies 20 --steps 5 "

TestSuite(program, .init = enter_folder, .fini = remove_folder);

Test(program, explains_itself)
{
    expect("scree --help", 0, "export");
    expect("scree --version", 0, "scree ");
    expect("scree run --help", 0, "--threads N");
    expect("scree scenes", 0, "pyramids");
}

Test(program, reports_for_people_and_for_scripts)
{
    expect(SMALL, 0, "of a 60 Hz frame");
    expect(SMALL "--json", 0, "\"bodies\": 23,");
    expect("echo '{\"bodies\":[]}' | scree run - --steps 0 --json --png a.png", 0, "\"steps\": 0,");
    expect(SMALL "--png a.png >/dev/null && head -c 4 a.png", 0, "PNG");
}

Test(program, bad_usage_gives_status_2)
{
    expect("scree", 2, "Usage");
    expect("scree walk", 2, "'walk'");
    expect("scree run", 2, "SCENE");
    expect("scree run piles", 2, "piles: no such file or built-in scene");
    expect("echo '{\"bodies\":[]}' >a.json; scree run a.json --seed 2", 2, "--seed");
    expect(SMALL "--fast", 2, "'--fast'");
    expect(SMALL "--threads 0", 2, "from 1 to 256");
    expect(SMALL "--isa mmx", 2, "baseline");
    expect(SMALL "--state", 2, "no value after '--state'");
    expect(SMALL "--json --state /dev/stdout", 2, "standard output");
    expect(SMALL "--state a --trace ./a", 2, "two outputs");
    expect("echo '{\"bodies\":[7]}' >a.json; scree run a.json", 2, "a.json: bodies[0] is 7");
}

Test(program, oversized_input_is_refused)
{
    expect("truncate -s 2049M big.json; scree run big.json", 2, "limit of 2048 MB");
    expect("cat big.json 2>/dev/null | scree run -", 2, "line 1, column 1");
    expect("{ echo '{\"bodies\":['; yes 0, 2>/dev/null; } | scree run -", 2, "a list is too long");
    expect("yes '                ' 2>/dev/null | scree run -", 2, "limit of 128 MB");
}

Test(program, an_exported_scene_gives_the_same_hash)
{
    expect("for s in $(scree scenes | cut -d' ' -f1); do"
           " scree run $s --bodies 30 --seed 7 --steps 20 | grep hash >a &&"
           " scree export $s --bodies 30 --seed 7 | scree run - --steps 20 | grep hash | cmp - a"
           " || exit 1; done",
           0, "");
}

Test(program, states_follow_uniform_motion)
{
    expect("echo '{\"gravity\":[0,0],\"dt\":0.25,\"steps\":2,\"bodies\":[{\"velocity\":[2,0]}]}'"
           " >a.json; scree run a.json --trace trace.csv --state -",
           0, "index,x,y,angle,vx,vy,angular_velocity,awake\n0,1,0,0,2,0,0,1\n");
    expect("cat trace.csv", 0, "awake\n1,0,0.5,0,0,2,0,0,1\n2,0,1,0,0,2,0,0,1\n");
    expect("scree run a.json --state a.json", 2, "is the input");
}

Test(program, states_keep_a_millimetre_at_a_thousand_kilometres)
{
    expect("echo '{\"gravity\":[0,0],\"dt\":0.25,\"steps\":1,\"bodies\":[{\"velocity\":[0.004,0],'"
           "'\"position\":[1000000.001,0.1]}]}' | scree run - --state -",
           0, "\n0,1000000.002,0.1,0,");
}

Test(program, output_goes_through_a_symbolic_link)
{
    expect("ln -s real link && " SMALL "--state link && test -L link && cat real", 0, "index,x");
}

Test(program, a_failed_write_leaves_old_files_alone)
{
    expect("echo old >a; " SMALL "--state a --png no/b.png", 2, "cannot write no/b.png");
    expect("ulimit -f 1; " SMALL "--threads 1 --trace a", 1, "cannot write a");
    expect("test \"$(ls -A)\" = a && cat a", 0, "old");
    expect("scree export pile | true", 0, "cannot write standard output");
}

Test(program, a_run_meets_its_limit_on_pairs)
{
    expect("scree run pyramid --bodies 55 --steps 2 --max-pairs 10", 2, "more than 10 pairs");
    expect("scree run pyramid --bodies 55 --steps 2 --max-pairs 1000", 0, "hash");
}
