/* Measures the figures and charts of docs/performance.md afresh. Run it from the project's top. */
#include "figures.h"
#include "support.h"

model model_named(const char *scene, uint32_t bodies, uint32_t steps, uint32_t threads)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.threads = threads;
    model m = model_load(scene, bodies, 1, &def);
    if (steps)
        m.scene.settings.steps = steps;
    return m;
}

int main(int argc, char **argv)
{
    static const bench_part parts[] = {
        {"suite", figure_suite},
        {"machines", figure_machines},
        {"levels", figure_levels},
        {"small", figure_small},
        {"growth", figure_growth},
        {"large", figure_large},
        {"spikes", figure_spikes},
        {"cores", figure_cores},
        {"stages", figure_stages},
        {"kernels", figure_kernels},
        {0},
    };
    return run_parts(parts, argc, argv);
}
