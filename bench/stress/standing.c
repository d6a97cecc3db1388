/* How well structures stand, judged from poses and velocities alone. */
#include "quality.h"
#include "stress.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

enum { STEPS_PER_LOOK = 10 };

/* A structure has fallen once a body is this far from its start. */
static const double FALLEN_METERS = 0.5;

typedef struct record {
    double seconds;        /* that it stood */
    double drift, overlap; /* the largest at any look */
    double speed;          /* of the fastest body in the last second */
} record;

/* Floats would be too coarse for a structure that stands far out. */
static body_sample sample_from(scree_precise_point origin, const engine *e, const void *simulation,
                               uint32_t body)
{
    body_sample sample = e->sample(simulation, body);
    sample.transform.position =
        (scree_vec2){(float)(sample.position.x - origin.x), (float)(sample.position.y - origin.y)};
    return sample;
}

static record watch(const engine *e, const model *m)
{
    const scene_settings *settings = &m->scene.settings;
    body_sample *samples = allocate(m->scene.body_count, sizeof *samples);
    void *simulation = e->create(m);
    scree_precise_point origin = e->sample(simulation, 0).position;
    scree_vec2 *starts = allocate(m->scene.body_count, sizeof *starts);
    for (uint32_t i = 0; i < m->scene.body_count; i++)
        starts[i] = sample_from(origin, e, simulation, i).transform.position;
    record r = {0};
    for (uint32_t step = 1; step <= settings->steps; step++) {
        e->step(simulation, settings);
        if (step % STEPS_PER_LOOK)
            continue;
        bool ending = (float)(settings->steps - step) * settings->dt < 1;
        for (uint32_t i = 0; i < m->scene.body_count; i++) {
            samples[i] = sample_from(origin, e, simulation, i);
            scree_vec2 from = starts[i], to = samples[i].transform.position;
            r.drift = fmax(r.drift, (double)hypotf(to.x - from.x, to.y - from.y));
            if (ending)
                r.speed =
                    fmax(r.speed, (double)hypotf(samples[i].velocity.x, samples[i].velocity.y));
        }
        r.overlap = fmax(r.overlap, quality_of(m, samples).deepest_overlap);
        if (r.drift < FALLEN_METERS)
            r.seconds = step * (double)settings->dt;
    }
    e->destroy(simulation);
    free(starts);
    free(samples);
    return r;
}

static void print_heading(const char *title)
{
    printf("%-22s%-7s%10s%12s%13s%13s\n", title, "", "stands, s", "drift, mm", "overlap, mm",
           "speed, mm/s");
}

/* Frees the model. */
static void print_rows(const char *label, model *m)
{
    for (const engine *const *e = stress_engines; *e; e++) {
        record r = watch(*e, m);
        printf("%-22s%-7s%10.1f%12.1f%13.1f%13.2f\n", e == stress_engines ? label : "", (*e)->name,
               r.seconds, 1000 * r.drift, 1000 * r.overlap, 1000 * r.speed);
    }
    model_free(m);
}

void report_quality(void)
{
    static const char *const names[] = {"tower",   "arch", "cards", "masses",
                                        "crammed", "far",  "plank", NULL};
    print_heading("Quality");
    for (const char *const *name = names; *name; name++) {
        model m = stress_model(*name, 0);
        print_rows(*name, &m);
    }
}

static scene builtin(const char *name, uint32_t bodies)
{
    scene s;
    scree_error error;
    require(scene_load(&s, name, &(scene_choices){.bodies = bodies, .seed = 1}, &error), &error);
    return s;
}

static scene far_pyramid(float kilometers)
{
    scene s = builtin("masses", 55);
    s.shapes[s.shape_count - 1].def.density = 1;
    for (uint32_t i = 0; i < s.body_count; i++) {
        s.bodies[i].def.offset.x = 800 * (double)kilometers;
        s.bodies[i].def.offset.y = 600 * (double)kilometers;
    }
    return s;
}

static scene heavy_on_light(float ratio)
{
    scene s = builtin("tower", 2);
    s.shapes[2].def.density = ratio;
    return s;
}

/* The same mass each, so that size alone is tried. */
static scene large_on_small(float ratio)
{
    scene s = builtin("tower", 2);
    float size = 1 / ratio;
    s.bodies[1].def.position = (scree_vec2){0, size / 2};
    s.bodies[2].def.position = (scree_vec2){0, size + 0.5F};
    s.shapes[1].geometry.width = s.shapes[1].geometry.height = size;
    s.shapes[1].def.density = ratio * ratio;
    s.bodies[1].def.flags |= SCREE_BODY_FIXED_ROTATION;
    s.bodies[2].def.flags |= SCREE_BODY_FIXED_ROTATION;
    return s;
}

/* The boxes together weigh `ratio` times as much as the plank. */
static scene loaded_plank(float ratio)
{
    scene s = builtin("plank", 2000);
    for (uint32_t i = 3; i < s.shape_count; i++)
        s.shapes[i].def.density = 1.2F * ratio;
    return s;
}

void report_limits(void)
{
    static const struct {
        const char *name;
        scene (*make)(float);
        float values[4];
    } series[] = {{"km from origin", far_pyramid, {1, 10, 100, 1000}},
                  {"mass ratio", heavy_on_light, {10, 100, 300, 1000}},
                  {"size ratio", large_on_small, {3, 10, 30, 40}},
                  {"plank load", loaded_plank, {2, 4, 8, 16}}};
    print_heading("Limits");
    for (size_t s = 0; s < sizeof series / sizeof *series; s++)
        for (int i = 0; i < 4; i++) {
            char label[32];
            (void)snprintf(label, sizeof label, "%s %g", series[s].name,
                           (double)series[s].values[i]);
            model m = model_of(series[s].make(series[s].values[i]), label, NULL);
            print_rows(label, &m);
        }
}
