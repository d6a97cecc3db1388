/* The allocator refuses each request of a short run in turn. */
#include "ledger.h"
#include "twins.h"

#include <stdio.h>

enum { COPIES = 5, BODIES = 7, STEPS = 7 };

/* With sleep, a copy's hash would not tell whether it had been stepped. */
static const features WITH = {~(UINT64_C(1) << WITH_SLEEP | UINT64_C(1) << WITH_LONG_GROUND |
                                UINT64_C(1) << WITH_HUB | UINT64_C(1) << WITH_SETTINGS)};

static const uint8_t SOME[COPIES] = {0, 1, 0, 1, 1};

/* A refused call has changed nothing, and succeeds when it is made again. */
#define RETRY(t, book, call)                          \
    while (ledger_refused(book, (call), &(t)->error)) \
    compare_everything(t)

static uint64_t hash_of(const twins *t, uint32_t copy)
{
    uint64_t hashes[COPIES];
    assert_ok(scree_batch_get_hashes(t->batch, hashes, NULL));
    return hashes[copy];
}

/* After a refusal, each lone world steps if its copy has. */
static void step_or_fall_behind(twins *t, ledger *book)
{
    bool refused = ledger_refused(book, scree_batch_step(t->batch, DT, &t->error), &t->error);
    for (uint32_t c = 0; c < COPIES; c++)
        if (!refused || hash_of(t, c) != scree_world_hash(t->lone[c].world))
            step(t->lone[c].world, 1);
    compare_hashes(t);
}

static void kick_and_weigh(twins *t, ledger *book)
{
    const scree_strides shared = {0, 0};
    const scree_velocity kick = {{3, -2}, 1};
    const scree_body_mass mass = {3, 1, {0, 0}};
    const scree_material ice = {.density = 2};
    RETRY(t, book,
          scree_batch_set_velocities(t->batch, SOME, t->bodies, 1, &kick, shared, &t->error));
    for (uint32_t c = 0; c < COPIES; c++)
        if (SOME[c])
            assert_ok(scree_body_set_velocity(t->lone[c].world, *t->bodies, kick, NULL));
    RETRY(t, book, scree_batch_set_masses(t->batch, NULL, t->bodies, 1, &mass, shared, &t->error));
    for (const twin *lone = t->lone; lone < t->lone + COPIES; lone++) {
        assert_ok(scree_bodies_set_masses(lone->world, t->bodies, 0, 1, &mass, 0, NULL));
        *lone->masses = (given_mass){true, mass};
    }
    RETRY(t, book,
          scree_batch_set_materials(t->batch, NULL, t->shapes, 1, &ice, shared, &t->error));
    for (const twin *lone = t->lone; lone < t->lone + COPIES; lone++) {
        assert_ok(scree_shapes_set_materials(lone->world, t->shapes, 0, 1, &ice, 0, NULL));
        *lone->materials = (given_material){true, ice};
    }
}

static void read_all(twins *t, ledger *book)
{
    scree_contact_total totals[COPIES];
    scree_query_hit hits[COPIES];
    const scree_ray ray = {{1, 5}, {0, -9}};
    RETRY(t, book,
          scree_batch_get_contact_totals(t->batch, t->bodies, 1, totals,
                                         STRIDES(scree_contact_total, 1), &t->error));
    RETRY(t, book,
          scree_batch_cast_rays(t->batch, NULL, &ray, 1, (scree_strides){0, 0}, hits,
                                STRIDES(scree_query_hit, 1), &t->error));
}

static void copy_over_and_reset(twins *t, ledger *book)
{
    static char bytes[1 << 18];
    uint64_t size;
    RETRY(t, book, scree_batch_save(t->batch, 0, bytes, sizeof bytes, &size, &t->error));
    RETRY(t, book,
          scree_batch_restore(t->batch, (const uint8_t[COPIES]){[2] = 1}, bytes, size, &t->error));
    restore(t->lone[2].world, (snapshot){bytes, size});
    RETRY(t, book, scree_batch_reset(t->batch, SOME, &t->error));
    for (uint32_t c = 0; c < COPIES; c++)
        if (SOME[c])
            reset_twin(t, &t->lone[c]);
}

/* Returns whether the run came as far as that request. */
static bool run_refusing(snapshot start, uint32_t request)
{
    ledger book = {0};
    scree_world_def def = default_world();
    def.allocator = ledger_allocator(&book);
    scree_world *world = make_world(def);
    restore(world, start);
    twins t = {.with = WITH, .width = yard_width(BODIES)};
    (void)snprintf(t.context, sizeof t.context, "with request %u refused", request);
    twins_create(&t, world, COPIES);
    scree_batch_destroy(t.batch);

    book.refuse = book.requests + request;
    while (ledger_refused(&book, scree_batch_create(world, COPIES, &t.batch, &t.error), &t.error))
        continue;
    for (uint32_t i = 0; i < STEPS; i++) {
        if (i == 1)
            kick_and_weigh(&t, &book);
        if (i == 3)
            read_all(&t, &book);
        if (i == 5)
            copy_over_and_reset(&t, &book);
        step_or_fall_behind(&t, &book);
    }
    bool reached = book.requests >= book.refuse;
    book.refuse = 0;
    compare_everything(&t);
    twins_destroy(&t);
    scree_world_destroy(world);
    if (book.bytes)
        cr_assert_fail("%s: %zu bytes leaked", t.context, book.bytes);
    return reached;
}

Test(batch_memory, any_refusal_leaves_each_copy_whole)
{
    for (uint32_t seed = 0; seed < seeds(1); seed++) {
        scree_world *world = random_world(seed, WITH, BODIES);
        snapshot start = save(world);
        uint32_t request = 1;
        while (run_refusing(start, request))
            request++;
        cr_expect_gt(request, 5);
        free(start.bytes);
        scree_world_destroy(world);
    }
}

Test(batch_memory, steps_and_resets_soon_stop_allocating)
{
    ledger book = {0};
    scree_world_def def = default_world();
    def.allocator = ledger_allocator(&book);
    scree_world *world = make_world(def);
    add_heap(world, 6);
    scree_batch *batch;
    assert_ok(scree_batch_create(world, COPIES, &batch, NULL));
    uint32_t before = 0;
    for (int episode = 0; episode < 5; episode++) {
        before = book.requests;
        for (int i = 0; i < 60; i++)
            assert_ok(scree_batch_step(batch, DT, NULL));
        assert_ok(scree_batch_reset(batch, NULL, NULL));
    }
    cr_expect_eq(book.requests, before);
    scree_batch_destroy(batch);
    scree_world_destroy(world);
}
