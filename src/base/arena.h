/* Scratch memory with stack discipline. Once it has seen its peak it allocates no more. */
#pragma once

#include "base/memory.h"

typedef struct arena {
    heap *heap;
    buffer main;
    buffer loan;                /* what is left of it; see arena_borrow */
    struct arena_spill *spills; /* blocks taken when `main` was full, newest first */
    size_t used, peak;
    bool failed; /* a take was refused; lets a caller take many arrays and check once */
} arena;

/* Uninitialised, aligned to a cache line, and followed by a line that may be read, so that a
 * vector load can run past the end. Null, with `failed` set, if there is no memory. */
void *arena_take(arena *arena, size_t count, size_t size);

#define ARENA_ARRAY(arena, type, count) ((type *)arena_take(arena, count, sizeof(type)))

/* An arena that lives in `bytes` of this one, and never grows. Check `failed` of this one. */
arena arena_lend(arena *lender, size_t bytes);

/* Until the next rewind, takes that fit in `idle` are served from there. */
static inline void arena_borrow(arena *arena, buffer idle)
{
    arena->loan = idle;
}

static inline void arena_swap(arena *a, arena *b)
{
    arena held = *a;
    *a = *b;
    *b = held;
}

/* Gives back all that was taken since `arena->used` was `mark`, and clears `failed`. */
void arena_rewind(arena *arena, size_t mark);
void arena_free(arena *arena);
