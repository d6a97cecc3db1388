/* Telling a spreadsheet's totals from its boxes. */
#pragma once

#include "lab/csv_reader.h"
#include "lab/recording.h"

/* Whether the row's first cell of text is one such as "Sum", "Total:" or "Level 1 total". */
bool is_labelled_total(const csv_row *row);

/* Whether each coordinate of the last box is the sum of those before it. That finds a total under
 * any label, but a real box can be such a sum too. */
bool last_is_sum(const recorded_box *boxes, uint32_t count);
