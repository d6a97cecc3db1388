/* The stored worlds of each released snapshot format, restored by this library. The sources in
 * make/ say what is in them. */
#pragma once

#include "readings.h"
#include "support.h"

typedef struct fixture {
    char path[512]; /* without its ending */
    char *bytes;
    size_t size;
    json_t *file;
    const json_t *notes, *readings;
    float dt;
    scree_world *world; /* new, and just restored */
} fixture;

/* Calls `check` for the fixture of that name in each format, or for all of them. */
void with_fixture(const char *name, void (*check)(fixture *));
void with_every_fixture(void (*check)(fixture *));

/* The length of a list in the notes, and its entries. Asking for one past its end fails the test.
 */
size_t noted(const fixture *f, const char *list);
uint64_t noted_id(const fixture *f, const char *list, size_t index);
scree_body noted_body(const fixture *f, const char *list, size_t index);

void advance(const fixture *f, int steps);
scree_world_def settings_of(const fixture *f);
