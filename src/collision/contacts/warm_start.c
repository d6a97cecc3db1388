#include "collision/contacts/warm_start.h"

typedef struct warm_job {
    const contact_store *store;
    const shapes *shapes;
    const bodies *bodies;
    pair_list pairs;
    uint32_t last_stamp;
} warm_job;

/* A binary search with no branch on the keys. NO_SLOT if the run has no such pair. */
static uint32_t find_pair(const uint32_t *partner, span run, uint32_t b)
{
    uint32_t at = run.begin;
    for (uint32_t left = run.end - run.begin; left > 1; left -= left / 2)
        at += partner[at + left / 2] <= b ? left / 2 : 0;
    return at < run.end && partner[at] == b ? at : NO_SLOT;
}

static float scale_for_edits(const warm_job *job, pair_ends ends)
{
    return lesser(body_edit_at(job->bodies, ends.body_a, job->store->stamp).warm_scale,
                  body_edit_at(job->bodies, ends.body_b, job->store->stamp).warm_scale);
}

static void warm_pair(void *context, const contact *contact, const uint32_t row[2], float h)
{
    const warm_job *job = context;
    bool reversed = row[1] < row[0];
    uint32_t pair = find_pair(job->pairs.partner, job->shapes->run[row[reversed]], row[!reversed]);
    if (pair == NO_SLOT)
        return;
    float scale = h == job->store->h ? 1 : job->store->h / h;
    if (job->store->any_edited)
        scale *= scale_for_edits(job, job->pairs.ends[pair]);
    /* Reversing the normal reverses the tangent, and so the order of two points. */
    bool swapped = reversed && contact->separation[1] < NO_POINT;
    job->pairs.impulses[pair] = (impulse_cache){
        {scale * contact->normal_impulse[swapped], scale * contact->normal_impulse[!swapped]},
        scale * contact->friction_impulse,
        job->last_stamp | (contact->a & CONTACT_SLIPPED ? STAMP_SLIPPED : 0)};
}

void contacts_warm_start(const contact_store *store, const shapes *shapes, const bodies *bodies,
                         const pair_list *pairs, uint32_t last_stamp, team *team)
{
    contacts_visit_awake(store, shapes, team, warm_pair,
                         &(warm_job){store, shapes, bodies, *pairs, last_stamp});
}
