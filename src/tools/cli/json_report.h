/* Printing a command's report as JSON. */
#pragma once

#include "cli/message.h"

#include <jansson.h>
#include <stdbool.h>

enum { TIME_DIGITS = 6, FLOAT_DIGITS = 9 };

/* Takes over `report`. If memory ran short, that is null or `whole` is false. */
static inline outcome print_json(FILE *out, json_t *report, bool whole, size_t digits)
{
    whole = whole && report;
    if (whole && json_dumpf(report, out, JSON_INDENT(2) | JSON_REAL_PRECISION(digits)) == 0)
        fputc('\n', out);
    json_decref(report);
    return whole ? DONE : COMPLAIN(FAILED, "out of memory");
}
