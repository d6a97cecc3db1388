#include "cli/options.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 48, OPERAND = 1, FIRST_OPTION = 256 };

typedef struct choice_list {
    char text[128];
} choice_list;

static choice_list choices_of(const command_option *option)
{
    choice_list list = {""};
    for (int32_t i = 0; option->choice_name(i); i++) {
        size_t used = strlen(list.text);
        (void)snprintf(list.text + used, sizeof list.text - used, "%s%s", i ? ", " : "",
                       option->choice_name(i));
    }
    return list;
}

static const char *value_name(const command_option *o)
{
    const struct {
        const void *target;
        const char *name;
    } kinds[] = {{o->number, "N"},           {o->numbers, "N,..."},   {o->length, "LENGTH"},
                 {o->lengths, "LENGTH,..."}, {o->milliseconds, "MS"}, {o->settings, "KEY=VALUE"},
                 {o->path, "FILE"},          {o->choice, "NAME"},     {o->choices, "NAME,..."}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (kinds[i].target)
            return kinds[i].name;
    return "";
}

static void print_help(const command *self, const command_option *options)
{
    printf("Usage: scree %s%s%s [options]\n\n%s.\n%s\nOptions:\n", self->name,
           self->operand ? " " : "", self->operand ? self->operand : "", self->summary,
           self->details);
    for (const command_option *o = options; o->name; o++) {
        printf("  --%s %-*s%s%s\n", o->name, 21 - (int)strlen(o->name), value_name(o), o->help,
               o->choice_name ? choices_of(o).text : "");
    }
    printf("  %-24sshow this help\n", "-h, --help");
}

static outcome take_number(const command_option *option, const char *text)
{
    char *end;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || value < option->min ||
        value > option->max)
        return COMPLAIN(BAD_INPUT,
                        "--%s is '%s'; it must be a whole number from %" PRIu64 " to %" PRIu64,
                        option->name, text, option->min, option->max);
    *option->number = (optional_number){value, true};
    return DONE;
}

static outcome take_choice(const command_option *option, const char *text)
{
    for (int32_t i = 0; option->choice_name(i); i++) {
        if (strcmp(text, option->choice_name(i)) == 0) {
            *option->choice = i;
            return DONE;
        }
    }
    return COMPLAIN(BAD_INPUT, "--%s is '%s'; it must be one of %s", option->name, text,
                    choices_of(option).text);
}

static outcome take_length(const command_option *option, const char *text, float *length)
{
    char *end;
    *length = strtof(text, &end);
    if (end == text || *end || !isfinite(*length) || *length < 0)
        return COMPLAIN(BAD_INPUT, "--%s is '%s'; it must be a length such as 2.5", option->name,
                        text);
    return DONE;
}

static outcome take_milliseconds(const command_option *option, const char *text)
{
    char *end;
    *option->milliseconds = strtod(text, &end);
    if (*end || !isfinite(*option->milliseconds) || *option->milliseconds <= 0)
        return COMPLAIN(BAD_INPUT, "--%s is '%s'; it must be milliseconds above 0, such as 16.7",
                        option->name, text);
    return DONE;
}

static outcome too_many(const command_option *option)
{
    return COMPLAIN(BAD_INPUT, "--%s takes at most %d values", option->name, MAX_LIST);
}

/* Puts a value in its place in a list that rises. */
#define INSERT_ONCE(option, list, value)                               \
    do {                                                               \
        uint32_t slot = 0;                                             \
        while (slot < (list)->count && (list)->values[slot] < (value)) \
            slot++;                                                    \
        if (slot < (list)->count && (list)->values[slot] == (value))   \
            break;                                                     \
        if ((list)->count == MAX_LIST)                                 \
            return too_many(option);                                   \
        memmove((list)->values + slot + 1, (list)->values + slot,      \
                ((list)->count++ - slot) * sizeof(value));             \
        (list)->values[slot] = (value);                                \
    } while (0)

