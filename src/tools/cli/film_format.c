#include "cli/film_format.h"

#include <glib.h>

/* Browsers play only 4:2:0, and guess at a colour matrix that is not named. */
#define YUV                                                                                       \
    "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 " \
    "-color_trc bt709 "
#define H264 YUV "-c:v libx264 -preset veryfast -crf 21"
#define STREAMABLE " -movflags +faststart"
#define VP9 YUV "-c:v libvpx-vp9 -deadline realtime -cpu-used 7 -row-mt 1 -crf 32 -b:v 0"

/* A palette that suits the whole film is known only at its end. In a single run ffmpeg would hold
 * every frame in memory until then, so the frames wait in a lossless file. */
#define GIF_FRAMES "-c:v qtrle frames.mov -vf palettegen=max_colors=128"
#define GIF "-i frames.mov -i palette.png -lavfi paletteuse=dither=none"

/* Browsers stretch a GIF's delay to 0.1 s if it is under 0.02 s. */
static const film_format FORMATS[] = {
    {".mp4", H264 STREAMABLE, NULL, 1280, 960, 60},
    {".webm", VP9, NULL, 1280, 960, 60},
    {".gif", GIF_FRAMES " -update 1 palette.png", GIF, 720, 480, 50},
    {".mkv", H264, NULL, 1280, 960, 60},
    {".mov", H264 STREAMABLE, NULL, 1280, 960, 60},
    {".m4v", H264 STREAMABLE, NULL, 1280, 960, 60},
    {".avi", "-c:v mpeg4 -q:v 3", NULL, 1280, 960, 60},
    {".apng", "-pix_fmt rgb24 -plays 0", NULL, 720, 480, 60},
};

outcome film_format_of(const output *out, const film_format **format)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (*format = FORMATS; *format < FORMATS + G_N_ELEMENTS(FORMATS); ++*format) {
        if (output_is_named(out, (*format)->ending))
            return DONE;
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", (*format)->ending);
    }
    return COMPLAIN(BAD_INPUT, "cannot write %s as a film: its name must end in one of %s",
                    out->path, known->str);
}
