/* What sweeps, idle bodies, islands, a crowded body and a runaway add to a step. */
#include "stress.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

enum { TURNS = 20, STEPS_PER_TURN = 8 };

typedef struct runner {
    const engine *engine;
    const model *model;
    void *simulation;
    double ms; /* of a step: the median over the turns */
} runner;

static double time_steps(const runner *r, uint32_t steps)
{
    double start = now_ms();
    for (uint32_t i = 0; i < steps; i++)
        r->engine->step(r->simulation, &r->model->scene.settings);
    return now_ms() - start;
}

static runner start(const engine *e, const model *m, uint32_t untimed_steps)
{
    runner r = {e, m, e->create(m), 0};
    time_steps(&r, untimed_steps);
    return r;
}

/* They take short turns, so that a busy machine slows them alike. */
static void compare_runs(runner *runners, uint32_t count)
{
    double(*ms)[TURNS] = allocate(count, sizeof *ms);
    for (int turn = 0; turn < TURNS; turn++)
        for (uint32_t i = 0; i < count; i++)
            ms[i][turn] = time_steps(&runners[i], STEPS_PER_TURN) / STEPS_PER_TURN;
    for (uint32_t i = 0; i < count; i++)
        runners[i].ms = quantile(ms[i], TURNS, 0.5);
    free(ms);
}

/* Times scree on two models, and frees them. */
static void report_added(const char *label, model *without, model *with, uint32_t untimed_steps)
{
    runner r[] = {start(&scree_engine, without, untimed_steps),
                  start(&scree_engine, with, untimed_steps)};
    compare_runs(r, 2);
    printf("%-44s%7.3f ms without, %7.3f ms with: %+.0f%%\n", label, r[0].ms, r[1].ms,
           100 * (r[1].ms / r[0].ms - 1));
    for (int i = 0; i < 2; i++)
        scree_engine.destroy(r[i].simulation);
    model_free(without);
    model_free(with);
}

static uint32_t count_escapes(const runner *r)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < r->model->scene.body_count; i++)
        count += !scene_in_one_room(r->model->scene.bodies[i].def.position,
                                    r->engine->sample(r->simulation, i).transform.position);
    return count;
}

static void race_bullets(const char *label, const model *m)
{
    runner r[2];
    uint32_t count = 0;
    for (; stress_engines[count]; count++)
        r[count] = start(stress_engines[count], m, 0);
    compare_runs(r, count);
    for (uint32_t i = 0; i < count; i++) {
        printf("%-37s%-7s%7.2f ms %5.1fx, %u escaped\n", i ? "" : label, r[i].engine->name, r[i].ms,
               r[i].ms / r[0].ms, count_escapes(&r[i]));
        r[i].engine->destroy(r[i].simulation);
    }
}

void report_bullets(void)
{
    model m = stress_model("bullets", 0);
    race_bullets("bullets that hit each other", &m);
    for (uint32_t i = 0; i < m.scene.body_count; i++)
        if (m.scene.bodies[i].def.type == SCREE_BODY_DYNAMIC) {
            scree_shape_def *shape = &m.scene.shapes[m.scene.bodies[i].first_shape].def;
            shape->category = 2;
            shape->mask = 1;
        }
    race_bullets("bullets that ignore each other", &m);
    model_free(&m);
}

void report_idle(void)
{
    for (const char *const *name = (const char *const[]){"sleepers", "tiles", NULL}; *name;
         name++) {
        model few = stress_model(*name, 1), many = stress_model(*name, 0);
        report_added(*name, &few, &many, 64);
    }
}

void report_islands(void)
{
    for (const char *const *name = (const char *const[]){"rubble", "pile", "drum", NULL}; *name;
         name++) {
        model m = stress_model(*name, 0);
        m.scene.settings.sleep = true;
        runner r = start(&scree_engine, &m, 0);
        const scene_instance *instance = r.simulation;
        double all = 0, sleep = 0;
        for (int i = 0; i < 400; i++) {
            all += time_steps(&r, 1);
            sleep += stage_ms(instance->world, "sleep");
        }
        printf("%-10sthe sleep stage takes %.1f%% of the time\n", *name, 100 * sleep / all);
        scree_engine.destroy(r.simulation);
        model_free(&m);
    }
}

void report_plank(void)
{
    for (uint32_t boxes = 250; boxes <= 16000; boxes *= 4) {
        model fixed = stress_model("plank", boxes), loose = stress_model("plank", boxes);
        fixed.scene.bodies[0].def.type = SCREE_BODY_STATIC;
        char label[48];
        (void)snprintf(label, sizeof label, "a plank free to move under %u boxes", boxes);
        report_added(label, &fixed, &loose, 16);
    }
}

void report_runaway(void)
{
    model calm = stress_model("pyramids", 1000), wild = stress_model("pyramids", 1000);
    scree_body_def *last = &wild.scene.bodies[wild.scene.body_count - 1].def;
    last->position.y += 10;
    last->velocity = (scree_vec2){1e6F, 1e6F};
    report_added("a body flying off at 1,400 km/s", &calm, &wild, 16);
}
