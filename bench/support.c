#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void die(int status, const char *format, ...)
{
    fputs("scree-bench: ", stderr);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(status);
}

void *allocate(size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size);
    if (!block)
        die(EXIT_FAILURE, "out of memory");
    return block;
}

void *reallocate(void *block, size_t count, size_t size)
{
    block = reallocarray(block, count, size);
    if (!block)
        die(EXIT_FAILURE, "out of memory");
    return block;
}

double now_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

double mean(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return count ? sum / (double)count : 0;
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double quantile(double *values, size_t count, double fraction)
{
    if (count == 0)
        return 0;
    qsort(values, count, sizeof *values, ascending);
    double place = fraction * (double)(count - 1);
    size_t below = (size_t)place;
    size_t above = below + 1 < count ? below + 1 : below;
    return values[below] + (place - (double)below) * (values[above] - values[below]);
}

int run_parts(const bench_part *parts, int argc, char **argv)
{
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    for (const bench_part *part = parts; argc == 1 && part->name; part++) {
        part->run();
        putchar('\n');
    }
    for (int i = 1; i < argc; i++) {
        const bench_part *part = parts;
        while (part->name && strcmp(part->name, argv[i]) != 0)
            part++;
        if (!part->name) {
            for (part = parts; part->name; part++)
                fprintf(stderr, "%s\n", part->name);
            die(EXIT_USAGE, "'%s' is none of those parts", argv[i]);
        }
        part->run();
    }
    return EXIT_SUCCESS;
}
