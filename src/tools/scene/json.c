#include "scene/json.h"

#include "scene/error.h"
#include "scene/scene.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *text, size_t length, const char *prefix)
{
    return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

/* The end of the string, the run of digits or the single character that begins at `c`. */
static const char *token_end(const char *c, const char *end)
{
    if (*c == '"') {
        for (c++; c < end && *c != '"'; c++)
            if (*c == '\\' && c + 1 < end)
                c++;
        return c < end ? c + 1 : end;
    }
    while (c + 1 < end && isdigit((unsigned char)c[0]) && isdigit((unsigned char)c[1]))
        c++;
    return c + 1;
}

/* A JSON tree takes tens of times the memory of its text, so list lengths are checked first. */
static scree_status check_list_lengths(const char *text, const char *end, scree_error *error)
{
    enum { DEEPEST = 16 };
    uint32_t commas[DEEPEST] = {0}, depth = 0, line = 1;
    for (const char *c = text; c < end; c = token_end(c, end)) {
        if (*c == '\n')
            line++;
        else if (*c == '[' || *c == '{')
            commas[++depth % DEEPEST] = 0;
        else if (*c == ']' || *c == '}')
            depth--;
        else if (*c == ',' && ++commas[depth % DEEPEST] >= SCENE_MAX_BODIES)
            return SCENE_ERROR(
                error, SCREE_LIMIT, NULL,
                "line %u: a list is too long; the limits are %d bodies, and %d vertices "
                "in a polygon",
                line, SCENE_MAX_BODIES, SCENE_MAX_VERTICES);
    }
    return SCREE_OK;
}

/* Parses a copy in which the longest integers of "category" and "mask" are in quotes. */
static json_t *load_with_wide_filters(const char *text, const char *end, json_error_t *problem)
{
    enum { WIDE_DIGITS = 19 };
    size_t length = (size_t)(end - text), used = 0;
    char *copy = malloc(length + 2 * (length / WIDE_DIGITS) + 1);
    if (!copy)
        return NULL;
    bool in_filter = false;
    for (const char *c = text; c < end;) {
        size_t size = (size_t)(token_end(c, end) - c);
        bool quote = in_filter && size >= WIDE_DIGITS && isdigit((unsigned char)*c);
        if (*c != ':' && !isspace((unsigned char)*c))
            in_filter = starts_with(c, size, "\"category\"") || starts_with(c, size, "\"mask\"");
        if (quote)
            copy[used++] = '"';
        memcpy(copy + used, c, size);
        used += size;
        if (quote)
            copy[used++] = '"';
        c += size;
    }
    json_t *root = json_loadb(copy, used, JSON_REJECT_DUPLICATES, problem);
    free(copy);
    return root;
}

scree_status scene_parse_json(const char *text, size_t length, json_t **root, scree_error *error)
{
    const char *end = text + length;
    if (starts_with(text, length, "\xff\xfe") || starts_with(text, length, "\xfe\xff"))
        return INVALID(error, NULL, "the file is in UTF-16; save it as UTF-8");
    if (starts_with(text, length, "\xef\xbb\xbf"))
        text += 3;
    if (text == end)
        return INVALID(error, NULL, "the file is empty");
    scree_status status = check_list_lengths(text, end, error);
    if (status != SCREE_OK)
        return status;

    json_error_t problem;
    *root = json_loadb(text, (size_t)(end - text), JSON_REJECT_DUPLICATES, &problem);
    if (!*root && json_error_code(&problem) == json_error_numeric_overflow)
        *root = load_with_wide_filters(text, end, &problem);
    if (*root)
        return SCREE_OK;
    /* jansson leaves the text empty when an allocation fails. */
    if (!problem.text[0] || json_error_code(&problem) == json_error_out_of_memory)
        return NO_MEMORY(error);
    return INVALID(error, NULL, "line %d, column %d: %s", problem.line, problem.column,
                   problem.text);
}
