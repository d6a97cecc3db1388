#include "trial.h"

#include "edits.h"
#include "frame.h"
#include "listener.h"
#include "transcript.h"

#include <stdio.h>

typedef struct trial {
    uint32_t treatment, seed, step;
    host plain, treated;
    dice dice; /* for the choices that are not the hosts' */
    uint64_t max_pairs;
    listener listener;
    tally *seen;
    char when[96];
} trial;

static const char *when(trial *t, const char *moment)
{
    (void)snprintf(t->when, sizeof t->when, "seed %u, step %u, after '%s'", t->seed, t->step,
                   moment);
    return t->when;
}

static void compare_states(trial *t, const char *moment)
{
    transcript expected = {0}, actual = {0};
    uint64_t seed = below(&t->dice, UINT32_MAX);
    record_state(&expected, t->plain.world, seed);
    if ((t->treatment & UNREAD) && t->step % 16 != 15) {
        transcript_free(&expected);
        return;
    }
    record_state(&actual, t->treated.world, seed);
    assert_same(&expected, &actual, when(t, moment));
}

static void compare_results(trial *t, const scree_status statuses[2], const char *call)
{
    transcript results[2] = {0};
    for (int k = 0; k < 2; k++) {
        const host *h = k ? &t->treated : &t->plain;
        *(scree_status *)transcript_add(&results[k], "status", &WORD_LAYOUT, 1) = statuses[k];
        scree_error *error = transcript_add(&results[k], "error", &ERROR_LAYOUT, 1);
        *error = (scree_error){.status = h->error.status, .index = h->error.index};
        (void)snprintf(error->message, sizeof error->message, "%s", h->error.message);
        scree_geometry *geometries =
            transcript_add(&results[k], "geometries", &HANDLE_LAYOUT, GEOMETRIES);
        for (int i = 0; i < GEOMETRIES; i++)
            geometries[i] = h->geometries[i];
    }
    assert_same(&results[0], &results[1], when(t, call));
}

static void edit_both(trial *t)
{
    const edit *chosen = choose_edit(&t->plain);
    scree_status statuses[2] = {chosen->make(&t->plain)};
    statuses[1] = choose_edit(&t->treated)->make(&t->treated);
    compare_results(t, statuses, chosen->name);
    t->seen->refused_edits += statuses[0] != SCREE_OK;
}

static void take_detour(trial *t)
{
    host stray = t->treated;
    stray.dice.state = below(&t->dice, UINT32_MAX);
    for (uint32_t calls = 1 + below(&t->dice, 8); calls > 0; calls--) {
        if (one_in(&t->dice, 3))
            (void)scree_world_step(stray.world, DT, NULL);
        else
            (void)choose_edit(&stray)->make(&stray);
    }
    if (one_in(&t->dice, 2)) {
        transcript unused = {0};
        record_state(&unused, stray.world, t->step);
        transcript_free(&unused);
    }
}

static void roll_back(trial *t)
{
    snapshot saved = save(t->treated.world);
    if (t->treatment & FRESH_WORLD) {
        scree_world_def def = weightless_world();
        def.max_pairs = t->max_pairs;
        scree_world_destroy(t->treated.world);
        t->treated.world = make_world(def);
    }
    if (t->treatment & DETOUR) {
        take_detour(t);
        frame drawn = frame_of(t->treated.world);
        restore(t->treated.world, saved);
        assert_changes_listed(drawn, t->treated.world, when(t, "restore"));
    } else {
        restore(t->treated.world, saved);
    }
    free(saved.bytes);
}

static void change_machine(trial *t)
{
    scree_world_def def;
    scree_world_get_def(t->treated.world, &def, sizeof def);
    def.threads = 1 + below(&t->dice, 3);
    def.isa = one_in(&t->dice, 2) ? SCREE_ISA_BASELINE : SCREE_ISA_AUTO;
    def.broadphase = (scree_strategy)below(&t->dice, SCREE_STRATEGY_BRUTE + 1);
    assert_ok(scree_world_set_def(t->treated.world, &def, NULL));
}

/* Half of the states go unread until the step, in case a read repairs what a restore left undone.
 */
static void treat(trial *t)
{
    if (t->treatment & RESTORE)
        roll_back(t);
    if ((t->treatment & OTHER_MACHINE) && (t->step % 4 == 0 || (t->treatment & FRESH_WORLD)))
        change_machine(t);
    if (t->treatment & TRIM)
        assert_ok(scree_world_trim(t->treated.world, NULL));
    if (one_in(&t->dice, 2))
        compare_states(t, "treatment");
}

/* A restore that moved idle bodies lists them as well. They are taken out, and the rest must be the
 * same and in the same order. */
