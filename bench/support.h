/* A benchmark that cannot go on has nothing to save, so failures end the program. */
#pragma once

#include <stddef.h>

enum { EXIT_USAGE = 2 };

__attribute__((format(printf, 2, 3))) _Noreturn void die(int status, const char *format, ...);

/* Zeroed, and never null. */
void *allocate(size_t count, size_t size);

double now_ms(void);

/* Both give 0 for no values. quantile() sorts them, and interpolates between neighbours. */
double mean(const double *values, size_t count);
double quantile(double *values, size_t count, double fraction);
