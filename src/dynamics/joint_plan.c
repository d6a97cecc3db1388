#include "dynamics/joint_plan.h"

#include "base/sort.h"

#include <string.h>

/* A joint that fits no other colour gets the last, and a batch to itself. */
enum { COLOUR_BITS = 5, ALONE = (1 << COLOUR_BITS) - 1 };

typedef struct planner {
    joint_plan *plan;
    const joints *joints;
    const bodies *bodies;
    const tiling *tiling;
    uint64_t *keys; /* group, colour, slot */
    uint32_t count;
} planner;

/* The rows of a joint's dynamic bodies, the same twice if it has one. False if it is idle. */
static bool dynamic_rows(const planner *p, uint32_t slot, uint32_t row[2])
{
    uint32_t a = joint_body_row(p->joints, p->bodies, slot, 0);
    uint32_t b = joint_body_row(p->joints, p->bodies, slot, 1);
    row[0] = a < p->bodies->dynamic ? a : b;
    row[1] = b < p->bodies->dynamic ? b : a;
    return row[0] < p->bodies->dynamic && body_in_play(p->bodies, b) &&
           (a == NO_SLOT || body_in_play(p->bodies, a));
}

static bool has_kinematic_end(const planner *p, uint32_t slot)
{
    uint32_t kinematic = p->bodies->awake - p->bodies->dynamic;
    return joint_body_row(p->joints, p->bodies, slot, 0) - p->bodies->dynamic < kinematic ||
           joint_body_row(p->joints, p->bodies, slot, 1) - p->bodies->dynamic < kinematic;
}

/* Lists the joints of the awake dynamic bodies, each from its first such end. */
static void list_active(planner *p)
{
    uint32_t row[2];
    for (uint32_t body = 0; body < p->bodies->dynamic; body++)
        FOR_EDGES (edge, p->joints, p->bodies, body)
            if (dynamic_rows(p, edge / 2, row) && row[0] == body)
                p->keys[p->count++] = (uint64_t)(edge / 2) << 32;
}

/* From slots in the high halves to whole keys. */
static void assign_groups(const planner *p)
{
    for (uint32_t i = 0; i < p->count; i++) {
        uint32_t slot = (uint32_t)(p->keys[i] >> 32);
        uint32_t row[2];
        dynamic_rows(p, slot, row);
        uint32_t a = p->tiling->tile_of_body[row[0]];
        uint32_t b = p->tiling->tile_of_body[row[1]];
        uint32_t level = level_between(a, b);
        if (level > 0 || has_kinematic_end(p, slot))
            p->plan->opens_tile[a] = p->plan->opens_tile[b] = true;
        uint64_t group = p->plan->level_start[level] + (a >> GROUP_BITS * level);
        p->keys[i] = group << (32 + COLOUR_BITS) | slot;
    }
}

static uint32_t run_end(const planner *p, uint32_t begin, int shift)
{
    uint32_t end = begin;
    while (end < p->count && p->keys[end] >> shift == p->keys[begin] >> shift)
        end++;
    return end;
}

static void colour_group(const planner *p, span group, uint32_t *used)
{
    uint32_t row[2];
    for (uint32_t i = group.begin; i < group.end; i++) {
        dynamic_rows(p, (uint32_t)p->keys[i], row);
        used[row[0]] = used[row[1]] = 0;
    }
    for (uint32_t i = group.begin; i < group.end; i++) {
        dynamic_rows(p, (uint32_t)p->keys[i], row);
        uint32_t colour = (uint32_t)__builtin_ctz(~(used[row[0]] | used[row[1]]) | 1U << ALONE);
        used[row[0]] |= 1U << colour;
        used[row[1]] |= 1U << colour;
        p->keys[i] |= (uint64_t)colour << 32;
    }
}

