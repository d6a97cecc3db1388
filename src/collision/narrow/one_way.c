#include "collision/narrow/one_way.h"

#include "base/sort.h"
#include "collision/narrow/standing.h"

enum { MEETINGS_PER_TASK = 512 };

typedef struct one_way_job {
    const narrow_input *input; /* with the last step's list of what is passing */
    meeting *meetings;         /* sorted by key */
    uint32_t count;
} one_way_job;

/* A body that is inside one shape passes those that carry its top on, unless it is held. */
static void spread_passing(const narrow_input *input, meeting *first, const meeting *end)
{
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (meeting *inside = first; inside < end; inside++) {
            if (inside->standing != INSIDE)
                continue;
            inside->standing = BESIDE; /* it has had its turn */
            for (meeting *m = first; m < end; m++)
                if (m->standing == ABOVE && tops_meet(input, inside->platform, m->platform)) {
                    m->standing = INSIDE;
                    m->passes = has_spread = true;
                }
        }
    }
}

/* All the meetings of one body. */
static void decide_body(const one_way_job *job, meeting *first, const meeting *end)
{
    bool any_held = false;
    bool any_inside = false;
    float sunk = NAN; /* until it is needed */
    for (meeting *shape = first, *next = first; shape < end; shape = next) {
        standing best = APART;
        /* A pair that has parted since its contact is in the list only by the luck of its margins.
         */
        for (; next < end && next->key == shape->key; next++)
            if (next->standing == HELD && best != HELD)
                best = next->standing = are_near(job->input, next) ? HELD : APART;
        bool was_passing = passing_seek(job->input->passing, shape->key) == shape->key &&
                           !was_teleported(job->input, shape->visitor);
        for (meeting *m = shape; best != HELD && m < next; m++) {
            m->standing = standing_of(job->input, m, was_passing, 0);
            if (!was_passing && (m->standing == BESIDE || m->standing == INSIDE)) {
                sunk = isnan(sunk) ? depth_in_holders(job->input, first, end) : sunk;
                float depth = larger(sunk, depth_in_ground(job->input, m));
                m->standing = depth > 0 ? standing_of(job->input, m, false, depth) : m->standing;
            }
            if (m->standing == ABOVE && straddles(job->input, m))
                m->standing = INSIDE;
            best = m->standing > best ? m->standing : best;
        }
        shape->passes = best == BESIDE || best == INSIDE;
        any_held |= best == HELD;
        any_inside |= best == INSIDE;
    }
    if (any_inside && !any_held)
        spread_passing(job->input, first, end);
}

static void decide_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const one_way_job *job = context;
    span range = chunk_span(job->count, MEETINGS_PER_TASK, chunk);
    meeting *all = job->meetings;
    for (uint32_t begin = range.begin, end = begin; begin < range.end; begin = end) {
        while (end < job->count && all[end].key >> 32 == all[begin].key >> 32)
            end++;
        /* A body belongs to the task in which it begins. */
        if (begin == 0 || all[begin - 1].key >> 32 != all[begin].key >> 32)
            decide_body(job, all + begin, all + end);
    }
}

/* Lists the pairs that have a one-way shape, and returns how many they are. */
static uint32_t list_pairs(const narrow_input *input, uint32_t *out)
{
    const pair_list pairs = input->pairs;
    const uint16_t *role = input->shapes->role;
    uint32_t count = 0;
    for (uint32_t p = 0; p < pairs.count; p++) {
        out[count] = p;
        count += (pairs.pairing[p] & ROLE_ANY) != 0;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        pair_ends ends = pairs.ends[out[i]];
        out[kept] = out[i];
        kept += ((role[ends.shape_a] | role[ends.shape_b]) & ROLE_ONE_WAY) != 0;
    }
    return kept;
}

/* Writes at most two meetings for each listed pair, and returns how many. */
static uint32_t list_meetings(const narrow_input *input, const uint32_t *listed, uint32_t pairs,
                              meeting *out)
{
    const shapes *shapes = input->shapes;
    uint32_t count = 0;
    for (const uint32_t *p = listed; p < listed + pairs; p++) {
        const uint32_t row[2] = {input->pairs.ends[*p].shape_a, input->pairs.ends[*p].shape_b};
        if (shapes->role[row[0]] & shapes->role[row[1]] & ROLE_FIXED)
            continue;
        bool touched = touched_at(&input->pairs.impulses[*p], input->step->last_stamp);
        for (uint32_t s = 0; s < 2; s++)
            if (shapes->role[row[s]] & ROLE_ONE_WAY)
                out[count++] = (meeting){
                    .key = passing_key(shapes->body[row[!s]], NO_SLOT),
                    .platform = row[s],
                    .visitor = row[!s],
                    .standing = touched && !was_teleported(input, row[!s]) ? HELD : APART};
    }
    return count;
}

/* A body that is held in all its meetings passes nothing, and most are. Keeps the meetings of the
 * others, and of any whose slot shares a mark with theirs, and completes their keys. */
static uint32_t drop_resting(const shapes *shapes, meeting *meetings, uint32_t count)
{
    enum { MARKS = 4096 };
    bool is_unsettled[MARKS] = {0};
    for (const meeting *m = meetings; m < meetings + count; m++)
        is_unsettled[(m->key >> 32) % MARKS] |= m->standing != HELD;
    uint32_t kept = 0;
    for (const meeting *m = meetings; m < meetings + count; m++) {
        meetings[kept] = *m;
        kept += is_unsettled[(m->key >> 32) % MARKS];
    }
    for (meeting *m = meetings; m < meetings + kept; m++)
        m->key = passing_key((uint32_t)(m->key >> 32), shapes->detail[m->platform].whole);
    return kept;
}

bool one_way_decide(const narrow_input *input, list before, list *after,
                    const stage_context *context)
{
    uint32_t *listed = ARENA_ARRAY(context->arena, uint32_t, input->pairs.count);
    uint32_t pairs = listed ? list_pairs(input, listed) : 0;
    meeting *unsorted = ARENA_ARRAY(context->arena, meeting, 2 * (size_t)pairs);
    if (context->arena->failed)
        return false;
    uint32_t count =
        drop_resting(input->shapes, unsorted, list_meetings(input, listed, pairs, unsorted));
    narrow_input earlier = *input;
    earlier.passing = before;
    one_way_job job = {&earlier, sort_records(unsorted, sizeof(meeting), count, context), count};
    after->count = 0;
    if (!job.meetings || !list_reserve(after, context->heap, count, sizeof(uint64_t)))
        return false;
    team_for(context->team, chunk_count(count, MEETINGS_PER_TASK), decide_chunk, &job);
    for (const meeting *m = job.meetings; m < job.meetings + count; m++)
        if (m->passes && (!after->count || LIST_ITEMS(after, uint64_t)[after->count - 1] != m->key))
            LIST_APPEND(after, uint64_t) = m->key;
    return true;
}

void one_way_forget(list *passing, const shapes *shapes, uint32_t row)
{
    uint64_t *keys = LIST_ITEMS(passing, uint64_t);
    uint32_t body = shapes->body[row];
    if (!(shapes->role[row] & ROLE_ONE_WAY) &&
        passing_seek(*passing, passing_key(body, 0)) >> 32 != body)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < passing->count; i++)
        if (keys[i] >> 32 != body && (uint32_t)keys[i] != shapes->detail[row].whole)
            keys[kept++] = keys[i];
    passing->count = kept;
}
