#include "base/pacing.h"

enum {
    /* A team that has done well rides out a few lost time slices. */
    MOST_CREDIT_NS = 30000000,
    MOST_DEBT_NS = 2000000,
    /* A rest is this many times the debt, and doubles with each setback. So trying again adds at
     * first a sixteenth to the time, and soon a sixty-fourth. */
    REST_PER_DEBT = 16,
    MOST_DOUBLINGS = 2,
    /* A process that was suspended has a debt that says nothing about the machine. */
    LONGEST_REST_NS = 1000000000,
};

static void back_off(pacing *pacing, uint32_t threads)
{
    uint64_t rest = (uint64_t)-pacing->balance_ns * REST_PER_DEBT << pacing->setbacks;
    pacing->rest_ns = rest < LONGEST_REST_NS ? rest : LONGEST_REST_NS;
    pacing->limit = threads / 2;
    pacing->setbacks += pacing->setbacks < MOST_DOUBLINGS;
    pacing->balance_ns = 0;
}

void pacing_note(pacing *pacing, paced_run run)
{
    bool was_resting = pacing->rest_ns > 0;
    pacing->rest_ns -= run.elapsed_ns < pacing->rest_ns ? run.elapsed_ns : pacing->rest_ns;
    if (run.threads == 1)
        return;
    /* A new thread begins on its creator's core, so the first run is slow on any machine. */
    if (!pacing->has_started) {
        pacing->has_started = true;
        return;
    }
    pacing->balance_ns += (int64_t)run.saved_ns - (int64_t)run.waited_ns;
    if (pacing->balance_ns < -MOST_DEBT_NS) {
        back_off(pacing, run.threads);
    } else if (was_resting && !pacing->rest_ns) {
        pacing->balance_ns = 0; /* what the smaller team earned is no credit to the whole */
    } else if (pacing->balance_ns >= MOST_CREDIT_NS) {
        pacing->balance_ns = MOST_CREDIT_NS;
        pacing->setbacks = was_resting ? pacing->setbacks : 0;
    }
}
