#include "lab/csv_reader.h"

#include "scene/error.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    csv_row_visitor *visit;
    void *context;
    scree_error *error;
    scree_status status;
    uint32_t line;
    csv_row row;
} reader;

/* The length of the space at `text`. A spreadsheet's may be a no-break one. */
static size_t space_at(const char *text, size_t length)
{
    if (length >= 2 && memcmp(text, "\xc2\xa0", 2) == 0)
        return 2;
    return length && *text && strchr(" \t\r\n", *text);
}

static void take_cell(void *bytes, size_t length, void *context)
{
    csv_row *row = &((reader *)context)->row;
    const char *text = bytes;
    for (size_t space; (space = space_at(text, length)); length -= space)
        text += space;
    while (length &&
           (space_at(text + length - 1, 1) || (length >= 2 && space_at(text + length - 2, 2) == 2)))
        length -= space_at(text + length - 1, 1) ? 1 : 2;

    if (row->width < CSV_MAX_COLUMNS) {
        char *cell = row->cells[row->width];
        size_t kept = length < CSV_CELL_BYTES ? length : CSV_CELL_BYTES - 4;
        if (kept)
            memcpy(cell, text, kept);
        memcpy(cell + kept, kept < length ? "..." : "", kept < length ? 4 : 1);
    }
    row->width++;
    if (length)
        row->count = row->width;
}

static void take_row(int terminator, void *context)
{
    (void)terminator;
    reader *r = context;
    if (r->status == SCREE_OK && r->row.count > CSV_MAX_COLUMNS)
        r->status =
            SCENE_ERROR(r->error, SCREE_LIMIT, NULL, "line %u: more than the limit of %d columns",
                        r->row.line, CSV_MAX_COLUMNS);
    if (r->status == SCREE_OK && r->row.count)
        r->status = r->visit(r->context, &r->row, r->error);
    r->row.count = r->row.width = 0;
    r->row.line = r->line + 1;
}

/* Up to and including an LF, a CR or a CRLF. */
static size_t line_length(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (text[i] == '\n' || (text[i] == '\r' && (i + 1 == length || text[i + 1] != '\n')))
            return i + 1;
    return length;
}

/* libcsv would take a tab before a delimiter for padding, even when the delimiter is a tab. */
static int is_padding(unsigned char c)
{
    return c == ' ';
}

scree_status csv_read_rows(const char *text, size_t length, char delimiter, csv_row_visitor *visit,
                           void *context, scree_error *error)
{
    reader *r = malloc(sizeof *r);
    struct csv_parser parser;
    if (!r || csv_init(&parser, CSV_REPALL_NL) != 0) {
        free(r);
        return NO_MEMORY(error);
    }
    *r = (reader){.visit = visit, .context = context, .error = error, .row.line = 1};
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_space_func(&parser, is_padding);
    csv_set_blk_size(&parser, 1 << 20);

    /* libcsv counts no lines, so it is given one at a time. */
    for (size_t done = 0; done < length && r->status == SCREE_OK;) {
        size_t size = line_length(text + done, length - done);
        r->line++;
        if (csv_parse(&parser, text + done, size, take_cell, take_row, r) != size)
            r->status = NO_MEMORY(error);
        done += size;
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (r->status == SCREE_OK && csv_fini(&parser, take_cell, take_row, r) != 0)
        r->status = INVALID(error, NULL, "line %u: a quotation mark is never closed", r->row.line);
    scree_status status = r->status;
    csv_free(&parser);
    free(r);
    return status;
}
