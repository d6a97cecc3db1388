/* Feeding text to YAJL a part at a time, so that bad input is refused without being read to its
 * end, and a file is never held whole. */
#include "scene/error.h"
#include "scene/file.h"
#include "scene/json_builder.h"
#include "scene/scene.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* YAJL reads an unfinished token again with each part, so parts are large and tokens limited. */
enum { PART_BYTES = 16 << 20, MAX_IDLE_BYTES = 128 << 20 };

typedef struct parser {
    yajl_handle yajl;
    json_builder tree;
    locale_t plain, hosts;    /* a host program's locale may have a decimal comma */
    size_t bytes, idle_bytes; /* in all, and in the parts since the last value */
    size_t line, column;      /* of the last character that was read */
} parser;

static void advance(parser *p, const char *text, size_t length)
{
    const char *end = text + length;
    for (const char *next; (next = memchr(text, '\n', (size_t)(end - text))); text = next + 1) {
        p->line++;
        p->column = 0;
    }
    for (; text < end; text++)
        p->column += (*text & 0xc0) != 0x80; /* not a continuation byte of UTF-8 */
}

/* The ASCII that begins `text`, up to a space or a dozen characters. */
static int excerpt_length(const char *text, size_t length)
{
    size_t used = 0;
    while (used < length && used < 12 && text[used] > ' ' && text[used] <= '~')
        used++;
    return (int)used;
}

/* `rest` is the text from the last character that was read. */
static scree_status check(const parser *p, yajl_status result, const char *rest, size_t length,
                          scree_error *error)
{
    if (result == yajl_status_ok)
        return SCREE_OK;
    size_t column = p->column ? p->column : 1;
    if (result == yajl_status_client_canceled)
        return SCENE_ERROR(error, p->tree.refusal.status, NULL, "line %zu, column %zu: %s", p->line,
                           column, p->tree.refusal.message);
    char *cause = (char *)yajl_get_error(p->yajl, false, NULL, 0);
    if (!cause)
        return NO_MEMORY(error);
    int shown = excerpt_length(rest, length);
    scene_set_error(error, SCREE_INVALID, NULL, "line %zu, column %zu%s%.*s%s: %.*s", p->line,
                    column, shown ? ", near '" : "", shown, rest, shown ? "'" : "",
                    (int)strcspn(cause, "\n"), cause);
    yajl_free_error(p->yajl, (unsigned char *)cause);
    return SCREE_INVALID;
}

static bool starts_with(const char *text, size_t length, const char *prefix)
{
    return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static scree_status feed(parser *p, const char *text, size_t length, scree_error *error)
{
    if (p->bytes == 0) {
        if (starts_with(text, length, "\xff\xfe") || starts_with(text, length, "\xfe\xff"))
            return INVALID(error, NULL, "the file is in UTF-16; save it as UTF-8");
        if (starts_with(text, length, "\xef\xbb\xbf")) {
            text += 3;
            length -= 3;
        }
    }
    p->bytes += length;
    if (p->bytes > SCENE_MAX_FILE_BYTES)
        return scene_file_too_large(error);

    size_t before = p->tree.count;
    yajl_status result = yajl_parse(p->yajl, (const unsigned char *)text, length);
    size_t read = result == yajl_status_ok ? length : yajl_get_bytes_consumed(p->yajl);
    advance(p, text, read);
    p->idle_bytes = p->tree.count == before ? p->idle_bytes + length : 0;
    if (result == yajl_status_ok && p->idle_bytes > MAX_IDLE_BYTES)
        return SCENE_ERROR(error, SCREE_LIMIT, NULL,
                           "line %zu: a value or a blank is longer than the limit of %d MB",
                           p->line, MAX_IDLE_BYTES >> 20);
    size_t last = read ? read - 1 : 0;
    return check(p, result, text + last, length - last, error);
}

/* Whatever the result, call finish. */
static scree_status start(parser *p, scree_error *error)
{
    *p = (parser){.line = 1, .plain = newlocale(LC_ALL_MASK, "C", (locale_t)0)};
    p->hosts = uselocale(p->plain);
    p->yajl = yajl_alloc(&json_builder_callbacks, NULL, &p->tree);
    return p->plain && p->yajl ? SCREE_OK : NO_MEMORY(error);
}

static scree_status finish(parser *p, scree_status status, json_node **root, scree_error *error)
{
    if (status == SCREE_OK)
        status = p->bytes ? check(p, yajl_complete_parse(p->yajl), "", 0, error)
                          : INVALID(error, NULL, "the file is empty");
    if (p->yajl)
        yajl_free(p->yajl);
    uselocale(p->hosts);
    if (p->plain)
        freelocale(p->plain);
    *root = status == SCREE_OK ? p->tree.nodes : NULL;
    if (!*root)
        free(p->tree.nodes);
    return status;
}

scree_status json_parse(const char *text, size_t length, json_node **root, scree_error *error)
{
    parser p;
    scree_status status = start(&p, error);
    for (size_t at = 0; at < length && status == SCREE_OK; at += PART_BYTES)
        status = feed(&p, text + at, length - at < PART_BYTES ? length - at : PART_BYTES, error);
    return finish(&p, status, root, error);
}

static scree_status feed_stream(parser *p, FILE *stream, scree_error *error)
{
    char *part = malloc(PART_BYTES);
    scree_status status = part ? SCREE_OK : NO_MEMORY(error);
    while (status == SCREE_OK && !feof(stream)) {
        size_t length = fread(part, 1, PART_BYTES, stream);
        status = ferror(stream) ? INVALID(error, NULL, "%s", strerror(errno))
                                : feed(p, part, length, error);
    }
    free(part);
    return status;
}

scree_status json_parse_file(const char *path, json_node **root, scree_error *error)
{
    parser p;
    FILE *stream = NULL;
    scree_status status = start(&p, error);
    if (status == SCREE_OK)
        status = scene_open_file(path, &stream, error);
    if (status == SCREE_OK)
        status = feed_stream(&p, stream, error);
    scene_close_file(stream);
    return finish(&p, status, root, error);
}
