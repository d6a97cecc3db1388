#include "world/batch/batch.h"

#include "world/batch/shard.h"
#include "world/snapshot/snapshot.h"
#include "world/step.h"

static void *allocate_locked(void *context, size_t bytes)
{
    void *block = heap_allocate(heap_lock(context), bytes);
    heap_unlock(context);
    return block;
}

static void release_locked(void *context, void *block, size_t bytes)
{
    heap_release(heap_lock(context), block, bytes);
    heap_unlock(context);
}

static scree_world *restored_start(const scree_batch *batch, const scree_world_def *def)
{
    scree_world *world = world_create(def);
    if (world &&
        world_restore(world, batch->snapshot.data, batch->snapshot_size, NULL) == SCREE_OK) {
        world_free_staging(world);
        arena_free(&world->arena);
        return world;
    }
    world_destroy(world);
    return NULL;
}

static bool keep_start(scree_batch *batch, const scree_world *world)
{
    batch->snapshot_size = world_save(world, NULL, 0);
    if (!buffer_reserve(&batch->snapshot, &batch->heap, batch->snapshot_size, 0))
        return false;
    world_save(world, batch->snapshot.data, batch->snapshot_size);
    scree_world_def def = world->def;
    def.allocator = batch->heap.allocator;
    batch->start = restored_start(batch, &def);
    batch->spare = world_create(&def);
    return batch->start && batch->spare;
}

/* As full as they can be, but with a few for each thread, and all of about one size. */
static uint32_t copies_per_shard(const scree_batch *batch)
{
    enum { SHARDS_PER_THREAD = 2, FEWEST_BODIES = 128 };
    uint32_t most = shard_capacity(batch->start);
    if (most < 2)
        return 1;
    uint32_t threads = batch->team.threads;
    uint32_t shards = chunk_count(batch->copies, most);
    uint32_t worth = batch->copies * movable_bodies(&batch->start->bodies) / FEWEST_BODIES;
    uint32_t wanted = threads > 1 ? SHARDS_PER_THREAD * threads : 1;
    wanted = wanted < worth ? wanted : worth;
    return chunk_count(batch->copies, shards > wanted ? shards : wanted);
}

static scree_status make_shard(const void *context, uint32_t shard, scree_error *error)
{
    const scree_batch *batch = context;
    span copies = batch_copies_in(batch, shard);
    batch->shards[shard].world =
        batch->copies_per_shard > 1
            ? shard_create(batch->start, &batch->layout, copies.end - copies.begin)
            : restored_start(batch, &batch->start->def);
    return batch->shards[shard].world ? SCREE_OK : fail_no_memory(error);
}

static bool make_shards(scree_batch *batch)
{
    scree_world *start = batch->start;
    batch->copies_per_shard = copies_per_shard(batch);
    batch->shard_count = chunk_count(batch->copies, batch->copies_per_shard);
    batch->shards = heap_allocate(&batch->heap, batch->shard_count * sizeof *batch->shards);
    if (!batch->shards)
        return false;
    memset(batch->shards, 0, batch->shard_count * sizeof *batch->shards);
    const stage_context context = world_context(start);
    bool had_memory = batch->copies_per_shard == 1 ||
                      tree_layout_make(&batch->layout, &start->shapes, &start->bodies, &context);
    arena_free(&start->arena);
    return had_memory &&
           batch_for_shards(batch, start->shapes.table.count, make_shard, batch, NULL) == SCREE_OK;
}

static bool make_workers(scree_batch *batch)
{
    batch->workers = heap_allocate(&batch->heap, batch->team.threads * sizeof(batch_worker));
    for (uint32_t i = 0; batch->workers && i < batch->team.threads; i++)
        batch->workers[i] =
            (batch_worker){heap_make(batch->heap.allocator), {.heap = &batch->workers[i].heap}};
    return batch->workers;
}

scree_batch *batch_create(const scree_world *world, uint32_t copies)
{
    heap host = heap_make(world->def.allocator);
    scree_batch *batch = heap_allocate(&host, sizeof *batch);
    if (!batch)
        return NULL;
    *batch = (scree_batch){
        .host.heap = host,
        .heap = heap_make((scree_allocator){allocate_locked, release_locked, &batch->host}),
        .team = {.threads = world->def.threads, .executor = world->def.executor},
        .copies = copies};
    if (make_workers(batch) && keep_start(batch, world) && make_shards(batch))
        return batch;
    batch_destroy(batch);
    return NULL;
}

