/* Measures the figures and charts of docs/validation.md afresh. Run it from the project's top. */
#include "reports.h"
#include "support.h"

int main(int argc, char **argv)
{
    static const bench_part parts[] = {
        {"gas", report_gas},           {"cooling", report_cooling},
        {"hopper", report_hopper},     {"slope", report_slope},
        {"pendulum", report_pendulum}, {"spring", report_spring},
        {"cards", report_cards},       {0},
    };
    return run_parts(parts, argc, argv);
}
