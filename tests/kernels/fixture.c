#include "fixture.h"

#include "base/trig.h"

#include <stdlib.h>
#include <string.h>

/* Knuth's MMIX generator. */
double uniform(double low, double high)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(state >> 11) * 0x1p-53;
}

float uniform_float(double low, double high)
{
    return (float)uniform(low, high);
}

bool one_in(int count)
{
    return uniform(0, count) < 1;
}

point any_direction(void)
{
    return cexp(uniform(-PI, PI) * QUARTER_TURN);
}

point any_point(double radius)
{
    point direction = any_direction();
    return direction * uniform(0, radius);
}

const kernels *wide_kernels(void)
{
    const char *name = getenv("SCREE_ISA");
    for (scree_isa isa = 0; name && scree_isa_name(isa); isa++)
        if (strcmp(name, scree_isa_name(isa)) == 0 && kernels_for(isa))
            return kernels_for(isa);
    return kernels_for(SCREE_ISA_AUTO);
}
