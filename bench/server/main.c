/* The tick of examples/server.c, part by part, beside the same tick on Box2D. */
#include "host.h"
#include "support.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

/* The debris has landed by the end of the warm-up. */
enum { WARM_UP = 180, TICKS = 900, TURN = 20 };

enum { STEP, CHARACTERS, INTEREST, REST, WHOLE, PARTS };
static const char *const PART_NAMES[PARTS] = {[STEP] = "Step",
                                              [CHARACTERS] = "Characters",
                                              [INTEREST] =
                                                  "Interest queries, with the index's update",
                                              [REST] = "Platforms, spawning and explosions",
                                              [WHOLE] = "Whole tick"};

enum { AWAKE, CONTACTS, IN_VIEW, GROUNDED, PACE, STRAYS, SIGNS };
static const char *const SIGN_NAMES[SIGNS] = {
    "Awake bodies",
    "Contacts",
    "Hits of a query",
    "Players on the ground, %",
    "Players' pace along x, pixels a second",
    "Players and debris inside blocks or out of the level"};

typedef struct run {
    const host *host;
    void *game;
    survey last;
    double ms[PARTS][TICKS];
    double signs[SIGNS]; /* means over the ticks */
} run;

/* This thread's own time, which a busy machine disturbs less. */
static double cpu_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

static double lap(double *mark)
{
    double last = *mark;
    *mark = cpu_ms();
    return *mark - last;
}

static double count_strays(const scree_vec2 *points, int count)
{
    int strays = 0;
    for (const scree_vec2 *p = points; p < points + count; p++)
        strays += tile_at((int)floorf(p->x / TILE), (int)floorf(p->y / TILE)) == BLOCK;
    return strays;
}

static void add_signs(run *r, const survey *now)
{
    double signs[SIGNS] = {[AWAKE] = now->awake,
                           [CONTACTS] = now->contacts,
                           [IN_VIEW] = (double)now->in_view / PLAYERS,
                           [GROUNDED] = 100.0 * now->grounded / PLAYERS,
                           [STRAYS] = count_strays(now->players, PLAYERS) +
                                      count_strays(now->debris, DEBRIS)};
    for (int i = 0; i < PLAYERS; i++)
        signs[PACE] += 60 * (double)fabsf(now->players[i].x - r->last.players[i].x) / PLAYERS;
    for (int sign = 0; sign < SIGNS; sign++)
        r->signs[sign] += signs[sign] / TICKS;
}

static void play(run *r, int tick)
{
    double ms[PARTS], began = cpu_ms(), mark = began;
    input inputs[PLAYERS];
    for (int i = 0; i < PLAYERS; i++)
        inputs[i] = script(i, tick);
    r->host->edit(r->game, inputs, tick);
    ms[REST] = lap(&mark);
    r->host->step(r->game);
    ms[STEP] = lap(&mark);
    r->host->move_players(r->game, inputs);
    ms[CHARACTERS] = lap(&mark);
    r->host->find_interests(r->game);
    ms[INTEREST] = lap(&mark);
    ms[WHOLE] = mark - began;

    static survey now;
    r->host->survey(r->game, &now);
    if (tick >= WARM_UP) {
        for (int part = 0; part < PARTS; part++)
            r->ms[part][tick - WARM_UP] = ms[part];
        add_signs(r, &now);
    }
    r->last = now;
}

/* In turns, so that a busy machine slows all alike. */
static void play_all(run *runs, size_t count)
{
    for (int first = 0; first < WARM_UP + TICKS; first += TURN)
        for (run *r = runs; r < runs + count; r++)
            for (int tick = first; tick < first + TURN; tick++)
                play(r, tick);
}

static void print_heading(const char *title, const run *runs, size_t count, bool has_ratio)
{
    printf("| %s |", title);
    for (size_t i = 0; i < count; i++)
        printf(" %s |", runs[i].host->name);
    printf("%s\n|---|", has_ratio ? " Ratio |" : "");
    for (size_t i = 0; i < count + has_ratio; i++)
        printf("--:|");
    puts("");
}

static void print_times(const char *name, const double *ms, size_t count)
{
    printf("| %s |", name);
    for (size_t i = 0; i < count; i++)
        printf(" %.3f |", ms[i]);
    if (count > 1)
        printf(" %.1f |", ms[1] / ms[0]);
    puts("");
}

static void bench_tick(void)
{
    const host *const hosts[] = {
        &scree_host,
#ifdef HAVE_BOX2D
        &box2d_host,
#endif
    };
    enum { HOSTS = sizeof hosts / sizeof(const host *) };
    run *runs = allocate(HOSTS, sizeof *runs);
    for (size_t i = 0; i < HOSTS; i++) {
        runs[i].host = hosts[i];
        runs[i].game = hosts[i]->open(1);
    }
    play_all(runs, HOSTS);

    double ms[HOSTS];
    print_heading("Mean CPU ms on one thread", runs, HOSTS, HOSTS > 1);
    for (int part = 0; part < PARTS; part++) {
        for (size_t i = 0; i < HOSTS; i++)
            ms[i] = mean(runs[i].ms[part], TICKS);
        print_times(PART_NAMES[part], ms, HOSTS);
    }

    puts("");
    print_heading("Mean over the ticks", runs, HOSTS, false);
    for (int sign = 0; sign < SIGNS; sign++) {
        printf("| %s |", SIGN_NAMES[sign]);
        for (size_t i = 0; i < HOSTS; i++)
            printf(" %.1f |", runs[i].signs[sign]);
        puts("");
    }
    for (size_t i = 0; i < HOSTS; i++)
        hosts[i]->close(runs[i].game);
    free(runs);
}

static void time_rollback(uint32_t threads)
{
    static double ms[2][TICKS]; /* of ticks without a rollback, and with one */
    size_t counts[2] = {0};
    void *game = scree_host.open(threads);
    for (int tick = 0; tick < WARM_UP + TICKS; tick++) {
        double began = now_ms();
        bool rolled_back = serve_with_rollback(game, tick);
        if (tick >= WARM_UP)
            ms[rolled_back][counts[rolled_back]++] = now_ms() - began;
    }
    scree_host.close(game);
    printf("| %u | %.3f | %.3f |\n", threads, quantile(ms[0], counts[0], 0.5),
           quantile(ms[1], counts[1], 0.5));
}

static void bench_rollback(void)
{
    puts("| Threads | Tick with its snapshot, ms | With a rollback of eight ticks too, ms |\n"
         "|--:|--:|--:|");
    time_rollback(1);
    time_rollback(2);
}

int main(int argc, char **argv)
{
    static const bench_part parts[] = {{"tick", bench_tick}, {"rollback", bench_rollback}, {0}};
    return run_parts(parts, argc, argv);
}
