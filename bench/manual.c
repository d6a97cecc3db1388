#include "manual.h"
#include "support.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static FILE *table;
static char *table_text;
static size_t table_length;

static FILE *open_draft(void)
{
    FILE *draft = fopen("docs/.draft", "wb");
    if (!draft)
        die(EXIT_FAILURE, "cannot write in docs/; run this from the top of the project");
    return draft;
}

static void adopt_draft(FILE *draft, const char *path)
{
    if (ferror(draft) || fclose(draft) != 0 || rename("docs/.draft", path) != 0)
        die(EXIT_FAILURE, "cannot write %s", path);
}

FILE *table_begin(void)
{
    table = open_memstream(&table_text, &table_length);
    if (!table)
        die(EXIT_FAILURE, "out of memory");
    return table;
}

void table_end(const char *path, const char *name)
{
    if (fclose(table) != 0)
        die(EXIT_FAILURE, "out of memory");
    fputs(table_text, stdout);

    char *page = NULL, mark[64];
    GError *error = NULL;
    if (!g_file_get_contents(path, &page, NULL, &error))
        die(EXIT_FAILURE, "%s", error->message);
    (void)snprintf(mark, sizeof mark, "<!-- %s -->\n", name);
    const char *start = strstr(page, mark), *end = start ? strstr(start, "<!-- end -->") : NULL;
    if (!end)
        die(EXIT_FAILURE, "%s has no place for the figure '%s'", path, name);
    FILE *draft = open_draft();
    fprintf(draft, "%.*s%s\n%s\n%s", (int)(start - page), page, mark, table_text, end);
    adopt_draft(draft, path);
    g_free(page);
    free(table_text);
}

void picture_save(const char *name, chart *c, const char *(*write)(const chart *, FILE *))
{
    char path[64];
    (void)snprintf(path, sizeof path, "docs/images/%s.png", name);
    FILE *draft = open_draft();
    c->png = true;
    const char *failure = write(c, draft);
    if (failure)
        die(EXIT_FAILURE, "%s: %s", path, failure);
    adopt_draft(draft, path);
}
