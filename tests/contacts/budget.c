#include "budget.h"

#include <stdlib.h>

static void *allocate(void *context, size_t bytes)
{
    budget *account = context;
    void *block = NULL;
    if (account->refusing || posix_memalign(&block, 64, bytes) != 0)
        return NULL;
    account->bytes += bytes;
    return block;
}

static void release(void *context, void *block, size_t bytes)
{
    budget *account = context;
    account->bytes -= bytes;
    free(block);
}

scree_allocator budget_allocator(budget *account)
{
    return (scree_allocator){allocate, release, account};
}
