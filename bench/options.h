#pragma once

#include "compare.h"

typedef struct options {
    lineup entrants;
    scree_world_def world;  /* the threads and the ISA */
    uint32_t bodies, steps; /* 0 leaves the scene's own */
    uint32_t seed, runs;
    bool json;
    const char **scenes; /* from malloc */
    uint32_t scene_count;
} options;

/* Ends the program after --help or a mistake. */
options options_parse(int argc, char **argv);
