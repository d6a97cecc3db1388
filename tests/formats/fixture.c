#include "fixture.h"

#include <stdlib.h>

static const char *const FOLDERS[] = {"version1"};
static const char *const NAMES[] = {"empty", "catalog", "pyramid", "resting", "parted"};

/* A stored record leaves out the fields that it shares with the one above. */
static void fill_in_records(json_t *readings)
{
    const char *name;
    json_t *table;
    json_object_foreach(readings, name, table)
    {
        for (size_t i = 1; i < json_array_size(table); i++)
            json_object_update_missing(json_array_get(table, i), json_array_get(table, i - 1));
    }
}

static void read_snapshot(fixture *f, const char *path)
{
    FILE *file = fopen(path, "rb");
    cr_assert(file && fseek(file, 0, SEEK_END) == 0, "%s cannot be read", path);
    f->size = (size_t)ftell(file);
    f->bytes = malloc(f->size);
    rewind(file);
    cr_assert(f->bytes && fread(f->bytes, 1, f->size, file) == f->size);
    fclose(file);
}

static void open_fixture(fixture *f)
{
    char path[sizeof f->path + 16];
    snprintf(path, sizeof path, "%s.json", f->path);
    json_error_t fault;
    f->file = json_load_file(path, 0, &fault);
    cr_assert(f->file, "%s: %s", path, fault.text);
    fill_in_records(json_object_get(f->file, "readings"));
    f->readings = json_object_get(f->file, "readings");
    f->notes = json_object_get(f->file, "notes");
    f->dt = (float)json_real_value(json_object_get(f->file, "dt"));

    snprintf(path, sizeof path, "%s.snapshot", f->path);
    read_snapshot(f, path);
    scree_error error;
    f->world = make_world(default_world());
    cr_assert_eq(scree_world_restore(f->world, f->bytes, f->size, &error), SCREE_OK, "%s: %s", path,
                 error.message);
}

void with_fixture(const char *name, void (*check)(fixture *))
{
    for (uint32_t i = 0; i < COUNT(FOLDERS); i++) {
        fixture f = {0};
        snprintf(f.path, sizeof f.path, "%s/%s/%s", FORMATS, FOLDERS[i], name);
        open_fixture(&f);
        check(&f);
        scree_world_destroy(f.world);
        json_decref(f.file);
        free(f.bytes);
    }
}

void with_every_fixture(void (*check)(fixture *))
{
    for (uint32_t i = 0; i < COUNT(NAMES); i++)
        with_fixture(NAMES[i], check);
}

size_t noted(const fixture *f, const char *list)
{
    return json_array_size(json_object_get(f->notes, list));
}

uint64_t noted_id(const fixture *f, const char *list, size_t index)
{
    cr_assert_lt(index, noted(f, list), "%s notes too few as %s", f->path, list);
    return bits_of_json(json_array_get(json_object_get(f->notes, list), index));
}

scree_body noted_body(const fixture *f, const char *list, size_t index)
{
    return (scree_body){noted_id(f, list, index)};
}

void advance(const fixture *f, int steps)
{
    for (int i = 0; i < steps; i++)
        assert_ok(scree_world_step(f->world, f->dt, NULL));
}

scree_world_def settings_of(const fixture *f)
{
    scree_world_def def;
    scree_world_get_def(f->world, &def, sizeof def);
    return def;
}
