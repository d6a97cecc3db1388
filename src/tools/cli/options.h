/* A command's arguments. One table gives both the parsing and the help. */
#pragma once

#include "cli/message.h"

#include <stdbool.h>

typedef struct command {
    const char *name;
    const char *operand; /* what its one argument is called, or null if it has none */
    const char *summary;
    const char *details;
    outcome (*run)(const struct command *self, int argc, char **argv);
} command;

typedef struct optional_number {
    uint64_t value;
    bool given;
} optional_number;

enum { MAX_LIST = 32 };

/* In rising order, without repeats. */
typedef struct number_list {
    uint64_t values[MAX_LIST];
    uint32_t count;
} number_list;

/* In rising order, without repeats. */
typedef struct length_list {
    float values[MAX_LIST];
    uint32_t count;
} length_list;

/* The values of an option that may be repeated, in the order given. */
typedef struct text_list {
    const char *values[MAX_LIST];
    uint32_t count;
} text_list;

/* Exactly one of the pointers to a value is set. */
typedef struct command_option {
    const char *name;
    const char *help;
    bool *flag;
    optional_number *number;
    number_list *numbers;
    uint64_t min, max;
    float *length;
    length_list *lengths;
    double *milliseconds;
    text_list *settings; /* each KEY=VALUE */
    const char **path;
    int32_t *choice;
    uint32_t *choices;                         /* a bit for each */
    const char *(*choice_name)(int32_t value); /* null past the last */
} command_option;

/* `options` ends with a null name. Returns false if the command should end with `*result`: after
 * --help, or a mistake. */
bool options_parse(const command *self, const command_option *options, int argc, char **argv,
                   const char **operand, outcome *result);
