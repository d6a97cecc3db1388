#include "texts.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

char *with_double_quotes(const char *text)
{
    char *copy = strdup(text);
    for (char *c = strchr(copy, '\''); c; c = strchr(c, '\''))
        *c = '"';
    return copy;
}

scree_status parse(scene *s, const char *text, scree_error *error)
{
    char *json = with_double_quotes(text);
    scree_status status = scene_parse(s, json, strlen(json), NULL, error);
    free(json);
    return status;
}

void expect_refusal(const char *text, const char *message)
{
    scene s;
    scene_instance instance;
    scree_error error;
    if (parse(&s, text, &error) == SCREE_OK) {
        cr_assert_neq(scene_instantiate(&s, NULL, &instance, &error), SCREE_OK, "%.80s", text);
        scene_free(&s);
    }
    cr_expect(strstr(error.message, message), "wanted '%s' in '%s'", message, error.message);
}

scene scene_of(const char *text, const scene_choices *choices)
{
    char *json = with_double_quotes(text);
    scene s;
    scree_error error;
    cr_assert_eq(scene_parse(&s, json, strlen(json), choices, &error), SCREE_OK, "%s",
                 error.message);
    free(json);
    return s;
}

char *text_of(const scene *s)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    cr_assert(stream);
    scene_write(s, stream);
    cr_assert_eq(fclose(stream), 0);
    return text;
}
