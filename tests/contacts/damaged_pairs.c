/* A snapshot whose checksum is right, but whose ignored pairs are impossible, is refused. */
#include "fixture.h"

#include "world/snapshot/head.h"

#include <string.h>

enum { SECTION_HEAD_BYTES = 12 };

static uint8_t *elements_of(snapshot saved, const char *name)
{
    for (uint8_t *at = (uint8_t *)saved.bytes + SNAPSHOT_HEAD_BYTES;;) {
        uint32_t size_and_count[2];
        memcpy(size_and_count, at + 4, sizeof size_and_count);
        if (!memcmp(at, name, 4))
            return at + SECTION_HEAD_BYTES;
        at += SECTION_HEAD_BYTES + (size_t)size_and_count[0] * size_and_count[1];
    }
}

Test(damaged_pairs, a_pair_must_be_two_live_bodies_that_are_in_no_other_pair_together)
{
    scree_world *world = make_world(default_world());
    scree_body bodies[4];
    for (uint32_t i = 0; i < COUNT(bodies); i++)
        bodies[i] = add_body(world, circle(1));
    assert_ok(scree_body_destroy(world, bodies[2], NULL));
    assert_ok(scree_pair_set_mode(world, bodies[0], bodies[1], SCREE_PAIR_IGNORE, NULL));
    assert_ok(
        scree_pair_set_mode(world, bodies[0], bodies[3], SCREE_PAIR_IGNORE_UNTIL_PARTED, NULL));
    snapshot saved = save(world);
    /* Only the last is sound. */
    static const uint32_t SLOTS[][2] = {{3, 3}, {0, 2}, {4, 0}, {0, UINT32_MAX}, {1, 0}, {1, 3}};
    for (uint32_t i = 0; i < COUNT(SLOTS); i++) {
        memcpy(elements_of(saved, "untl"), SLOTS[i], sizeof *SLOTS);
        snapshot_write_head(saved.bytes, saved.size);
        cr_expect_eq(scree_world_restore(world, saved.bytes, saved.size, NULL),
                     i + 1 < COUNT(SLOTS) ? SCREE_INVALID : SCREE_OK, "case %u", i);
    }
    free(saved.bytes);
    scree_world_destroy(world);
}
