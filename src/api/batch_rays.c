/* Rays in every copy of a batch. */
#include "api/batch_arrays.h"
#include "api/query_forms.h"
#include "world/queries.h"

typedef struct ray_job {
    const scree_batch *batch;
    scree_query_filter filter;
    const char *rays;
    uint32_t count;
    scree_strides ray_strides;
    char *hits;
    scree_strides hit_strides;
} ray_job;

static scree_status check_shard(const void *context, uint32_t shard, scree_error *error)
{
    const ray_job *job = context;
    float range = world_units(job->batch->start, MAX_COORDINATE);
    span copies = batch_copies_in(job->batch, shard);
    for (uint32_t copy = copies.begin; copy < copies.end; copy++)
        for (uint32_t i = 0; i < job->count; i++)
            if (RAY_FORM.check(job->rays + offset_in(job->ray_strides, copy, i), range, error) !=
                SCREE_OK)
                return fail_in_copy(error, error->status, "rays", copy, i);
    query_scene scene;
    return world_query_scene(job->batch->shards[shard].world, &(team){.threads = 1}, &scene)
               ? SCREE_OK
               : fail_no_memory(error);
}

static void cast_in_copy(const ray_job *job, const query_scene *scene, const site *site,
                         uint32_t copy)
{
    scree_query_hit hit;
    query_request query = {
        .kind = QUERY_RAY, .filter = job->filter, .hits = (char *)&hit, .capacity = 1};
    if (query.filter.ignored.id)
        query.filter.ignored.id += site->first_body;
    for (uint32_t i = 0; i < job->count; i++) {
        RAY_FORM.read(job->rays + offset_in(job->ray_strides, copy, i), 0, &query);
        query_run(scene, SCREE_QUERY_MODE_CLOSEST, &query, 1);
        if (query.count)
            name_as_original(site, &hit.shape, &hit.body);
        memcpy(job->hits + offset_in(job->hit_strides, copy, i), &hit, sizeof hit);
    }
}

static scree_status cast_in_shard(const void *context, uint32_t shard, scree_error *error)
{
    const ray_job *job = context;
    query_scene scene;
    if (!world_query_scene(job->batch->shards[shard].world, &(team){.threads = 1}, &scene))
        return fail_no_memory(error);
    span copies = batch_copies_in(job->batch, shard);
    for (uint32_t copy = copies.begin; copy < copies.end; copy++) {
        const site site = batch_site(job->batch, shard, copy);
        scene.copy = site.copy;
        cast_in_copy(job, &scene, &site, copy);
    }
    return SCREE_OK;
}

scree_status scree_batch_cast_rays(const scree_batch *batch, const scree_query_filter *filter,
                                   const scree_ray *rays, uint32_t count, scree_strides ray_strides,
                                   scree_query_hit *hits, scree_strides hit_strides,
                                   scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "batch", batch));
    TRY(check_input(error, "rays", rays, count));
    TRY(check_batch_output(batch, "hits", hits, count, hit_strides, sizeof *hits, error));
    const ray_job job = {
        batch,      filter_at(filter, 0, 0), (const char *)rays, count, ray_strides, (char *)hits,
        hit_strides};
    TRY(check_filter(job.filter, error));
    TRY(batch_for_shards(batch, count, check_shard, &job, error));
    return batch_for_shards(batch, count, cast_in_shard, &job, error);
}
