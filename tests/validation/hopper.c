/* A short form of the hopper of docs/validation.md. */
#include "hopper.h"
#include "support.h"

/* The law leaves the offset open, and one to three diameters is usual. For any of those, an
 * exponent of 1 would give a ratio under 2.7, and one of 2 a ratio over 4.5. */
Test(hopper, the_flow_grows_with_the_opening_by_beverloos_law)
{
    double narrow = measure_flow(&scree_simulator, (silo){32, 90, 8, 5, 1});
    double wide = measure_flow(&scree_simulator, (silo){32, 90, 16, 5, 2});
    cr_expect_gt(wide / narrow, pow((16.0 - 1) / (8 - 1), 1.5));
    cr_expect_lt(wide / narrow, pow((16.0 - 3) / (8 - 3), 1.5));
}

Test(hopper, the_fits_recover_a_known_law)
{
    const double openings[] = {8, 10, 14, 22};
    double flows[COUNT(openings)];
    for (uint32_t i = 0; i < COUNT(openings); i++)
        flows[i] = 1.25 * sqrt(GRAVITY * pow(openings[i] - 2, 3));
    const beverloo laws[] = {fit_beverloo(openings, flows, COUNT(openings)),
                             fit_power_law(openings, flows, COUNT(openings))};
    for (uint32_t i = 0; i < COUNT(laws); i++) {
        expect_near(laws[i].factor, 1.25, 0.01);
        expect_near(laws[i].offset, 2, 0.01);
        expect_near(laws[i].exponent, 1.5, 0.01);
    }
}
