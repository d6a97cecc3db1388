/* Means and fits, with their standard errors. */
#pragma once

#include <stdint.h>

typedef struct estimate {
    double value, error;
} estimate;

/* The mean of two or more independent values. */
estimate estimate_mean(const double *values, uint32_t count);

typedef struct line_fit {
    double slope, intercept;
    double squares; /* the sum of the squared residuals */
} line_fit;

/* By least squares. */
line_fit fit_line(const double *x, const double *y, uint32_t count);
