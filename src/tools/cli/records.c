#include "cli/records.h"

#include "cli/contact_file.h"
#include "cli/host.h"
#include "cli/snapshots.h"
#include "cli/states.h"
#include "draw/picture.h"

#include <stdlib.h>

outcome records_open(records *r, const live_scene *live, const char *scene_file,
                     const char *resumed)
{
    r->live = live;
    style_set_scene(&r->style, &live->description, &live->instance);
    outcome result = DONE;
    for (int kind = 0; kind < RECORD_COUNT && result == DONE; kind++)
        result = kind == SNAPSHOT ? DONE : output_spares(&r->outputs[kind], resumed);
    if (result == DONE)
        result = outputs_open(r->outputs, RECORD_COUNT, scene_file);
    if (result == DONE && r->checkpoint.given && !r->outputs[SNAPSHOT].replacement)
        return COMPLAIN(BAD_INPUT, "--checkpoint needs --save with an ordinary file to rewrite");
    return result;
}

outcome records_begin(records *r, const timed_step *start)
{
    const scene_settings *settings = &r->live->description.settings;
    uint64_t every = r->every.value, before = start->stats.steps;
    if (r->outputs[VIDEO].stream) {
        outcome result = film_open(&r->film, &r->outputs[VIDEO], r->live, r->style,
                                   (double)every * (double)settings->dt);
        if (result != DONE)
            return result;
    }
    if (r->outputs[CHART].stream) {
        r->chart = series_chart_create();
        if (!r->chart)
            return COMPLAIN(FAILED, "out of memory");
    }
    if (r->outputs[TRACE].stream)
        trace_begin(r->live, &r->outputs[TRACE],
                    (before + settings->steps) / every - before / every);
    if (r->outputs[SERIES].stream)
        series_write_header(&r->outputs[SERIES], start);
    r->has_begun = true;
    return DONE;
}

/* One that fails does not keep a step from the others, which an interrupt may yet save. */
static outcome sample(records *r, const timed_step *step)
{
    outcome result = DONE;
    r->samples++;
    if (r->outputs[SERIES].stream || r->chart) {
        series_sample numbers = series_measure(r->live, step);
        if (r->samples == 1)
            r->first_potential = numbers.measures.potential_energy;
        if (r->chart)
            series_chart_add(r->chart, &numbers, r->first_potential);
        if (r->outputs[SERIES].stream)
            result = series_write_row(&r->outputs[SERIES], &numbers);
    }
    if (r->outputs[TRACE].stream)
        result = first_failure(result, trace_add(r->live, &r->outputs[TRACE], step->stats.steps));
    return r->film ? first_failure(result, film_add_frame(r->film)) : result;
}

static outcome checkpoint(records *r)
{
    output *out = &r->outputs[SNAPSHOT];
    outcome result = outputs_finish(out, 1, snapshot_write(r->live->instance.world, out));
    return result == DONE && outputs_open(out, 1, NULL) == DONE ? DONE : FAILED;
}

outcome records_add(records *r, const timed_step *step)
{
    uint64_t number = step->stats.steps;
    outcome result = number % r->every.value == 0 ? sample(r, step) : DONE;
    if (result == DONE && r->checkpoint.given && number % r->checkpoint.value == 0)
        result = checkpoint(r);
    r->has_failed = result != DONE;
    return result;
}

static outcome complete(records *r, int kind)
{
    const output *out = &r->outputs[kind];
    scree_world *world = r->live->instance.world;
    scree_error error;
    switch (kind) {
    case SNAPSHOT:
        return snapshot_write(world, out);
    case STATE:
        return states_write(r->live, out);
    case CONTACTS:
        return contacts_write(r->live, out);
    case TRACE:
        trace_end(r->live, out, r->samples);
        return DONE;
    case CHART:
        return series_chart_write(r->chart, r->live, out);
    case PICTURE:
        return output_check_drawing(out, picture_write(world, r->style, out->stream, &error));
    case VIDEO: {
        film *whole = r->film;
        r->film = NULL;
        return film_close(whole, DONE);
    }
    default:
        return DONE;
    }
}

static outcome finish_alone(records *r, int kind)
{
    output *out = &r->outputs[kind];
    return outputs_finish(out, 1, ferror(out->stream) ? FAILED : complete(r, kind));
}

/* An interrupt also ends the readers of a pipeline, and their pipes must not hold back the files.
 */
outcome records_finish(records *r, outcome result)
{
    bool salvage = r->has_begun && was_interrupted();
    if (r->outputs[SNAPSHOT].stream && (result == DONE || r->has_failed || salvage)) {
        outcome saved = finish_alone(r, SNAPSHOT);
        r->has_saved = saved == DONE;
        result = first_failure(result, saved);
    }
    for (int kind = 0; kind < RECORD_COUNT; kind++) {
        if (r->outputs[kind].stream && salvage)
            result = first_failure(result, finish_alone(r, kind));
        else if (r->outputs[kind].stream && result == DONE)
            result = complete(r, kind);
    }
    (void)film_close(r->film, FAILED);
    free(r->chart);
    return outputs_finish(r->outputs, RECORD_COUNT, result);
}
