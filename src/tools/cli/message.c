#include "cli/message.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void print_message(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("scree: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

outcome complain_of(const char *subject, const scree_error *error)
{
    return COMPLAIN(error->status == SCREE_NO_MEMORY ? FAILED : BAD_INPUT, "%s: %s%s", subject,
                    error->message,
                    strstr(error->message, "max_pairs") ? "; --max-pairs sets it" : "");
}

const char *input_title(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}
