/* Cohorts: sets of boxes that make no pair among themselves, however they overlap. They are the
 * fixed shapes, those that share a filter which does not collide with itself, those that share a
 * negative group, and the pieces of each body. */
#pragma once

#include "collision/broad/broad_input.h"

static inline bool has_cohorts(const broad_input *input)
{
    return input->body || input->filter || input->role;
}

/* Numbers the cohort of each tagged box, and sets run_end[i] to the first box after i that is in
 * another. */
void find_cohorts(const broad_input *input, const uint32_t *tags, uint32_t count, uint32_t *cohort,
                  uint32_t *run_end);
