/* An allocator that counts what it has lent, and can be told to refuse everything. */
#pragma once

#include <scree/world.h>

#include <stdbool.h>

typedef struct budget {
    size_t bytes;
    bool refusing;
} budget;

scree_allocator budget_allocator(budget *account);
