/* Phrases of a report, passed by value. */
#pragma once

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

typedef struct short_text {
    char text[64];
} short_text;

__attribute__((format(printf, 1, 2))) static inline short_text formatted(const char *format, ...)
{
    short_text result;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

/* A number and its noun, as in "1 body" and "2 bodies". */
static inline short_text counted(uint32_t count, const char *one, const char *many)
{
    return formatted("%u %s", count, count == 1 ? one : many);
}
