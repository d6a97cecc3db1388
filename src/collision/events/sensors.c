/* The pair list is of where shapes were as the step began, so sensors make their own search. Their
 * boxes go in a quadtree that the awake shapes ask, and they ask the idle index for sleepers. */
#include "collision/events/sensors.h"

#include "collision/continuous/body_sweep.h"
#include "collision/events/links.h"
#include "collision/events/sensor_test.h"
#include "kernels.h"

#include <stdatomic.h>
#include <string.h>

enum { CHUNK = 512, FLOCK = 16 };

typedef struct sensor_job {
    const continuous_input *input;
    const kernels *kernels;
    aabb *path;     /* by awake row: holds it at its new pose, and on the way if it was fast */
    uint8_t *moved; /* for the kernel */
    uint32_t *sensor;
    aabb *sensor_box;
    uint32_t sensors;
    collision_filter any_sensor; /* collides with whatever one of them does */
    quadtree tree;
    finding *findings;
    uint32_t room;
    _Atomic uint64_t found;
} sensor_job;

typedef struct lookout {
    sensor_job *job;
    uint32_t shape;
} lookout;

/* Rows in sequence are mostly neighbours, and those that are ask the tree together. */
typedef struct flock {
    sensor_job *job;
    box_columns paths; /* tagged with their rows */
} flock;

static bool is_lost(const continuous_input *input, uint32_t shape)
{
    return shape < input->shapes->awake &&
           input->body_outcomes.flags[input->shapes->body_row[shape]] == OUTCOME_LOST;
}

static void fit_paths(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const sensor_job *job = context;
    const continuous_input *input = job->input;
    const shapes *shapes = input->shapes;
    span rows = chunk_span(shapes->awake, CHUNK, chunk);
    const refit_input tight = {
        .shapes = {shapes->core, shapes->kind, input->geometries->hulls.hull, input->bodies->pose},
        .body_row = shapes->body_row,
        .velocity = input->bodies->velocity,
        .skin = input->step->tolerance};
    for (uint32_t row = rows.begin; row < rows.end; row++)
        job->path[row] = NO_BOX;
    memset(job->moved + rows.begin, 0, rows.end - rows.begin);
    job->kernels->refit(&tight, rows, job->path, job->moved);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        if (input->body_outcomes.flags[shapes->body_row[row]] != OUTCOME_FAST)
            continue;
        body_sweep flight = body_sweep_of(input, shapes->body_row[row]);
        job->path[row] = box_along(body_sweep_box(input, &flight, row), flight.shift);
    }
}

static void look(sensor_job *job, uint32_t sensor, uint32_t visitor)
{
    const shapes *shapes = job->input->shapes;
    if (shapes->body[sensor] == shapes->body[visitor] ||
        !filters_collide(shapes->filter[sensor], shapes->filter[visitor]))
        return;
    uint32_t found = sensor_test(job->input, sensor, visitor);
    if (!found)
        return;
    uint64_t at = atomic_fetch_add_explicit(&job->found, 1, memory_order_relaxed);
    if (at < job->room)
        job->findings[at] = (finding){
            link_key(shapes->detail[sensor].whole, shapes->detail[visitor].whole), found, 0};
}

static void meet_sensor(void *context, uint32_t index)
{
    const flock *flock = context;
    aabb box = flock->job->sensor_box[index];
    uint32_t met = 0;
    for (uint32_t i = 0; i < FLOCK; i += 4)
        met |= four_overlaps(&flock->paths, i, box) << i;
    met &= (1U << flock->paths.count) - 1;
    for (; met; met &= met - 1)
        look(flock->job, flock->job->sensor[index], flock->paths.tag[__builtin_ctz(met)]);
}

static float girth_of(aabb box)
{
    return (box.max_x - box.min_x) + (box.max_y - box.min_y);
}

