/* Finding the header of a box file, and with it the delimiter. */
#pragma once

#include "lab/csv_reader.h"

enum { MIN_X, MIN_Y, MAX_X, MAX_Y, FRAME, STATIC, CATEGORY, MASK, FIELD_COUNT };
enum { REQUIRED_FIELDS = 4, NO_COLUMN = CSV_MAX_COLUMNS };

extern const char *const box_field_names[FIELD_COUNT];

typedef struct box_header {
    char delimiter;
    uint32_t line, width;
    uint32_t columns[FIELD_COUNT]; /* or NO_COLUMN */
    uint32_t required_found;
    const char *repeated; /* a field that has two columns, or null */
} box_header;

scree_status box_header_find(const char *text, size_t length, box_header *out, scree_error *error);

/* Whether a row is the header again, as it is where two files were joined. */
bool box_header_matches(const box_header *header, const csv_row *row);
