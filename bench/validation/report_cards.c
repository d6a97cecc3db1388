#include "cards.h"
#include "reports.h"

void report_cards(void)
{
    enum { ROW = 9 };
    uint32_t totals[MAX_SIMULATORS] = {0};
    FILE *out = table_with_engines("Lean");
    for (uint32_t first = 0; first < HOUSE_VARIANTS; first += ROW) {
        fprintf(out, "\n| %g° |", house_variant(first).lean);
        for (uint32_t e = 0; e < simulator_count; e++) {
            for (uint32_t i = first; i < first + ROW; i++) {
                uint32_t fallen = cards_fallen(simulators[e], house_variant(i));
                totals[e] += fallen > 0;
                fprintf(out, " %u", fallen);
            }
            fputs(" |", out);
        }
    }
    fprintf(out, "\n| Houses that lose a card, of %d |", HOUSE_VARIANTS);
    for (uint32_t e = 0; e < simulator_count; e++)
        fprintf(out, " **%u** |", totals[e]);
    table_finish(out, "cards");
}
