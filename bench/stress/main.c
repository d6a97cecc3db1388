/* Stability and cost under stress: the figures of docs/stability.md. */
#include "stress.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

const engine *const stress_engines[] = {
    &scree_engine,
#ifdef HAVE_BOX2D
    &box2d_engine,
#endif
    NULL,
};

model stress_model(const char *name, uint32_t bodies)
{
    return model_load(name, bodies, 1, NULL);
}

double stage_ms(const scree_world *world, const char *name)
{
    scree_stage stages[32];
    uint32_t count = scree_world_get_stages(world, stages, sizeof *stages, 32);
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(stages[i].name, name) == 0)
            return stages[i].ms;
    die(EXIT_FAILURE, "a step has no stage '%s'", name);
}

int main(int argc, char **argv)
{
    static const bench_part parts[] = {{"quality", report_quality},
                                       {"limits", report_limits},
                                       {"bullets", report_bullets},
                                       {"idle", report_idle},
                                       {"islands", report_islands},
                                       {"plank", report_plank},
                                       {"runaway", report_runaway},
                                       {"tiles", report_tiles},
                                       {"ramps", report_ramps},
                                       {"fixed-pairs", report_fixed_pairs},
                                       {"cohorts", report_cohorts},
                                       {"pair-limit", report_pair_limit},
                                       {"busy", report_busy},
                                       {"scrolling", report_scrolling},
                                       {"steady", report_steady},
                                       {"turnover", report_turnover},
                                       {0}};
    return run_parts(parts, argc, argv);
}
