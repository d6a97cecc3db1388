/* Each of these measures one figure of docs/performance.md, and writes it there. */
#pragma once

#include "manual.h"
#include "model.h"

#define PAGE "docs/performance.md"

/* A ratio to Box2D is the median of this many runs. */
enum { RUNS = 3 };

void figure_suite(void);
void figure_machines(void);
void figure_levels(void);
void figure_small(void);
void figure_growth(void);
void figure_large(void);
void figure_spikes(void);
void figure_cores(void);
void figure_stages(void);
void figure_kernels(void);

/* A built-in scene; 0 bodies or steps mean its own. */
model model_named(const char *scene, uint32_t bodies, uint32_t steps, uint32_t threads);
