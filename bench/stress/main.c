/* Stability and cost under stress: the figures of docs/stability.md. */
#include "stress.h"
#include "support.h"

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

int main(int argc, char **argv)
{
    static const bench_part parts[] = {{"quality", report_quality}, {"limits", report_limits},
                                       {"bullets", report_bullets}, {"idle", report_idle},
                                       {"islands", report_islands}, {"plank", report_plank},
                                       {"runaway", report_runaway}, {0}};
    return run_parts(parts, argc, argv);
}
