#include "world/queries.h"

#include "collision/narrow/input.h"
#include "world/mass.h"

bool world_query_scene(const scree_world *world, team *team, query_scene *scene)
{
    *scene = (query_scene){&world->shapes,
                           &world->bodies,
                           &world->geometries,
                           &world->idle,
                           &world->queries.boxes,
                           world->kernels,
                           scaled_length(world, SPECULATIVE_DISTANCE / 2),
                           FLUSH_TOLERANCES * scaled_length(world, CONTACT_TOLERANCE)};
    world_place_pieces(world);
    /* The index is built on demand, under the world's lock. */
    scree_world *shared = (scree_world *)world;
    return query_index_update(&shared->queries, scene, &shared->shared, team);
}