static outcome add_number(const command_option *option, const char *text)
{
    optional_number number;
    command_option single = *option;
    single.number = &number;
    if (take_number(&single, text) != DONE)
        return BAD_INPUT;
    INSERT_ONCE(option, option->numbers, number.value);
    return DONE;
}

static outcome add_length(const command_option *option, const char *text)
{
    float length;
    if (take_length(option, text, &length) != DONE)
        return BAD_INPUT;
    INSERT_ONCE(option, option->lengths, length);
    return DONE;
}

static outcome add_setting(const command_option *option, const char *text)
{
    if (*text == '=' || !strchr(text, '='))
        return COMPLAIN(BAD_INPUT, "--%s is '%s'; it must be KEY=VALUE, such as substeps=8",
                        option->name, text);
    if (option->settings->count == MAX_LIST)
        return too_many(option);
    option->settings->values[option->settings->count++] = text;
    return DONE;
}

static outcome add_choice(const command_option *option, const char *text)
{
    int32_t choice;
    command_option single = *option;
    single.choice = &choice;
    if (take_choice(&single, text) != DONE)
        return BAD_INPUT;
    *option->choices |= 1U << choice;
    return DONE;
}

static outcome take_list(const command_option *option, const char *text)
{
    for (;; text++) {
        char item[64];
        text += strspn(text, " ");
        size_t length = strcspn(text, ",");
        (void)snprintf(item, sizeof item, "%.*s", (int)length, text);
        outcome result = option->numbers   ? add_number(option, item)
                         : option->lengths ? add_length(option, item)
                                           : add_choice(option, item);
        text += length;
        if (result != DONE || !*text)
            return result;
    }
}

static outcome take_option(const command_option *option, const char *text)
{
    if (option->number)
        return take_number(option, text);
    if (option->choice)
        return take_choice(option, text);
    if (option->numbers || option->lengths || option->choices)
        return take_list(option, text);
    if (option->length)
        return take_length(option, text, option->length);
    if (option->milliseconds)
        return take_milliseconds(option, text);
    if (option->settings)
        return add_setting(option, text);
    if (option->flag)
        *option->flag = true;
    else if (!*text || strncmp(text, "--", 2) == 0)
        return COMPLAIN(BAD_INPUT, "--%s needs a file name", option->name);
    else
        *option->path = text;
    return DONE;
}

static outcome misused(const command *self, const char *problem, const char *word)
{
    return COMPLAIN(BAD_INPUT, "%s '%s'; see 'scree %s --help'", problem, word, self->name);
}

static outcome take_operand(const command *self, const char *text, const char **operand)
{
    if (!self->operand || *operand)
        return misused(self, "unexpected argument", text);
    *operand = text;
    return DONE;
}

bool options_parse(const command *self, const command_option *options, int argc, char **argv,
                   const char **operand, outcome *result)
{
    struct option table[MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0; options[i].name; i++) {
        assert(i < MAX_OPTIONS);
        table[i + 1] =
            (struct option){options[i].name, options[i].flag ? no_argument : required_argument,
                            NULL, FIRST_OPTION + i};
    }

    *result = DONE;
    while (*result == DONE) {
        const char *word = argv[optind];
        int found = getopt_long(argc, argv, "-:h", table, NULL);
        if (found == -1)
            break;
        if (found == 'h') {
            print_help(self, options);
            return false;
        }
        if (found >= FIRST_OPTION)
            *result = take_option(&options[found - FIRST_OPTION], optarg);
        else if (found == OPERAND)
            *result = take_operand(self, optarg, operand);
        else
            *result = misused(self, found == ':' ? "no value after" : "unknown option", word);
    }
    for (int i = optind; i < argc && *result == DONE; i++)
        *result = take_operand(self, argv[i], operand);
    if (*result == DONE && self->operand && !*operand)
        *result = misused(self, "missing argument", self->operand);
    return *result == DONE;
}
