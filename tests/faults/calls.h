/* Random calls on a world. To cover a new call, add a row to CALLS. */
#pragma once

#include "support.h"

enum { MOST_BODIES = 1024, GEOMETRY_KINDS = 7, CHARACTERS = 5 };

/* What is wrong with the last element of a call's arrays. */
typedef enum flaw { FLAWLESS = 0, STALE_HANDLE = 1, BAD_VALUE = 2 } flaw;

/* What the host of a world knows. Equal hosts make equal calls. */
typedef struct host {
    scree_world *world;
    uint64_t random;
    flaw flaw;
    scree_error error;
    scree_geometry geometries[GEOMETRY_KINDS];
    scree_body bodies[MOST_BODIES];
    uint32_t body_count;
    scree_body destroyed; /* the latest */
    scree_character characters[CHARACTERS];
    uint64_t answers; /* a digest of what the world has told it */
} host;

typedef struct call {
    const char *name;
    scree_status (*make)(host *h);
    uint32_t weight;
    uint32_t flaws; /* those that it can have */
} call;

/* Ends with a row of no weight. */
extern const call CALLS[];

/* Makes the geometries, a floor, and `count` bodies at rest on it. */
void host_furnish(host *h, uint32_t count);

uint32_t host_below(host *h, uint32_t limit);
