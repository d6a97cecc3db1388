/* Reading the rows of a box file. */
#include "lab/header.h"
#include "lab/recording.h"
#include "scene/error.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

static const double max_coordinate = 1e30;

/* A point or a comma may be a decimal mark or a thousands separator. The whole file decides which.
 */
typedef struct decimal_marks {
    char mark; /* the first one met, or 0 */
    uint32_t line;
    char example[CSV_CELL_BYTES];
    bool proven;   /* it stood where no thousands separator could */
    bool unmarked; /* some coordinate has none, so that the reading changes the pairs */
} decimal_marks;

typedef struct box_reader {
    box_header header;
    decimal_marks marks;
    const csv_row *row;
    recorded_box *boxes;
    uint32_t count, capacity;
    scree_error *error;
} box_reader;

static const char *cell_of(const box_reader *r, int field)
{
    return csv_cell(r->row, r->header.columns[field]);
}

static scree_status refuse(const box_reader *r, int field, const char *reason)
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

static scree_status note_mark(box_reader *r, int field, double value)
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

static scree_status check_marks(const box_reader *r)
{
    const decimal_marks *marks = &r->marks;
    char usual = r->header.delimiter == ';' ? ',' : '.';
    if (!marks->mark || marks->mark == usual || marks->proven || !marks->unmarked)
        return SCREE_OK;
    return INVALID(r->error, NULL,
                   "line %u: the '%c' in '%s' could mark decimals or thousands; write decimals "
                   "with '%c', and no thousands separators",
                   marks->line, marks->mark, marks->example, usual);
}

static scree_status read_number(box_reader *r, int field, double *value)
{
    const char *cell = cell_of(r, field);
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
    if (end == text || *end)
        return refuse(r, field, "it must be a number, with no unit or thousands separator");
    if (!isfinite(*value))
        return refuse(r, field, "it must be finite");
    if (fabs(*value) > max_coordinate)
        return refuse(r, field, "it must be between -1e30 and 1e30");
    return note_mark(r, field, *value);
}

static scree_status read_static(const box_reader *r, uint8_t *is_static)
{
    static const char *const words[] = {"0",     "1",    "0.0", "1.0", "0,0", "1,0",
                                        "false", "true", "no",  "yes", ""};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strcasecmp(cell_of(r, STATIC), words[i]) == 0) {
            *is_static = i % 2;
            return SCREE_OK;
        }
    }
    return refuse(r, STATIC, "it must be 0, 1, true, false, yes or no");
}

/* An empty cell leaves the default. */
static scree_status read_bits(const box_reader *r, int field, uint64_t *bits)
{
    const char *cell = cell_of(r, field);
    if (!*cell)
        return SCREE_OK;
    char *end;
    errno = 0;
    *bits = strtoull(cell, &end, strncasecmp(cell, "0x", 2) == 0 ? 16 : 10);
    return *end || errno ? refuse(r, field, "it must be a whole number of at most 64 bits")
                         : SCREE_OK;
}

static scree_status read_box(box_reader *r, recorded_box *box)
{
    *box = (recorded_box){.filter = {1, UINT64_MAX}, .order = r->count};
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

static scree_status read_row(void *context, const csv_row *row, scree_error *error)
{
    box_reader *r = context;
    bool comment = row->cells[0][0] == '#' && row->count < REQUIRED_FIELDS;
    if (row->line <= r->header.line || comment || box_header_matches(&r->header, row))
        return SCREE_OK;
    if (row->count > r->header.width)
        return INVALID(error, NULL, "line %u: %u cells, but the header has %u%s", row->line,
                       row->count, r->header.width,
                       r->header.delimiter == ',' ? "; a cell with a comma in it needs quotes"
                                                  : "");
    if (r->count == LAB_MAX_BOXES)
        return SCENE_ERROR(error, SCREE_LIMIT, NULL, "line %u: more than the limit of %d rows",
                           row->line, LAB_MAX_BOXES);
    if (r->count == r->capacity) {
        r->capacity = 2 * r->capacity + 256;
        recorded_box *grown = realloc(r->boxes, r->capacity * sizeof *grown);
        if (!grown)
            return NO_MEMORY(error);
        r->boxes = grown;
    }
    r->row = row;
    scree_status status = read_box(r, &r->boxes[r->count]);
    r->count++;
    return status;
}

scree_status lab_boxes_parse(const char *text, size_t length, lab_boxes **out, scree_error *error)
{
    if (length > LAB_MAX_FILE_BYTES)
        return SCENE_ERROR(error, SCREE_LIMIT, NULL, "the file is larger than the limit of 1 GB");
    if (length && memchr(text, '\0', length))
        return INVALID(error, NULL, "the file is UTF-16, or is not text; save it as CSV in UTF-8");
    if (length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0) {
        text += 3;
        length -= 3;
    }
    box_reader r = {.error = error};
    scree_status status = box_header_find(text, length, &r.header, error);
    if (status == SCREE_OK)
        status = csv_read_rows(text, length, r.header.delimiter, read_row, &r, error);
    if (status == SCREE_OK)
        status = check_marks(&r);
    if (status == SCREE_OK && !r.count)
        status =
            INVALID(error, NULL, "line %u: there are no boxes under the header", r.header.line);
    if (status != SCREE_OK) {
        free(r.boxes);
        return status;
    }
    const uint32_t *columns = r.header.columns;
    return recording_open(r.boxes, r.count,
                          columns[CATEGORY] != NO_COLUMN || columns[MASK] != NO_COLUMN,
                          columns[STATIC] != NO_COLUMN, out, error);
}
