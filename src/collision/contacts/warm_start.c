#include "collision/contacts/warm_start.h"

#include <string.h>

typedef struct warm_job {
    const contact_store *store;
    const shapes *shapes;
    const bodies *bodies;
    pair_list pairs;
    uint32_t last_stamp;
    float *rolling;
} warm_job;

/* A binary search with no branch on the keys. NO_SLOT if the run has no such pair. */
static uint32_t find_pair(const uint32_t *partner, span run, uint32_t b)
{
    uint32_t at = run.begin;
    for (uint32_t left = run.end - run.begin; left > 1; left -= left / 2)
        at += partner[at + left / 2] <= b ? left / 2 : 0;
    return at < run.end && partner[at] == b ? at : NO_SLOT;
}

static uint32_t pair_of(const warm_job *job, const uint32_t row[2])
{
    bool reversed = row[1] < row[0];
    return find_pair(job->pairs.partner, job->shapes->run[row[reversed]], row[!reversed]);
}

/* For a sleeper's sub-step, and for edits since. */
static float scale_of(const warm_job *job, const contact *contact, uint32_t pair, float h)
{
    float last = contacts_h_of(job->store, contact->b);
    float scale = h == last ? 1 : last / h;
    if (!job->store->any_edited)
        return scale;
    pair_ends ends = job->pairs.ends[pair];
    return scale * lesser(body_edit_at(job->bodies, ends.body_a, job->store->stamp).warm_scale,
                          body_edit_at(job->bodies, ends.body_b, job->store->stamp).warm_scale);
}

static void warm_pair(void *context, const contact *contact, const uint32_t row[2],
                      contact_aside aside)
{
    const warm_job *job = context;
    uint32_t pair = pair_of(job, row);
    if (pair == NO_SLOT)
        return;
    float scale = scale_of(job, contact, pair, aside.h);
    /* Reversing the normal reverses the tangent, and so the order of two points. */
    bool swapped = row[1] < row[0] && contact->separation[1] < NO_POINT;
    job->pairs.impulses[pair] = (impulse_cache){
        {scale * contact->normal_impulse[swapped], scale * contact->normal_impulse[!swapped]},
        scale * contact->friction_impulse,
        job->last_stamp | (contact->a & CONTACT_SLIPPED ? STAMP_SLIPPED : 0)};
}

void contacts_warm_start(const contact_store *store, const shapes *shapes, const bodies *bodies,
                         const pair_list *pairs, uint32_t last_stamp, team *team)
{
    contacts_visit_awake(store, shapes, team, warm_pair,
                         &(warm_job){store, shapes, bodies, *pairs, last_stamp, NULL});
}

static void warm_rolling(void *context, const contact *contact, const uint32_t row[2],
                         contact_aside aside)
{
    const warm_job *job = context;
    uint32_t pair = aside.rolling_impulse != 0 ? pair_of(job, row) : NO_SLOT;
    if (pair != NO_SLOT)
        job->rolling[pair] = scale_of(job, contact, pair, aside.h) *
                             (row[1] < row[0] ? -aside.rolling_impulse : aside.rolling_impulse);
}

void contacts_warm_start_rolling(const contact_store *store, const shapes *shapes,
                                 const bodies *bodies, const pair_list *pairs, float *rolling,
                                 team *team)
{
    memset(rolling, 0, pairs->count * sizeof *rolling);
    contacts_visit_awake(store, shapes, team, warm_rolling,
                         &(warm_job){store, shapes, bodies, *pairs, 0, rolling});
}