static void find_awake(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    sensor_job *job = context;
    const shapes *shapes = job->input->shapes;
    span rows = chunk_span(shapes->awake, CHUNK, chunk);
    float sides[4][FLOCK] = {0};
    uint32_t members[FLOCK];
    for (uint32_t row = rows.begin; row < rows.end;) {
        flock flock = {job, {sides[0], sides[1], sides[2], sides[3], members, 0}};
        aabb bounds = NO_BOX;
        float girths = 0;
        for (; row < rows.end && flock.paths.count < FLOCK; row++) {
            if ((shapes->role[row] & ROLE_SENSOR) || is_lost(job->input, row) ||
                !filters_collide(job->any_sensor, shapes->filter[row]))
                continue;
            aabb wider = enclose_both(bounds, job->path[row]);
            girths += girth_of(job->path[row]);
            if (flock.paths.count && girth_of(wider) > 1.5F * girths)
                break;
            bounds = wider;
            put_in_columns(&flock.paths, flock.paths.count, job->path[row]);
            members[flock.paths.count++] = row;
        }
        if (flock.paths.count)
            quadtree_visit(&job->tree, bounds, meet_sensor, &flock);
    }
}

static void meet_idle(void *context, uint32_t slot)
{
    const lookout *sensor = context;
    const shapes *shapes = sensor->job->input->shapes;
    const bodies *bodies = sensor->job->input->bodies;
    uint32_t row = shapes->table.row_of_slot[slot];
    if (!(shapes->role[row] & ROLE_SENSOR) &&
        bodies->activation[shape_body_row(shapes, bodies, row)] == ACTIVATION_ASLEEP)
        look(sensor->job, sensor->shape, row);
}

static void find_asleep(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    sensor_job *job = context;
    span range = chunk_span(job->sensors, CHUNK, chunk);
    for (uint32_t i = range.begin; i < range.end; i++)
        idle_index_query(job->input->idle, job->sensor_box[i], meet_idle,
                         &(lookout){job, job->sensor[i]});
}

static bool list_sensors(sensor_job *job, const stage_context *context)
{
    const shapes *shapes = job->input->shapes;
    uint32_t most = 0;
    for (uint32_t row = 0; row < shapes->present; row++)
        most += (shapes->role[row] & ROLE_SENSOR) != 0;
    if (!most)
        return true;
    job->sensor = ARENA_ARRAY(context->arena, uint32_t, most);
    job->sensor_box = ARENA_ARRAY(context->arena, aabb, most);
    job->path = ARENA_ARRAY(context->arena, aabb, shapes->awake);
    job->moved = ARENA_ARRAY(context->arena, uint8_t, shapes->awake);
    if (context->arena->failed)
        return false;
    team_for(context->team, chunk_count(shapes->awake, CHUNK), fit_paths, job);
    for (uint32_t row = 0; row < shapes->present; row++) {
        if (!(shapes->role[row] & ROLE_SENSOR) || is_lost(job->input, row))
            continue;
        job->any_sensor = filters_joined(job->any_sensor, shapes->filter[row]);
        job->sensor_box[job->sensors] = row < shapes->awake ? job->path[row] : shapes->box[row];
        job->sensor[job->sensors++] = row;
    }
    const quad_source source = {job->sensor_box, NULL, job->sensors, QUADTREE_LEAF_SIZE};
    return !job->sensors || !shapes->awake || quadtree_build(source, context, &job->tree);
}

/* The room is a guess, and on the rare step that outgrows it the search is redone. */
static bool search(sensor_job *job, uint32_t *room, bool any_asleep, const stage_context *context)
{
    uint32_t awake = job->sensors ? job->input->shapes->awake : 0;
    do {
        job->room = *room;
        job->findings = ARENA_ARRAY(context->arena, finding, job->room);
        job->found = 0;
        if (!job->findings)
            return false;
        team_for(context->team, chunk_count(awake, CHUNK), find_awake, job);
        if (any_asleep)
            team_for(context->team, chunk_count(job->sensors, CHUNK), find_asleep, job);
        if (job->found > UINT32_MAX / 4)
            return false;
        if (job->found > job->room)
            *room = (uint32_t)(job->found + job->found / 2);
    } while (job->found > job->room);
    return true;
}

bool events_report_sensors(events *events, const continuous_input *input, bool any_asleep,
                           const stage_context *context)
{
    sensor_job job = {.input = input, .kernels = context->kernels};
    if (!list_sensors(&job, context) || !search(&job, &events->overlap_room, any_asleep, context))
        return false;
    uint32_t count = (uint32_t)job.found;
    const link_update update = {
        input->shapes, input->bodies,     findings_sort(job.findings, count, context),
        count,         SCREE_EVENT_ENTER, SCREE_EVENT_LEAVE,
        false};
    return update.findings && links_update(&events->overlapping, &events->sensors, &events->spare,
                                           &update, context->heap);
}
