#include "lab/csv_reader.h"

#include "scene/error.h"

#include <csv.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct text_span {
    const char *text;
    size_t length;
} text_span;

typedef struct reader {
    struct csv_parser parser;
    char delimiter;
    text_span tail; /* the end of the current cell, from where it broke the rules of quoting */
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

static text_span trimmed(const char *text, size_t length)
{
    for (size_t space; (space = space_at(text, length)); length -= space)
        text += space;
    while (length &&
           (space_at(text + length - 1, 1) || (length >= 2 && space_at(text + length - 2, 2) == 2)))
        length -= space_at(text + length - 1, 1) ? 1 : 2;
    return (text_span){text, length};
}

/* Two stray quotation marks make one valid cell of all the rows between them. A note of several
 * lines is valid too, but is not made of delimited numbers. */
static bool holds_rows(const char *text, size_t length, char delimiter)
{
    enum { NUMBERS_IN_A_ROW = 4 };
    if (!length || (!memchr(text, '\n', length) && !memchr(text, '\r', length)))
        return false;
    uint32_t numbers = 0;
    bool at_start = false;
    for (size_t i = 0; i < length; i++) {
        numbers += at_start && isdigit((unsigned char)text[i]);
        at_start = text[i] == delimiter || text[i] == '\n' || text[i] == '\r' ||
                   (at_start && strchr(" +-.\"", text[i]));
    }
    return numbers >= NUMBERS_IN_A_ROW;
}

/* Returns the length that the cell would have if there were room. */
static size_t append(char *cell, size_t used, text_span more)
{
    if (more.length && used < CSV_CELL_BYTES)
        memcpy(cell + used, more.text,
               more.length < CSV_CELL_BYTES - used ? more.length : CSV_CELL_BYTES - used);
    return used + more.length;
}

static void store_cell(char *cell, text_span head, text_span tail)
{
    size_t length = append(cell, 0, head);
    /* The closing mark stays, so that "1"5 is not taken for a number. */
    if (tail.length && tail.text[0] != '"')
        length = append(cell, length, (text_span){"\" ", 2});
    length = append(cell, length, tail);
    if (length < CSV_CELL_BYTES)
        cell[length] = '\0';
    else
        memcpy(cell + CSV_CELL_BYTES - 4, "...", 4);
}

static void take_cell(void *bytes, size_t length, void *context)
{
    reader *r = context;
    csv_row *row = &r->row;
    if (r->status == SCREE_OK && r->line > row->line && holds_rows(bytes, length, r->delimiter))
        r->status = INVALID(r->error, NULL,
                            "line %u: a quotation mark is not closed until line %u, which makes "
                            "one cell of the rows between",
                            row->line, r->line);
    text_span head = trimmed(bytes, length);
    if (row->width < CSV_MAX_COLUMNS)
        store_cell(row->cells[row->width], head, r->tail);
    row->width++;
    if (head.length || r->tail.length)
        row->count = row->width;
    r->tail.length = 0;
}

static void take_row(int terminator, void *context)
{
    (void)terminator;
    reader *r = context;
    if (r->row.comment && r->row.count > CSV_MAX_COLUMNS)
        r->row.count = CSV_MAX_COLUMNS;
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

/* A cell in which a spreadsheet's formula failed, or whose column was too narrow. */
static bool is_error_value(text_span cell)
{
    static const char *const errors[] = {"#DIV/0!", "#N/A",    "#NAME?",  "#NULL!", "#NUM!",
                                         "#REF!",   "#SPILL!", "#VALUE!", "###"};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++) {
        size_t matched = strlen(errors[i]);
        if (cell.length < matched || memcmp(cell.text, errors[i], matched) != 0)
            continue;
        while (matched < cell.length && cell.text[matched] == '#')
            matched++;
        return matched == cell.length;
    }
    return false;
}

static bool is_comment(const char *line, size_t length, char delimiter)
{
    const char *end = memchr(line, delimiter, length);
    text_span first = trimmed(line, end ? (size_t)(end - line) : length);
    return first.length && first.text[0] == '#' && !(end && is_error_value(first));
}

static void read_line(reader *r, const char *text, size_t length)
{
    if (++r->line == r->row.line) {
        r->row.comment = is_comment(text, length, r->delimiter);
        csv_set_quote(&r->parser, r->row.comment ? '\0' : '"');
    }
    /* A strict libcsv stops at a misplaced quotation mark, where a lax one would read on through
     * the rows below. The rest of that cell goes round it. */
    for (size_t done = 0;;) {
        done += csv_parse(&r->parser, text + done, length - done, take_cell, take_row, r);
        if (done == length)
            return;
        if (csv_error(&r->parser) != CSV_EPARSE) {
            r->status = NO_MEMORY(r->error);
            return;
        }
        size_t start = done;
        while (done < length && text[done] != r->delimiter && !strchr("\r\n", text[done]))
            done++;
        r->tail = trimmed(text + start, done - start);
    }
}

scree_status csv_read_rows(const char *text, size_t length, char delimiter, csv_row_visitor *visit,
                           void *context, scree_error *error)
{
    reader *r = malloc(sizeof *r);
    if (!r)
        return NO_MEMORY(error);
    *r = (reader){
        .delimiter = delimiter, .visit = visit, .context = context, .error = error, .row.line = 1};
    (void)csv_init(&r->parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&r->parser, (unsigned char)delimiter);
    csv_set_space_func(&r->parser, is_padding);
    csv_set_blk_size(&r->parser, 1 << 20);

    /* libcsv counts no lines, so it is given one at a time. */
    for (size_t done = 0; done < length && r->status == SCREE_OK;) {
        size_t size = line_length(text + done, length - done);
        read_line(r, text + done, size);
        done += size;
    }
    if (r->status == SCREE_OK && csv_fini(&r->parser, take_cell, take_row, r) != 0)
        r->status = INVALID(error, NULL, "line %u: a quotation mark is never closed", r->row.line);
    scree_status status = r->status;
    csv_free(&r->parser);
    free(r);
    return status;
}