void batch_destroy(scree_batch *batch)
{
    heap *heap = &batch->heap;
    for (uint32_t i = 0; batch->shards && i < batch->shard_count; i++) {
        shard *each = &batch->shards[i];
        if (each->world)
            buffer_free(&each->own_values, &each->world->heap);
        (batch->copies_per_shard > 1 ? shard_destroy : world_destroy)(each->world);
    }
    heap_release(heap, batch->shards, batch->shard_count * sizeof *batch->shards);
    for (uint32_t i = 0; batch->workers && i < batch->team.threads; i++)
        arena_free(&batch->workers[i].arena);
    heap_release(heap, batch->workers, batch->team.threads * sizeof(batch_worker));
    if (batch->start)
        buffer_free(&batch->layout.storage, &batch->start->heap);
    world_destroy(batch->start);
    world_destroy(batch->spare);
    buffer_free(&batch->snapshot, heap);
    struct heap host = batch->host.heap;
    heap_release(&host, batch, sizeof *batch);
}

typedef struct shard_job {
    const scree_batch *batch;
    shard_task *task;
    const void *context;
    batch_worker *lenders; /* null if the task takes no scratch memory */
    team team;             /* a copy, since const calls may overlap */
    first_failure failure;
} shard_job;

static void run_task(void *context, uint32_t shard, uint32_t worker)
{
    shard_job *job = context;
    if (job->lenders)
        arena_swap(&job->batch->shards[shard].world->arena, &job->lenders[worker].arena);
    scree_error error;
    if (job->task(job->context, shard, &error) != SCREE_OK)
        failure_report(&job->failure, &error);
    if (job->lenders)
        arena_swap(&job->batch->shards[shard].world->arena, &job->lenders[worker].arena);
}

static void lead_tasks(void *context)
{
    shard_job *job = context;
    team_for(&job->team, job->batch->shard_count, run_task, job);
}

static scree_status run_job(shard_job *job, uint32_t items, scree_error *error)
{
    enum { WORTH_THREADS = 4096 };
    if (job->batch->shard_count == 1 || (uint64_t)items * job->batch->copies < WORTH_THREADS)
        job->team.threads = 1;
    team_run(&job->team, lead_tasks, job);
    if (error && job->failure.error.status != SCREE_OK)
        *error = job->failure.error;
    return job->failure.error.status;
}

scree_status batch_for_shards(const scree_batch *batch, uint32_t items, shard_task *task,
                              const void *context, scree_error *error)
{
    shard_job job = {.batch = batch, .task = task, .context = context, .team = batch->team};
    return run_job(&job, items, error);
}

scree_status batch_change_shards(scree_batch *batch, uint32_t items, shard_task *task,
                                 const void *context, scree_error *error)
{
    shard_job job = {.batch = batch,
                     .task = task,
                     .context = context,
                     .lenders = batch->workers,
                     .team = batch->team};
    scree_status status = run_job(&job, items, error);
    batch->team.pacing = job.team.pacing;
    return status;
}

typedef struct step_job {
    const scree_batch *batch;
    float dt;
    uint32_t threads; /* of each shard */
} step_job;

static scree_status step_shard(const void *context, uint32_t shard, scree_error *error)
{
    const step_job *job = context;
    scree_status status = world_step(job->batch->shards[shard].world, job->dt, job->threads, error);
    if (status != SCREE_OK)
        error->index = batch_copies_in(job->batch, shard).begin;
    return status;
}

scree_status batch_step(scree_batch *batch, float dt, scree_error *error)
{
    /* Stepping a body costs about as much as reading this many. */
    enum { ITEMS_PER_BODY = 16 };
    const bodies *bodies = &batch->start->bodies;
    /* A few large worlds take turns with all the threads. */
    if (!is_small_world(bodies) && batch->copies < batch->team.threads)
        return batch_change_shards(batch, 0, step_shard,
                                   &(step_job){batch, dt, batch->team.threads}, error);
    return batch_change_shards(batch, ITEMS_PER_BODY * movable_bodies(bodies), step_shard,
                               &(step_job){batch, dt, 1}, error);
}
