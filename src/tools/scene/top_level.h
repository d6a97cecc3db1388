/* The top-level keys of a scene: those of its file, and the user's settings in their place. */
#pragma once

#include "scene/records.h"

typedef struct top_level {
    const json_node *values[MAX_FIELDS]; /* for each of settings_fields; null if not given */
    json_node *overrides[MAX_FIELDS];    /* the values that are not the file's */
} top_level;

/* `root` is null for a built-in scene. Whatever the result, call top_level_free. */
scree_status top_level_read(top_level *top, const json_node *root, const scene_choices *choices,
                            scree_error *error);
void top_level_free(top_level *top);

const json_node *top_level_value(const top_level *top, const char *key);

/* Gives `settings` the values of the keys. The rest follow the units, the body size and
 * `y_down`, unless they were already off their defaults. */
scree_status top_level_apply(const top_level *top, scene_settings *settings, scree_error *error);
