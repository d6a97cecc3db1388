#include "lab/scene_benchmark.h"

#include <criterion/criterion.h>
#include <string.h>

enum { ROOM = 8192 };

static scree_pair listed[ROOM];
static uint32_t listed_count;

static void take_pair(void *context, scree_pair pair)
{
    (void)context;
    cr_assert(listed_count < ROOM && pair.a < pair.b);
    if (listed_count) {
        scree_pair last = listed[listed_count - 1];
        cr_assert(last.a < pair.a || (last.a == pair.a && last.b < pair.b));
    }
    listed[listed_count++] = pair;
}

static benchmark_result compared(const scene *s, uint32_t steps, uint32_t worlds_at_once)
{
    benchmark_def def = {.frames = steps + 1, .take_pair = take_pair};
    scree_broadphase_def_init(&def.broadphase, sizeof def.broadphase);
    for (scree_strategy strategy = 0; scree_strategy_name(strategy); strategy++)
        def.candidates[def.count++].strategy = strategy;
    lab_scene measured;
    scree_error error;
    cr_assert_eq(lab_scene_measure(s, &def.broadphase, &measured, &error), SCREE_OK);
    measured.worlds_at_once = worlds_at_once;
    listed_count = 0;
    benchmark_result result;
    cr_assert_eq(scene_benchmark_run(&def, &measured, &result, &error), SCREE_OK, "%s",
                 error.message);
    return result;
}

static scree_stats simulated(const scene *s, uint32_t steps)
{
    scene_instance instance;
    cr_assert_eq(scene_instantiate(s, NULL, &instance, NULL), SCREE_OK);
    for (uint32_t i = 0; i < steps; i++)
        cr_assert_eq(scree_world_step(instance.world, s->settings.dt, NULL), SCREE_OK);
    scree_stats stats;
    scree_world_get_stats(instance.world, &stats, sizeof stats);
    scene_instance_destroy(&instance);
    return stats;
}

static scene parsed(const char *text)
{
    scene s;
    scree_error error;
    cr_assert_eq(scene_parse(&s, text, strlen(text), NULL, &error), SCREE_OK, "%s", error.message);
    return s;
}

Test(scene_benchmark, the_pairs_are_the_simulations_in_groups_of_any_size)
{
    static const char *const names[] = {"compounds", "concave", "ragdolls"};
    for (uint32_t i = 0; i < 3; i++) {
        scene s;
        cr_assert_eq(scene_load(&s, names[i], &(scene_choices){.bodies = 150, .seed = 1}, NULL),
                     SCREE_OK);
        benchmark_result result = compared(&s, 65, 1 + 2 * i);
        cr_expect_gt(result.pairs, 0);
        cr_expect_eq(result.pairs, simulated(&s, 65).pairs, "%s", names[i]);
        cr_expect_eq(listed_count, result.pairs);
        cr_expect_eq(result.groups, ((const uint32_t[]){5, 2, 1})[i]);
        for (uint32_t place = 0; place < result.standings.count; place++) {
            const strategy_timing *t = &result.standings.at[place];
            cr_expect(t->ms == t->mean_ms && t->ms <= t->step_ms && t->memory_bytes > 0);
        }
        scene_free(&s);
    }
}

Test(scene_benchmark, pairs_are_listed_before_during_and_after_the_step_of_falling_asleep)
{
    scene s = parsed("{\"gravity\": [0, 0], \"bodies\": ["
                     "{\"shapes\": [{\"circle\": 0.5}]},"
                     "{\"position\": [1, 0], \"shapes\": [{\"circle\": 0.5}]}]}");
    cr_assert(simulated(&s, 20).awake == 2 && simulated(&s, 60).awake == 0);
    for (uint32_t steps = 20; steps <= 60; steps++) {
        cr_expect_eq(compared(&s, steps, 5).pairs, simulated(&s, steps).pairs);
        cr_expect(listed_count == 1 && listed[0].a == 0 && listed[0].b == 1, "%u steps", steps);
    }
    scene_free(&s);
}

Test(scene_benchmark, pieces_keep_the_scenes_numbers_when_a_body_is_lost)
{
    scene s = parsed("{\"gravity\": [0, 0], \"sleep\": false, \"dt\": 1, \"bodies\": ["
                     "{\"position\": [0, 50], \"velocity\": [0, 400000], "
                     " \"shapes\": [{\"circle\": 0.5}]},"
                     "{\"type\": \"static\", \"shapes\": [{\"circle\": 0.5}, "
                     " {\"circle\": 0.5, \"offset\": [9, 0]}]},"
                     "{\"position\": [10, 0], \"shapes\": [{\"circle\": 0.5}]}]}");
    cr_assert(simulated(&s, 1).lost == 0 && simulated(&s, 40).lost == 1);
    for (uint32_t steps = 1; steps <= 40; steps++) {
        cr_expect_eq(compared(&s, steps, 5).boxes, 4);
        cr_expect(listed_count == 1 && listed[0].a == 2 && listed[0].b == 3, "%u steps", steps);
    }
    scene_free(&s);
}
