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

const char *box_source_title(const box_source *source)
{
    return strcmp(source->name, "-") == 0 ? "standard input" : source->name;
}

typedef struct contents {
    char *text; /* with a terminator */
    size_t length;
} contents;

/* Stops as soon as it is past the limit. The caller frees the text, whatever the result. */
static outcome copy_stream(FILE *stream, const char *title, contents *out)
{
    FILE *copy = open_memstream(&out->text, &out->length);
    if (!copy)
        return COMPLAIN(FAILED, "out of memory");
    struct stat file;
    bool fits = fstat(fileno(stream), &file) != 0 || file.st_size <= LAB_MAX_FILE_BYTES;
    bool copied = true;
    for (size_t total = 0; fits && copied && !feof(stream) && !ferror(stream);) {
        char block[1 << 16];
        size_t size = fread(block, 1, sizeof block, stream);
        total += size;
        fits = total <= LAB_MAX_FILE_BYTES;
        copied = !fits || fwrite(block, 1, size, copy) == size;
    }
    int cause = errno;
    if (fclose(copy) != 0 || !copied)
        return COMPLAIN(FAILED, "out of memory");
    if (ferror(stream))
        return COMPLAIN(BAD_INPUT, "%s: %s", title, strerror(cause));
    return fits ? DONE
                : COMPLAIN(BAD_INPUT, "%s: the file is larger than the limit of 1 GB", title);
}

static outcome read_file(const box_source *source, contents *out)
{
    FILE *stream = strcmp(source->name, "-") == 0 ? stdin : fopen(source->name, "rb");
    if (!stream && errno == ENOENT && !strpbrk(source->name, "./"))
        return COMPLAIN(BAD_INPUT,
                        "%s: no such file, distribution or scene; see 'scree broadphase --help'",
                        source->name);
    if (!stream)
        return COMPLAIN(BAD_INPUT, "%s: %s", source->name, strerror(errno));
    if (source->counts.count || source->seed.given) {
        (void)fclose(stream);
        return COMPLAIN(BAD_INPUT, "%s is not a built-in distribution or scene, so %s cannot apply",
                        box_source_title(source), source->counts.count ? "--count" : "--seed");
    }
    outcome result = copy_stream(stream, box_source_title(source), out);
    (void)fclose(stream);
    return result;
}

static bool is_scene_file(const contents *file)
{
    return file->text[strspn(file->text, "\xef\xbb\xbf \t\r\n")] == '{';
}

static outcome open_scene(const box_source *source, scene *s, const scree_world_def *base,
                          lab_boxes **out)
{
    if (source->frames.given)
        s->settings.steps = (uint32_t)source->frames.value - 1;
    scree_error error;
    return lab_boxes_of_scene(s, base, out, &error) == SCREE_OK
               ? DONE
               : complain_of(box_source_title(source), &error);
}

static outcome open_file(const box_source *source, const contents *file,
                         const scree_world_def *base, lab_boxes **out)
{
    const char *title = box_source_title(source);
    scree_error error;
    if (!is_scene_file(file))
        return lab_boxes_parse(file->text, file->length, out, &error) == SCREE_OK
                   ? DONE
                   : complain_of(title, &error);
    if (file->length > SCENE_MAX_FILE_BYTES)
        return COMPLAIN(BAD_INPUT, "%s: the scene is larger than the limit of %d MB", title,
                        SCENE_MAX_FILE_BYTES >> 20);
    scene s;
    return scene_parse(&s, file->text, file->length, NULL, &error) == SCREE_OK
               ? open_scene(source, &s, base, out)
               : complain_of(title, &error);
}

outcome box_source_open(const box_source *source, uint32_t count, const scree_world_def *base,
                        lab_boxes **out)
{
    const char *name = source->name;
    uint64_t seed = source->seed.given ? source->seed.value : 1;
    scree_error error;
    if (lab_distribution_named(name) >= 0)
        return lab_boxes_generate(name, count ? count : USUAL_COUNT, seed, out, &error) == SCREE_OK
                   ? DONE
                   : complain_of(name, &error);
    scene s;
    if (scene_builtin_named(name))
        return scene_load(&s, name, &(scene_choices){.bodies = count, .seed = seed}, &error) ==
                       SCREE_OK
                   ? open_scene(source, &s, base, out)
                   : complain_of(name, &error);
    contents file = {0};
    outcome result = read_file(source, &file);
    if (result == DONE)
        result = open_file(source, &file, base, out);
    free(file.text);
    return result;
}

uint32_t box_source_frames(const box_source *source, const lab_boxes *boxes)
{
    uint32_t asked = (uint32_t)source->frames.value, own = boxes->frame_count;
    if (own)
        return source->frames.given && asked < own ? asked : own;
    if (source->frames.given)
        return asked;
    /* Enough to even out the noise, without making a large count slow. */
    uint32_t frames = 2000000 / boxes->most_boxes;
    return frames < 10 ? 10 : frames > 100 ? 100 : frames;
}
