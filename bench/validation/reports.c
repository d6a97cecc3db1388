#include "reports.h"

const simulator *const simulators[] = {
    &scree_simulator,
#ifdef HAVE_BOX2D
    &box2d_simulator,
#endif
};
const uint32_t simulator_count = sizeof simulators / sizeof simulators[0];

FILE *table_with_engines(const char *columns)
{
    FILE *out = table_begin();
    fprintf(out, "| %s |", columns);
    for (uint32_t e = 0; e < simulator_count; e++)
        fprintf(out, " %s |", simulators[e]->name);
    fputs("\n|---|", out);
    for (const char *c = columns; *c; c++)
        if (*c == '|')
            fputs("--:|", out);
    for (uint32_t e = 0; e < simulator_count; e++)
        fputs("--:|", out);
    return out;
}
