/* One query, from the index down to its hits. It allocates nothing and writes only its answer. */
#pragma once

#include "query/index.h"

#include <scree/query.h>

typedef enum question_kind { QUESTION_RAY, QUESTION_CAST, QUESTION_OVERLAP } question_kind;

typedef struct question {
    question_kind kind;
    vec2 origin, translation;
    scree_convex convex; /* measured from the origin; a ray has none */
    scree_query_filter filter;
} question;

/* Writes to `hits`, which need not be aligned, and returns the count, as scree_query_mode says. */
uint32_t query_answer(const query_scene *scene, const question *question, scree_query_mode mode,
                      void *hits, uint32_t capacity);
