/* Reading a box file: which of its rows are boxes. */
#include "lab/box_row.h"
#include "lab/totals.h"
#include "scene/error.h"

#include <stdlib.h>
#include <string.h>

/* Rows of one kind that were left out. */
typedef struct skipped_rows {
    uint32_t count, first_line;
} skipped_rows;

typedef struct box_reader {
    row_reader cells;
    recorded_box *boxes;
    uint32_t count, capacity;
    uint32_t last_line; /* of a box */
    skipped_rows comments, totals;
} box_reader;

static scree_status skip(skipped_rows *rows, const csv_row *row)
{
    if (!rows->count++)
        rows->first_line = row->line;
    return SCREE_OK;
}

/* "#2,0,0,1,1" is a comment, but its writer may have meant #2 as a name. */
static scree_status skip_comment(box_reader *r, const csv_row *row)
{
    row_reader trial = {.header = r->cells.header, .row = row};
    recorded_box box;
    return box_row_read(&trial, &box) == SCREE_OK ? skip(&r->comments, row) : SCREE_OK;
}

static scree_status add_box(box_reader *r, const csv_row *row, scree_error *error)
{
    const box_header *header = &r->cells.header;
    if (row->count > header->width)
        return INVALID(error, NULL, "line %u: %u cells, but the header has %u%s", row->line,
                       row->count, header->width,
                       header->delimiter == ',' ? "; a cell with a comma in it needs quotes" : "");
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
    r->cells.row = row;
    r->last_line = row->line;
    recorded_box *box = &r->boxes[r->count];
    scree_status status = box_row_read(&r->cells, box);
    box->order = r->count++;
    return status;
}

static scree_status read_row(void *context, const csv_row *row, scree_error *error)
{
    box_reader *r = context;
    if (row->line <= r->cells.header.line || box_header_matches(&r->cells.header, row))
        return SCREE_OK;
    /* A spreadsheet puts quotes round a comment that has a comma. */
    if (row->comment || (row->cells[0][0] == '#' && row->count < REQUIRED_FIELDS))
        return skip_comment(r, row);
    return is_labelled_total(row) ? skip(&r->totals, row) : add_box(r, row, error);
}

static void note_skipped(lab_notes *notes, skipped_rows rows, const char *reason)
{
    if (!rows.count)
        return;
    char others[48] = "";
    if (rows.count > 1)
        (void)snprintf(others, sizeof others, ", with %u more like it,", rows.count - 1);
    (void)snprintf(notes->text[notes->count++], sizeof *notes->text, "line %u%s is left out as %s",
                   rows.first_line, others, reason);
}

static lab_notes notes_of(const box_reader *r)
{
    lab_notes notes = {0};
    note_skipped(&notes, r->comments, "a comment; a name that begins with # needs quotes");
    note_skipped(&notes, r->totals, "a total; if it is a box, give it another name");
    if (last_is_sum(r->boxes, r->count))
        (void)snprintf(notes.text[notes.count++], sizeof *notes.text,
                       "line %u is read as a box, but is the sum of the rows above it; if it is a "
                       "total, delete it",
                       r->last_line);
    return notes;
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
    box_reader r = {.cells.error = error};
    const box_header *header = &r.cells.header;
    scree_status status = box_header_find(text, length, &r.cells.header, error);
    if (status == SCREE_OK)
        status = csv_read_rows(text, length, header->delimiter, read_row, &r, error);
    if (status == SCREE_OK)
        status = box_row_check_marks(&r.cells);
    if (status == SCREE_OK && !r.count)
        status =
            INVALID(error, NULL, "line %u: there are no boxes under the header%s", header->line,
                    r.comments.count ? "; a row that begins with # is a comment" : "");
    if (status != SCREE_OK) {
        free(r.boxes);
        return status;
    }
    lab_notes notes = notes_of(&r);
    const uint32_t *columns = header->columns;
    status = recording_open(r.boxes, r.count,
                            columns[CATEGORY] != NO_COLUMN || columns[MASK] != NO_COLUMN,
                            columns[STATIC] != NO_COLUMN, out, error);
    if (status == SCREE_OK)
        (*out)->notes = notes;
    return status;
}
