/* What a random world may hold, and what may be done to its copies. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

// clang-format off
#define FEATURES(X)                                                                                \
    X(POLYGONS) X(CONCAVE) X(COMPOUNDS) X(TILES) X(CHAIN) X(LONG_GROUND) X(ONE_WAY) X(CONVEYORS)   \
    X(KINEMATIC) X(SENSORS) X(FILTERS) X(IGNORED) X(BOUNCE) X(ROLLING) X(DAMPING) X(FAST) X(HUB)   \
    X(JOINTS) X(BREAKING) X(DISABLED) X(DESTROYED) X(LOST) X(SLEEP) X(SETTINGS) X(STEPPED)         \
    X(POSES) X(STATIC_POSES) X(VELOCITIES) X(MASSES) X(FORCES) X(IMPULSES) X(MATERIALS) X(MOTORS)  \
    X(RESETS) X(RESTORES) X(TIME_STEPS) X(THREADS) X(MACHINE) X(EXECUTOR) X(FAR)
// clang-format on

#define AS_ENUMERATOR(name) WITH_##name,
typedef enum feature { FEATURES(AS_ENUMERATOR) FEATURE_COUNT } feature;

typedef struct features {
    uint64_t bits;
} features;

static inline bool has(features set, feature one)
{
    return set.bits >> one & 1;
}

/* Some of them, less those that SCREE_WITHOUT lists, as in "joints,sleep". If SCREE_ONLY is set, it
 * lists all that are allowed. */
features choose_features(uint64_t seed);

/* Their names, in a static buffer. */
const char *name_features(features set);
