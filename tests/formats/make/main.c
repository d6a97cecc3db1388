/* Writes the fixtures of a snapshot format: NAME.snapshot, and NAME.json with what the API read
 * from that world. Run it once, linked to the first release that writes the format, and add the
 * folder to FOLDERS in fixture.c. A released format's files are never made again.
 *
 * usage: make_fixtures FOLDER */
#include "builder.h"

#include <stdbool.h>
#include <stdlib.h>

static FILE *create(const char *folder, const char *name, const char *ending)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.%s", folder, name, ending);
    FILE *file = fopen(path, "wbx");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    return file;
}

static void finish(FILE *file)
{
    bool failed = ferror(file);
    if (fclose(file) != 0 || failed) {
        perror("make_fixtures");
        exit(EXIT_FAILURE);
    }
}

/* Nine digits give back every float. */
static void write_value(FILE *file, const json_t *value)
{
    json_dumpf(value, file, JSON_COMPACT | JSON_REAL_PRECISION(9));
}

/* A line for each record, with only the fields that differ from the line above. */
static void write_table(FILE *file, const json_t *table)
{
    for (size_t i = 0; i < json_array_size(table); i++) {
        json_t *changes = json_object(), *value;
        const char *key;
        json_object_foreach(json_array_get(table, i), key, value)
        {
            if (i == 0 || !json_equal(value, json_object_get(json_array_get(table, i - 1), key)))
                json_object_set(changes, key, value);
        }
        fputs(i ? ",\n" : "[\n", file);
        write_value(file, changes);
        json_decref(changes);
    }
    fputs("]", file);
}

static void write_readings(FILE *file, const builder *b)
{
    const char *name, *separator = "";
    json_t *value;
    fprintf(file, "{\"dt\":%.9g,\n\"notes\":{", (double)b->dt);
    json_object_foreach(b->notes, name, value)
    {
        fprintf(file, "%s\n\"%s\":", separator, name);
        write_value(file, value);
        separator = ",";
    }
    fputs("},\n\"readings\":{", file);
    json_t *readings = readings_of(b->world, json_object_get(b->notes, "geometries"));
    separator = "";
    json_object_foreach(readings, name, value)
    {
        fprintf(file, "%s\n\"%s\":", separator, name);
        write_table(file, value);
        separator = ",";
    }
    fputs("}}\n", file);
    json_decref(readings);
}

static void write_fixture(const char *folder, const char *name, builder b)
{
    uint64_t size;
    require(scree_world_save(b.world, NULL, 0, &size, &error));
    void *bytes = malloc(size);
    require(scree_world_save(b.world, bytes, size, &size, &error));
    FILE *file = create(folder, name, "snapshot");
    fwrite(bytes, 1, size, file);
    finish(file);
    free(bytes);

    file = create(folder, name, "json");
    write_readings(file, &b);
    finish(file);
    json_decref(b.notes);
    scree_world_destroy(b.world);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: make_fixtures FOLDER\n", stderr);
        return 2;
    }
    write_fixture(argv[1], "empty", start_world(default_settings(), 1.0F / 60));
    write_fixture(argv[1], "catalog", build_catalog());
    write_fixture(argv[1], "pyramid", build_pyramid());
    write_fixture(argv[1], "resting", build_resting());
    write_fixture(argv[1], "parted", build_parted());
    return EXIT_SUCCESS;
}
