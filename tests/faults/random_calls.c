/* Two hosts make the same random calls. The second has three threads and another broad phase, is
 * refused memory, and makes bad calls and rolls back in between. None of that may show in its
 * world. */
#include "calls.h"
#include "invariants.h"
#include "ledger.h"

#include "data/tiles.h"

#include <stdlib.h>

typedef struct trial {
    host plain, troubled;
    host dice; /* for the choices that only one of them makes */
    ledger book;
} trial;

static const call *choose_call(host *dice)
{
    uint32_t total = 0;
    for (const call *c = CALLS; c->weight; c++)
        total += c->weight;
    const call *c = CALLS;
    for (uint32_t left = host_below(dice, total); left >= c->weight; c++)
        left -= c->weight;
    return c;
}

static void make_bad_call(trial *t)
{
    const call *c = choose_call(&t->dice);
    host copy = t->troubled;
    copy.flaw = host_below(&t->dice, 2) ? STALE_HANDLE : BAD_VALUE;
    if (!(c->flaws & copy.flaw))
        return;
    copy.error = (scree_error){0};
    scree_status status = c->make(&copy);
    if (status != (copy.flaw == STALE_HANDLE ? SCREE_STALE_HANDLE : SCREE_INVALID) ||
        copy.error.status != status || !copy.error.message[0])
        cr_assert_fail("a bad '%s' gave status %d: %s", c->name, status, copy.error.message);
}

static void make_despite_refusal(trial *t, const call *c)
{
    t->book.errors = 0;
    t->book.refuse = t->book.requests + 1 + host_below(&t->dice, 3);
    host attempt;
    do
        attempt = t->troubled;
    while (ledger_refused(&t->book, c->make(&attempt), &attempt.error));
    t->troubled = attempt;
    t->book.refuse = 0;
}

/* Makes a call and takes a step, and then undoes them. */
static void make_detour(trial *t)
{
    host copy = t->troubled;
    uint64_t size = 0;
    assert_ok(scree_world_save(copy.world, NULL, 0, &size, NULL));
    void *saved = malloc(size);
    assert_ok(scree_world_save(copy.world, saved, size, &size, NULL));
    assert_ok(choose_call(&t->dice)->make(&copy));
    step(copy.world, 1);
    assert_ok(scree_world_restore(copy.world, saved, size, NULL));
    free(saved);
}

static void begin(trial *t, uint32_t seed, uint32_t bodies)
{
    *t = (trial){.plain.random = seed, .troubled.random = seed, .dice.random = ~(uint64_t)seed};
    scree_world_def def = sleepy_world();
    def.sleep_time = 3 * DT;
    def.sleep_speed = 0.5F;
    def.y_down = seed % 4 == 3;
    def.gravity = (scree_vec2){0, -10};
    t->plain.world = make_world(def);
    def.threads = 3;
    def.broadphase = (scree_strategy)(seed % SCREE_STRATEGY_BRUTE);
    def.allocator = ledger_allocator(&t->book);
    t->troubled.world = make_world(def);
    host_furnish(&t->plain, bodies);
    host_furnish(&t->troubled, bodies);
}

/* Returns the most of each count that was seen. */
static scree_stats play(uint32_t seed, uint32_t bodies, uint32_t calls)
{
    trial t;
    scree_stats most = {0};
    begin(&t, seed, bodies);
    for (uint32_t i = 0; i < calls; i++) {
        const call *c = choose_call(&t.dice);
        if (c->make(&t.plain) != SCREE_OK)
            cr_assert_fail("seed %u, call %u, %s: %s", seed, i, c->name, t.plain.error.message);
        make_bad_call(&t);
        if (host_below(&t.dice, 20) == 0)
            make_detour(&t);
        make_despite_refusal(&t, c);
        assert_sound(t.troubled.world);
        if (scree_world_hash(t.plain.world) != scree_world_hash(t.troubled.world) ||
            t.plain.answers != t.troubled.answers)
            cr_assert_fail("seed %u, call %u, %s: the worlds differ", seed, i, c->name);
        scree_stats now = stats_of(t.troubled.world);
        most.asleep = now.asleep > most.asleep ? now.asleep : most.asleep;
        most.workers = now.workers > most.workers ? now.workers : most.workers;
    }
    scree_world_destroy(t.plain.world);
    scree_world_destroy(t.troubled.world);
    cr_expect_eq(t.book.bytes, 0);
    return most;
}

/* For a longer search than a test has time for. */
static uint32_t rounds(void)
{
    const char *text = getenv("SCREE_ROUNDS");
    return text ? (uint32_t)strtoul(text, NULL, 10) : 1;
}

Test(random_calls, leave_small_worlds_sound_and_equal)
{
    uint32_t slept = 0;
    for (uint32_t seed = 0; seed < 8 * rounds(); seed++)
        slept += play(seed, 30, 400).asleep;
    cr_expect_gt(slept, 0);
}

Test(random_calls, leave_worlds_of_several_tiles_sound_and_equal)
{
    for (uint32_t seed = 0; seed < 2 * rounds(); seed++) {
        scree_stats most = play(seed, TILE_BODIES + TILE_BODIES / 4, 200);
        cr_expect_eq(most.workers, 3);
    }
}
