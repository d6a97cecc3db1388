/* A closed tile goes from narrow phase to commit in one task. Open tiles go in step with each
 * other, a pass at a time, with the boundary contacts solved level by level on either side of the
 * tiles. */
#include "world/schedule/schedule.h"

#include <stdatomic.h>

enum { KINEMATIC_CHUNK = 1024 };

static joint_columns joint_columns_of(const schedule_input *input)
{
    return (joint_columns){input->joints->params, input->joints->impulses,
                           input->world.bodies->pose, input->world.bodies->residue,
                           input->joints->anchor_residue};
}

static void pack_joints(const schedule_input *input, const solver *solver, uint32_t sink,
                        joint_run joints)
{
    const joint_columns columns = joint_columns_of(input);
    if (joints.count)
        solver->kernels->pack_joints(solver->step, &columns, &solver->bodies, sink, joints);
}

/* Returns outcome flags. */
static uint32_t finish(const schedule_input *input, const solver *solver, constraints all,
                       uint32_t run)
{
    const narrow_input *world = &input->world;
    uint32_t first = input->contact_runs[run].begin;
    solver->kernels->finish_contacts(
        solver->step, all.contacts,
        (finish_output){world->pairs.ends, world->shapes->table.slot_of_row, world->pairs.impulses,
                        input->contacts + first, input->rolling ? input->rolling + first : NULL});
    if (input->impacts)
        solver->kernels->record_impacts(
            &(impact_input){world->step, world->pairs.ends, world->shapes, world->bodies},
            all.contacts, input->contacts + first, input->impacts + first);
    const joint_columns columns = joint_columns_of(input);
    return solver->kernels->finish_joints(solver->step, &columns, all.joints) ? OUTCOME_JOINT_BROKE
                                                                              : 0;
}

static void run_closed_tile(void *context, uint32_t index, uint32_t worker)
{
    const schedule *schedule = context;
    worker_context *self = &schedule->workers[worker];
    solver *solver = &self->solver;
    const kernels *kernels = solver->kernels;
    const group *tile = &schedule->closed.group[index];
    span rows = bodies_of(schedule, tile);
    self->watch.last = clock_ns();
    solver->bodies.first = rows.begin;
    solver->bodies.dynamic = solver->bodies.moving = rows.end - rows.begin;

    const schedule_input *input = &schedule->input;
    uint32_t sink = solver_sink(&solver->bodies, 0);
    worker_collide(self, input, solver, self->colours_used, 0, tile->index, &self->tile);
    span *run = &input->contact_runs[tile->run];
    run->end = run->begin + self->tile.colouring.contacts;
    kernels->begin_bodies(solver->step, &solver->columns, &solver->bodies, rows);
    pack_joints(input, solver, sink, tile->all.joints);
    constraints all = {pack_coloured(&self->tile, input, solver, sink, self->pool, 0),
                       tile->all.joints};
    lap(&self->watch, STAGE_PACK);
    for (uint32_t substep = 0; substep < solver->step->substeps; substep++) {
        if (substep)
            kernels->integrate_velocities(&solver->bodies, rows);
        if (substep + 1 == solver->step->substeps)
            all.contacts.records = input->contacts + run->begin;
        solver_bounce(solver, all.contacts);
        solver_advance(solver, rows, all);
    }
    lap(&self->watch, STAGE_SOLVE);
    self->flags |= finish(input, solver, all, tile->run);
    self->flags |= solver_commit(solver, rows);
    lap(&self->watch, STAGE_COMMIT);
}

static group *current(const schedule *schedule, uint32_t index)
{
    return &schedule->open[schedule->level].group[index];
}

static void pack_group(schedule *schedule, uint32_t index, const coloured_contacts *contacts)
{
    const solver *solver = &schedule->solver;
    const schedule_input *input = &schedule->input;
    group *group = current(schedule, index);
    schedule->run_size[group->run] = contacts->colouring.contacts;
    uint32_t count = colour_count_batches(&contacts->colouring, solver->kernels->batches.lanes);
    uint32_t first = atomic_fetch_add_explicit(&schedule->pool_used, count, memory_order_relaxed);
    if (first + count > input->pool.room)
        return;
    uint32_t sink = solver_sink(&solver->bodies, index);
    pack_joints(input, solver, sink, group->all.joints);
    group->all.contacts = pack_coloured(contacts, input, solver, sink, input->pool, first);
}

