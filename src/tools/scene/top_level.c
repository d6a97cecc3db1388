#include "scene/top_level.h"

#include "scene/values.h"

#include <stdlib.h>
#include <string.h>

static scree_status check_version(const json_node *version, scree_error *error)
{
    if (!version || json_number(version) == SCENE_FILE_VERSION)
        return SCREE_OK;
    return expected("1, the only file version that this program reads", version,
                    AT_KEY(NULL, "scree"), error);
}

static scree_status read_file_keys(top_level *top, const json_node *root, scree_error *error)
{
    if (!json_is(root, IS_OBJECT))
        return INVALID(error, NULL, "the file is %s; it must be an object with \"bodies\"",
                       kind_name(root));
    /* First, because another version may have other keys. */
    scree_status status = check_version(json_member(root, "scree"), error);
    return status == SCREE_OK ? find_values(settings_fields, root, NULL, top->values, error)
                              : status;
}

static scree_status parse_between(const char *marks, const char *text, json_node **value)
{
    size_t length = strlen(text) + 2;
    char *whole = malloc(length + 1);
    if (!whole)
        return SCREE_NO_MEMORY;
    (void)snprintf(whole, length + 1, "%c%s%c", marks[0], text, marks[1]);
    scree_status status = json_parse(whole, length, value, NULL);
    free(whole);
    return status;
}

/* A name may be written without its quotes, and a list without its brackets, since a shell would
 * want either quoted. */
static scree_status parse_value(const field *f, const char *text, const key_path *at,
                                json_node **value, scree_error *error)
{
    scree_status status = json_parse(text, strlen(text), value, NULL);
    if (status == SCREE_INVALID && f->kind == FIELD_CHOICE)
        status = parse_between("\"\"", text, value);
    else if (status == SCREE_INVALID && strchr(text, ','))
        status = parse_between("[]", text, value);
    if (status == SCREE_OK)
        return status;
    return status == SCREE_NO_MEMORY
               ? NO_MEMORY(error)
               : INVALID(error, at, " is '%.40s'; it must be JSON, such as 0.5, true or [0,-5]",
                         text);
}

static scree_status override(top_level *top, const char *setting, scree_error *error)
{
    size_t length = strcspn(setting, "=");
    char key[64];
    (void)snprintf(key, sizeof key, "%.*s", (int)length, setting);
    const field *f = field_named(settings_fields, key);
    if (!f)
        return unknown_key(settings_fields, key, NULL, error);
    size_t index = (size_t)(f - settings_fields);
    if (top->overrides[index])
        return SCREE_OK;
    scree_status status = parse_value(f, setting + length + (setting[length] == '='),
                                      AT_KEY(NULL, key), &top->overrides[index], error);
    top->values[index] = top->overrides[index];
    return status;
}

scree_status top_level_read(top_level *top, const json_node *root, const scene_choices *choices,
                            scree_error *error)
{
    *top = (top_level){0};
    scree_status status = root ? read_file_keys(top, root, error) : SCREE_OK;
    /* Backwards, as the last of a repeated key wins. */
    for (size_t i = choices->setting_count; i > 0 && status == SCREE_OK; i--)
        status = override(top, choices->settings[i - 1], error);
    return status == SCREE_OK ? check_version(top_level_value(top, "scree"), error) : status;
}

void top_level_free(top_level *top)
{
    for (size_t i = 0; i < MAX_FIELDS; i++)
        free(top->overrides[i]);
}

const json_node *top_level_value(const top_level *top, const char *key)
{
    return top->values[field_named(settings_fields, key) - settings_fields];
}

scree_status top_level_apply(const top_level *top, scene_settings *settings, scree_error *error)
{
    /* The defaults depend on three of the keys, so all are copied again once those are known. */
    scene_settings given = *settings;
    scree_status status = read_values(settings_fields, top->values, NULL, &given, error);
    if (status != SCREE_OK)
        return status;
    const scene_settings own = *settings, implied = scene_implied_settings(&own);
    bool is_sized = top_level_value(top, "body_size") || own.body_size != implied.body_size;
    float units = given.units_per_meter;
    *settings = scene_default_settings(units, is_sized ? given.body_size : units, given.y_down);
    for (const field *f = settings_fields; f->name; f++)
        if (top->values[f - settings_fields] || field_differs(f, &own, &implied))
            field_copy(f, &given, settings);
    return scene_apply_settings(settings, &(scree_world_def){0}, error);
}
