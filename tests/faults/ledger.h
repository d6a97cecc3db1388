/* An allocator that refuses one chosen request, and keeps account of the rest. */
#pragma once

#include "support.h"

#include <stdbool.h>

typedef struct ledger {
    uint32_t requests;
    uint32_t refuse; /* the number of the request to refuse, counting from 1 */
    uint32_t errors; /* calls that reported a refusal */
    size_t bytes;    /* held now */
} ledger;

scree_allocator ledger_allocator(ledger *book);

/* Whether a call must be made again. Any failure but the refusal's ends the test. */
bool ledger_refused(ledger *book, scree_status status, const scree_error *error);
