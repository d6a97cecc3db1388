/* Moving the rows of a table, and deciding when to sort them. */
#include "fixture.h"

#include "base/table_permute.h"
#include "dynamics/sort_history.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 9000, UNTOUCHED = 0xA5 };

typedef struct odd_record {
    uint32_t word[3];
} odd_record;

typedef struct things {
    table table;
    uint8_t *byte;
    uint64_t *wide;
    odd_record *odd;
} things;

static const column COLUMNS[] = {COLUMN(things, byte), COLUMN(things, wide), COLUMN(things, odd)};

/* Checks every row, and returns how many bytes of the spare memory were written. */
static size_t permute(const uint32_t *from)
{
    rig rig;
    rig_open(&rig, 0);
    things t = {.table = table_make(COLUMNS, 3)};
    cr_assert(table_reserve(&t.table, &rig.heap, ROWS));
    for (uint32_t i = 0; i < ROWS; i++) {
        table_append(&t.table);
        t.byte[i] = (uint8_t)i;
        t.wide[i] = (uint64_t)i << 32;
        t.odd[i] = (odd_record){{i, 0, ~i}};
    }
    size_t bytes = table_permute_bytes(&t.table, ROWS);
    uint8_t *spare = malloc(bytes);
    memset(spare, UNTOUCHED, bytes);
    table_permute(&t.table, from, ROWS, spare, &rig.team);
    bool right = true;
    for (uint32_t i = 0; i < ROWS; i++)
        right &= t.byte[i] == (uint8_t)from[i] && t.wide[i] == (uint64_t)from[i] << 32 &&
                 t.odd[i].word[2] == ~from[i] && t.table.slot_of_row[i] == from[i] &&
                 t.table.row_of_slot[from[i]] == i;
    cr_expect(right);
    size_t written = 0;
    for (size_t i = 0; i < bytes; i++)
        written += spare[i] != UNTOUCHED;
    free(spare);
    table_free(&t.table, &rig.heap);
    rig_close(&rig);
    return written;
}

Test(row_order, copies_only_the_rows_that_move)
{
    uint64_t seed = 4;
    for (uint32_t swaps = 1; swaps <= 10000; swaps *= 10) {
        uint32_t from[ROWS];
        for (uint32_t i = 0; i < ROWS; i++)
            from[i] = i;
        for (uint32_t n = 0; n < swaps; n++) {
            uint32_t a = random_below(&seed, ROWS), b = random_below(&seed, ROWS), held = from[a];
            from[a] = from[b];
            from[b] = held;
        }
        size_t written = permute(from);
        if (swaps <= 100)
            cr_expect_lt(written, 100 * swaps);
    }
}

Test(row_order, shifts_long_runs_across_chunks)
{
    uint32_t from[ROWS];
    for (uint32_t i = 0; i < ROWS; i++)
        from[i] = i < 5 ? i : 5 + (i + 2) % (ROWS - 5);
    permute(from);
}

Test(row_order, is_sorted_again_when_bodies_mix_but_not_when_they_settle)
{
    const sort_history heap = {.age = 50, .contacts = 5000, .boundary_contacts = 300};
    cr_expect_not(sort_is_due(&heap, 10000, 20000, 1200));
    cr_expect(sort_is_due(&heap, 10000, 5000, 1200));
    const sort_history gas = {.age = 50, .contacts = 300, .boundary_contacts = 15};
    cr_expect(sort_is_due(&gas, 10000, 300, 100));
}
