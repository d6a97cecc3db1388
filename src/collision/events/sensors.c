/* The pair list is of where shapes were as the step began, so sensors make their own search. Awake
 * visitors query the trees of awake and of idle sensors. Sensors that are awake or have changed
 * query the idle index for sleepers. Nothing else can have changed, and nothing else is tested. */
#include "collision/events/sensors.h"

#include "collision/events/sensor_test.h"
#include "kernels.h"

#include <stdatomic.h>
#include <string.h>

enum { CHUNK = 512, CLUSTER = 16 };

typedef struct sensor_job {
    const sensor_report *report;
    const continuous_input *input;
    const kernels *kernels;
    aabb *path;     /* by awake row: holds it at its new pose, and on the way if it is swept */
    uint8_t *swept; /* by awake row */
    /* The sensors that are awake, and then the unchecked ones. */
    uint32_t *slot;
    aabb *box;
    uint32_t awake, count;
    quadtree awake_tree;
    detection *detections;
    uint32_t room;
    _Atomic uint64_t found;
} sensor_job;

/* Rows in sequence are mostly neighbours, and those that are query the trees together. */
typedef struct cluster {
    sensor_job *job;
    box_columns paths; /* tagged with their rows */
} cluster;

static bool is_lost(const continuous_input *input, uint32_t shape)
{
    return input->outcomes.flags[input->shapes->body_row[shape]] == OUTCOME_LOST;
}

static aabb box_of(const sensor_job *job, uint32_t row)
{
    return row < job->input->shapes->awake ? job->path[row] : job->input->shapes->box[row];
}

static void fit_paths(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const sensor_job *job = context;
    const continuous_input *input = job->input;
    const shapes *shapes = input->shapes;
    span rows = chunk_span(shapes->awake, CHUNK, chunk);
    const refit_input tight = {.shapes = {shapes->core, shapes->kind, input->geometries->hulls.hull,
                                          input->bodies->pose, input->bodies->residue},
                               .body_row = shapes->body_row,
                               .velocity = input->bodies->velocity,
                               .skin = input->step->tolerance};
    for (uint32_t row = rows.begin; row < rows.end; row++)
        job->path[row] = NO_BOX;
    memset(job->swept + rows.begin, 0, rows.end - rows.begin);
    job->kernels->refit(&tight, rows, job->path, job->swept);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        job->swept[row] = sensor_test_sweeps(input, row);
        if (job->swept[row])
            job->path[row] = sensor_test_path(input, row, job->path[row]);
    }
}

static void test_pair(sensor_job *job, uint32_t sensor, uint32_t visitor)
{
    const shapes *shapes = job->input->shapes;
    if (shapes->body[sensor] == shapes->body[visitor] || !shapes_collide(shapes, sensor, visitor))
        return;
    bool swept = (sensor < shapes->awake && job->swept[sensor]) ||
                 (visitor < shapes->awake && job->swept[visitor]);
    uint32_t found = sensor_test(job->input, sensor, visitor, swept);
    if (!found)
        return;
    uint64_t at = atomic_fetch_add_explicit(&job->found, 1, memory_order_relaxed);
    if (at < job->room)
        job->detections[at] = (detection){
            pair_key(shapes->detail[sensor].whole, shapes->detail[visitor].whole), found, 0};
}

static void test_cluster(void *context, uint32_t sensor_slot)
{
    const cluster *cluster = context;
    uint32_t sensor = cluster->job->input->shapes->table.row_of_slot[sensor_slot];
    aabb box = box_of(cluster->job, sensor);
    uint32_t met = 0;
    for (uint32_t i = 0; i < CLUSTER; i += 4)
        met |= four_overlaps(&cluster->paths, i, box) << i;
    for (met &= (1U << cluster->paths.count) - 1; met; met &= met - 1)
        test_pair(cluster->job, sensor, cluster->paths.tag[__builtin_ctz(met)]);
}

static float half_perimeter(aabb box)
{
    return (box.max_x - box.min_x) + (box.max_y - box.min_y);
}

static void find_awake_visitors(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    sensor_job *job = context;
    const shapes *shapes = job->input->shapes;
    span rows = chunk_span(shapes->awake, CHUNK, chunk);
    float sides[4][CLUSTER] = {0};
    uint32_t members[CLUSTER];
    for (uint32_t row = rows.begin; row < rows.end;) {
        cluster cluster = {job, {sides[0], sides[1], sides[2], sides[3], members, 0}};
        aabb bounds = NO_BOX;
        float sum = 0;
        for (; row < rows.end && cluster.paths.count < CLUSTER; row++) {
            if ((shapes->role[row] & ROLE_SENSOR) || is_lost(job->input, row) ||
                !colliders_collide(job->report->sensor_union,
                                   collider_union_of(shape_collider(shapes, row))))
                continue;
            aabb wider = enclose_both(bounds, job->path[row]);
            sum += half_perimeter(job->path[row]);
            if (cluster.paths.count && half_perimeter(wider) > 1.5F * sum)
                break;
            bounds = wider;
            put_in_columns(&cluster.paths, cluster.paths.count, job->path[row]);
            members[cluster.paths.count++] = row;
        }
        if (!cluster.paths.count)
            continue;
        if (job->awake)
            quadtree_visit(&job->awake_tree, bounds, test_cluster, &cluster);
        idle_index_query(job->report->idle_sensors, bounds, test_cluster, &cluster);
    }
}

