/* Random edits. To cover a new call, add a row to one of the tables. */
#pragma once

#include "host.h"

typedef struct edit {
    const char *name;
    scree_status (*make)(host *h);
    uint32_t weight;
} edit;

/* Each ends with a row of no weight. */
extern const edit BODY_EDITS[], SHAPE_EDITS[], JOINT_EDITS[], RULE_EDITS[];

/* Chooses an edit, and whether the host will make it badly. */
const edit *choose_edit(host *h);

/* Bodies that are near each other in the world's list, and so mostly in space. Now and then one
 * comes twice. */
typedef struct body_batch {
    scree_body at[BATCH];
    uint32_t count;
} body_batch;

body_batch choose_bodies(host *h);

/* A shape of each of those that has any. */
typedef struct shape_batch {
    scree_shape at[BATCH + 1];
    uint32_t count;
} shape_batch;

shape_batch choose_shapes(host *h);

/* The three arguments by which a call takes a batch of handles. */
#define HANDLES(batch) (batch).at, sizeof *(batch).at, (batch).count

/* Makes the value one that is refused, if that is the host's flaw. */
void spoil(host *h, float *value);
