/* A benchmark that cannot go on has nothing to save, so failures end the program. */
#pragma once

#include <stddef.h>

enum { EXIT_USAGE = 2 };

__attribute__((format(printf, 2, 3))) _Noreturn void die(int status, const char *format, ...);

/* Zeroed, and never null. */
void *allocate(size_t count, size_t size);
void *reallocate(void *block, size_t count, size_t size);

double now_ms(void);

/* Both give 0 for no values. quantile() sorts them, and interpolates between neighbours. */
double mean(const double *values, size_t count);
double quantile(double *values, size_t count, double fraction);

typedef struct bench_part {
    const char *name;
    void (*run)(void);
} bench_part;

/* The `main` of a benchmark in parts, whose list ends with a null name. It runs those that the
 * arguments name, or all. */
int run_parts(const bench_part *parts, int argc, char **argv);
