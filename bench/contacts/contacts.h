/* The parts of the benchmark, and what they share. */
#pragma once

#include "model.h"
#include "support.h"

#include <stdlib.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

void report_touches(void);
void report_reads(void);
void report_idle(void);
void report_shapes(void);
void report_waking(void);
void report_memory(void);
void report_shrinking(void);

/* Work to time. `run` does it once, and returns the milliseconds of the part that counts. */
typedef struct trial {
    double (*run)(void *context);
    void *context;
    double ms; /* the median over the turns */
} trial;

/* The trials alternate, so that a busy machine slows them alike. */
void take_turns(trial *trials, uint32_t count, uint32_t turns);

/* Ends the program with the message in `error` unless the status is SCREE_OK. */
void check(scree_status status);
extern scree_error error;

/* A built-in scene on one thread. `bodies` 0 is its usual size. */
scree_world *load_world(const char *name, uint32_t bodies);
scree_world *empty_world(void);

/* Steps of 1/60 s. Returns the mean milliseconds of one. */
double run_steps(scree_world *world, uint32_t steps);
/* Steps long enough for whatever is at rest to fall asleep, and ends the program unless that many
 * do. */
void let_sleep(scree_world *world, uint32_t sleepers);

scree_stats stats_of(const scree_world *world);
/* The caller frees them. */
scree_body *dynamic_bodies(const scree_world *world, uint32_t *count);

scree_shape_def box_of(scree_world *world, float width, float height, uint32_t flags);
/* It points to `shape`, which may be null. */
scree_body_def body_of(scree_body_type type, const scree_shape_def *shape);
scree_body add_at(scree_world *world, scree_body_def def, double x, double y);
