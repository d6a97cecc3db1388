/* Arrangements that are known worst cases of other broad phases. */
#pragma once

/* Prints each strategy's time on each. */
void report_hard_layouts(void);

/* Prints the time and memory of boxes resting on a small ground and on a huge one. */
void report_huge_ground(void);
