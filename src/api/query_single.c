/* One query at a time, as a batch of one. */
#include "api/check.h"

static scree_query_def def_for(scree_query_mode mode, const scree_query_filter *filter,
                               scree_query_hit *hits, uint32_t capacity, uint32_t *count)
{
    return (scree_query_def){.size = sizeof(scree_query_def),
                             .mode = mode,
                             .filters = filter,
                             .hits = hits,
                             .counts = count,
                             .capacity = capacity};
}

scree_status scree_world_cast_ray(const scree_world *world, scree_ray ray,
                                  const scree_query_filter *filter, scree_query_hit *hit,
                                  scree_error *error)
{
    TRY(check_present(error, "hit", hit));
    scree_query_def def = def_for(SCREE_QUERY_MODE_CLOSEST, filter, hit, 1, NULL);
    return scree_world_cast_rays(world, &def, &ray, 0, 1, error);
}

scree_status scree_world_cast_probe(const scree_world *world, const scree_probe *probe,
                                    const scree_query_filter *filter, scree_query_hit *hit,
                                    scree_error *error)
{
    TRY(check_present(error, "hit", hit));
    scree_query_def def = def_for(SCREE_QUERY_MODE_CLOSEST, filter, hit, 1, NULL);
    return scree_world_cast_probes(world, &def, probe, 0, 1, error);
}

scree_status scree_world_test_ray(const scree_world *world, scree_ray ray,
                                  const scree_query_filter *filter, uint32_t *blocked,
                                  scree_error *error)
{
    TRY(check_present(error, "blocked", blocked));
    scree_query_def def = def_for(SCREE_QUERY_MODE_ANY, filter, NULL, 0, blocked);
    return scree_world_cast_rays(world, &def, &ray, 0, 1, error);
}

scree_status scree_world_cast_ray_all(const scree_world *world, scree_ray ray,
                                      const scree_query_filter *filter, scree_query_hit *hits,
                                      uint32_t capacity, uint32_t *count, scree_error *error)
{
    TRY(check_input(error, "hits", hits, capacity));
    scree_query_def def = def_for(SCREE_QUERY_MODE_ALL, filter, hits, capacity, count);
    return scree_world_cast_rays(world, &def, &ray, 0, 1, error);
}

scree_status scree_world_overlap_point(const scree_world *world, scree_vec2 point,
                                       const scree_query_filter *filter, scree_query_hit *hits,
                                       uint32_t capacity, uint32_t *count, scree_error *error)
{
    TRY(check_input(error, "hits", hits, capacity));
    scree_query_def def = def_for(SCREE_QUERY_MODE_ALL, filter, hits, capacity, count);
    return scree_world_overlap_points(world, &def, &point, 0, 1, error);
}

scree_status scree_world_overlap_box(const scree_world *world, scree_aabb box,
                                     const scree_query_filter *filter, scree_query_hit *hits,
                                     uint32_t capacity, uint32_t *count, scree_error *error)
{
    TRY(check_input(error, "hits", hits, capacity));
    scree_query_def def = def_for(SCREE_QUERY_MODE_ALL, filter, hits, capacity, count);
    return scree_world_overlap_boxes(world, &def, &box, 0, 1, error);
}

scree_status scree_world_overlap_probe(const scree_world *world, const scree_probe *probe,
                                       const scree_query_filter *filter, scree_query_hit *hits,
                                       uint32_t capacity, uint32_t *count, scree_error *error)
{
    TRY(check_input(error, "hits", hits, capacity));
    scree_query_def def = def_for(SCREE_QUERY_MODE_ALL, filter, hits, capacity, count);
    return scree_world_overlap_probes(world, &def, probe, 0, 1, error);
}
