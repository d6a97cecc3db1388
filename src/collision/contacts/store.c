#include "collision/contacts/store.h"

#include <string.h>

contact_store contacts_make(void)
{
    return (contact_store){.sleeping = graph_make(sizeof(sleeping_contact)),
                           .stamp = stamp_of_step(1)};
}

void contacts_free(contact_store *store, heap *heap)
{
    buffer_free(&store->recent.storage, heap);
    buffer_free(&store->rolling.storage, heap);
    buffer_free(&store->runs.storage, heap);
    graph_free(&store->sleeping, heap);
}

bool contacts_load(contact_store *store, heap *heap)
{
    enum { CONTACTS_PER_RUN = 2048 };
    uint32_t runs = chunk_count(store->recent.count, CONTACTS_PER_RUN);
    graph_clear(&store->sleeping);
    store->any_left = false;
    store->runs.count = 0;
    if (!list_reserve(&store->runs, heap, runs, sizeof(span)))
        return false;
    for (uint32_t run = 0; run < runs; run++)
        LIST_APPEND(&store->runs, span) = chunk_span(store->recent.count, CONTACTS_PER_RUN, run);
    return true;
}

void contacts_end(contact_store *store, uint32_t slot)
{
    if (!store->any_left)
        memset(store->left, 0, sizeof store->left);
    store->any_left = true;
    store->left[slot % LEFT_BITS / 64] |= (uint64_t)1 << slot % 64;
    for (uint32_t end; (end = graph_first_end(&store->sleeping, slot)) != NO_SLOT;)
        graph_remove(&store->sleeping, end / 2);
}

static bool has_fallen_asleep(const contact_store *store, const shapes *shapes,
                              const contact *contact)
{
    uint32_t row[2];
    return contact_rows(store, shapes, contact, row) && row[0] >= shapes->awake;
}

/* The old elements are kept, since the step may yet fail. */
static bool reserve_in_all(list *list, heap *heap, size_t count, size_t size)
{
    return list_reserve(list, heap, count > list->count ? count - list->count : 0, size);
}

bool contacts_reserve(contact_store *store, const shapes *shapes, heap *heap, size_t contacts,
                      uint32_t runs, bool with_rolling)
{
    uint32_t sleepers = 0;
    if (store->any_slept)
        FOR_RECENT_CONTACTS (each, store)
            sleepers += has_fallen_asleep(store, shapes, each);
    store->any_slept = sleepers > 0;
    return contacts <= UINT32_MAX / 2 &&
           graph_reserve(&store->sleeping, heap, sleepers, shapes->table.slots) &&
           reserve_in_all(&store->recent, heap, contacts + (runs > 0), sizeof(contact)) &&
           reserve_in_all(&store->rolling, heap, with_rolling ? contacts + 1 : 0, sizeof(float)) &&
           reserve_in_all(&store->runs, heap, runs, sizeof(span));
}

static void forget_woken(graph *sleeping, const shapes *shapes)
{
    for (uint32_t row = 0; sleeping->count && row < shapes->awake; row++) {
        uint32_t end = graph_first_end(sleeping, shapes->table.slot_of_row[row]);
        for (uint32_t next; end != NO_SLOT; end = next) {
            next = graph_next_end(sleeping, end);
            if (end % 2 == 0)
                graph_remove(sleeping, end / 2);
        }
    }
}

void contacts_begin_step(contact_store *store, const shapes *shapes, float h, uint32_t next_stamp)
{
    if (store->any_woke)
        forget_woken(&store->sleeping, shapes);
    if (store->any_slept)
        FOR_RECENT_CONTACTS (each, store)
            if (has_fallen_asleep(store, shapes, each))
                graph_add(&store->sleeping, contact_slot(each, 0), contact_slot(each, 1),
                          &(sleeping_contact){*each, contact_aside_of(store, each)});
    store->recent.count = store->rolling.count = store->runs.count = 0;
    store->h = h;
    store->stamp = next_stamp;
    store->any_left = store->any_edited = store->any_slept = store->any_woke = false;
}

typedef struct visit_job {
    const contact_store *store;
    const shapes *shapes;
    uint32_t owners; /* shape a must be below this row */
    contact_visitor *visit;
    void *context;
} visit_job;

static void visit_run(void *context, uint32_t run, uint32_t worker)
{
    (void)worker;
    const visit_job job = *(visit_job *)context;
    uint32_t row[2];
    FOR_CONTACTS_OF_RUN (each, job.store, run)
        if (contact_rows(job.store, job.shapes, each, row) && row[0] < job.owners)
            job.visit(job.context, each, row, contact_aside_of(job.store, each));
}

static void visit_sleeping(const visit_job *job, uint32_t edge)
{
    const sleeping_contact *kept = graph_record(&job->store->sleeping, edge);
    uint32_t row[2];
    if (contact_rows(job->store, job->shapes, &kept->contact, row))
        job->visit(job->context, &kept->contact, row, kept->aside);
}

void contacts_visit(const contact_store *store, const shapes *shapes, contact_visitor *visit,
                    void *context)
{
    visit_job job = {store, shapes, shapes->present, visit, context};
    for (uint32_t run = 0; run < store->runs.count; run++)
        visit_run(&job, run, 0);
    FOR_GRAPH_EDGES (edge, &store->sleeping)
        visit_sleeping(&job, edge);
}

enum { SHAPES_PER_TASK = 2048 };

static void visit_woken(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const visit_job *job = context;
    span rows = chunk_span(job->shapes->awake, SHAPES_PER_TASK, chunk);
    for (uint32_t row = rows.begin; row < rows.end; row++)
        FOR_NODE_ENDS (end, &job->store->sleeping, job->shapes->table.slot_of_row[row])
            if (end % 2 == 0)
                visit_sleeping(job, end / 2);
}

void contacts_visit_awake(const contact_store *store, const shapes *shapes, team *team,
                          contact_visitor *visit, void *context)
{
    visit_job job = {store, shapes, shapes->awake, visit, context};
    team_for(team, store->runs.count, visit_run, &job);
    if (store->any_woke && store->sleeping.count)
        team_for(team, chunk_count(shapes->awake, SHAPES_PER_TASK), visit_woken, &job);
}