static void fill_wave(const planner *p, span wave, joint_lanes *lanes)
{
    uint32_t batches = chunk_count(wave.end - wave.begin, JOINT_LANES);
    uint16_t rows = 0;
    for (uint32_t i = 0; i < batches * JOINT_LANES; i++) {
        uint32_t slot =
            (uint32_t)p->keys[wave.begin + i < wave.end ? wave.begin + i : wave.end - 1];
        lanes[i / JOINT_LANES].joint[i % JOINT_LANES] = slot;
        for (uint32_t side = 0; side < 2; side++)
            lanes[i / JOINT_LANES].body[side][i % JOINT_LANES] =
                joint_body_row(p->joints, p->bodies, slot, side);
        uint32_t row[2];
        dynamic_rows(p, slot, row);
        lanes[i / JOINT_LANES].sharing[i % JOINT_LANES] =
            larger((float)p->bodies->edges[row[0]].count, (float)p->bodies->edges[row[1]].count);
        rows |= p->joints->rows[slot];
    }
    for (uint32_t k = 0; k < batches; k++) {
        lanes[k].rows = rows;
        lanes[k].wave = (uint16_t)(batches - k);
    }
}

/* Counts the batches, and fills them and `first` if `lanes` is not null. */
static uint32_t fill_batches(const planner *p, uint32_t groups, joint_lanes *lanes)
{
    uint32_t batches = 0;
    uint32_t group = 0;
    for (span colour = {0, 0}; colour.end < p->count;) {
        colour = (span){colour.end, run_end(p, colour.end, 32)};
        while (group <= p->keys[colour.begin] >> (32 + COLOUR_BITS))
            p->plan->first[group++] = batches;
        uint32_t size =
            (p->keys[colour.begin] >> 32 & ALONE) == ALONE ? 1 : JOINT_WAVE * JOINT_LANES;
        for (uint32_t begin = colour.begin; begin < colour.end; begin += size) {
            span wave = {begin, colour.end - begin < size ? colour.end : begin + size};
            if (lanes)
                fill_wave(p, wave, lanes + batches);
            batches += chunk_count(wave.end - wave.begin, JOINT_LANES);
        }
    }
    while (group <= groups)
        p->plan->first[group++] = batches;
    return batches;
}

bool plan_joints(joint_plan *plan, const joints *joints, const bodies *bodies, const tiling *tiling,
                 const stage_context *context)
{
    plan->count = 0;
    if (joints->table.count == 0)
        return true;
    size_t edges = 0;
    for (uint32_t body = 0; body < bodies->dynamic; body++)
        edges += bodies->edges[body].count;
    uint32_t groups = 0;
    for (uint32_t level = 0; level < MAX_LEVELS; level++) {
        plan->level_start[level] = groups;
        groups += groups_at_level(tiling->count, level);
    }
    planner p = {plan, joints, bodies, tiling, ARENA_ARRAY(context->arena, uint64_t, edges), 0};
    uint32_t *used = ARENA_ARRAY(context->arena, uint32_t, bodies->dynamic);
    if (context->arena->failed ||
        !buffer_reserve(&plan->group_storage, context->heap,
                        (groups + 1) * sizeof(uint32_t) + tiling->count, 0))
        return false;
    plan->first = plan->group_storage.data;
    plan->opens_tile = (bool *)(plan->first + groups + 1);
    memset(plan->opens_tile, 0, tiling->count);

    /* Joints are solved in the order that they were made, which for a chain is along it. */
    list_active(&p);
    if (!sort_by_high_half(p.keys, p.count, context))
        return false;
    assign_groups(&p);
    if (!sort_by_high_half(p.keys, p.count, context))
        return false;
    for (span group = {0, 0}; group.end < p.count;) {
        group = (span){group.end, run_end(&p, group.end, 32 + COLOUR_BITS)};
        colour_group(&p, group, used);
    }
    if (!sort_by_high_half(p.keys, p.count, context) ||
        !buffer_reserve(&plan->lane_storage, context->heap,
                        fill_batches(&p, groups, NULL) * sizeof(joint_lanes), 0))
        return false;
    plan->lanes = plan->lane_storage.data;
    plan->count = fill_batches(&p, groups, plan->lanes);
    return true;
}

void joint_plan_free(joint_plan *plan, heap *heap)
{
    buffer_free(&plan->lane_storage, heap);
    buffer_free(&plan->group_storage, heap);
}
