/* Reading the cells of one row of a box file. */
#pragma once

#include "lab/header.h"
#include "lab/recording.h"

/* A point or a comma may be a decimal mark or a thousands separator. The whole file decides which.
 */
typedef struct decimal_marks {
    char mark; /* the first one met, or 0 */
    uint32_t line;
    char example[CSV_CELL_BYTES];
    bool proven;   /* it stood where no thousands separator could */
    bool unmarked; /* some coordinate has none, so that the reading changes the pairs */
} decimal_marks;

typedef struct row_reader {
    box_header header;
    decimal_marks marks;
    const csv_row *row;
    scree_error *error;
} row_reader;

/* Reads `r->row`, and sets all of the box but its order. */
scree_status box_row_read(row_reader *r, recorded_box *box);

/* After the last row, refuses a file whose decimal marks could be thousands separators. */
scree_status box_row_check_marks(const row_reader *r);
