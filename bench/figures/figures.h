/* Each of these measures one figure of docs/performance.md, and writes it there. */
#pragma once

#include "draw/chart.h"
#include "model.h"

/* A ratio to Box2D is the median of this many runs. */
enum { RUNS = 5 };

void figure_suite(void);
void figure_machines(void);
void figure_levels(void);
void figure_small(void);
void figure_growth(void);
void figure_large(void);
void figure_stages(void);
void figure_kernels(void);

/* A built-in scene; 0 bodies or steps mean its own. */
model model_named(const char *scene, uint32_t bodies, uint32_t steps, uint32_t threads);

/* What is written between the two replaces the page's text under `<!-- name -->`. */
FILE *table_begin(void);
void table_end(const char *name);

/* As docs/images/NAME.png. */
void picture_save(const char *name, chart *c, const char *(*write)(const chart *, FILE *));
