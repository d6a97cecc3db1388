/* One strip, in the scratch of the task that searches it. */
#pragma once

#include "broad_kernels.h"

typedef struct strip {
    const broad_kernels *kernels;
    const aabb *box;
    const uint32_t *tag; /* `columns.count` of them, then 8 repeats */
    uint32_t passive;    /* a flag; every pair has a box without it, which is called a seeker */
    uint32_t seekers;
    box_columns columns;
    float *frontier;
    lookahead next;
} strip;

/* Fills the columns and the frontier for the `sweep` kernel. */
void strip_sort(const strip *strip);

/* Lists the pairs of a strip whose seekers come first, cell by cell. False, with none listed, if
 * the cells are too crowded or too narrow to be of use. */
bool strip_search_cells(const strip *strip, ruler cells, uint32_t *scratch, hit_list *hits);
/* The scratch that it needs. */
uint64_t strip_cell_words(uint32_t boxes);