static void drop_moved_by_restore(const section *expected, section *actual)
{
    scree_moved_body *moved = (void *)actual->bytes;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < actual->count; i++)
        if (is_listed((const void *)expected->bytes, expected->count, moved[i].body))
            moved[kept++] = moved[i];
    actual->count = kept;
}

static void compare_events(trial *t)
{
    transcript expected = {0}, actual = {0};
    record_moved_bodies(&expected, t->plain.world);
    record_moved_bodies(&actual, t->treated.world);
    if (t->treatment & (DETOUR | FRESH_WORLD))
        drop_moved_by_restore(expected.sections, actual.sections);
    record_events(&expected, t->plain.world);
    record_events(&actual, t->treated.world);
    assert_same(&expected, &actual, when(t, "step"));
}

static void count_step(tally *seen, const scree_world *world)
{
    scree_stats stats = stats_of(world);
    seen->contact_events += scree_world_get_contact_events(world, NULL, 0, 0);
    seen->hits += scree_world_get_hit_events(world, NULL, 0, 0);
    seen->sensor_events += scree_world_get_sensor_events(world, NULL, 0, 0);
    seen->body_events += scree_world_get_body_events(world, NULL, 0, 0);
    seen->broken_joints += scree_world_get_joint_events(world, NULL, 0, 0);
    seen->steps++;
    seen->steps_with_sleepers += stats.asleep > 0 && stats.awake > 0;
    seen->steps_with_lost_bodies += stats.lost > 0;
    seen->steps_with_seams += stats.seams > 0;
}

static void limit_pairs(trial *t, uint64_t max_pairs)
{
    t->max_pairs = max_pairs;
    set_max_pairs(t->plain.world, max_pairs);
    set_max_pairs(t->treated.world, max_pairs);
}

/* A step that fails or has no length leaves the last events, which a restore has cleared. */
static void step_both(trial *t)
{
    static const float odd_steps[] = {DT / 2, DT / 3, DT / 5, 2 * DT, 1.1F * DT, 0, NAN};
    float dt = one_in(&t->dice, 5) ? odd_steps[below(&t->dice, COUNT(odd_steps))] : DT;
    t->plain.error = t->treated.error = (scree_error){0};
    scree_status statuses[2] = {scree_world_step(t->plain.world, dt, &t->plain.error),
                                scree_world_step(t->treated.world, dt, &t->treated.error)};
    compare_results(t, statuses, "step");
    compare_states(t, "step");
    if (statuses[0] == SCREE_OK && dt > 0) {
        compare_events(t);
        listener_hear(&t->listener, t->plain.world, when(t, "step"));
        listener_check(&t->listener, t->plain.world, t->when);
        count_step(t->seen, t->plain.world);
    }
    bool refused = statuses[0] == SCREE_LIMIT;
    t->seen->refused_steps += refused;
    if (t->treatment & FEW_PAIRS)
        limit_pairs(t, refused ? t->max_pairs + t->max_pairs / 4 + 1
                               : t->max_pairs - t->max_pairs / 16);
}

/* Gravity is the same either way, so with `y_down` bodies meet the open sides of things. */
static host new_host(plan what, uint32_t seed)
{
    bool has_rules = what.treatment & RULES;
    scree_world_def def = default_world();
    def.y_down = has_rules && seed % 2;
    def.gravity = (scree_vec2){0, -10};
    return (host){.world = make_world(def), .dice = {seed}, .has_rules = has_rules};
}

void run_trial(plan what, uint32_t seed, tally *seen)
{
    trial t = {.treatment = what.treatment, .seed = seed, .dice = {~(uint64_t)seed}, .seen = seen};
    t.plain = new_host(what, seed);
    t.treated = new_host(what, seed);
    furnish(&t.plain, what.plots, what.bodies_per_plot);
    furnish(&t.treated, what.plots, what.bodies_per_plot);
    limit_pairs(&t, t.treatment & FEW_PAIRS ? 4 * stats_of(t.plain.world).bodies : 1000000);
    for (t.step = 0; t.step < what.steps; t.step++) {
        if (one_in(&t.dice, 4))
            treat(&t);
        /* Lulls let things sleep, and let stale working state build up in the straight run. */
        bool lull = t.step / 20 % 2 == seed % 2;
        for (uint32_t edits = lull ? one_in(&t.dice, 8) : below(&t.dice, 5); edits > 0; edits--)
            edit_both(&t);
        treat(&t);
        step_both(&t);
    }
    listener_free(&t.listener);
    scree_world_destroy(t.plain.world);
    scree_world_destroy(t.treated.world);
}
