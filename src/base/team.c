#include "base/team.h"

#include "base/clock.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "base/openmp.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <strings.h>

#ifdef _OPENMP
#include <omp.h>
#endif

/* In spins, of 10 to 50 ns. */
enum { LONG_SPIN = 50000, SHORT_SPIN = 100 };

/* The unclaimed part of one worker's run: the next index in the low half, the end in the high.
 * A claim is one exchange of both, so a helper that wakes late can only claim current work. */
typedef struct run {
    alignas(CACHE_LINE) _Atomic uint64_t left;
} run;

struct thread_pool {
    /* Written by the leader before it opens the runs; read only while holding a claim. */
    alignas(CACHE_LINE) team_task *task;
    void *context;
    uint32_t threads;
    uint32_t spin_limit;
    _Atomic uint32_t loops; /* how many have been opened */
    _Atomic bool stopped;
    _Atomic uint32_t arrivals;
    void (*lead)(void *context);
    void *lead_context;
    alignas(CACHE_LINE) _Atomic uint32_t unfinished;
    _Atomic uint64_t helped_ns; /* the helpers' time in tasks */
    /* The leader's times: in `lead`, and within that in tasks and in waiting for them. */
    alignas(CACHE_LINE) uint64_t led_ns;
    uint64_t worked_ns, waited_ns;
    run runs[TEAM_MAX_THREADS];
};

/* Spins, and then yields the core. On a busy machine a yield costs a whole time slice, so the spin
 * outlasts any ordinary task, unless there are more threads than cores. */
