/* One strip, in the scratch of the task that searches it. */
#pragma once

#include "broad_kernels.h"

typedef struct strip {
    const broad_kernels *kernels;
    const aabb *box;
    const uint32_t *tag; /* `columns.count` of them, then 8 repeats */
    uint32_t passive;    /* a flag; every pair has a box without it, which is called a probe */
    uint32_t probes;
    box_columns columns;
    float *suffix_min;
    const uint32_t *cohort, *run_end; /* null unless the sweep is to pass over cohorts */
    prefetch_list next;
} strip;

/* Fills the columns and `suffix_min` for the `sweep` kernel. */
void strip_sort(const strip *strip);

/* Lists the pairs of a strip whose probes come first, cell by cell. False, with none listed, if the
 * cells are too full or too narrow to be of use. */
bool strip_search_cells(const strip *strip, axis_grid cells, uint32_t *scratch, hit_list *hits);
/* The scratch that it needs. */
uint64_t strip_cell_words(uint32_t boxes);
