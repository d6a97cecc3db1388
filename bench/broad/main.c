/* The broad phases against their peers, against size and threads, and on hard input. The name of a
 * distribution runs its share of `peers` alone. */
#include "hard.h"
#include "support.h"
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A peer's index this many times slower than its best is not tried on more boxes. */
static const double DROPPED_RATIO = 4;

static uint32_t list_finders(finder *list)
{
    const finder *const peers[] = {
#ifdef HAVE_BOX2D
        box2d_finders,
#endif
#ifdef HAVE_CHIPMUNK
        chipmunk_finders,
#endif
        NULL};
    uint32_t count = 0;
    for (scree_strategy s = 0; s < SCREE_STRATEGY_BRUTE; s++)
        list[count++] = scree_finder(s, 1);
    for (int p = 0; peers[p]; p++)
        for (const finder *f = peers[p]; f->name; f++)
            list[count++] = *f;
    return count;
}

static const candidate *best_of_family(const candidate *candidates, uint32_t count,
                                       const candidate *member)
{
    for (const candidate *e = candidates; e < candidates + count; e++)
        if (strcmp(e->finder.family, member->finder.family) == 0 && e->ms < member->ms)
            member = e;
    return member;
}

/* Returns how many of the finders are worth timing on more boxes, and removes the rest. */
static uint32_t time_peers(finder *list, uint32_t count, const char *distribution, uint32_t boxes)
{
    candidate candidates[MAX_CANDIDATES] = {0};
    for (uint32_t i = 0; i < count; i++)
        candidates[i] = make_candidate(list[i], distribution, boxes);
    time_candidates(candidates, count);
    printf("%-10s%7u", distribution, boxes);
    const candidate *ours = best_of_family(candidates, count, candidates);
    uint32_t kept = 0;
    for (const candidate *e = candidates; e < candidates + count; e++) {
        const candidate *best = best_of_family(candidates, count, e);
        /* Chipmunk's sweep leaves out boxes that only touch. */
        if (e->pairs > ours->pairs || e->pairs < ours->pairs - ours->pairs / 1000)
            die(EXIT_FAILURE, "%s's %s finds other pairs", e->finder.family, e->finder.name);
        if (e == ours)
            printf("  scree %-8s %6.2f ms", e->finder.name, e->ms);
        else if (e == best)
            printf("  | %s %6.2f ms %4.1fx (%s)", e->finder.family, e->ms, e->ms / ours->ms,
                   e->finder.name);
        if (e->ms < DROPPED_RATIO * best->ms)
            list[kept++] = e->finder;
    }
    putchar('\n');
    return kept;
}

static void report_distribution(const char *name)
{
    finder list[MAX_CANDIDATES];
    uint32_t count = time_peers(list, list_finders(list), name, 10000);
    time_peers(list, count, name, 100000);
}

static void report_peers(void)
{
    puts("The best index of each, on one thread");
    for (int32_t d = 0; lab_distribution_name(d); d++)
        report_distribution(lab_distribution_name(d));
}

static void report_scaling(void)
{
    printf("%-14s%9s%17s%17s%17s\n", "uniform, ms", "10,000", "100,000", "1,000,000",
           "100,000, 2 thr.");
    for (scree_strategy s = 0; s < SCREE_STRATEGY_BRUTE; s++) {
        candidate e[] = {make_candidate(scree_finder(s, 1), "uniform", 10000),
                         make_candidate(scree_finder(s, 1), "uniform", 100000),
                         make_candidate(scree_finder(s, 1), "uniform", 1000000),
                         make_candidate(scree_finder(s, 2), "uniform", 100000)};
        time_candidates(e, 4);
        printf("%-14s%9.2f%9.2f (%4.1fx)%9.1f (%4.1fx)%9.2f (%4.2fx)\n", scree_strategy_name(s),
               e[0].ms, e[1].ms, e[1].ms / e[0].ms, e[2].ms, e[2].ms / e[1].ms, e[3].ms,
               e[1].ms / e[3].ms);
    }
}

static void report_hard(void)
{
    report_hard_layouts();
    report_huge_ground();
}

int main(int argc, char **argv)
{
    static const bench_part parts[] = {
        {"peers", report_peers}, {"scaling", report_scaling}, {"hard", report_hard}, {0}};
    if (argc == 2 && lab_distribution_named(argv[1]) >= 0) {
        report_distribution(argv[1]);
        return EXIT_SUCCESS;
    }
    return run_parts(parts, argc, argv);
}