/* A sleeper that a sweep has woken has not yet moved. */
static bool was_asleep(const shapes *shapes, const bodies *bodies, uint32_t row)
{
    activation now = bodies->activation[shape_body_row(shapes, bodies, row)];
    return now == ACTIVATION_ASLEEP || now == ACTIVATION_PENDING;
}

typedef struct sleeper_search {
    sensor_job *job;
    uint32_t sensor;
} sleeper_search;

static void test_idle(void *context, uint32_t slot)
{
    const sleeper_search *search = context;
    const shapes *shapes = search->job->input->shapes;
    const bodies *bodies = search->job->input->bodies;
    uint32_t row = shapes->table.row_of_slot[slot];
    if (!(shapes->role[row] & ROLE_SENSOR) && was_asleep(shapes, bodies, row))
        test_pair(search->job, search->sensor, row);
}

static void find_sleeping_visitors(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    sensor_job *job = context;
    span range = chunk_span(job->count, CHUNK, chunk);
    for (uint32_t i = range.begin; i < range.end; i++)
        idle_index_query(
            job->input->idle, job->box[i], test_idle,
            &(sleeper_search){job, job->input->shapes->table.row_of_slot[job->slot[i]]});
}

static void add_sensor(sensor_job *job, uint32_t row)
{
    job->box[job->count] = box_of(job, row);
    job->slot[job->count++] = job->input->shapes->table.slot_of_row[row];
}

static bool list_sensors(sensor_job *job, const stage_context *context)
{
    const shapes *shapes = job->input->shapes;
    idle_index *idle = job->report->idle_sensors;
    uint32_t most = idle->pending_count;
    for (uint32_t row = 0; row < shapes->awake; row++)
        most += (shapes->role[row] & ROLE_SENSOR) != 0;
    job->slot = ARENA_ARRAY(context->arena, uint32_t, most);
    job->box = ARENA_ARRAY(context->arena, aabb, most);
    job->path = ARENA_ARRAY(context->arena, aabb, shapes->awake);
    job->swept = ARENA_ARRAY(context->arena, uint8_t, shapes->awake);
    if (context->arena->failed)
        return false;
    team_for(context->team, chunk_count(shapes->awake, CHUNK), fit_paths, job);
    for (uint32_t row = 0; most > idle->pending_count && row < shapes->awake; row++)
        if ((shapes->role[row] & ROLE_SENSOR) && !is_lost(job->input, row))
            add_sensor(job, row);
    job->awake = job->count;
    const pending_item *pending = idle->pending.data;
    for (uint32_t i = 0; i < idle->pending_count; i++)
        if (shapes->role[shapes->table.row_of_slot[pending[i].id]] & ROLE_UNCHECKED)
            add_sensor(job, shapes->table.row_of_slot[pending[i].id]);
    const quad_source source = {job->box, job->slot, job->awake, QUADTREE_LEAF_SIZE};
    return idle_index_refresh(idle, context) &&
           (!job->awake || quadtree_build(source, context, &job->awake_tree));
}

/* The room is a guess, and on the rare step that outgrows it the search is redone. */
static bool search(sensor_job *job, uint32_t *room, const stage_context *context)
{
    do {
        job->room = *room;
        job->detections = ARENA_ARRAY(context->arena, detection, job->room);
        job->found = 0;
        if (!job->detections)
            return false;
        team_for(context->team, chunk_count(job->input->shapes->awake, CHUNK), find_awake_visitors,
                 job);
        const uint32_t *counts = job->input->bodies->counts;
        if (counts[ACTIVATION_ASLEEP] || counts[ACTIVATION_PENDING])
            team_for(context->team, chunk_count(job->count, CHUNK), find_sleeping_visitors, job);
        if (job->found > UINT32_MAX / 4)
            return false;
        if (job->found > job->room)
            *room = (uint32_t)(job->found + job->found / 2);
    } while (job->found > job->room);
    return true;
}

/* An edit marks an idle sensor as unchecked, and wakes a visitor. */
static bool is_asleep(const shapes *shapes, const bodies *bodies, const uint32_t row[2])
{
    return row[0] >= shapes->awake &&
           (shapes->role[row[0]] & (ROLE_SENSOR | ROLE_UNCHECKED)) == ROLE_SENSOR &&
           was_asleep(shapes, bodies, row[1]);
}

bool events_report_sensors(events *events, const sensor_report *input, const stage_context *context)
{
    sensor_job job = {.report = input, .input = &input->motion, .kernels = context->kernels};
    if (!list_sensors(&job, context) || !search(&job, &events->overlap_room, context))
        return false;
    uint32_t count = (uint32_t)job.found;
    const pair_update update = {
        input->shapes, input->motion.bodies, detections_sort(job.detections, count, context),
        count,         SCREE_EVENT_ENTER,    SCREE_EVENT_LEAVE,
        is_asleep};
    if (!update.detections || !pair_set_update(&events->overlapping, &events->report.sensors,
                                               &events->spare, &update, context))
        return false;
    for (uint32_t i = job.awake; i < job.count; i++)
        shape_set_role(input->shapes, input->shapes->table.row_of_slot[job.slot[i]], ROLE_UNCHECKED,
                       false);
    return true;
}
