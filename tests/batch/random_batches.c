/* Each copy of a random world has the bits of a lone world that gets the same random calls.
 *
 * SCREE_ROUNDS multiplies the seeds. SCREE_SEED runs that seed alone, and compares everything
 * after every call. feature_set.h says how to leave features out. Bodies are numbered in the order
 * of twins.bodies. */
#include "twins.h"

#include <stdio.h>

/* The most of each. A seed's millions choose among them. */
static const struct {
    uint32_t bodies, copies, steps;
} SIZES[] = {{4, 40, 100}, {16, 16, 80}, {60, 9, 60}, {5, 300, 18}, {300, 4, 30}, {700, 3, 20}};

enum { TINY, SMALL, MEDIUM, NUMEROUS, LARGE, SEVERAL_TILES, SEEDS_PER_SIZE = 1000000 };

static void run_backwards(void *context, uint32_t count, void (*work)(void *job, uint32_t index),
                          void *job)
{
    (void)context;
    while (count)
        work(job, --count);
}

static void choose_machine(scree_world *world, dice *d, features with)
{
    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    uint32_t threads = 2 + below(d, 2), isa = 1 + below(d, 3), strategy = below(d, 5);
    def.threads = has(with, WITH_THREADS) ? threads : 1;
    if (has(with, WITH_EXECUTOR))
        def.executor.run = run_backwards;
    /* What this build or CPU lacks is refused, and then stays as it was. */
    (void)scree_world_set_def(world, &def, NULL);
    if (has(with, WITH_MACHINE)) {
        scree_world_get_def(world, &def, sizeof def);
        def.isa = (scree_isa)isa;
        def.broadphase = (scree_strategy)strategy;
        (void)scree_world_set_def(world, &def, NULL);
    }
}

static float choose_dt(twins *t)
{
    const float steps[] = {0, DT / 2, DT, DT, DT, DT, 1.7F * DT};
    float dt = steps[below(&t->dice, COUNT(steps))];
    return has(t->with, WITH_TIME_STEPS) ? dt : DT;
}

static void describe(twins *t, uint32_t seed, uint32_t step, const char *after)
{
    (void)snprintf(t->context, sizeof t->context,
                   "seed %u (%u copies of %u moving bodies, with %s), step %u, after %s", seed,
                   t->copies, t->moving_count, name_features(t->with), step, after);
}

/* A reading may tidy what a write left pending, and so hide a fault. Most are therefore skipped. */
static void compare(twins *t, uint32_t odds)
{
    bool fully = one_in(&t->dice, odds), briefly = one_in(&t->dice, 2);
    if (fully || getenv("SCREE_SEED"))
        compare_everything(t);
    if (fully || briefly)
        compare_hashes(t);
}

/* What has come to pass in the lone worlds, to show that the comparisons were not idle. */
typedef struct tally {
    bool contacts, sleepers, lost_bodies, broken_joints;
} tally;

static void take_note(const twins *t, tally *seen)
{
    for (uint32_t c = 0; c < t->copies; c++) {
        scree_stats stats = stats_of(t->lone[c].world);
        seen->contacts |= stats.contacts > 0;
        seen->sleepers |= stats.asleep > 0;
        seen->lost_bodies |= stats.lost > 0;
        seen->broken_joints |= stats.joints < t->joint_count;
    }
}

static void run_with(uint32_t seed, features with, tally *seen)
{
    twins t = {.dice = {seed}, .with = with};
    uint32_t size = seed / SEEDS_PER_SIZE % COUNT(SIZES);
    uint32_t bodies = SIZES[size].bodies, copies = SIZES[size].copies;
    bodies -= below(&t.dice, size < LARGE ? bodies : bodies / 4);
    copies -= below(&t.dice, size == NUMEROUS ? copies / 2 : copies);
    if (size < LARGE && (has(t.with, WITH_HUB) || has(t.with, WITH_LONG_GROUND)))
        copies = (copies + 5) / 6; /* those cost as much as many bodies */
    t.width = yard_width(bodies);

    scree_world *world = random_world(seed, t.with, bodies);
    choose_machine(world, &t.dice, t.with);
    describe(&t, seed, 0, "creation");
    twins_create(&t, world, copies);
    scree_world_destroy(world);
    compare(&t, 3);

    /* Calm runs let copies fall asleep. */
    uint32_t calm = one_in(&t.dice, 3) ? 4 : 1;
    for (uint32_t i = 0; i < SIZES[size].steps; i++) {
        for (uint32_t calls = one_in(&t.dice, calm) ? below(&t.dice, 4) : 0; calls; calls--) {
            describe(&t, seed, i, make_call(&t));
            compare(&t, 30);
        }
        step_twins(&t, choose_dt(&t));
        describe(&t, seed, i, "the step");
        if (i % 10 == 9)
            take_note(&t, seen);
        compare(&t, i + 1 < SIZES[size].steps ? 15 : 1);
    }
    twins_destroy(&t);
}

static void run_size(uint32_t size, uint32_t count)
{
    const char *text = getenv("SCREE_SEED");
    uint32_t chosen = text ? (uint32_t)strtoul(text, NULL, 10) : 0;
    tally seen = {0};
    if (text && chosen / SEEDS_PER_SIZE == size)
        run_with(chosen, choose_features(chosen), &seen);
    for (uint32_t i = 0, seed = size * SEEDS_PER_SIZE; !text && i < seeds(count); i++, seed++)
        run_with(seed, choose_features(seed), &seen);
    if (text || getenv("SCREE_WITHOUT") || getenv("SCREE_ONLY"))
        return;
    cr_expect(seen.contacts);
    if (size == SMALL || size == MEDIUM)
        cr_expect(seen.sleepers && seen.lost_bodies && seen.broken_joints);
}

Test(random_batches, of_a_few_bodies_match_lone_worlds)
{
    run_size(TINY, 6);
}

Test(random_batches, of_a_dozen_bodies_match_lone_worlds)
{
    run_size(SMALL, 8);
}

Test(random_batches, of_dozens_of_bodies_match_lone_worlds)
{
    run_size(MEDIUM, 8);
}

Test(random_batches, of_hundreds_of_copies_match_lone_worlds)
{
    run_size(NUMEROUS, 2);
}

Test(random_batches, of_hundreds_of_bodies_match_lone_worlds)
{
    run_size(LARGE, 2);
}

Test(random_batches, of_several_tiles_each_match_lone_worlds)
{
    run_size(SEVERAL_TILES, 2);
}

/* In the first, a piece grazes a wall in a sweep. In the second, one leaves a one-way shape so fast
 * that only a wide margin keeps their pair. */
Test(random_batches, owe_nothing_to_the_blocks_of_a_sweep_or_to_margins)
{
    uint64_t bits = 1ULL << WITH_CONCAVE | 1ULL << WITH_ONE_WAY | 1ULL << WITH_STATIC_POSES;
    run_with(221, (features){bits}, &(tally){0});
    run_with(221, (features){bits | 1ULL << WITH_JOINTS | 1ULL << WITH_MOTORS}, &(tally){0});
}
