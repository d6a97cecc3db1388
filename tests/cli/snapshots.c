#include "shell.h"

#include <criterion/criterion.h>

#define PILE "scree run pile --bodies 50 "
#define SAVED PILE "--steps 40 --save s >/dev/null && "

TestSuite(snapshots, .init = enter_folder, .fini = remove_folder);

Test(snapshots, a_resumed_run_ends_as_an_unbroken_one)
{
    expect(SAVED PILE "--steps 60 --resume s --save s --state resumed --isa baseline && " PILE
                      "--steps 100 --state unbroken && cmp resumed unbroken && echo same",
           0, "same");
}

Test(snapshots, a_bad_file_is_named_with_its_fault)
{
    expect(PILE "--resume missing", 2, "missing: No such file");
    expect(PILE "--resume .", 2, ".: Is a directory");
    expect(": >empty && " PILE "--resume empty", 2, "empty: it is empty");
    expect("echo {} >text && " PILE "--resume text", 2, "text: snapshot is not one of scree's");
    expect(SAVED "head -c 999 s >short && " PILE "--resume short", 2, "truncated after 999 bytes");
    expect(SAVED "echo >>s && " PILE "--resume s", 2, "damaged");
    expect(SAVED "printf rubbish | dd of=s bs=1 seek=999 conv=notrunc && " PILE "--resume s", 2,
           "damaged");
    expect(SAVED "scree run pile --bodies 51 --resume s", 2, "another scene");
    expect(SAVED PILE "--seed 2 --resume s", 2, "another scene");
    expect("yes | " PILE "--resume -", 2, "standard input: snapshot is not one of scree's");
}

Test(snapshots, a_snapshot_passes_through_a_pipe)
{
    expect(
        "p='scree run pile --bodies 900'; $p --steps 9 --save - | $p --steps 9 --resume - --state a"
        " && $p --steps 18 --state b && cmp a b",
        0, "");
    expect("scree run - --resume -", 2, "cannot both be standard input");
}

Test(snapshots, every_built_in_scene_resumes_with_the_same_bits)
{
    expect("for s in $(scree scenes | cut -d' ' -f1); do p=\"scree run $s --bodies 30\";"
           " $p --steps 70 --save s >/dev/null && $p --steps 20 --resume s | grep hash >a &&"
           " $p --steps 90 | grep hash | cmp - a || { echo $s; exit 1; }; done",
           0, "");
}

Test(snapshots, no_other_output_holds_back_the_snapshot)
{
    expect(PILE "--steps 40 --save s --state a --png /dev/full", 1, "kept only the snapshot");
    expect(PILE "--steps 0 --resume s --json; test ! -e a", 0, "\"last_step\": 40,");
}

Test(snapshots, a_failed_run_keeps_the_old_file)
{
    expect("echo kept >old; " PILE "--resume old --save old; cat old", 0, "kept");
    expect(PILE "--save nowhere/s", 2, "nowhere/s");
}
