#include "cli/output.h"

#include "cli/host.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gfiledescriptorbased.h>
#include <gio/gio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static outcome cannot_write(const output *out, outcome result, const char *cause)
{
    const char *name = strcmp(out->path, "-") == 0 ? "standard output" : out->path;
    return COMPLAIN(result, "cannot write %s: %s", name, cause);
}

static bool same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* The lowest descriptor with which the shell has opened this file for writing, or -1. */
static int inherited_descriptor(const char *path)
{
    if (strcmp(path, "-") == 0)
        return STDOUT_FILENO;
    g_autoptr(GDir) descriptors =
        same_file(path, "/dev/null") ? NULL : g_dir_open("/dev/fd", 0, NULL);
    for (const char *name; descriptors && (name = g_dir_read_name(descriptors));) {
        g_autofree char *alias = g_build_filename("/dev/fd", name, NULL);
        int descriptor = (int)strtol(name, NULL, 10);
        if (same_file(path, alias) && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
            return descriptor;
    }
    return -1;
}

/* Leaves the stream null if the file is one to replace. */
static outcome open_in_place(output *out)
{
    int descriptor = inherited_descriptor(out->path);
    struct stat file;
    if (descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO)
        out->stream = descriptor == STDOUT_FILENO ? stdout : stderr;
    else if (descriptor >= 0)
        out->stream = fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "wb");
    else if (stat(out->path, &file) == 0 && !S_ISREG(file.st_mode))
        out->stream = fopen(out->path, "wbe");
    else
        return DONE;
    return out->stream ? DONE : cannot_write(out, BAD_INPUT, strerror(errno));
}

/* GIO writes straight into a file that is new, has other links or has another owner, unless it is
 * told to disregard an old one. So there always is an old one, whose owner and mode are copied. */
static outcome open_replacement(output *out)
{
    struct stat old;
    int descriptor = open(out->path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0 || fstat(descriptor, &old) != 0 || close(descriptor) != 0 ||
        !realpath(out->path, out->target))
        return cannot_write(out, BAD_INPUT, strerror(errno));

    /* The default file system would load plug-ins, and might call a desktop's daemons. */
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), out->target);
    g_autoptr(GError) error = NULL;
    out->replacement =
        g_file_replace(file, NULL, false, G_FILE_CREATE_REPLACE_DESTINATION, NULL, &error);
    if (!out->replacement)
        return cannot_write(out, BAD_INPUT, error->message);
    descriptor = g_file_descriptor_based_get_fd(out->replacement);
    /* Only root can give a file away, but others may keep its group. */
    (void)!fchown(descriptor, geteuid() ? (uid_t)-1 : old.st_uid, old.st_gid);
    (void)fchmod(descriptor, old.st_mode & 0777);
    out->stream = fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "wb");
    return out->stream ? DONE : cannot_write(out, FAILED, strerror(errno));
}

static outcome open_whole(output *out)
{
    bool is_new = access(out->path, F_OK) != 0;
    outcome result = open_replacement(out);
    if (is_new)
        (void)unlink(out->target);
    return result;
}

outcome output_spares(const output *out, const char *input)
{
    if (!out->path || !input)
        return DONE;
    const char *read = strcmp(input, "-") == 0 ? "/dev/stdin" : input;
    return g_file_test(read, G_FILE_TEST_IS_REGULAR) && same_file(out->path, read)
               ? COMPLAIN(BAD_INPUT, "%s is the input, and would be overwritten", out->path)
               : DONE;
}

static bool collide(const output *a, const output *b)
{
    if (a->replacement || b->replacement)
        return strcmp(a->target, b->target) == 0;
    return a->stream == b->stream ||
           (same_file(a->path, b->path) && !same_file(a->path, "/dev/null"));
}

outcome outputs_open(output *outputs, size_t count, const char *input)
{
    outcome result = DONE;
    /* A pipe waits here for its reader, so an interrupt must still end the program. */
    for (output *out = outputs; out < outputs + count && result == DONE; out++) {
        result = output_spares(out, input);
        if (result == DONE && out->path)
            result = open_in_place(out);
    }
    catch_interrupts();
    for (output *out = outputs; out < outputs + count && result == DONE; out++) {
        if (out->path && !out->stream)
            result = open_whole(out);
        for (const output *other = outputs; other < out && result == DONE; other++)
            if (out->path && other->path && collide(out, other))
                result = COMPLAIN(BAD_INPUT, "%s is named for two outputs", out->path);
    }
    return result;
}

bool output_is_named(const output *out, const char *ending)
{
    const char *dot = strrchr(out->path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

outcome output_check(const output *out)
{
    return ferror(out->stream) ? cannot_write(out, FAILED, strerror(errno)) : DONE;
}

outcome output_check_drawing(const output *out, const char *failure)
{
    outcome result = output_check(out);
    if (result == DONE && failure)
        return COMPLAIN(FAILED, "cannot draw %s: %s", out->path, failure);
    return result;
}

static bool close_stream(FILE *stream)
{
    bool whole = fflush(stream) == 0 && !ferror(stream);
    return (stream == stdout || stream == stderr || fclose(stream) == 0) && whole;
}

/* A close that is cancelled discards the new file. */
static outcome close_replacement(const output *out, outcome result)
{
    g_autoptr(GOutputStream) replacement = out->replacement;
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    if (result != DONE)
        g_cancellable_cancel(cancellable);
    return g_output_stream_close(replacement, cancellable, &error) || result != DONE
               ? result
               : cannot_write(out, FAILED, error->message);
}

outcome outputs_finish(output *outputs, size_t count, outcome result)
{
    for (output *out = outputs; out < outputs + count; out++)
        if (out->stream && !close_stream(out->stream) && result == DONE)
            result = cannot_write(out, FAILED, strerror(errno));
    for (output *out = outputs; out < outputs + count; out++) {
        if (out->replacement)
            result = close_replacement(out, result);
        *out = (output){.path = out->path};
    }
    return result;
}

outcome outputs_place_report(const output *outputs, size_t count, bool json, FILE **stream)
{
    *stream = stdout;
    for (const output *out = outputs; out < outputs + count; out++)
        if (out->stream == stdout)
            *stream = stderr;
    return json && *stream != stdout ? COMPLAIN(BAD_INPUT, "--json needs standard output to itself")
                                     : DONE;
}
