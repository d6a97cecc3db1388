#include "engine.h"
#include "support.h"

#include <string.h>

const engine *const installed_engines[] = {
    &scree_engine,
#ifdef HAVE_BOX2D
    &box2d_engine,
#endif
#ifdef HAVE_CHIPMUNK
    &chipmunk_engine,
#endif
    NULL,
};

const engine *engine_named(const char *name)
{
    for (const engine *const *e = installed_engines; *e; e++)
        if (strcmp((*e)->name, name) == 0)
            return *e;
#ifdef HAVE_BOX2D
    if (strcmp(traced_engine.name, name) == 0)
        return &traced_engine;
#endif
    die(EXIT_USAGE,
        "this build has no engine '%s'; docs/performance.md says where peers are sought", name);
}
