/* Two given bodies that ignore each other, such as a bullet and its shooter. */
#ifndef SCREE_IGNORE_H
#define SCREE_IGNORE_H

#include <scree/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t scree_pair_mode;
enum {
    SCREE_PAIR_COLLIDE = 0, /* as their filters, groups and joints say; every pair starts so */
    SCREE_PAIR_IGNORE = 1,  /* they pass through each other, whatever their groups */
    /* The same, until a step ends with their solid shapes more than 2 cm apart. Then the pair goes
     * back to SCREE_PAIR_COLLIDE. It waits while either is disabled, or neither is awake. */
    SCREE_PAIR_IGNORE_UNTIL_PARTED = 2
};

/* Sets the mode of a[i] and b[i], which are different bodies, in either order. If a pair is given
 * twice, the later mode stands. A change wakes the two if they are near each other. The mode lasts
 * until either body is destroyed. Sensors and queries take no notice of it. */
SCREE_API scree_status scree_pairs_set_modes(scree_world *world, const scree_body *a,
                                             uint32_t a_stride, const scree_body *b,
                                             uint32_t b_stride, uint32_t count,
                                             const scree_pair_mode *modes, uint32_t mode_stride,
                                             scree_error *error);

SCREE_API scree_status scree_pairs_get_modes(const scree_world *world, const scree_body *a,
                                             uint32_t a_stride, const scree_body *b,
                                             uint32_t b_stride, uint32_t count,
                                             scree_pair_mode *modes, uint32_t mode_stride,
                                             scree_error *error);

/* The same for one pair. */
SCREE_API scree_status scree_pair_set_mode(scree_world *world, scree_body a, scree_body b,
                                           scree_pair_mode mode, scree_error *error);

typedef struct scree_ignored_pair {
    scree_body a, b;
    scree_pair_mode mode; /* never SCREE_PAIR_COLLIDE */
    uint32_t reserved;    /* 0 */
} scree_ignored_pair;

/* Every pair that ignores each other, in an order that is the same everywhere and after a restore.
 * Writes up to `capacity` of `size` bytes, and sets `count`, unless that is null, to how many there
 * are. */
SCREE_API scree_status scree_world_get_ignored_pairs(const scree_world *world,
                                                     scree_ignored_pair *pairs, uint32_t size,
                                                     uint32_t capacity, uint32_t *count,
                                                     scree_error *error);

#ifdef __cplusplus
}
#endif

#endif
