/* Reads the touches of a list of bodies, and times it. */
#pragma once

#include <scree/scree.h>

/* The room that is set aside, on average. */
enum { TOUCHES_PER_BODY = 16 };

typedef struct reader {
    scree_world *world;
    scree_body *bodies;
    uint32_t count;
    scree_touch *touches;
    uint32_t *starts;
    uint32_t total; /* that the last read found */
} reader;

/* Takes over `bodies`, but not the world. */
reader reader_open(scree_world *world, scree_body *bodies, uint32_t count);
void reader_close(reader *r);
/* Each returns its milliseconds. */
double read_in_one_call(reader *r);
double read_body_by_body(reader *r);
