#include "cli/commands.h"
#include "cli/host.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const command *const commands[] = {&run_command,       &stress_command,     &scenes_command,
                                          &export_command,    &broadphase_command, &collide_command,
                                          &decompose_command, &view_command,       NULL};

static void print_usage(FILE *stream)
{
    fputs("scree: 2D rigid-body physics for very large scenes.\n\n"
          "Usage: scree COMMAND [options]\n\nCommands:\n",
          stream);
    for (const command *const *c = commands; *c; c++)
        fprintf(stream, "  %-11s%-8s%s\n", (*c)->name, (*c)->operand ? (*c)->operand : "",
                (*c)->summary);
    fputs("\n'scree COMMAND --help' lists a command's options; 'scree --version' gives the "
          "version.\nTry: scree run pile --png pile.png\n",
          stream);
}

static outcome dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return BAD_INPUT;
    }
    const char *word = argv[1];
    for (const command *const *c = commands; *c; c++)
        if (strcmp(word, (*c)->name) == 0)
            return (*c)->run(*c, argc - 1, argv + 1);
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0)
        print_usage(stdout);
    else if (strcmp(word, "--version") == 0)
        printf("scree %s\n", scree_version());
    else
        return COMPLAIN(BAD_INPUT, "unknown command '%s'; see 'scree --help'", word);
    return DONE;
}

/* A file that is opened later would take the number of a closed stream, and receive its text. These
 * are open the wrong way round, so using them still fails. */
static void hold_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv)
{
    hold_closed_streams();
    /* A closed pipe or a quota then fails a write, which is reported and cleaned up after. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);

    outcome result = dispatch(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && result == DONE)
        result = COMPLAIN(FAILED, "cannot write standard output: %s", strerror(errno));
    pass_on_interrupt();
    return (int)result;
}
