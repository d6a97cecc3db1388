#include "report.h"
#include "support.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    options o = options_parse(argc, argv);
    comparison *results = allocate(o.scene_count, sizeof *results);
    for (uint32_t i = 0; i < o.scene_count; i++) {
        model m = model_load(o.scenes[i], o.bodies, o.seed, &o.world);
        if (o.steps)
            m.scene.settings.steps = o.steps;
        if (m.scene.settings.steps == 0)
            die(EXIT_USAGE, "%s: it has no steps to time; give --steps", o.scenes[i]);
        if (i == 0 && !o.json)
            report_heading(&o);
        results[i] = compare(o.scenes[i], &m, &o.entrants, o.runs);
        model_free(&m);
        if (!o.json)
            report_scene(&o, &results[i]);
    }
    if (o.json)
        report_json(&o, results);
    else
        report_summary(&o, results);
    free(results);
    free(o.scenes);
    if (fflush(stdout) != 0 || ferror(stdout))
        die(EXIT_FAILURE, "cannot write the report");
    return EXIT_SUCCESS;
}