static void spin_or_yield(const struct thread_pool *pool, uint32_t *spins)
{
    if (*spins >= pool->spin_limit) {
        system_yield();
        return;
    }
    ++*spins;
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

/* Owners take from the front and thieves from the back, so most tasks stay with one core. */
static bool claim(run *run, bool own, uint32_t *index)
{
    uint64_t left = atomic_load_explicit(&run->left, memory_order_relaxed);
    for (;;) {
        uint32_t next = (uint32_t)left;
        uint32_t end = (uint32_t)(left >> 32);
        if (next >= end)
            return false;
        *index = own ? next : end - 1;
        uint64_t rest = own ? left + 1 : left - ((uint64_t)1 << 32);
        if (atomic_compare_exchange_weak_explicit(&run->left, &left, rest, memory_order_acquire,
                                                  memory_order_relaxed))
            return true;
    }
}

static void work(struct thread_pool *pool, uint32_t worker)
{
    uint32_t done = 0;
    uint32_t index = 0;
    for (uint32_t k = 0; k < pool->threads; k++)
        for (; claim(&pool->runs[(worker + k) % pool->threads], k == 0, &index); done++)
            pool->task(pool->context, index, worker);
    if (done)
        atomic_fetch_sub_explicit(&pool->unfinished, done, memory_order_release);
}

static void open_loop(struct thread_pool *pool, uint32_t count, team_task *task, void *context)
{
    pool->task = task;
    pool->context = context;
    atomic_store_explicit(&pool->unfinished, count, memory_order_relaxed);
    for (uint64_t w = 0; w < pool->threads; w++) {
        uint64_t begin = count * w / pool->threads;
        uint64_t end = count * (w + 1) / pool->threads;
        atomic_store_explicit(&pool->runs[w].left, end << 32 | begin, memory_order_release);
    }
    atomic_fetch_add_explicit(&pool->loops, 1, memory_order_release);
}

/* Returns the time that it took. */
static uint64_t run_shared_loop(struct thread_pool *pool, uint32_t count, team_task *task,
                                void *context)
{
    open_loop(pool, count, task, context);
    uint64_t start = clock_ns();
    work(pool, 0);
    uint64_t worked = clock_ns() - start;
    for (uint32_t spins = 0; atomic_load_explicit(&pool->unfinished, memory_order_acquire);)
        spin_or_yield(pool, &spins);
    uint64_t elapsed = clock_ns() - start;
    pool->worked_ns += worked;
    pool->waited_ns += elapsed - worked;
    return elapsed;
}

void team_for(team *team, uint32_t count, team_task *task, void *context)
{
    if (count < 2) {
        if (count)
            task(context, 0, 0);
        return;
    }
    if (team->pool) {
        team->shared_ns += run_shared_loop(team->pool, count, task, context);
        return;
    }
    uint64_t start = clock_ns();
    for (uint32_t i = 0; i < count; i++)
        task(context, i, 0);
    team->shared_ns += clock_ns() - start;
}

static void helper_loop(struct thread_pool *pool, uint32_t worker)
{
    uint32_t seen = 0;
    uint32_t spins = 0;
    uint64_t helped = 0;
    while (!atomic_load_explicit(&pool->stopped, memory_order_relaxed)) {
        uint32_t loops = atomic_load_explicit(&pool->loops, memory_order_acquire);
        if (loops == seen) {
            spin_or_yield(pool, &spins);
            continue;
        }
        seen = loops;
        spins = 0;
        uint64_t start = clock_ns();
        work(pool, worker);
        helped += clock_ns() - start;
    }
    atomic_fetch_add_explicit(&pool->helped_ns, helped, memory_order_relaxed);
}

static void run_worker(struct thread_pool *pool, uint32_t worker)
{
    ENTER_FLOAT_MODE();
    if (worker == 0) {
        uint64_t start = clock_ns();
        pool->lead(pool->lead_context);
        pool->led_ns = clock_ns() - start;
        atomic_store_explicit(&pool->stopped, true, memory_order_relaxed);
    } else {
        helper_loop(pool, worker);
    }
}

/* The first to arrive leads, so a host may run the calls one after another. */
static void executor_entry(void *context, uint32_t index)
{
    (void)index;
    struct thread_pool *pool = context;
    run_worker(pool, atomic_fetch_add(&pool->arrivals, 1));
}

static paced_run run_pool(team *team, uint32_t threads, void (*lead)(void *context), void *context)
{
    struct thread_pool pool;
    uint64_t start = clock_ns();
    pool.threads = threads;
    pool.led_ns = pool.worked_ns = pool.waited_ns = 0;
    pool.spin_limit = LONG_SPIN;
    pool.lead = lead;
    pool.lead_context = context;
    atomic_init(&pool.loops, 0);
    atomic_init(&pool.stopped, false);
    atomic_init(&pool.arrivals, 0);
    atomic_init(&pool.helped_ns, 0);
    for (uint32_t w = 0; w < pool.threads; w++)
        atomic_init(&pool.runs[w].left, 0);
    team->pool = &pool;
    if (team->executor.run) {
        team->executor.run(team->executor.context, threads, executor_entry, &pool);
    } else {
#ifdef _OPENMP
        if (threads > (uint32_t)omp_get_num_procs())
            pool.spin_limit = SHORT_SPIN;
#pragma omp parallel num_threads(threads)
        {
            pool.arrivals++;
            run_worker(&pool, (uint32_t)omp_get_thread_num());
        }
#endif
    }
    team->workers = pool.arrivals;
    team->pool = NULL;
    uint64_t elapsed = clock_ns() - start;
    /* A helper's time includes any for which it lost its core, so the leader's bounds it. */
    uint64_t most_saved = pool.worked_ns * (threads - 1);
    return (paced_run){.threads = threads,
                       .elapsed_ns = elapsed,
                       .saved_ns = pool.helped_ns < most_saved ? pool.helped_ns : most_saved,
                       .waited_ns = elapsed - pool.led_ns + pool.waited_ns};
}

static paced_run run_alone(team *team, void (*lead)(void *context), void *context)
{
    bool is_timed = team->pacing.rest_ns > 0;
    uint64_t start = is_timed ? clock_ns() : 0;
    team->workers = 1;
    lead(context);
    return (paced_run){.threads = 1, .elapsed_ns = is_timed ? clock_ns() - start : 0};
}

/* OpenMP's own way to insist on a number of threads. Its API cannot tell that from the default. */
static bool must_use_all_threads(void)
{
    const char *dynamic = getenv("OMP_DYNAMIC");
    return dynamic && strcasecmp(dynamic, "false") == 0;
}

bool team_has_threads(void)
{
#ifdef _OPENMP
    return true;
#else
    return false;
#endif
}

void team_run(team *team, void (*lead)(void *context), void *context)
{
    team->shared_ns = 0;
    uint32_t threads = pacing_threads(&team->pacing, team->threads);
    if (threads < team->threads && (team->executor.run || must_use_all_threads()))
        threads = team->threads;
    if (threads > 1 && !team->executor.run)
        threads = openmp_safe_threads(threads);
    /* One thread enters no region, which could hang in a forked child. */
    pacing_note(&team->pacing, threads > 1 ? run_pool(team, threads, lead, context)
                                           : run_alone(team, lead, context));
}
