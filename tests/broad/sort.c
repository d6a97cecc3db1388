#include "fixture.h"

#include "base/sort.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ITEMS = 15000 };

typedef struct sorting {
    rig rig;
    uint64_t items[MOST_ITEMS];
    uint32_t count;
    bool done;
} sorting;

static sorting job;

static void sort(void *context)
{
    (void)context;
    job.done = sort_by_high_half(job.items, job.count, &job.rig.context);
}

/* The low halves descend as they come, so that sorting whole items would not pass. */
static int by_key_then_arrival(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left ^ UINT32_MAX;
    uint64_t b = *(const uint64_t *)right ^ UINT32_MAX;
    return (a > b) - (a < b);
}

Test(sort, is_stable_whichever_bits_vary)
{
    static const uint32_t counts[] = {0, 1, 48, 49, 1000, MOST_ITEMS};
    static const uint32_t varying[] = {0, 1, 0x80000000, 0xFF0, 0x3FFFF, 0xF000000F, UINT32_MAX};
    static uint64_t expected[MOST_ITEMS];
    static uint64_t alone[2 * MOST_ITEMS];
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 2 * 6 * 7; round++) {
        rig_open(&job.rig, round < 6 * 7 ? 0 : 2);
        job.count = counts[round % 6];
        for (uint32_t i = 0; i < job.count; i++) {
            uint64_t key = (random_below(&seed, UINT32_MAX) & varying[round % 7]) ^ 0x12345678;
            job.items[i] = expected[i] = alone[i] = key << 32 | ~i;
        }
        qsort(expected, job.count, sizeof *expected, by_key_then_arrival);
        team_run(&job.rig.team, sort, NULL);
        sort_by_high_half_alone(alone, job.count, alone + MOST_ITEMS);
        cr_assert(job.done && job.rig.arena.used == 0);
        cr_assert(!memcmp(job.items, expected, job.count * sizeof *expected), "round %u", round);
        cr_assert(!memcmp(alone, expected, job.count * sizeof *expected), "round %u", round);
        rig_close(&job.rig);
    }
}

Test(sort, leaves_the_items_alone_without_memory)
{
    rig_open(&job.rig, 0);
    job.rig.refuse = 2;
    job.count = 100;
    job.items[0] = UINT64_MAX;
    sort(NULL);
    cr_assert_not(job.done);
    cr_assert_eq(job.items[0], UINT64_MAX);
    rig_close(&job.rig);
}
