#include "cli/stepping.h"

#include "cli/host.h"

#include <limits.h>
#include <unistd.h>

static outcome take_step(const live_scene *live, timings *times)
{
    scree_error error;
    if (timings_step(times, live->instance.world, live->description.settings.dt, &error) ==
        SCREE_OK)
        return DONE;
    char subject[PATH_MAX];
    (void)snprintf(subject, sizeof subject, "%s: step %llu", live->name,
                   (unsigned long long)times->last.stats.steps + 1);
    return complain_of(subject, &error);
}

outcome take_steps(const live_scene *live, timings *times, const stepping *how)
{
    uint32_t planned = live->description.settings.steps;
    bool watched = !how->quiet && isatty(STDERR_FILENO), go_on = true;
    long last_tick = 0;
    outcome result = DONE;
    while (result == DONE && go_on && !was_interrupted() && times->steps < planned) {
        result = take_step(live, times);
        if (result == DONE)
            result = how->after_step(how->context, times, &go_on);
        /* The cursor is left at the start of the line. */
        if (watched && result == DONE && time_to_redraw(&last_tick))
            fprintf(stderr, "\033[K%u bodies: step %u of %u, %.2f ms each\r",
                    times->last.stats.bodies, times->steps, planned,
                    times->total_ms / times->steps);
    }
    if (watched)
        fputs("\r\033[K", stderr);
    return result;
}
