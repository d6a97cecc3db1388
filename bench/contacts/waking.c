/* The step after one end of a long row of flush sleepers is set moving away, at two sizes. */
#include "contacts.h"

enum { FEW = 1250, MANY = 5000, TURNS = 5 };

typedef struct row {
    uint32_t shape_flags, count;
    uint32_t woken;
} row;

static double move_end_away(void *context)
{
    row *r = context;
    scree_world *world = empty_world();
    scree_shape_def box = box_of(world, 1, 1, r->shape_flags);
    scree_body_def def = body_of(SCREE_BODY_DYNAMIC, &box);
    def.gravity_scale = 0;
    scree_body end = add_at(world, def, 0, 0);
    for (uint32_t i = 1; i < r->count; i++)
        add_at(world, def, i, 0);
    let_sleep(world, r->count);

    double start = now_ms();
    check(scree_body_set_velocity(world, end, (scree_velocity){{-1, 0}, 0}, &error));
    run_steps(world, 1);
    double ms = now_ms() - start;
    r->woken = stats_of(world).awake;
    scree_world_destroy(world);
    return ms;
}

static void report_row(const char *name, uint32_t shape_flags)
{
    row few = {shape_flags, FEW, 0}, many = {shape_flags, MANY, 0};
    trial trials[] = {{move_end_away, &few, 0}, {move_end_away, &many, 0}};
    take_turns(trials, COUNT(trials), TURNS);
    printf("| %s | %.3f | %.3f | %.1f | %u |\n", name, trials[0].ms, trials[1].ms,
           trials[1].ms / trials[0].ms, many.woken);
}

void report_waking(void)
{
    printf("The step in which the end of a sleeping row moves off, in ms. A ratio of %d is "
           "linear:\n\n| Row | %d boxes | %d | Ratio | Woken |\n|---|--:|--:|--:|--:|\n",
           MANY / FEW, FEW, MANY);
    report_row("One-way boxes, which do not hold each other", SCREE_SHAPE_ONE_WAY);
    report_row("Solid boxes, which are one island", 0);
}
