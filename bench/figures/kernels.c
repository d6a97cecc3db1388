/* Each kernel's time for one element. The kernels are timed where they run, in real steps with the
 * caches as a step leaves them, by giving a world a table of kernels that watch the clock. */
#include "kernels.h"
#include "engine.h"
#include "figures.h"
#include "world/world.h"

/* X(table, kernel, element, how many elements, result, (parameters), (arguments)) */
#define TIMED_KERNELS(X)                                                                          \
    X(all, refit, "shape", r.end - r.begin, uint32_t,                                             \
      (const refit_input *in, span r, aabb *box, uint8_t *moved), (in, r, box, moved))            \
    X(broad, locate, "box", end - begin, void,                                                    \
      (const strip_layout *l, const aabb *box, uint32_t begin, uint32_t end, uint32_t *f),        \
      (l, box, begin, end, f))                                                                    \
    X(broad, rank_roughly, "box", n, void,                                                        \
      (const aabb *box, const uint32_t *tag, uint32_t n, uint32_t *slot), (box, tag, n, slot))    \
    X(broad, fill_columns, "box", c->count, void, (const box_columns *c, const aabb *box),        \
      (c, box))                                                                                   \
    X(broad, sweep, "box", end - begin, void,                                                     \
      (const box_columns *c, const float *f, uint32_t begin, uint32_t end,                        \
       const prefetch_list *next, hit_list *hits),                                                \
      (c, f, begin, end, next, hits))                                                             \
    X(broad, sort_runs, "pair", start[n] - start[0], bool,                                        \
      (const uint32_t *from, const uint32_t *start, uint32_t n, uint32_t *to),                    \
      (from, start, n, to))                                                                       \
    X(all, match_pairs, "pair", in->first[r.end] - in->first[r.begin], void,                      \
      (const match_input *in, span r), (in, r))                                                   \
    X(all, collide, "pair", n, uint32_t,                                                          \
      (const collide_input *in, piece_kind a, piece_kind b, const uint32_t *list, uint32_t n,     \
       manifold *out),                                                                            \
      (in, a, b, list, n, out))                                                                   \
    X(all, pack_contacts, "contact", CONTACTS, void,                                              \
      (STEP, const pack_input *in, BODIES, batch_run r), (s, in, b, r))                           \
    X(all, bounce_contacts, "contact", CONTACTS, bool, (STEP, BODIES, batch_run r), (s, b, r))    \
    X(all, solve_contacts, "contact", CONTACTS, void, (STEP, BODIES, batch_run r), (s, b, r))     \
    X(all, rebound_contacts, "contact", CONTACTS, void, (STEP, BODIES, batch_run r), (s, b, r))   \
    X(all, relax_contacts, "contact", CONTACTS, void, (STEP, BODIES, batch_run r), (s, b, r))     \
    X(all, finish_contacts, "contact", CONTACTS, void, (STEP, batch_run r, finish_output m),      \
      (s, r, m))                                                                                  \
    X(all, pack_joints, "joint", r.count *JOINT_LANES, void,                                      \
      (STEP, const joint_columns *c, BODIES, uint32_t sink, joint_run r), (s, c, b, sink, r))     \
    X(all, solve_joints, "joint", r.count *JOINT_LANES, void, (STEP, BODIES, joint_run r),        \
      (s, b, r))                                                                                  \
    X(all, relax_joints, "joint", r.count *JOINT_LANES, void, (STEP, BODIES, joint_run r),        \
      (s, b, r))                                                                                  \
    X(all, finish_joints, "joint", r.count *JOINT_LANES, bool,                                    \
      (STEP, const joint_columns *c, joint_run r), (s, c, r))                                     \
    X(all, begin_bodies, "body", r.end - r.begin, void, (STEP, COLUMNS, BODIES, span r),          \
      (s, c, b, r))                                                                               \
    X(all, integrate_velocities, "body", r.end - r.begin, void, (BODIES, span r), (b, r))         \
    X(all, integrate_positions, "body", r.end - r.begin, void, (STEP, BODIES, span r), (s, b, r)) \
    X(all, commit_bodies, "body", r.end - r.begin, uint32_t,                                      \
      (STEP, COLUMNS, BODIES, span r, body_outcomes out), (s, c, b, r, out))

#define CONTACTS (r.count * real.all.batches.lanes)
#define STEP const step_settings *s
#define COLUMNS const body_columns *c
#define BODIES const solver_bodies *b

typedef struct tally {
    uint64_t ns, elements;
} tally;

typedef struct kernel_tables {
    kernels all;
    broad_kernels broad;
} kernel_tables;

static kernel_tables real;
static const engine *const SIDES[] = {&baseline_engine, &avx2_engine, &scree_engine};
enum { SIDE_COUNT = sizeof SIDES / sizeof(engine *) };
static int side;

typedef struct timing {
    tally *tally;
    uint64_t elements, start;
} timing;

static void stop(const timing *t)
{
    t->tally->ns += t->elements ? clock_ns() - t->start : 0;
    t->tally->elements += t->elements;
}

/* The clock stops as `t` leaves scope, so one form serves kernels with and without a result. */
#define DEFINE(table, name, element, count, result, parameters, arguments) \
    static tally name##_tally[SIDE_COUNT];                                 \
    static result timed_##name parameters                                  \
    {                                                                      \
        __attribute__((cleanup(stop), unused))                             \
        timing t = {&name##_tally[side], (uint32_t)(count), clock_ns()};   \
        return real.table.name arguments;                                  \
    }
TIMED_KERNELS(DEFINE)

static void time_scene(const engine *e, const char *scene)
{
    model m = model_named(scene, 0, 0, 1);
    scene_instance *instance = e->create(&m);
    real = (kernel_tables){*instance->world->kernels, *instance->world->kernels->broad};
    kernel_tables timed = real;
    timed.all.broad = &timed.broad;
#define REPLACE(table, name, ...) timed.table.name = timed_##name;
    TIMED_KERNELS(REPLACE)
    instance->world->kernels = &timed.all;
    for (uint32_t i = 0; i < m.scene.settings.steps; i++)
        e->step(instance, &m.scene.settings);
    e->destroy(instance);
    model_free(&m);
}

static void print_row(FILE *out, const char *name, const char *element, const tally *t)
{
    fprintf(out, "| `%s` | %s |", name, element);
    for (int i = 0; i < SIDE_COUNT; i++)
        fprintf(out, " %.2f |", (double)t[i].ns / (double)t[i].elements);
    fputc('\n', out);
}

void figure_kernels(void)
{
    for (size_t i = 0; i < SCENE_SUITE_SIZE; i++)
        for (side = 0; side < SIDE_COUNT; side++)
            time_scene(SIDES[side], scene_builtin_at(i)->name);
    FILE *out = table_begin();
    fputs("| Kernel | Element | Baseline, ns | AVX2, ns | Widest, ns |\n|---|---|--:|--:|--:|\n",
          out);
#define PRINT(table, name, element, ...) print_row(out, #name, element, name##_tally);
    TIMED_KERNELS(PRINT)
    table_end(PAGE, "kernels");
}
