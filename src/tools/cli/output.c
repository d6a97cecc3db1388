#include "cli/output.h"

#include "cli/host.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static outcome cannot_write(const output *out, outcome result)
{
    const char *name = strcmp(out->path, "-") == 0 ? "standard output" : out->path;
    return COMPLAIN(result, "cannot write %s: %s", name, strerror(errno));
}

static bool same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_stream(const struct stat *file, FILE *stream)
{
    struct stat open_file;
    return fstat(fileno(stream), &open_file) == 0 && same_inode(file, &open_file);
}

static bool same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && same_inode(&first, &second);
}

/* The length of a path up to and including its last slash. */
static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Replaces the last part of `path` with `name`, or all of it if `name` is absolute. */
static bool resolve(char path[PATH_MAX], const char *name)
{
    size_t kept = name[0] == '/' ? 0 : folder_length(path);
    errno = ENAMETOOLONG;
    return (size_t)snprintf(path + kept, PATH_MAX - kept, "%s", name) < PATH_MAX - kept;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static bool find_target(output *out)
{
    char name[PATH_MAX], folder[PATH_MAX] = "";
    if (!resolve(out->target, out->path))
        return false;
    for (ssize_t length; (length = readlink(out->target, name, sizeof name - 1)) > 0;) {
        name[length] = '\0';
        if (!resolve(out->target, name))
            return false;
    }
    /* The folder's path is made canonical, so that equal files have equal targets. */
    (void)snprintf(name, sizeof name, "%s", out->target + folder_length(out->target));
    if (!resolve(out->target, ".") || !realpath(out->target, folder))
        return false;
    errno = ENAMETOOLONG;
    return snprintf(out->target, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
}

static FILE *open_temporary(output *out, mode_t mode)
{
    if (!find_target(out))
        return NULL;
    (void)snprintf(out->temporary, sizeof out->temporary, "%.*s.scree-XXXXXX",
                   (int)folder_length(out->target), out->target);
    catch_interrupts(); /* or an interrupt would leave the temporary file behind */
    int descriptor = mkstemp(out->temporary);
    if (descriptor < 0) {
        out->temporary[0] = '\0';
        return NULL;
    }
    (void)fchmod(descriptor, mode);
    return fdopen(descriptor, "wb");
}

static FILE *open_stream(output *out)
{
    if (strcmp(out->path, "-") == 0)
        return stdout;
    struct stat file;
    if (stat(out->path, &file) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return errno == ENOENT ? open_temporary(out, 0666 & ~mask) : NULL;
    }
    if (!same_file(out->path, "/dev/null") && is_stream(&file, stdout))
        return stdout;
    if (is_stream(&file, stderr))
        return stderr;
    if (!S_ISREG(file.st_mode))
        return fopen(out->path, "wb");
    return access(out->path, W_OK) == 0 ? open_temporary(out, file.st_mode & 0777) : NULL;
}

outcome outputs_open(output *outputs, size_t count, const char *input)
{
    for (output *out = outputs; out < outputs + count; out++) {
        if (!out->path)
            continue;
        out->stream = open_stream(out);
        if (!out->stream)
            return cannot_write(out, BAD_INPUT);
        if (input && same_file(out->target, input))
            return COMPLAIN(BAD_INPUT, "%s is the input, and would be overwritten", out->path);
        for (const output *other = outputs; other < out; other++)
            if (out->target[0] ? strcmp(out->target, other->target) == 0
                               : out->stream == stdout && other->stream == stdout)
                return COMPLAIN(BAD_INPUT, "%s is named for two outputs", out->path);
    }
    return DONE;
}

outcome output_check(const output *out)
{
    return ferror(out->stream) ? cannot_write(out, FAILED) : DONE;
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

outcome outputs_finish(output *outputs, size_t count, outcome result)
{
    for (output *out = outputs; out < outputs + count; out++)
        if (out->stream && !close_stream(out->stream) && result == DONE)
            result = cannot_write(out, FAILED);
    if (result == DONE && was_interrupted())
        result = COMPLAIN(FAILED, "interrupted; no file was written");
    for (output *out = outputs; out < outputs + count; out++) {
        if (!out->temporary[0])
            continue;
        if (result == DONE && rename(out->temporary, out->target) != 0)
            result = cannot_write(out, FAILED);
        if (result != DONE)
            (void)unlink(out->temporary);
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
