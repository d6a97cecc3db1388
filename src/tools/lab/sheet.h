/* The rows of a CSV text, each with the line on which it starts. */
#pragma once

#include <scree/base.h>

#include <stdbool.h>

enum { SHEET_MAX_COLUMNS = 1024, SHEET_CELL_BYTES = 96 };

typedef struct sheet_row {
    uint32_t line;  /* from 1 */
    uint32_t count; /* up to the last cell that is not empty */
    uint32_t width; /* with the empty cells after that */
    /* Trimmed. One that is too long is cut, and ends in "...". */
    char cells[SHEET_MAX_COLUMNS][SHEET_CELL_BYTES];
} sheet_row;

typedef scree_status sheet_visitor(void *context, const sheet_row *row, scree_error *error);

/* Visits each row that is not blank, until a visit fails. */
scree_status sheet_read(const char *text, size_t length, char delimiter, sheet_visitor *visit,
                        void *context, scree_error *error);

static inline const char *sheet_cell(const sheet_row *row, uint32_t column)
{
    return column < row->count ? row->cells[column] : "";
}
