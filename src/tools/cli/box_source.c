#include "cli/box_source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { USUAL_COUNT = 10000 };

bool box_source_is_builtin(const box_source *source)
{
    return lab_distribution_named(source->name) >= 0 || scene_builtin_named(source->name);
}

static bool begins_a_scene(const char *text)
{
    return text[strspn(text, "\xef\xbb\xbf \t\r\n")] == '{';
}

/* Stops as soon as it is past the limit for its kind of file. The text gets a terminator. */
static outcome copy_stream(FILE *stream, const char *title, box_source *out)
{
    FILE *copy = open_memstream(&out->text, &out->length);
    if (!copy)
        return COMPLAIN(FAILED, "out of memory");
    struct stat file;
    uint64_t promised = fstat(fileno(stream), &file) == 0 ? (uint64_t)file.st_size : 0;
    uint64_t limit = LAB_MAX_FILE_BYTES;
    bool fits = true, copied = true;
    for (uint64_t total = 0; fits && copied && !feof(stream) && !ferror(stream);) {
        char block[(1 << 16) + 1];
        size_t size = fread(block, 1, sizeof block - 1, stream);
        block[size] = '\0';
        if (!total && begins_a_scene(block))
            limit = SCENE_MAX_FILE_BYTES;
        total += size;
        fits = total <= limit && promised <= limit;
        copied = !fits || fwrite(block, 1, size, copy) == size;
    }
    int cause = errno;
    if (fclose(copy) != 0 || !copied)
        return COMPLAIN(FAILED, "out of memory");
    if (ferror(stream))
        return COMPLAIN(BAD_INPUT, "%s: %s", title, strerror(cause));
    return fits ? DONE
                : COMPLAIN(BAD_INPUT, "%s: the file is larger than the limit of %u GB", title,
                           (unsigned)(limit >> 30));
}

outcome box_source_read(box_source *source)
{
    if (box_source_is_builtin(source))
        return DONE;
    FILE *stream = strcmp(source->name, "-") == 0 ? stdin : fopen(source->name, "rb");
    if (!stream && errno == ENOENT && !strpbrk(source->name, "./"))
        return COMPLAIN(BAD_INPUT,
                        "%s: no such file, distribution or scene; see 'scree broadphase --help'",
                        source->name);
    if (!stream)
        return COMPLAIN(BAD_INPUT, "%s: %s", source->name, strerror(errno));
    outcome result = copy_stream(stream, input_title(source->name), source);
    (void)fclose(stream);
    return result;
}

static bool is_scene(const box_source *source)
{
    return source->text ? begins_a_scene(source->text) : lab_distribution_named(source->name) < 0;
}

/* For a source whose boxes are all written out. */
static outcome refuse_resizing(const box_source *source)
{
    if (!source->counts.count && !source->seed.given)
        return DONE;
    return COMPLAIN(BAD_INPUT,
                    "%s is not a distribution, a built-in scene or a scene with a fill, so %s "
                    "cannot apply",
                    input_title(source->name), source->counts.count ? "--count" : "--seed");
}

static outcome open_scene(workload *work, const box_source *source, const scene_choices *choices,
                          const scree_broadphase_def *machine)
{
    const char *title = input_title(source->name);
    scene s;
    scree_error error;
    if ((source->text ? scene_parse(&s, source->text, source->length, choices, &error)
                      : scene_load(&s, source->name, choices, &error)) != SCREE_OK)
        return complain_of(title, &error);
    work->description = s;
    if (!s.size && refuse_resizing(source) != DONE)
        return BAD_INPUT;
    work->frames = source->frames.given ? (uint32_t)source->frames.value : s.settings.steps + 1;
    return lab_scene_measure(&work->description, machine, &work->scene, &error) == SCREE_OK
               ? DONE
               : complain_of(title, &error);
}

static outcome open_box_file(workload *work, box_source *source)
{
    if (refuse_resizing(source) != DONE)
        return BAD_INPUT;
    scree_error error;
    if (lab_boxes_parse(source->text, source->length, &work->boxes, &error) != SCREE_OK)
        return complain_of(input_title(source->name), &error);
    /* A box file has only the one count, so its text is not needed again. */
    free(source->text);
    source->text = NULL;
    for (uint32_t i = 0; i < work->boxes->notes.count; i++)
        print_message("%s: %s", input_title(source->name), work->boxes->notes.text[i]);
    work->frames = work->boxes->frame_count;
    if (source->frames.given && source->frames.value < work->frames)
        work->frames = (uint32_t)source->frames.value;
    return DONE;
}

static outcome open_distribution(workload *work, const box_source *source, uint32_t count,
                                 uint64_t seed)
{
    scree_error error;
    if (lab_boxes_generate(source->name, count, seed, &work->boxes, &error) != SCREE_OK)
        return complain_of(source->name, &error);
    /* Enough to even out the noise, without making a large count slow. */
    uint32_t frames = 2000000 / count;
    frames = frames < 10 ? 10 : frames > 100 ? 100 : frames;
    work->frames = source->frames.given ? (uint32_t)source->frames.value : frames;
    return DONE;
}

outcome workload_open(workload *work, box_source *source, uint32_t count,
                      const scree_broadphase_def *machine)
{
    *work = (workload){0};
    uint64_t seed = source->seed.given ? source->seed.value : 1;
    if (is_scene(source))
        return open_scene(work, source, &(scene_choices){.bodies = count, .seed = seed}, machine);
    return source->text ? open_box_file(work, source)
                        : open_distribution(work, source, count ? count : USUAL_COUNT, seed);
}

void workload_close(workload *work)
{
    lab_boxes_close(work->boxes);
    scene_free(&work->description);
    *work = (workload){0};
}
