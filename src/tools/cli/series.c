#include "cli/series.h"

#include <glib.h>
#include <inttypes.h>

series_sample series_measure(const live_scene *live, const timed_step *step)
{
    series_sample sample = {step, .time = (double)step->stats.steps *
                                          (double)live->description.settings.dt};
    scree_world_measure(live->instance.world, &sample.measures, sizeof sample.measures);
    return sample;
}

void series_write_header(const output *out, const timed_step *any)
{
    fputs("step,time,kinetic_energy,potential_energy,contacts,awake,max_overlap,step_ms",
          out->stream);
    for (uint32_t i = 0; i < any->stage_count; i++)
        fprintf(out->stream, ",%s_ms", any->stages[i].name);
    fputs(",pairs\n", out->stream);
}

outcome series_write_row(const output *out, const series_sample *sample)
{
    const scree_stats *stats = &sample->step->stats;
    const scree_measures *m = &sample->measures;
    fprintf(out->stream, "%" PRIu64 ",%.9g,%.12g,%.12g,%u,%u,%.9g,%.6g", stats->steps, sample->time,
            m->kinetic_energy, m->potential_energy + 0.0, stats->contacts, stats->awake,
            (double)m->max_overlap, stats->step_ms);
    for (uint32_t i = 0; i < sample->step->stage_count; i++)
        fprintf(out->stream, ",%.6g", sample->step->stages[i].ms);
    fprintf(out->stream, ",%u\n", stats->pairs);
    return output_check(out);
}

enum { STEP_TIME, COUNTS, ENERGY, OVERLAP, PANELS };

strip_chart *series_chart_create(void)
{
    static const char *const panels[PANELS] = {"ms per step", "count", "energy", "overlap"};
    static const strip_line lines[] = {
        {"step", STEP_TIME},   {"contacts", COUNTS}, {"awake", COUNTS},    {"kinetic", ENERGY},
        {"potential", ENERGY}, {"total", ENERGY},    {"deepest", OVERLAP},
    };
    return strip_chart_create(panels, PANELS, lines, G_N_ELEMENTS(lines));
}

void series_chart_add(strip_chart *chart, const series_sample *sample, double datum)
{
    const scree_stats *stats = &sample->step->stats;
    const scree_measures *m = &sample->measures;
    double potential = m->potential_energy - datum;
    const double values[] = {stats->step_ms,        stats->contacts, stats->awake,
                             m->kinetic_energy,     potential,       m->kinetic_energy + potential,
                             (double)m->max_overlap};
    strip_chart_add(chart, (double)stats->steps, values);
}

outcome series_chart_write(const strip_chart *strips, const live_scene *live, const output *out)
{
    g_autofree char *name = g_path_get_basename(live->name);
    g_autofree char *subtitle =
        g_strdup_printf("%u bodies, in steps of %.3g s", live->description.body_count,
                        (double)live->description.settings.dt);
    const chart page = {name, subtitle, .x_label = "step", .png = !output_is_named(out, ".svg")};
    return output_check_drawing(out, strip_chart_write(strips, &page, out->stream));
}