/* The tasks are the groups of every level, from the top down. The few large ones at the top would
 * otherwise each keep every other thread waiting. Only tiles can be packed yet. */
static void prepare_group(void *context, uint32_t index, uint32_t worker)
{
    schedule *schedule = context;
    worker_context *self = &schedule->workers[worker];
    const solver *solver = &schedule->solver;
    uint32_t level = schedule->levels - 1;
    for (; index >= schedule->open[level].count; level--)
        index -= schedule->open[level].count;
    const group *group = &schedule->open[level].group[index];
    self->watch.last = clock_ns();
    worker_collide(self, &schedule->input, solver, schedule->colours_used[level], level,
                   group->index, level ? group->boundary : &self->tile);
    if (level == 0) {
        solver->kernels->begin_bodies(solver->step, &solver->columns, &solver->bodies,
                                      bodies_of(schedule, group));
        pack_group(schedule, index, &self->tile);
    }
    lap(&self->watch, STAGE_PACK);
}

static void pack_boundary(void *context, uint32_t index, uint32_t worker)
{
    schedule *schedule = context;
    stopwatch *watch = &schedule->workers[worker].watch;
    watch->last = clock_ns();
    pack_group(schedule, index, current(schedule, index)->boundary);
    lap(watch, STAGE_PACK);
}

static void begin_substep(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    const schedule *schedule = context;
    const solver *solver = &schedule->solver;
    solver->kernels->integrate_velocities(&solver->bodies,
                                          bodies_of(schedule, current(schedule, index)));
}

static void bounce_group(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    schedule *schedule = context;
    if (solver_bounce(&schedule->solver, current(schedule, index)->all.contacts) && schedule->level)
        atomic_store_explicit(&schedule->bounced, true, memory_order_relaxed);
}

static void solve_boundary(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    const schedule *schedule = context;
    solver_solve_biased(&schedule->solver, current(schedule, index)->all);
}

static void advance(const schedule *schedule, const group *group)
{
    if (schedule->level == 0)
        solver_advance(&schedule->solver, bodies_of(schedule, group), group->all);
    else
        solver_relax(&schedule->solver, group->all);
}

static void advance_group(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    advance(context, current(context, index));
}

/* A group is finished at once, while its batches are in cache. */
static void advance_group_last(void *context, uint32_t index, uint32_t worker)
{
    const schedule *schedule = context;
    const schedule_input *input = &schedule->input;
    worker_context *self = &schedule->workers[worker];
    group *group = current(schedule, index);
    self->watch.last = clock_ns();
    group->all.contacts.records = input->contacts + input->contact_runs[group->run].begin;
    advance(schedule, group);
    lap(&self->watch, STAGE_SOLVE);
    self->flags |= finish(input, &schedule->solver, group->all, group->run);
    lap(&self->watch, STAGE_COMMIT);
}

static void commit_tile(void *context, uint32_t index, uint32_t worker)
{
    const schedule *schedule = context;
    schedule->workers[worker].flags |=
        solver_commit(&schedule->solver, bodies_of(schedule, current(schedule, index)));
}

static span kinematic_rows(const schedule *schedule, uint32_t chunk)
{
    const bodies *bodies = schedule->input.world.bodies;
    span rows = chunk_span(bodies->awake - bodies->dynamic, KINEMATIC_CHUNK, chunk);
    return (span){bodies->dynamic + rows.begin, bodies->dynamic + rows.end};
}

static void move_kinematic(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    solver_move_kinematic(&((schedule *)context)->solver, kinematic_rows(context, chunk));
}

static void commit_kinematic(void *context, uint32_t chunk, uint32_t worker)
{
    schedule *schedule = context;
    schedule->workers[worker].flags |=
        solver_commit(&schedule->solver, kinematic_rows(schedule, chunk));
}

static void over_kinematic(schedule *schedule, team_task *task)
{
    const bodies *bodies = schedule->input.world.bodies;
    team_for(schedule->team, chunk_count(bodies->awake - bodies->dynamic, KINEMATIC_CHUNK), task,
             schedule);
}

static void over_level(schedule *schedule, uint32_t level, team_task *task)
{
    schedule->level = level;
    team_for(schedule->team, schedule->open[level].count, task, schedule);
}

static void upward(schedule *schedule, team_task *task)
{
    for (uint32_t level = 0; level < schedule->levels; level++)
        over_level(schedule, level, task);
}

