/* The library is a guest: in the host's heap and in its floating-point environment. */
#include "support.h"

#include <fenv.h>
#include <stdlib.h>

typedef struct ledger {
    size_t calls, bytes;
    bool refusing;
} ledger;

static void *ledger_allocate(void *context, size_t bytes)
{
    ledger *book = context;
    if (book->refusing)
        return NULL;
    book->calls++;
    book->bytes += bytes;
    return aligned_alloc(64, (bytes + 63) / 64 * 64);
}

static void ledger_release(void *context, void *block, size_t bytes)
{
    ledger *book = context;
    book->bytes -= bytes;
    free(block);
}

static scree_world_def world_on(ledger *book)
{
    scree_world_def def = default_world();
    def.allocator = (scree_allocator){ledger_allocate, ledger_release, book};
    return def;
}

Test(host, a_warm_world_allocates_nothing_and_gives_all_back)
{
    ledger book = {0};
    scree_world *world = make_world(world_on(&book));
    add_heap(world, 600);
    step(world, 480); /* it gains pairs until it has settled */
    size_t calls = book.calls;
    step(world, 120);
    cr_expect_eq(book.calls, calls);
    cr_expect_eq(stats_of(world).memory_bytes, book.bytes);
    cr_expect_geq(stats_of(world).peak_memory_bytes, book.bytes);
    scree_world_destroy(world);
    cr_expect_eq(book.bytes, 0);
}

Test(host, a_refused_allocation_is_an_error_that_the_world_survives)
{
    ledger book = {.refusing = true};
    scree_world_def def = world_on(&book);
    scree_world *world = NULL;
    cr_expect_eq(scree_world_create(&def, &world, NULL), SCREE_NO_MEMORY);

    book.refusing = false;
    world = make_world(def);
    scree_world *twin = make_world(default_world());
    add_heap(world, 600);
    add_heap(twin, 600);
    book.refusing = true;
    cr_expect_eq(scree_world_step(world, DT, NULL), SCREE_NO_MEMORY);
    book.refusing = false;
    step(world, 30);
    step(twin, 30);
    cr_expect_eq(scree_world_hash(world), scree_world_hash(twin));
    scree_world_destroy(twin);
    scree_world_destroy(world);
    cr_expect_eq(book.bytes, 0);
}

/* The heap's own coordinates are exact, so only the library could feel the mode. */
static uint64_t hash_when_rounding(int mode)
{
    cr_assert_eq(fesetround(mode), 0);
    scree_world *world = make_world(default_world());
    add_heap(world, 60);
    scree_body body = add_body(world, shifted(regular(7, 0.7F), 0.1F, 0.3F), .at = {0, 9});
    scree_push_at kick = {{0.3F, -0.7F}, {0.1F, 9.9F}};
    assert_ok(scree_body_set_pose(world, body, (scree_pose){{0.1F, 9.3F}, 0.9F}, NULL));
    assert_ok(scree_bodies_apply_impulses_at(world, &body, 0, 1, &kick, 0, NULL));
    step(world, 60);
    uint64_t hash = scree_world_hash(world);
    scree_world_destroy(world);
    cr_expect_eq(fegetround(), mode);
    /* fegetround() may read only the x87 unit's mode, so see what arithmetic really does. */
    volatile float tiny = 1e-10F;
    cr_expect_eq(1 + tiny > 1, mode == FE_UPWARD);
    fesetround(FE_TONEAREST);
    return hash;
}

Test(host, its_rounding_mode_is_kept_and_changes_no_result)
{
    uint64_t usual = hash_when_rounding(FE_TONEAREST);
    cr_expect_eq(hash_when_rounding(FE_UPWARD), usual);
    cr_expect_eq(hash_when_rounding(FE_TOWARDZERO), usual);
}

Test(host, its_rounding_mode_does_not_close_a_gap_between_discs)
{
    scree_disc large = {{0, 0}, 1}, tiny = {{1 + 0x1p-23F, 0}, 0x1p-30F};
    cr_assert_eq(fesetround(FE_UPWARD), 0);
    cr_expect_not(scree_discs_overlap(large, tiny));
}

#ifdef __x86_64__
Test(host, its_exception_flags_are_left_as_they_were)
{
    scree_world *world = make_world(default_world());
    add_heap(world, 60);
    feclearexcept(FE_ALL_EXCEPT);
    scree_status status = scree_world_step(world, 0x1p-6F, NULL);
    int raised = fetestexcept(FE_ALL_EXCEPT);
    assert_ok(status);
    cr_expect_eq(raised, 0);
    scree_world_destroy(world);
}
#endif

Test(host, its_subnormal_numbers_survive_a_step)
{
    scree_world *world = make_world(default_world());
    add_heap(world, 10);
    step(world, 1);
    volatile float small = 1e-37F;
    cr_expect(small / 1000 > 0);
    scree_world_destroy(world);
}
