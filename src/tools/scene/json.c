#include "scene/json.h"

#include <string.h>

double json_number(const json_node *value)
{
    if (json_is(value, IS_UNSIGNED))
        return (double)value->integer;
    if (json_is(value, IS_NEGATIVE))
        return (double)(int64_t)value->integer;
    return json_is(value, IS_REAL) ? value->real : 0;
}

const char *json_text(const json_node *value)
{
    return json_is(value, IS_STRING) ? (const char *)value + offsetof(json_node, text) : NULL;
}

size_t json_length(const json_node *list)
{
    return json_is(list, IS_LIST) ? list->count : 0;
}

const json_node *json_first(const json_node *list)
{
    return json_length(list) ? list + 1 : NULL;
}

const json_node *json_next(const json_node *parent, const json_node *child)
{
    return child + child->span < parent + parent->span ? child + child->span : NULL;
}

const json_node *json_first_key(const json_node *object)
{
    return json_is(object, IS_OBJECT) && object->count ? object + 1 : NULL;
}

const json_node *json_next_key(const json_node *object, const json_node *key)
{
    return json_next(object, json_next(object, key));
}

const json_node *json_element(const json_node *list, size_t index)
{
    const json_node *element = json_first(list);
    for (; element && index; index--)
        element = json_next(list, element);
    return element;
}

const json_node *json_member(const json_node *object, const char *name)
{
    for (const json_node *key = json_first_key(object); key; key = json_next_key(object, key))
        if (strcmp(json_text(key), name) == 0)
            return json_next(object, key);
    return NULL;
}
