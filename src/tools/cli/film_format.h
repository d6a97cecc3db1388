/* The formats of films, and what ffmpeg is told for each. */
#pragma once

#include "cli/output.h"

/* Options are words with single spaces between them. */
typedef struct film_format {
    const char *ending;
    const char *encoding;  /* the options between the frames and the film's name */
    const char *finishing; /* null, or those of a second run, from what the first has written */
    float width, height;   /* the largest frame, in pixels */
    double greatest_rate;  /* in frames a second */
} film_format;

/* Chooses by the ending of a file's name, in any letter case. */
outcome film_format_of(const output *out, const film_format **format);
