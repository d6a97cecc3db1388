#pragma once

#include "options.h"

/* A table, printed a scene at a time because the scenes take minutes. */
void report_heading(const options *o);
void report_scene(const options *o, const comparison *result);
void report_summary(const options *o, const comparison *results);

void report_json(const options *o, const comparison *results);
