#include "estimate.h"
#include "support.h"

#include <math.h>

estimate estimate_mean(const double *values, uint32_t count)
{
    double middle = mean(values, count), squares = 0;
    for (uint32_t i = 0; i < count; i++)
        squares += pow(values[i] - middle, 2);
    return (estimate){middle, sqrt(squares / count / (count - 1))};
}

line_fit fit_line(const double *x, const double *y, uint32_t count)
{
    double mean_x = mean(x, count), mean_y = mean(y, count), xx = 0, xy = 0;
    for (uint32_t i = 0; i < count; i++) {
        xx += (x[i] - mean_x) * (x[i] - mean_x);
        xy += (x[i] - mean_x) * (y[i] - mean_y);
    }
    line_fit fit = {xy / xx, mean_y - xy / xx * mean_x, 0};
    for (uint32_t i = 0; i < count; i++)
        fit.squares += pow(y[i] - fit.intercept - fit.slope * x[i], 2);
    return fit;
}
