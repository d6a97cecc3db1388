/* The numbers of Python's `random.Random(seed)`, so that a script can make the same scenes. */
#pragma once

#include "scene/scene.h"

enum { RANDOM_WORDS = 624 };

/* MT19937 (Matsumoto and Nishimura, 1998). */
struct scene_random {
    uint32_t words[RANDOM_WORDS];
    uint32_t next;
    bool has_spare_normal;
    double spare_normal;
};

void random_seed(scene_random *random, uint64_t seed);
double random_uniform(scene_random *random, double low, double high);
/* 0 to `count` - 1, as `randrange`, `randint` and `choice` draw it. */
uint32_t random_below(scene_random *random, uint32_t count);
double random_gauss(scene_random *random, double mean, double deviation);
