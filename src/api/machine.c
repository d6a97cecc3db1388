#include "api/machine.h"

#include "api/check.h"
#include "kernels.h"

const char *scree_isa_name(scree_isa isa)
{
    static const char *const NAMES[] = {"auto", "baseline", "avx2", "avx512"};
    return (uint32_t)isa < sizeof NAMES / sizeof *NAMES ? NAMES[isa] : NULL;
}

const char *scree_strategy_name(scree_strategy strategy)
{
    return broad_strategy_name(strategy);
}

scree_status check_isa(scree_isa isa, scree_error *error)
{
    if (!scree_isa_name(isa))
        return FAIL(error, SCREE_INVALID, "isa is %d, which names no instruction set", isa);
    if (!kernels_for(isa))
        return FAIL(error, SCREE_UNSUPPORTED, "isa is %s, which this CPU does not have",
                    scree_isa_name(isa));
    return SCREE_OK;
}

scree_status check_allocator(scree_allocator allocator, scree_error *error)
{
    if (!allocator.allocate != !allocator.release)
        return FAIL(error, SCREE_INVALID, "allocator has only one of its two functions");
    return SCREE_OK;
}

scree_status check_threads(uint32_t threads, scree_executor executor, scree_error *error)
{
    TRY(check_count(error, "threads", threads, 1, TEAM_MAX_THREADS));
    if (threads > 1 && !executor.run && !team_has_threads())
        return FAIL(error, SCREE_UNSUPPORTED,
                    "threads is %u, but there is no executor, and this build has no OpenMP",
                    threads);
    return SCREE_OK;
}

scree_status check_machine(const scree_broadphase_def *def, const char *strategy_field,
                           scree_error *error)
{
    TRY(check_threads(def->threads, def->executor, error));
    TRY(check_isa(def->isa, error));
    if (!scree_strategy_name(def->strategy))
        return FAIL(error, SCREE_INVALID, "%s is %d, which names no strategy", strategy_field,
                    def->strategy);
    TRY(check_count(error, "quadtree_capacity", def->quadtree_capacity, 1, 1024));
    if (def->grid_cell_size != 0)
        TRY(check_range(error, "grid_cell_size", def->grid_cell_size, 1e-20F, 1e20F));
    TRY(check_allocator(def->allocator, error));
    return check_count(error, "max_pairs", (int64_t)def->max_pairs, 1, 1000000000);
}
