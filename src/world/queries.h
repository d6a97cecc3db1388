/* A world as queries see it. */
#pragma once

#include "world/world.h"

/* Brings the index up to date, on `team` if that is running, and fills in a scene that holds until
 * the world next changes. Any number of threads may call this at once. False if there is no memory.
 */
bool world_query_scene(const scree_world *world, team *team, query_scene *scene);

typedef struct query_tasks {
    team_task *run;
    void *context;
    uint32_t count;
} query_tasks;

/* Does that, and then the tasks: on the world's threads if `is_large`, else on the caller's. */
bool world_run_queries(const scree_world *world, query_scene *scene, query_tasks tasks,
                       bool is_large);
