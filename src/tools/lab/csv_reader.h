/* The rows of a CSV text, each with the line on which it starts. */
#pragma once

#include <scree/base.h>

#include <stdbool.h>

enum { CSV_MAX_COLUMNS = 1024, CSV_CELL_BYTES = 96 };

typedef struct csv_row {
    uint32_t line;  /* from 1 */
    uint32_t count; /* up to the last cell that is not empty */
    uint32_t width; /* with the empty cells after that */
    bool comment;   /* the line begins with #, and its quotation marks are plain text */
    /* Trimmed. One that is too long is cut, and ends in "...". */
    char cells[CSV_MAX_COLUMNS][CSV_CELL_BYTES];
} csv_row;

typedef scree_status csv_row_visitor(void *context, const csv_row *row, scree_error *error);

/* Visits each row that is not blank, until a visit fails. As in a spreadsheet, a quotation mark
 * opens a cell only at its start, and text may follow the one that closes it. */
scree_status csv_read_rows(const char *text, size_t length, char delimiter, csv_row_visitor *visit,
                           void *context, scree_error *error);

static inline const char *csv_cell(const csv_row *row, uint32_t column)
{
    return column < row->count ? row->cells[column] : "";
}
