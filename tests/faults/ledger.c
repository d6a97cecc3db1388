#include "ledger.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };

/* A block is filled with a byte that differs from run to run, so that a result which depends on
 * fresh memory shows. Its size is kept in front of it. */
static void *allocate(void *context, size_t bytes)
{
    ledger *book = context;
    if (++book->requests == book->refuse)
        return NULL;
    void *head = NULL;
    if (posix_memalign(&head, ALIGNMENT, ALIGNMENT + bytes) != 0)
        cr_assert_fail("the heap has no %zu bytes", bytes);
    *(size_t *)head = bytes;
    book->bytes += bytes;
    return memset((char *)head + ALIGNMENT, (int)(0xff * book->refuse % 256), bytes);
}

static void release(void *context, void *block, size_t bytes)
{
    ledger *book = context;
    size_t *head = (size_t *)((char *)block - ALIGNMENT);
    if (*head != bytes)
        cr_assert_fail("a block of %zu bytes came back as %zu", *head, bytes);
    book->bytes -= bytes;
    free(head);
}

scree_allocator ledger_allocator(ledger *book)
{
    return (scree_allocator){allocate, release, book};
}

bool ledger_refused(ledger *book, scree_status status, const scree_error *error)
{
    if (status == SCREE_OK)
        return false;
    if (status != SCREE_NO_MEMORY || error->status != status || !strstr(error->message, "memory"))
        cr_assert_fail("status %d with request %u refused: %s", status, book->refuse,
                       error->message);
    if (book->requests < book->refuse || book->errors++ > 0)
        cr_assert_fail("a call failed although all of its requests were granted");
    return true;
}
