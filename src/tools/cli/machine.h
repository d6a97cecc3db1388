/* The settings of a world that a scene does not give. They change its speed, and never its result.
 */
#pragma once

#include "cli/host.h"

#include <scree/world.h>

/* Starts as zeros. */
typedef struct machine_choices {
    optional_number threads, capacity, max_pairs;
    scree_strategy broadphase;
    scree_isa isa;
    float cell_size;
} machine_choices;

/* clang-format off */
#define MACHINE_OPTIONS(m)                                                                    \
    THREADS_OPTION(&(m)->threads),                                                            \
    {"broadphase", "how pairs are found: ", .choice = &(m)->broadphase,                       \
     .choice_name = scree_strategy_name},                                                     \
    {"capacity", "boxes in a quadtree node before it splits (default 8)",                     \
     .number = &(m)->capacity, .min = 1, .max = 1024},                                        \
    {"cell-size", "the side of a grid cell (default: chosen from the boxes)",                 \
     .length = &(m)->cell_size},                                                              \
    {"isa", "the kernels' instruction set: ", .choice = &(m)->isa,                            \
     .choice_name = scree_isa_name},                                                          \
    MAX_PAIRS_OPTION(&(m)->max_pairs, 10000000)
/* clang-format on */

/* The base for live_scene_open. */
static inline scree_world_def machine_def(const machine_choices *m)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.threads = threads_to_use(m->threads);
    def.broadphase = m->broadphase;
    def.isa = m->isa;
    def.grid_cell_size = m->cell_size;
    if (m->capacity.given)
        def.quadtree_capacity = (uint32_t)m->capacity.value;
    if (m->max_pairs.given)
        def.max_pairs = m->max_pairs.value;
    return def;
}
