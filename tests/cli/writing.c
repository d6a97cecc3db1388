/* Writes that cannot finish: each gives a message and status 1, and leaves no partial file. */
#include "shell.h"

#include <criterion/criterion.h>
#include <stdio.h>

#define RUN "scree run pile --bodies 99 --steps 2"
#define BROADPHASE "scree broadphase clustered --count 999 --frames 1 --only hybrid"
#define COLLIDE "scree collide pile"
#define DECOMPOSE "echo '{\"outline\":[[0,0],[4,0],[4,4],[2,1],[0,4]]}' | scree decompose -"

/* Descriptor 4 becomes a pipe whose reader has already gone. */
#define CLOSED_PIPE "mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; rm pipe; "

/* Each is followed by a file, and writes more than one block. */
static const char *const writers[] = {RUN " --state",      RUN " --trace",
                                      RUN " --png",        BROADPHASE " --pairs",
                                      BROADPHASE " --svg", BROADPHASE " --png",
                                      COLLIDE " --svg",    COLLIDE " --png",
                                      DECOMPOSE " --svg",  NULL};

static const char *const reporters[] = {RUN,
                                        RUN " --json",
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

/* The program cannot end before the signal, since nothing reads the rest of its trace. */
#define INTERRUPTED_RUN(then)                                                                    \
    "mkfifo trace; \"$SCREE\" run gas --bodies 9 --steps 1000000 --state a --trace trace --json" \
    " >report & { read -r header; kill -INT $!; " then "; } <trace; wait $!"

Test(writing, an_interrupt_reports_the_steps_done)
{
    expect(INTERRUPTED_RUN("cat >/dev/null"), 1, "interrupted after");
    expect("grep -E '\"steps\": [1-9][0-9]{0,5},' report && rm report trace", 0, "");
    expect("test -z \"$(ls -A)\"", 0, "");
}

/* Ctrl-C reaches every program of a pipeline. */
Test(writing, an_interrupt_that_also_ends_the_reader_reports_the_steps_done)
{
    expect(INTERRUPTED_RUN("true"), 1, "interrupted after");
}
