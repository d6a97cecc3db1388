/* What `scree broadphase` works on: boxes, or a scene. */
#pragma once

#include "cli/options.h"
#include "lab/scene_benchmark.h"

typedef struct box_source {
    const char *name;
    number_list counts;
    optional_number seed, frames;
    char *text; /* of a file, which is read once however many counts there are */
    size_t length;
} box_source;

/* A source at one count. */
typedef struct workload {
    lab_boxes *boxes; /* null for a scene */
    scene description;
    lab_scene scene;
    uint32_t frames;
} workload;

bool box_source_is_builtin(const box_source *source);

/* Reads the source's file, if it has one. Whatever the result, the caller frees `text`. */
outcome box_source_read(box_source *source);

/* A `count` of 0 means the usual one. Whatever the result, call workload_close. */
outcome workload_open(workload *work, box_source *source, uint32_t count,
                      const scree_broadphase_def *machine);
void workload_close(workload *work);
