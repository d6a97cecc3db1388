/* Each report runs its experiments on every engine, and writes its part of docs/validation.md. */
#pragma once

#include "manual.h"
#include "simulator.h"

#define PAGE "docs/validation.md"

enum { MAX_SIMULATORS = 2 };
extern const simulator *const simulators[];
extern const uint32_t simulator_count;

void report_cards(void);

/* Begins a table with these columns, and then one for each engine. */
FILE *table_with_engines(const char *columns);
