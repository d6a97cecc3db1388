#include "collision/continuous/hilbert.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum { LEVELS = 6, CELLS = 1 << 2 * LEVELS };

static int coordinate(uint32_t morton)
{
    int value = 0;
    for (int level = 0; level < LEVELS; level++)
        value |= (int)(morton >> 2 * level & 1) << level;
    return value;
}

Test(hilbert, the_curve_visits_each_cell_once_and_steps_only_to_a_neighbour)
{
    for (int finer = 0; finer <= 32 - 2 * LEVELS; finer += 10) {
        static uint64_t items[CELLS];
        static uint32_t cell_at[CELLS];
        for (uint32_t cell = 0; cell < CELLS; cell++) {
            items[cell] = (uint64_t)cell << (32 + finer) | cell;
            cell_at[cell] = CELLS;
        }
        hilbert_from_morton(items, CELLS);
        for (uint32_t i = 0; i < CELLS; i++) {
            uint64_t place = items[i] >> (32 + finer);
            cr_assert(place < CELLS && cell_at[place] == CELLS);
            cell_at[place] = (uint32_t)items[i];
        }
        for (uint32_t i = 1; i < CELLS; i++)
            cr_assert_eq(abs(coordinate(cell_at[i]) - coordinate(cell_at[i - 1])) +
                             abs(coordinate(cell_at[i] >> 1) - coordinate(cell_at[i - 1] >> 1)),
                         1);
    }
}
