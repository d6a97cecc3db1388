#include "dynamics/sleep.h"

#include "kernels.h"

#include <scree/body.h>

#include <stdatomic.h>
#include <string.h>

enum { CHUNK = 4096, BATCH = 64 };

static bool motor_is_running(const joints *joints, uint32_t slot, float h)
{
    for (int which = 0; which < MOTIONS; which++) {
        if (!(rows_on(joints->rows[slot], which) & ROW_MOTOR))
            continue;
        joint_drive drive = joints->params[slot].drive[which];
        if (drive.motor_speed != 0 &&
            fabsf(joints->impulses[slot].motion[which].motor) < drive.motor_force * h)
            return true;
    }
    return false;
}

static void stir(bodies *bodies, uint32_t row)
{
    if (row < bodies->awake && bodies->type[row] == SCREE_BODY_DYNAMIC)
        bodies->pace[row].rest = 0;
}

void sleep_stir_driven(bodies *bodies, const shapes *shapes, const joints *joints,
                       const pair_list *pairs, const step_settings *step)
{
    for (uint32_t slot = 0; slot < joints->table.slots; slot++)
        for (uint32_t side = 0;
             side < 2 && joint_is_live(joints, slot) && motor_is_running(joints, slot, step->h);
             side++)
            stir(bodies, joint_body_row(joints, bodies, slot, side));
    for (uint32_t a = 0; shapes->any_conveyor && a < shapes->awake; a++)
        for (uint32_t p = shapes->run[a].begin; p < shapes->run[a].end; p++) {
            impulse_cache impulses = pairs->impulses[p];
            bool grips =
                impulses.stamp == step->stamp && impulses.normal[0] + impulses.normal[1] > 0;
            uint32_t b = grips ? shape_row_of_key(shapes, pairs->partner[p]) : NO_SLOT;
            if (b != NO_SLOT &&
                shapes->texture[a].surface_speed + shapes->texture[b].surface_speed != 0)
                stir(bodies, shape_body_row(shapes, bodies, a));
        }
}

uint32_t sleep_choose(bodies *bodies, const uint32_t *island, float sleep_time, uint32_t *slots,
                      uint32_t *spare)
{
    uint32_t *restless = spare;
    memset(restless, 0, bodies->awake * sizeof *restless);
    for (uint32_t row = 0; row < bodies->awake; row++)
        if (bodies->pace[row].rest < sleep_time)
            restless[island[row]] = 1;
    uint32_t count = 0;
    for (uint32_t row = 0; row < bodies->awake; row++) {
        if (restless[island[row]])
            continue;
        /* An island is named by its first row, which therefore starts the ring. */
        uint32_t slot = slots[count++] = bodies->table.slot_of_row[row];
        bodies->ring[row] = row == island[row] ? slot : bodies->ring[island[row]];
        bodies->ring[island[row]] = slot;
    }
    return count;
}

typedef struct touch_job {
    const collide_input *input;
    const pair_list *pairs;
    const shapes *shapes;
    const bodies *bodies;
    const kernels *kernels;
    uint8_t *touched;
    _Atomic bool any;
} touch_job;

static void test_pairs(touch_job *job, uint32_t kinds, const uint32_t *list, uint32_t count)
{
    manifold found[BATCH + 1];
    uint32_t touching = job->kernels->collide(job->input, kinds / KIND_COUNT, kinds % KIND_COUNT,
                                              list, count, found);
    for (uint32_t i = 0; i < touching; i++)
        job->touched[found[i].pair] = 1;
    if (touching)
        job->any = true;
}

static void touch_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    touch_job *job = context;
    const pair_list pairs = *job->pairs;
    span range = chunk_span(pairs.count, CHUNK, chunk);
    memset(job->touched + range.begin, 0, range.end - range.begin);
    uint32_t list[ROLE_ANY][BATCH];
    uint32_t count[ROLE_ANY] = {0};
    for (uint32_t p = range.begin; p < range.end; p++) {
        if (!(pairs.pairing[p] & ROLE_ANY) ||
            !(job->shapes->role[pairs.ends[p].shape_b] & ROLE_ASLEEP) ||
            !body_is_restless(job->bodies, pairs.ends[p].body_a))
            continue;
        uint32_t kinds = pairs.pairing[p] % ROLE_ANY;
        list[kinds][count[kinds]++] = p;
        if (count[kinds] == BATCH) {
            test_pairs(job, kinds, list[kinds], BATCH);
            count[kinds] = 0;
        }
    }
    for (uint32_t kinds = 0; kinds < ROLE_ANY; kinds++)
        if (count[kinds])
            test_pairs(job, kinds, list[kinds], count[kinds]);
}

bool sleep_find_touches(const collide_input *input, const pair_list *pairs, const shapes *shapes,
                        const bodies *bodies, const stage_context *context, uint8_t *touched)
{
    touch_job job = {input, pairs, shapes, bodies, context->kernels, NULL, false};
    job.touched = touched;
    team_for(context->team, chunk_count(pairs->count, CHUNK), touch_chunk, &job);
    return job.any;
}
