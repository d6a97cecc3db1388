/* Short forms of the gases of docs/validation.md. */
#include "gas.h"
#include "support.h"

/* Its 11,000 collisions give a standard error of about 1.5% in the rate, and the walls add 1%. */
Test(gas, an_inelastic_one_cools_by_haffs_law)
{
    room_plan plan = {.rows = 20, .fraction = 0.1, .restitution = 0.95, .seed = 1};
    cooling_result cooling = measure_cooling(&scree_simulator, plan, 2, 3000);
    expect_near(cooling.rate.value, 1, 0.06);
    expect_near(cooling.exponent.value, -2, 0.12);
}
