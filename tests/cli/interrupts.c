/* A run that is interrupted keeps the steps that it has done. */
#include "shell.h"

#include <criterion/criterion.h>

#define GAS "\"$SCREE\" run gas --bodies 9 "

/* The program cannot end before the signal, since nothing reads the rest of its pipe. */
#define INTERRUPTED(options, signal, then)                                           \
    "mkfifo pipe; " GAS "--steps 1000000 --series pipe --json " options " >report &" \
    " { read -r header; kill -" signal " $!; " then "; } <pipe; wait $!"

#define STEPS_DONE "n=$(jq .steps report); test $n -gt 0 && "

TestSuite(interrupts, .init = enter_folder, .fini = remove_folder);

Test(interrupts, outputs_are_those_of_a_run_of_as_many_steps)
{
    expect(INTERRUPTED("--state a --trace b.npy --contacts c --png d", "INT", "cat >/dev/null"),
           130, "interrupted after");
    expect(STEPS_DONE GAS "--steps $n --state A --trace B.npy --contacts C --png D &&"
                          " cmp a A && cmp b.npy B.npy && cmp c C && cmp d D",
           0, "");
    expect("ls -A | grep -c '^\\.'", 1, "0");
}

Test(interrupts, a_terminated_run_resumes_with_the_same_bits)
{
    expect(INTERRUPTED("--save s", "TERM", "cat >/dev/null"), 143, "use --resume s --steps 99");
    expect(STEPS_DONE GAS "--steps 50 --resume s --state a && " GAS
                          "--steps $((n + 50)) --state b && cmp a b",
           0, "");
}

/* Ctrl-C reaches every program of a pipeline. */
Test(interrupts, a_reader_that_has_gone_does_not_hold_back_the_snapshot)
{
    expect(INTERRUPTED("--save s", "INT", "true"), 130, "use --resume s");
    expect(STEPS_DONE GAS "--steps 0 --resume s --json | jq .hash >a && jq .hash report | cmp - a",
           0, "");
}

/* The reader takes one line and no more, and one step's trace is larger than a pipe. */
Test(interrupts, a_reader_that_has_stalled_does_not_hold_back_the_snapshot)
{
    expect("mkfifo p.npy; \"$SCREE\" run gas --bodies 2000 --trace p.npy --save s &"
           " { read -r header; kill $!; wait $!; } <p.npy",
           143, "use --resume s");
}

/* Rows are written in blocks, so by the hundredth there has been a checkpoint. */
Test(interrupts, a_checkpoint_outlives_a_kill)
{
    expect(INTERRUPTED("--save s --checkpoint 7", "0", "head -n 100 >/dev/null; kill -KILL $!"),
           137, "");
    expect("n=$(" GAS "--resume s --steps 0 --state a --json | jq .last_step);"
           " test $((n % 7)) = 0 && " GAS "--steps $n --state b && cmp a b",
           0, "");
    expect(GAS "--checkpoint 7", 2, "needs --save");
    expect(GAS "--checkpoint 7 --save -", 2, "ordinary file");
}

/* The reader of the pipe plays the terminal, which signals the shell and its command. */
Test(interrupts, ctrl_c_ends_a_loop_in_the_shell)
{
    expect("mkfifo pipe; { exec <pipe; read -r header; kill -INT -$(cat group); cat >/dev/null; } &"
           " setsid -w env --default-signal bash -c 'echo $$ >group;"
           " for i in 1; do " GAS "--steps 1000000 --series pipe; touch went-on; done';"
           " test ! -e went-on",
           0, "interrupted after");
}

Test(interrupts, threads_that_are_tied_to_cores_still_use_them_all)
{
    expect("unset OMP_NUM_THREADS; OMP_PROC_BIND=true " GAS "--steps 0 --json | jq .threads >a;"
           " nproc | cmp - a",
           0, "");
}
