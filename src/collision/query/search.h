/* Queries, from the index down to their hits. They allocate nothing and write only their answers.
 */
#pragma once

#include "collision/query/tracing.h"

#include <scree/query.h>

typedef enum question_kind { QUESTION_RAY, QUESTION_CAST, QUESTION_OVERLAP } question_kind;

typedef struct question {
    question_kind kind;
    vec2 origin, translation;
    scree_convex convex; /* measured from the origin; a ray has none */
    scree_query_filter filter;
    char *hits; /* need not be aligned */
    uint32_t capacity;
    uint32_t count; /* the answer's */
} question;

/* Sets the hits and counts of up to BUNDLE questions, as scree_query_mode says. */
void query_answer(const query_scene *scene, scree_query_mode mode, question *questions,
                  uint32_t count);
