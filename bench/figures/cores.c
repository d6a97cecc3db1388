/* An estimate of the speed on more cores than the machine has. A world steps on one thread while
 * each task of each parallel loop is timed, and the tasks are then dealt to imagined cores. The
 * linker sends the library's calls of team_for here. */
#include "base/clock.h"
#include "base/team.h"
#include "engine.h"
#include "figures.h"

enum { MACHINES = 3, MOST_CORES = 32 };
static const uint32_t CORES[MACHINES] = {2, 8, MOST_CORES};

/* To open a loop and to learn of its end, across cores. */
static const uint64_t LOOP_NS = 1000;

static bool is_estimating;
static uint64_t in_loops_ns, dealt_ns[MACHINES];

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void __real_scree__team_for(team *team, uint32_t count, team_task *task, void *context);
void __wrap_scree__team_for(team *team, uint32_t count, team_task *task, void *context);

static void give_to_idlest(uint64_t *busy_ns, uint32_t cores, uint64_t ns)
{
    uint32_t idlest = 0;
    for (uint32_t core = 1; core < cores; core++)
        idlest = busy_ns[core] < busy_ns[idlest] ? core : idlest;
    busy_ns[idlest] += ns;
}

void __wrap_scree__team_for(team *team, uint32_t count, team_task *task, void *context)
{
    if (!is_estimating || count < 2) {
        __real_scree__team_for(team, count, task, context);
        return;
    }
    uint64_t busy_ns[MACHINES][MOST_CORES] = {{0}};
    uint64_t begin = clock_ns();
    for (uint32_t i = 0; i < count; i++) {
        uint64_t start = clock_ns();
        task(context, i, 0);
        uint64_t ns = clock_ns() - start;
        for (int m = 0; m < MACHINES; m++)
            give_to_idlest(busy_ns[m], CORES[m], ns);
    }
    for (int m = 0; m < MACHINES; m++) {
        uint64_t longest = 0;
        for (uint32_t core = 0; core < CORES[m]; core++)
            longest = busy_ns[m][core] > longest ? busy_ns[m][core] : longest;
        dealt_ns[m] += longest + LOOP_NS;
    }
    in_loops_ns += clock_ns() - begin;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void estimate(FILE *out, const char *scene, uint32_t bodies)
{
    model m = model_named(scene, bodies, 300, 1);
    void *instance = scree_engine.create(&m);
    in_loops_ns = 0;
    for (int i = 0; i < MACHINES; i++)
        dealt_ns[i] = 0;
    is_estimating = true;
    uint64_t start = clock_ns();
    for (uint32_t i = 0; i < m.scene.settings.steps; i++)
        scree_engine.step(instance, &m.scene.settings);
    uint64_t whole_ns = clock_ns() - start;
    is_estimating = false;
    uint64_t serial_ns = whole_ns - in_loops_ns;
    fprintf(out, "| %s | %u | %.1f%% |", scene, bodies, 100 * (double)serial_ns / (double)whole_ns);
    for (int i = 0; i < MACHINES; i++)
        fprintf(out, " %.1f |", (double)whole_ns / (double)(serial_ns + dealt_ns[i]));
    fputc('\n', out);
    scree_engine.destroy(instance);
    model_free(&m);
}

void figure_cores(void)
{
    static const char *const scenes[] = {"pyramids", "rubble", "drum"};
    FILE *out = table_begin();
    fputs("| Scene | Bodies | Serial share | 2 cores | 8 cores | 32 cores |\n"
          "|---|--:|--:|--:|--:|--:|\n",
          out);
    for (uint32_t bodies = 10000; bodies <= 100000; bodies *= 10)
        for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
            estimate(out, scenes[i], bodies);
    table_end(PAGE, "cores");
}
