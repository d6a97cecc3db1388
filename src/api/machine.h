/* The settings that say how work is done, and never change a result. */
#pragma once

#include <scree/broadphase.h>

/* A pair that touches takes over 300 bytes in a world, and 20 in a broad phase by itself. */
enum {
    DEFAULT_MAX_WORLD_PAIRS = 10000000,
    DEFAULT_MAX_PAIRS = 50000000,
    DEFAULT_QUADTREE_CAPACITY = 8
};

scree_status check_isa(scree_isa isa, scree_error *error);
scree_status check_threads(uint32_t threads, scree_executor executor, scree_error *error);
scree_status check_allocator(scree_allocator allocator, scree_error *error);

/* `strategy_field` is what the caller's own definition calls the strategy. */
scree_status check_machine(const scree_broadphase_def *def, const char *strategy_field,
                           scree_error *error);
