/* Building a JSON tree from the events of YAJL's parser, within the limits of a scene file. */
#pragma once

#include "scene/json.h"

#include <yajl/yajl_parse.h>

enum { JSON_MAX_DEPTH = 2048 };

/* Starts as zeros. */
typedef struct json_builder {
    json_node *nodes;
    size_t count, capacity;
    uint32_t open[JSON_MAX_DEPTH], depth; /* the lists and objects that have not ended */
    scree_error refusal;                  /* why a callback stopped the parser */
} json_builder;

/* Their context is a json_builder. They convert numbers in the calling thread's locale. */
extern const yajl_callbacks json_builder_callbacks;
