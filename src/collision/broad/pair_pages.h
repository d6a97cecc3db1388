/* How a pool keeps its pairs. */
#pragma once

#include <stdint.h>

enum { PAGE = 128 }; /* pairs */

/* Ends a chain of pages. Its cursor, where its pairs would end, is 0. */
#define NO_PAGE UINT32_MAX

typedef struct row_pair {
    uint32_t lower; /* counted from the first row of its block */
    uint32_t higher;
} row_pair;

/* The page that holds the pair before a cursor. */
static inline uint32_t page_before(uint32_t cursor)
{
    return cursor ? (cursor - 1) / PAGE : NO_PAGE;
}
