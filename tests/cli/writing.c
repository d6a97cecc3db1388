/* Output files appear whole or not at all. A write that cannot finish gives a message and status 1.
 */
#include "shell.h"

#include <criterion/criterion.h>
#include <stdio.h>

/* Counting the cores starts OpenMP, and LLVM's runtime crashes under a small limit on file size. */
#define RUN "scree run pyramid --bodies 99 --steps 2 --threads 1"
#define STRESS "scree stress pile --bodies 1 --steps 1 --budget 1e-9 --threads 1"
#define BROADPHASE "scree broadphase clustered --count 999 --frames 1 --only hybrid --threads 1"
#define COLLIDE "scree collide pile"
#define DECOMPOSE "echo '{\"outline\":[[0,0],[4,0],[4,4],[2,1],[0,4]]}' | scree decompose -"

/* Descriptor 4 becomes a pipe whose reader has already gone. */
#define CLOSED_PIPE "mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; rm pipe; "

/* Each is followed by a file, and writes more than one block. */
static const char *const writers[] = {
    RUN " --state",   RUN " --trace",        RUN " --contacts",   RUN " --steps 20 --series",
    RUN " --chart",   RUN " --save",         STRESS " --svg",     STRESS " --png",
    RUN " --png",     BROADPHASE " --pairs", BROADPHASE " --svg", BROADPHASE " --png",
    COLLIDE " --svg", COLLIDE " --png",      DECOMPOSE " --svg",  NULL};

static const char *const reporters[] = {RUN,
                                        RUN " --json",
                                        STRESS,
                                        STRESS " --json",
                                        BROADPHASE,
                                        BROADPHASE " --json",
                                        COLLIDE,
                                        COLLIDE " --json",
                                        DECOMPOSE,
                                        DECOMPOSE " --json",
                                        "scree export pile --bodies 99",
                                        "scree scenes",
                                        "scree --help",
                                        NULL};

static void expect_of_each(const char *const *commands, const char *before, const char *after,
                           const char *text)
{
    for (; *commands; commands++) {
        char script[512];
        (void)snprintf(script, sizeof script, "%s%s %s", before, *commands, after);
        expect(script, 1, text);
    }
}

TestSuite(writing, .init = enter_folder, .fini = remove_folder);

Test(writing, a_full_disk_is_named)
{
    expect_of_each(writers, "", "/dev/full", "cannot write /dev/full: No space left");
    expect_of_each(reporters, "", ">/dev/full", "cannot write standard output: No space left");
}

Test(writing, a_closed_pipe_is_named)
{
    expect_of_each(writers, CLOSED_PIPE, "- >&4", "cannot write standard output: Broken pipe");
    expect_of_each(reporters, CLOSED_PIPE, ">&4", "cannot write standard output: Broken pipe");
}

Test(writing, a_file_that_cannot_be_finished_leaves_the_old_one_or_none)
{
    expect("echo kept >old", 0, "");
    expect_of_each(writers, "ulimit -f 1; ", "old", "cannot write old: File too large");
    expect_of_each(writers, "ulimit -f 1; ", "new", "cannot write new: File too large");
    expect("test \"$(ls -A)\" = old && cat old", 0, "kept");
}

Test(writing, one_failed_output_holds_back_the_others)
{
    expect(RUN " --state a --trace b --png /dev/full", 1, "/dev/full");
    expect(BROADPHASE " --pairs /dev/full --svg a --png b", 1, "/dev/full");
    expect(COLLIDE " --svg a --png /dev/full", 1, "/dev/full");
    expect("test -z \"$(ls -A)\"", 0, "");
}

Test(writing, an_input_is_never_replaced)
{
    expect("scree export pile --bodies 9 >s.json && cp s.json copy && ln s.json link", 0, "");
    expect("scree run - --state s.json <s.json", 2, "s.json is the input");
    expect("scree run s.json --series link", 2, "link is the input");
    expect("scree run s.json --state /dev/fd/3 3>>s.json", 2, "is the input");
    expect("scree run s.json --save snap && cp snap snap-copy", 0, "");
    expect("scree run s.json --resume snap --state snap", 2, "snap is the input");
    expect("scree run s.json --resume - --png snap <snap", 2, "snap is the input");
    expect("cmp s.json copy && cmp snap snap-copy", 0, "");
}

Test(writing, a_file_that_the_shell_has_opened_is_written_in_place)
{
    expect("echo before >log; " RUN " --state /dev/fd/3 3>>log >/dev/null; head -n 2 log", 0,
           "before\nindex,x");
    expect("echo before >log; " RUN " --state /dev/stderr 2>>log >/dev/null; head -n 2 log", 0,
           "before\nindex,x");
    expect(RUN " --state /dev/fd/3 --series log 3>>log", 2, "two outputs");
    expect(RUN " --state /dev/null --series /dev/null --json >/dev/null", 0, "");
}

Test(writing, a_replaced_file_keeps_its_owner_and_mode)
{
    expect("echo old >a && chmod 640 a && { chown 123:456 a 2>/dev/null; true; } &&"
           " before=$(stat -c %u:%g:%a a) && " RUN " --state a &&"
           " test $(stat -c %u:%g:%a a) = $before && head -n 1 a",
           0, "index,x");
    expect("umask 027; " RUN " --state b >/dev/null; stat -c %a b", 0, "640");
}

Test(writing, a_file_with_other_links_is_whole_too)
{
    expect("echo kept >a; ln a b; (ulimit -f 1; " RUN " --state a); cat a", 0, "kept");
    expect("ln -s a c; (ulimit -f 1; " RUN " --state c); cat a", 0, "kept");
}

/* The leak checker cannot run under a tracer. */
Test(writing, a_file_is_synced_before_it_takes_its_name)
{
    for (int exists = 0; exists < 2; exists++)
        expect("ASAN_OPTIONS=detect_leaks=0 strace -f -o calls -e trace=/sync,/rename \"$SCREE\""
               " run pile --bodies 9 --steps 1 --state a >/dev/null &&"
               " grep -oE 'sync|rename' calls | uniq | tr '\\n' ' '",
               0, "sync rename ");
}

Test(writing, nothing_meant_for_a_closed_stream_lands_in_a_file)
{
    expect(BROADPHASE " --pairs whole >/dev/null; " BROADPHASE " --pairs p >&-", 1,
           "cannot write standard output");
    expect("cmp p whole", 0, "");
    expect("echo '{\"bodies\":[{\"shapes\":[{\"circle\":99}]}]}' >s.json;"
           " scree run s.json --state a 2>&- && head -n 1 a",
           0, "\nindex,x");
}
