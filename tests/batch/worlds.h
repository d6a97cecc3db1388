/* Random small worlds. */
#pragma once

#include "feature_set.h"
#include "host.h"

/* The bodies start above the ground, in a yard that runs to the right from x = yard_left. */
float yard_left(features with);
float yard_width(uint32_t bodies);

/* A world of about that many moving bodies. Leaving a feature out changes little else, so that a
 * failure can be narrowed down. */
scree_world *random_world(uint64_t seed, features with, uint32_t bodies);

/* A random material, within those features. */
scree_material allowed_material(dice *d, features with);
