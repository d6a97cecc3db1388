#pragma once

#include "engine.h"

/* scree, then Box2D if it is installed, then null. */
extern const engine *const stress_engines[];

/* A built-in scene with the default settings. `bodies` 0 is its usual size. */
model stress_model(const char *name, uint32_t bodies);

/* The share of the last step that a stage took. */
double stage_ms(const scree_world *world, const char *name);

void report_quality(void);
void report_limits(void);

void report_fixed_pairs(void);
void report_cohorts(void);
void report_pair_limit(void);

void report_bullets(void);
void report_idle(void);
void report_islands(void);
void report_plank(void);
void report_runaway(void);

void report_busy(void);
void report_scrolling(void);
void report_steady(void);
void report_turnover(void);

void report_tiles(void);
void report_ramps(void);
