#include "lab/header.h"

#include "scene/error.h"

#include <ctype.h>
#include <string.h>

enum { SEARCHED_BYTES = 64 << 10 };

const char *const box_field_names[FIELD_COUNT] = {"min_x", "min_y",  "max_x",    "max_y",
                                                  "frame", "static", "category", "mask"};

/* Only letters and digits count, and a unit in brackets does not: "Min X (m)" is min_x. */
static int field_named(const char *cell)
{
    static const char *const spellings[FIELD_COUNT][2] = {{"minx", "xmin"},
                                                          {"miny", "ymin"},
                                                          {"maxx", "xmax"},
                                                          {"maxy", "ymax"},
                                                          {"frame", "frames"},
                                                          {"static", "isstatic"},
                                                          {"category", "categorybits"},
                                                          {"mask", "maskbits"}};
    char word[CSV_CELL_BYTES];
    size_t length = 0;
    for (; *cell && *cell != '(' && *cell != '['; cell++)
        if (isalnum((unsigned char)*cell))
            word[length++] = (char)tolower((unsigned char)*cell);
    word[length] = '\0';
    for (int field = 0; field < FIELD_COUNT; field++)
        if (strcmp(word, spellings[field][0]) == 0 || strcmp(word, spellings[field][1]) == 0)
            return field;
    return -1;
}

static box_header as_header(const csv_row *row, char delimiter)
{
    box_header header = {.delimiter = delimiter, .line = row->line, .width = row->width};
    for (int field = 0; field < FIELD_COUNT; field++)
        header.columns[field] = NO_COLUMN;
    for (uint32_t column = 0; column < row->count; column++) {
        int field = field_named(row->cells[column]);
        if (field < 0)
            continue;
        if (header.columns[field] != NO_COLUMN)
            header.repeated = box_field_names[field];
        else
            header.required_found += field < REQUIRED_FIELDS;
        header.columns[field] = column;
    }
    return header;
}

typedef struct search {
    char delimiter;
    box_header best;
    bool provisional; /* the best is in a comment, and no row of data has come after it */
} search;

/* NumPy writes its header as a comment. But a comment may also just describe the real header. */
static scree_status consider(void *context, const csv_row *row, scree_error *error)
{
    (void)error;
    search *s = context;
    box_header header = as_header(row, s->delimiter);
    if (header.required_found > s->best.required_found ||
        (s->provisional && header.required_found == REQUIRED_FIELDS)) {
        s->best = header;
        s->provisional = row->comment;
    } else if (!row->comment && row->count >= REQUIRED_FIELDS) {
        s->provisional = false;
    }
    return SCREE_OK;
}

scree_status box_header_find(const char *text, size_t length, box_header *out, scree_error *error)
{
    search s = {0};
    scree_error failure = {0};
    for (const char *d = ",;\t|"; *d && (s.best.required_found < REQUIRED_FIELDS || s.provisional);
         d++) {
        s.delimiter = *d;
        /* Other failures may be due to the wrong delimiter or the truncated text. A real one recurs
         * when the whole file is read. */
        if (csv_read_rows(text, length < SEARCHED_BYTES ? length : SEARCHED_BYTES, *d, consider, &s,
                          &failure) == SCREE_NO_MEMORY)
            return NO_MEMORY(error);
    }
    if (!s.best.required_found && failure.status == SCREE_INVALID)
        return INVALID(error, NULL, "%s, and no header was found", failure.message);
    if (!s.best.required_found)
        return INVALID(error, NULL,
                       "no header was found: a box file needs a row that names min_x, min_y, max_x "
                       "and max_y, between commas, semicolons or tabs");
    for (int field = 0; field < REQUIRED_FIELDS; field++)
        if (s.best.columns[field] == NO_COLUMN)
            return INVALID(error, NULL, "line %u: the header has no column %s", s.best.line,
                           box_field_names[field]);
    if (s.best.repeated)
        return INVALID(error, NULL, "line %u: the header has two columns for %s", s.best.line,
                       s.best.repeated);
    *out = s.best;
    return SCREE_OK;
}

bool box_header_matches(const box_header *header, const csv_row *row)
{
    if (field_named(csv_cell(row, header->columns[MIN_X])) != MIN_X)
        return false;
    box_header again = as_header(row, header->delimiter);
    return memcmp(again.columns, header->columns, sizeof again.columns) == 0;
}
