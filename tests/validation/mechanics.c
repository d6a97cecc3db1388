/* The slope, the pendulum and the spring of docs/validation.md. */
#include "mechanics.h"
#include "support.h"

static const double DEGREE = M_PI / 180;

Test(slope, a_block_just_within_its_limit_does_not_creep)
{
    expect_near(measure_block(&scree_simulator, atan(0.99 * SLOPE_FRICTION), 20).distance, 0, 1e-4);
}

Test(slope, a_block_past_its_limit_slides_by_coulombs_law)
{
    const double ratios[] = {1.01, 1.1, 2};
    for (uint32_t i = 0; i < COUNT(ratios); i++) {
        double slope = atan(ratios[i] * SLOPE_FRICTION);
        expect_within(measure_block(&scree_simulator, slope, 2).acceleration,
                      block_acceleration(slope), 0.005);
    }
}

/* It begins to slip at 56.3 degrees. */
Test(slope, a_disc_rolls_until_friction_cannot_turn_it)
{
    const double slopes[] = {5, 30, 55, 60, 75};
    for (uint32_t i = 0; i < COUNT(slopes); i++) {
        double slope = slopes[i] * DEGREE;
        descent d = measure_disc(&scree_simulator, slope, 2);
        expect_within(d.acceleration, disc_acceleration(slope), 0.005);
        expect_within(d.rim_acceleration, disc_rim_acceleration(slope), 0.005);
    }
}

Test(pendulum, its_period_grows_with_its_amplitude)
{
    /* The elliptic integral at a right angle has a closed form of its own. */
    expect_within(pendulum_period(M_PI / 2),
                  sqrt(PENDULUM_LENGTH / GRAVITY / M_PI) * pow(tgamma(0.25), 2), 1e-12);
    const double amplitudes[] = {5, 30, 90, 150};
    for (uint32_t i = 0; i < COUNT(amplitudes); i++)
        expect_within(measure_period(&scree_simulator, amplitudes[i] * DEGREE),
                      pendulum_period(amplitudes[i] * DEGREE), 0.002);
}

/* A ratio of 0.0015 would take a tenth of the swing in five seconds. */
Test(spring, it_rings_with_its_own_frequency_and_damping)
{
    const double ratios[] = {0, 0.05, 0.5};
    for (uint32_t i = 0; i < COUNT(ratios); i++) {
        ringing r = measure_spring(&scree_simulator, 2, ratios[i]);
        expect_within(r.hertz, 2, 0.02);
        expect_near(r.damping_ratio, ratios[i], 0.0015 + 0.03 * ratios[i]);
    }
}
