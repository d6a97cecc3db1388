/* Failures: a line on standard error, and an exit status. */
#pragma once

#include <scree/base.h>

typedef enum outcome { DONE = 0, FAILED = 1, BAD_INPUT = 2 } outcome;

static inline outcome first_failure(outcome a, outcome b)
{
    return a == DONE ? b : a;
}

__attribute__((format(printf, 1, 2))) void print_message(const char *format, ...);

/* Prints a message, as an expression whose value is `result`. */
#define COMPLAIN(result, ...) (print_message(__VA_ARGS__), (outcome)(result))

/* Reports what the library or the scene reader said about `subject`. */
outcome complain_of(const char *subject, const scree_error *error);

/* What a message calls an input file, which may be -. */
const char *input_title(const char *path);