/* A bounce at a boundary may lead to more within the tiles. */
static void bounce_open_tiles(schedule *schedule)
{
    schedule->bounced = schedule->input.features.bounces;
    for (int round = 0; round < BOUNCE_ROUNDS / 2 && schedule->bounced; round++) {
        schedule->bounced = false;
        upward(schedule, bounce_group);
    }
}

/* Shares out the wall time of loops whose tasks span several stages. */
static void lap_by_workers(schedule *schedule, stopwatch *watch)
{
    uint64_t spent[STAGE_COUNT] = {0};
    uint64_t total = 0;
    for (uint32_t worker = 0; worker < schedule->team->threads; worker++) {
        for (int stage = 0; stage < STAGE_COUNT; stage++) {
            spent[stage] += schedule->workers[worker].watch.spent[stage];
            total += schedule->workers[worker].watch.spent[stage];
        }
        schedule->workers[worker].watch = (stopwatch){0};
    }
    if (!total)
        return;
    uint64_t now = clock_ns();
    double scale = (double)(now - watch->last) / (double)total;
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        watch->spent[stage] += (uint64_t)((double)spent[stage] * scale);
    watch->last = now;
}

/* Boundary contacts have their biased solve before their tiles and relax after them, so that a
 * tile's two passes are one visit. */
static void solve_open_tiles(schedule *schedule, stopwatch *watch)
{
    uint32_t substeps = schedule->solver.step->substeps;
    for (uint32_t substep = 0; substep < substeps; substep++) {
        if (substep)
            over_level(schedule, 0, begin_substep);
        bounce_open_tiles(schedule);
        for (uint32_t level = schedule->levels - 1; level > 0; level--)
            over_level(schedule, level, solve_boundary);
        if (substep + 1 < substeps)
            upward(schedule, advance_group);
    }
    lap(watch, STAGE_SOLVE);
    upward(schedule, advance_group_last);
    lap_by_workers(schedule, watch);
    over_level(schedule, 0, commit_tile);
    over_kinematic(schedule, commit_kinematic);
    lap(watch, STAGE_COMMIT);
}

/* Leaves room for the need to grow twice as fast as it just did, up to a point. */
static void expect_more(batch_forecast *forecast, uint32_t needed)
{
    uint32_t growth = needed > forecast->needed ? needed - forecast->needed : 0;
    uint32_t margin = needed / 64 + (growth < needed / 8 ? 2 * growth : needed / 4) + COLOURS;
    raise_to(&forecast->room, needed ? needed + margin : 0);
    forecast->needed = needed;
}

bool schedule_prepare(schedule *schedule, const schedule_input *input, batch_forecast *forecast,
                      const stage_context *context, stopwatch *watch)
{
    const bodies *bodies = input->world.bodies;
    *schedule = (struct schedule){
        .input = *input,
        .team = context->team,
        .solver = {.kernels = context->kernels,
                   .step = input->world.step,
                   .columns = {bodies->pose, bodies->start, bodies->velocity, bodies->force,
                               bodies->traits, bodies->activity, bodies->residue,
                               bodies->start_residue, bodies->trend},
                   .outcomes = input->outcomes}};
    if (!tasks_list(schedule, context->arena))
        return false;
    over_kinematic(schedule, move_kinematic);
    uint32_t groups = 0;
    for (uint32_t level = 0; level < schedule->levels; level++)
        groups += schedule->open[level].count;
    team_for(schedule->team, groups, prepare_group, schedule);
    for (uint32_t level = 1; level < schedule->levels; level++)
        over_level(schedule, level, pack_boundary);
    lap_by_workers(schedule, watch);
    expect_more(forecast, schedule->pool_used);
    return true;
}

solver_totals schedule_solve(schedule *schedule, stopwatch *watch)
{
    for (uint32_t run = 0, at = 0; run < schedule->runs; at += schedule->run_size[run++])
        schedule->input.contact_runs[run] = (span){at, at + schedule->run_size[run]};
    solve_open_tiles(schedule, watch);
    team_for(schedule->team, schedule->closed.count, run_closed_tile, schedule);
    lap_by_workers(schedule, watch);

    solver_totals totals = {0};
    for (uint32_t worker = 0; worker < schedule->team->threads; worker++) {
        totals.contacts += schedule->workers[worker].contacts;
        totals.boundary_contacts += schedule->workers[worker].boundary_contacts;
        totals.flags |= schedule->workers[worker].flags;
    }
    return totals;
}
