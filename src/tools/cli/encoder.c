#include "cli/encoder.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static const double LEAST_RATE = 5; /* frames a second; any fewer are a slide show */
static const char MESSAGES[] = "messages.txt", FILM[] = "film";

outcome encoder_open(encoder *e, const output *out)
{
    *e = (encoder){.out = out};
    outcome result = film_format_of(out, &e->format);
    if (result != DONE)
        return result;
    e->program = g_find_program_in_path("ffmpeg");
    if (!e->program)
        return COMPLAIN(BAD_INPUT, "a film needs ffmpeg, which is not on the PATH; install it, as "
                                   "with 'apt install ffmpeg' or 'brew install ffmpeg'");
    g_autoptr(GError) error = NULL;
    e->folder = g_dir_make_tmp("scree-film-XXXXXX", &error);
    return e->folder ? DONE
                     : COMPLAIN(FAILED, "cannot make a scratch folder for %s: %s", out->path,
                                error->message);
}

/* Ctrl-C goes to the terminal's whole process group, and ffmpeg must live to finish the film. */
static void leave_terminal(void *unused)
{
    (void)unused;
    (void)setsid();
}

static outcome spawn(encoder *e, const char *options)
{
    /* Without -xerror, a film that a full disk has cut short counts as a success. */
    g_autofree char *line = g_strconcat("-nostdin -xerror -loglevel error ", options, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", 0);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, e->program);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);

    g_autofree char *messages = g_build_filename(e->folder, MESSAGES, NULL);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    g_subprocess_launcher_set_stderr_file_path(launcher, messages);
    g_subprocess_launcher_set_cwd(launcher, e->folder);
    g_subprocess_launcher_set_child_setup(launcher, leave_terminal, NULL, NULL);
    g_autoptr(GError) error = NULL;
    e->process = g_subprocess_launcher_spawnv(launcher, (const char *const *)arguments, &error);
    return e->process ? DONE : COMPLAIN(FAILED, "cannot start ffmpeg: %s", error->message);
}

outcome encoder_start(encoder *e, int width, int height, double seconds_between_frames)
{
    const film_format *format = e->format;
    double rate = CLAMP(1 / seconds_between_frames, LEAST_RATE, format->greatest_rate);
    g_autofree char *film = g_strconcat(" ", FILM, format->ending, NULL);
    g_autofree char *options = g_strdup_printf(
        "-f rawvideo -pixel_format %s -video_size %dx%d -framerate %ld/1000 -i pipe:0 %s%s",
        G_BYTE_ORDER == G_LITTLE_ENDIAN ? "bgr0" : "0rgb", width, height, lround(1000 * rate),
        format->encoding, format->finishing ? "" : film);
    return spawn(e, options);
}

/* Ends ffmpeg's input, and returns whether it then succeeded. */
static bool await(encoder *e, GError **error)
{
    g_autoptr(GSubprocess) process = g_steal_pointer(&e->process);
    (void)g_output_stream_close(g_subprocess_get_stdin_pipe(process), NULL, NULL);
    return g_subprocess_wait_check(process, NULL, error);
}

/* In ffmpeg's own words, if it left any. */
static outcome report_failure(const encoder *e, const char *otherwise)
{
    g_autofree char *path = g_build_filename(e->folder, MESSAGES, NULL), *said = NULL;
    bool spoke = g_file_get_contents(path, &said, NULL, NULL) && *g_strstrip(said);
    return COMPLAIN(FAILED, "cannot write %s: ffmpeg failed: %s", e->out->path,
                    spoke ? g_strdelimit(said, "\r\n", ' ') : otherwise);
}

outcome encoder_write(encoder *e, const void *pixels, size_t bytes)
{
    GOutputStream *frames = g_subprocess_get_stdin_pipe(e->process);
    if (g_output_stream_write_all(frames, pixels, bytes, NULL, NULL, NULL))
        return DONE;
    g_autoptr(GError) error = NULL;
    return report_failure(e, await(e, &error) ? "it stopped reading frames" : error->message);
}

static outcome copy_film(const encoder *e, const char *name)
{
    g_autofree char *path = g_build_filename(e->folder, name, NULL);
    FILE *film = fopen(path, "rb");
    if (!film)
        return report_failure(e, "it wrote no film");
    char block[1 << 16];
    while (!feof(film) && !ferror(film) && !ferror(e->out->stream))
        (void)fwrite(block, 1, fread(block, 1, sizeof block, film), e->out->stream);
    outcome result = ferror(film) ? COMPLAIN(FAILED, "cannot read %s: %s", path, strerror(errno))
                                  : output_check(e->out);
    (void)fclose(film);
    return result;
}

static outcome finish(encoder *e)
{
    if (!e->process) /* it has failed, and that has been reported */
        return FAILED;
    g_autofree char *film = g_strconcat(FILM, e->format->ending, NULL);
    g_autoptr(GError) error = NULL;
    if (await(e, &error) && e->format->finishing) {
        g_autofree char *options = g_strconcat(e->format->finishing, " ", film, NULL);
        if (spawn(e, options) != DONE)
            return FAILED;
        (void)await(e, &error);
    }
    return error ? report_failure(e, error->message) : copy_film(e, film);
}

static void remove_folder(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        (void)g_remove(path);
    }
    (void)g_rmdir(folder);
}

outcome encoder_close(encoder *e, outcome result)
{
    if (result == DONE)
        result = finish(e);
    if (e->process) {
        g_subprocess_force_exit(e->process);
        (void)await(e, NULL);
    }
    if (e->folder)
        remove_folder(e->folder);
    g_free(e->folder);
    g_free(e->program);
    return result;
}
