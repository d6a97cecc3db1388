/* The random arguments of a host's calls. */
#pragma once

#include "calls.h"

enum { BATCH = 6 };

/* Between -size and size, or now and then 0. */
float about(host *h, float size);
scree_vec2 vector_about(host *h, float size);
scree_vec2 somewhere(host *h);

/* If the call is to have a bad value. */
void spoil(host *h, float *value);

/* Distinct bodies, which are moved to the end of the host's list. */
typedef struct batch {
    scree_body at[BATCH];
    uint32_t count;
} batch;

#define BODIES(b) (b).at, sizeof *(b).at, (b).count

batch choose_bodies(host *h);

/* A shape from each of some bodies. Returns how many. */
uint32_t choose_shapes(host *h, scree_shape shapes[BATCH]);
