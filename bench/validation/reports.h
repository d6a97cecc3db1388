/* Each report runs its experiments on every engine, and writes its part of docs/validation.md. */
#pragma once

#include "manual.h"
#include "simulator.h"

#define PAGE "docs/validation.md"

enum { MAX_SIMULATORS = 2 };
extern const simulator *const simulators[];
extern const uint32_t simulator_count;

void report_gas(void);
void report_cooling(void);
void report_hopper(void);
void report_slope(void);
void report_pendulum(void);
void report_spring(void);
void report_cards(void);

/* Begins a table with these columns, and then one for each engine. A row begins with a line break.
 */
FILE *table_with_engines(const char *columns);
void table_finish(FILE *out, const char *name);

/* How far a value is from theory, in percent. */
double percent_off(double value, double theory);

/* Linear, with a legend. Series e is for the markers of engine e, and the last for theory's line.
 */
chart plot_begin(const char *title, const char *subtitle, const char *x_label, const char *y_label,
                 const char *theory);
void plot_point(chart_series *series, double x, double y);
void plot_theory(chart *c, double (*law)(double), double from, double to);
