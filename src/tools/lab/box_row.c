#include "lab/box_row.h"

#include "scene/error.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

static const double max_coordinate = 1e30;

static const char *cell_of(const row_reader *r, int field)
{
    return csv_cell(r->row, r->header.columns[field]);
}

static scree_status refuse(const row_reader *r, int field, const char *reason)
{
    const char *cell = cell_of(r, field);
    return INVALID(r->error, NULL, *cell ? "line %u: %s is '%s'; %s" : "line %u: %s is empty%s; %s",
                   r->row->line, box_field_names[field], cell, reason);
}

/* As in 1,234 and 123.456, but not 0,123. */
static bool could_group_thousands(const char *number, const char *mark)
{
    number += *number == '-' || *number == '+';
    return mark > number && mark - number <= 3 && *number != '0' && strspn(mark + 1, DIGITS) == 3 &&
           !mark[4];
}

static char usual_mark(const row_reader *r)
{
    return r->header.delimiter == ';' ? ',' : '.';
}

static scree_status note_mark(row_reader *r, int field, double value)
{
    decimal_marks *marks = &r->marks;
    const char *cell = cell_of(r, field), *mark = strpbrk(cell, ".,");
    if (!mark) {
        marks->unmarked |= field != FRAME && value != 0;
        return SCREE_OK;
    }
    if (!marks->mark) {
        marks->mark = *mark;
        marks->line = r->row->line;
        (void)snprintf(marks->example, sizeof marks->example, "%s", cell);
    }
    if (*mark != marks->mark)
        return INVALID(r->error, NULL,
                       "line %u: %s is '%s', but line %u has '%s'; use one decimal mark and no "
                       "thousands separators",
                       r->row->line, box_field_names[field], cell, marks->line, marks->example);
    marks->proven = marks->proven || !could_group_thousands(cell, mark);
    return SCREE_OK;
}

scree_status box_row_check_marks(const row_reader *r)
{
    const decimal_marks *marks = &r->marks;
    char usual = usual_mark(r);
    if (!marks->mark || marks->mark == usual || marks->proven || !marks->unmarked)
        return SCREE_OK;
    return INVALID(r->error, NULL,
                   "line %u: the '%c' in '%s' could mark decimals or thousands; write decimals "
                   "with '%c', and no thousands separators",
                   marks->line, marks->mark, marks->example, usual);
}

/* Takes either decimal mark, and a typeset minus sign. */
static bool parse_number(const char *cell, double *value)
{
    bool typeset_minus = strncmp(cell, "\xe2\x88\x92", 3) == 0;
    char text[CSV_CELL_BYTES], *end;
    cell += typeset_minus ? 2 : 0;
    memcpy(text, cell, strlen(cell) + 1);
    if (typeset_minus)
        text[0] = '-';
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    *value = strtod(text, &end);
    return end != text && !*end;
}

static scree_status read_number(row_reader *r, int field, double *value)
{
    if (!parse_number(cell_of(r, field), value))
        return refuse(r, field, "it must be a number, with no unit or thousands separator");
    if (!isfinite(*value))
        return refuse(r, field, "it must be finite");
    if (fabs(*value) > max_coordinate)
        return refuse(r, field, "it must be between -1e30 and 1e30");
    return note_mark(r, field, *value);
}

static scree_status read_static(const row_reader *r, uint8_t *is_static)
{
    static const char *const words[] = {"0", "1", "false", "true", "no", "yes", ""};
    const char *cell = cell_of(r, STATIC);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strcasecmp(cell, words[i]) == 0) {
            *is_static = i % 2;
            return SCREE_OK;
        }
    }
    double value;
    if (!parse_number(cell, &value) || (value != 0 && value != 1))
        return refuse(r, STATIC, "it must be 0, 1, true, false, yes or no");
    *is_static = value == 1;
    return SCREE_OK;
}

static const char not_bits[] = "it must be a whole number of at most 64 bits";

/* A spreadsheet shortens 4294967295 to 4.29497E+09, which has other bits. So every digit down to
 * the units must be written, and be one that a double holds. */
static scree_status read_bits_with_exponent(const row_reader *r, int field, uint64_t *bits)
{
    const char *cell = cell_of(r, field);
    double value, least_shortened = 1;
    if (!parse_number(cell, &value) || value != floor(value))
        return refuse(r, field, not_bits);
    for (size_t i = strcspn(cell, "eE"); i-- > 0;)
        least_shortened *= strchr(DIGITS, cell[i]) ? 10 : 1;
    if (fabs(value) >= fmin(least_shortened, 0x1p53))
        return refuse(r, field, "it may have been rounded, so write every digit, or use 0x");
    *bits = (uint64_t)(int64_t)value;
    return SCREE_OK;
}

/* An empty cell leaves the default. */
static scree_status read_bits(const row_reader *r, int field, uint64_t *bits)
{
    const char *cell = cell_of(r, field);
    if (!*cell)
        return SCREE_OK;
    bool hexadecimal = strncasecmp(cell, "0x", 2) == 0;
    if (!hexadecimal && strpbrk(cell, "eE"))
        return read_bits_with_exponent(r, field, bits);
    char *end;
    errno = 0;
    *bits = strtoull(cell, &end, hexadecimal ? 16 : 10);
    if (end == cell || errno)
        return refuse(r, field, not_bits);
    if (*end == '.' || *end == ',') {
        if (*end != usual_mark(r) && could_group_thousands(cell, end))
            return refuse(r, field, "it must have no thousands separator");
        end += 1 + strspn(end + 1, "0");
    }
    return *end ? refuse(r, field, not_bits) : SCREE_OK;
}

scree_status box_row_read(row_reader *r, recorded_box *box)
{
    *box = (recorded_box){.filter = {1, UINT64_MAX}};
    double *numbers[] = {box->bounds.min, box->bounds.min + 1, box->bounds.max, box->bounds.max + 1,
                         &box->frame};
    scree_status status = SCREE_OK;
    for (int field = MIN_X; field <= FRAME && status == SCREE_OK; field++)
        if (r->header.columns[field] != NO_COLUMN)
            status = read_number(r, field, numbers[field]);
    for (int axis = 0; axis < 2 && status == SCREE_OK; axis++)
        if (box->bounds.min[axis] > box->bounds.max[axis])
            status = INVALID(r->error, NULL, "line %u: %s (%s) is above %s (%s)", r->row->line,
                             box_field_names[MIN_X + axis], cell_of(r, MIN_X + axis),
                             box_field_names[MAX_X + axis], cell_of(r, MAX_X + axis));
    if (status == SCREE_OK)
        status = read_static(r, &box->is_static);
    if (status == SCREE_OK)
        status = read_bits(r, CATEGORY, &box->filter.category);
    return status == SCREE_OK ? read_bits(r, MASK, &box->filter.mask) : status;
}
