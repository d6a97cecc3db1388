/* Short forms of the gases of docs/validation.md. */
#include "gas.h"
#include "support.h"

/* In 8,000 steps, 400 discs have a standard error of about 0.015 in the kurtosis, and 0.7% in the
 * pressure. */
static void expect_equilibrium(double fraction)
{
    gas_result gas = measure_gas(&scree_simulator, 20, fraction, 8000);
    expect_near(gas.energy[GAS_BLOCKS], 1, 0.01);
    expect_near(gas.kurtosis.value, 2, 0.06);
    cr_expect_lt(distance_from_maxwell(&gas), 0.015);
    expect_within(gas.compressibility.value, henderson_compressibility(gas.bulk_fraction), 0.03);
}

Test(gas, a_thin_one_keeps_its_energy_and_follows_maxwell_and_henderson)
{
    expect_equilibrium(0.2);
}

Test(gas, a_dense_one_keeps_its_energy_and_follows_maxwell_and_henderson)
{
    expect_equilibrium(0.4);
}

/* Its 11,000 collisions give a standard error of about 1.5% in the rate, and the walls add 1%. */
Test(gas, an_inelastic_one_cools_by_haffs_law)
{
    room_plan plan = {.rows = 20, .fraction = 0.1, .restitution = 0.95, .seed = 1};
    cooling_result cooling = measure_cooling(&scree_simulator, plan, 2, 3000);
    expect_near(cooling.rate.value, 1, 0.06);
    expect_near(cooling.exponent.value, -2, 0.12);
}
