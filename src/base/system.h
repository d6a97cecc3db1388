/* What the library asks of the operating system, threads apart. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* As a scree_allocator's two functions. */
void *system_allocate(void *context, size_t bytes);
void system_release(void *context, void *block, size_t bytes);

/* From an arbitrary start, and never backwards. */
uint64_t clock_ns(void);

/* Lets another thread have the core. */
void system_yield(void);
