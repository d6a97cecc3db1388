/* Random small worlds. */
#pragma once

#include "feature_set.h"
#include "host.h"

/* The bodies start above the ground between x = 0 and this. */
float yard_width(uint32_t bodies);

/* A world of about that many moving bodies. Leaving a feature out changes little else, so that a
 * failure can be narrowed down. */
scree_world *random_world(uint64_t seed, features with, uint32_t bodies);

/* A random material, within those features. */
scree_material allowed_material(dice *d, features with);
