/* Puts tables and pictures in the manual. */
#pragma once

#include "draw/chart.h"

/* What is written between the two replaces the text under `<!-- name -->` in the page at `path`. */
FILE *table_begin(void);
void table_end(const char *path, const char *name);

/* As docs/images/NAME.png. */
void picture_save(const char *name, chart *c, const char *(*write)(const chart *, FILE *));
