#include "world/queries.h"

#include "collision/narrow/input.h"
#include "world/mass.h"

bool world_query_scene(const scree_world *world, team *team, query_scene *scene)
{
    *scene = (query_scene){&world->shapes,
                           &world->bodies,
                           &world->geometries,
                           &world->idle,
                           &world->queries,
                           world->kernels,
                           scaled_length(world, SPECULATIVE_DISTANCE / 2),
                           FLUSH_TOLERANCES * scaled_length(world, CONTACT_TOLERANCE),
                           0};
    world_place_pieces(world);
    if (is_shard(world))
        return true;
    /* The index is built on demand, under the world's lock. */
    scree_world *shared = (scree_world *)world;
    return query_index_update(&shared->queries, scene, &shared->shared, team);
}

typedef struct query_job {
    const scree_world *world;
    query_scene *scene;
    query_tasks tasks;
    team team; /* a copy, since batches may overlap */
    bool had_memory;
} query_job;

static void lead(void *context)
{
    query_job *job = context;
    job->had_memory = world_query_scene(job->world, &job->team, job->scene);
    if (job->had_memory)
        team_for(&job->team, job->tasks.count, job->tasks.run, job->tasks.context);
}

bool world_run_queries(const scree_world *world, query_scene *scene, query_tasks tasks,
                       bool is_large)
{
    query_job job = {world, scene, tasks, world->team, false};
    job.team.threads = is_large ? world->def.threads : 1;
    team_run(&job.team, lead, &job);
    return job.had_memory;
}
