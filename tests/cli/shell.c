#include "shell.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/scree-test-XXXXXX";

void expect(const char *script, int status, const char *text)
{
    char line[1024], output[8192] = "";
    (void)snprintf(line, sizeof line, "scree() { \"$SCREE\" \"$@\"; }; { %s; } 2>&1", script);
    FILE *shell = popen(line, "r"); /* NOLINT: the scripts are this file's own */
    cr_assert(shell);
    cr_expect_lt(fread(output, 1, sizeof output - 1, shell), sizeof output - 1);
    int ended = pclose(shell);
    cr_expect(WIFEXITED(ended) && WEXITSTATUS(ended) == status && strstr(output, text),
              "%s\nwanted status %d and '%s', but got %d and:\n%s", script, status, text,
              WEXITSTATUS(ended), output);
}

void enter_folder(void)
{
    cr_assert(getenv("SCREE"), "set SCREE to the program's absolute path");
    cr_assert(mkdtemp(folder) && chdir(folder) == 0 && setenv("FOLDER", folder, 1) == 0);
}

void remove_folder(void)
{
    expect("rm -r \"$FOLDER\"", 0, "");
}
