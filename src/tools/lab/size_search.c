#include "lab/size_search.h"

#include <math.h>
#include <string.h>

static const double PRECISION = 1.02, MOST_GROWTH = 8;

void size_search_add(size_search *search, size_trial trial)
{
    size_trial *slot = search->trials, *end = search->trials + search->count;
    while (slot < end && slot->size < trial.size)
        slot++;
    trial.is_repeat = slot < end && slot->size == trial.size;
    if (!trial.is_repeat) {
        memmove(slot + 1, slot, (size_t)(end - slot) * sizeof *slot);
        search->count++;
    }
    *slot = trial;
    search->tries++;
}

const size_trial *size_search_best(const size_search *search)
{
    for (uint32_t i = search->count; i-- > 0;)
        if (size_trial_holds(&search->trials[i], search->budget_ms))
            return &search->trials[i];
    return NULL;
}

const size_trial *size_search_bound(const size_search *search)
{
    const size_trial *best = size_search_best(search), *above = best ? best + 1 : search->trials;
    return above < search->trials + search->count ? above : NULL;
}

/* Three digits are more than a measurement can tell. */
static uint32_t round_within(double size, uint32_t least, uint32_t most)
{
    double unit = pow(10, fmax(floor(log10(size)) - 2, 0));
    return (uint32_t)fmin(fmax(unit * round(size / unit), least), most);
}

static double clamped(double value, double least, double most)
{
    return fmin(fmax(value, least), most);
}

/* Time is about a power of the size, so this is false position on logarithmic axes. It keeps away
 * from the ends, where noise or a cliff would slow it. */
static double between(const size_trial *low, const size_trial *high, double budget_ms)
{
    double share = log(budget_ms / low->ms.p99) / log(high->ms.p99 / low->ms.p99);
    return low->size * pow((double)high->size / low->size, clamped(share, 0.25, 0.75));
}

bool size_search_has_cliff(const size_search *search)
{
    const size_trial *low = size_search_best(search), *high = size_search_bound(search);
    return low && high &&
           high->ms.p99 > 1.15 * low->ms.p99 * pow((double)high->size / low->size, 1.5);
}

uint32_t size_search_next(const size_search *search)
{
    const size_trial *low = size_search_best(search), *high = size_search_bound(search);
    double budget_ms = search->budget_ms;
    if (search->tries == MAX_TRIALS || (low ? low->size == search->most : high->size == 1))
        return 0;
    /* Both aim a little past the budget, so as to bracket it. */
    if (!high)
        return round_within(low->size * clamped(1.1 * budget_ms / low->ms.p99, 1.1, MOST_GROWTH),
                            low->size + 1, search->most);
    if (!low)
        return round_within(high->size / clamped(1.25 * high->ms.p99 / budget_ms, 2, MOST_GROWTH),
                            1, high->size - 1);
    bool has_cliff = size_search_has_cliff(search);
    if (has_cliff && !high->is_repeat)
        return high->size;
    if (high->size == low->size + 1 || high->size <= PRECISION * low->size)
        return 0;
    return round_within(has_cliff || !high->steps ? sqrt((double)low->size * high->size)
                                                  : between(low, high, budget_ms),
                        low->size + 1, high->size - 1);
}
