/* Turns raw frames into a film, with an installed ffmpeg.
 *
 * ffmpeg works in a scratch folder, on files with fixed names. It never sees a name that the user
 * gave, so it cannot take one for an option, a protocol or a pattern. */
#pragma once

#include "cli/film_format.h"
#include "cli/output.h"

#include <gio/gio.h>

typedef struct encoder {
    const output *out;
    const film_format *format;
    char *program, *folder;
    GSubprocess *process; /* null unless it has yet to be waited for */
} encoder;

/* Checks that the film can be made. Whatever the result, call encoder_close. */
outcome encoder_open(encoder *e, const output *out);

/* The size is even. The film plays in real time if its format has such a frame rate. */
outcome encoder_start(encoder *e, int width, int height, double seconds_between_frames);

/* Pixels are 0xXXRRGGBB, row after row from the top. */
outcome encoder_write(encoder *e, const void *pixels, size_t bytes);

/* If `result` is DONE, finishes the film and copies it to the output's stream. */
outcome encoder_close(encoder *e, outcome result);
