/* Scenes written in the tests. Their texts have single quotes, for legibility. */
#pragma once

#include "scene/scene.h"

/* The caller frees it. */
char *with_double_quotes(const char *text);
scree_status parse(scene *s, const char *text, scree_error *error);
/* The text must be accepted. */
scene scene_of(const char *text, const scene_choices *choices);
/* As a file. The caller frees it. */
char *text_of(const scene *s);

/* By the reader, or else by the world. */
void expect_refusal(const char *text, const char *message);
