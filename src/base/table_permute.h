/* Reordering the rows of a table. */
#pragma once

#include "base/table.h"

/* Row i becomes what row from[i] was, for i below `count`. Rows that stay cost no copying, and
 * neighbours that move together are copied together. */
void table_permute(table *table, const uint32_t *from, uint32_t count, void *spare, team *team);
/* The room that `spare` must have. */
size_t table_permute_bytes(const table *table, uint32_t count);
