/* The contacts of every copy in a batch, listed or summed. */
#include "api/batch_arrays.h"
#include "api/contact_reader.h"

/* A contact that an edit has disturbed is tested again, as for a step as long as its copy's last.
 */
static void turn_to_copy(contact_reader *reader, uint32_t copy)
{
    if (reader->world->contacts.any_edited)
        reader->settings = settings_as_last_of(reader->world, copy);
}

static void add_touches(const contact_reader *reader, uint32_t slot, scree_contact_total *total)
{
    const scree_world *world = reader->world;
    contact_cursor cursor = contacts_of_piece(&world->contacts, &world->contact_index, slot);
    uint32_t row[2];
    present_contact now;
    for (contact_end end; contacts_next(&world->contacts, &world->contact_index, &cursor, &end);) {
        if (!contact_rows(&world->contacts, &world->shapes, end.contact, row) ||
            !contact_at_present(&reader->input, &world->contacts, end.contact, row, true, &now))
            continue;
        float rate = (end.side ? 1 : -1) / end.h;
        vec2 impulse = {now.normal_impulse[0] + now.normal_impulse[1],
                        end.contact->friction_impulse};
        total->force = vec2_add(total->force, vec2_scale(vec2_rotate(now.normal, impulse), rate));
        total->touching += now.touching;
    }
}

typedef struct total_job {
    const scree_batch *batch;
    const scree_body *bodies;
    uint32_t count;
    char *totals;
    scree_strides strides;
} total_job;

static scree_status total_shard(const void *context, uint32_t shard, scree_error *error)
{
    const total_job *job = context;
    scree_world *world = job->batch->shards[shard].world;
    const shapes *shapes = &world->shapes;
    if (!contact_index_update(&world->contact_index, &world->contacts, shapes, &world->shared))
        return fail_no_memory(error);
    contact_reader reader;
    begin_reading(&reader, world);
    span copies = batch_copies_in(job->batch, shard);
    for (uint32_t copy = copies.begin; copy < copies.end; copy++) {
        const site site = batch_site(job->batch, shard, copy);
        turn_to_copy(&reader, site.copy);
        for (uint32_t i = 0; i < job->count; i++) {
            scree_contact_total total = {0};
            FOR_BODY_PIECES (row, shapes, &world->bodies,
                             row_in_copy(&site, BODIES, job->bodies, i))
                add_touches(&reader, shapes->table.slot_of_row[row], &total);
            memcpy(job->totals + offset_in(job->strides, copy, i), &total, sizeof total);
        }
    }
    return SCREE_OK;
}

scree_status scree_batch_get_contact_totals(const scree_batch *batch, const scree_body *bodies,
                                            uint32_t count, scree_contact_total *totals,
                                            scree_strides strides, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "batch", batch));
    TRY(check_subjects(batch->start, BODIES, bodies, sizeof *bodies, count, error));
    TRY(check_batch_output(batch, "totals", totals, count, strides, sizeof *totals, error));
    return batch_for_shards(batch, count, total_shard,
                            &(total_job){batch, bodies, count, (char *)totals, strides}, error);
}

/* The copies' contacts lie mixed in a shard, so they are counted in one pass and placed in another.
 */
typedef struct list_job {
    const scree_batch *batch;
    listing list;   /* with no room, while counting */
    uint32_t *next; /* by copy: the place of its next contact */
} list_job;

typedef struct shard_reader {
    contact_reader base;
    uint32_t *next; /* from this shard's first copy */
} shard_reader;

static void place_contact(void *context, const contact *contact, const uint32_t row[2],
                          contact_aside aside)
{
    shard_reader *reader = context;
    scree_world *world = (scree_world *)reader->base.world;
    const site site = site_in(world, copy_of_piece(&world->shapes.copies, contact->b));
    turn_to_copy(&reader->base, site.copy);
    scree_contact record;
    if (!read_contact(&reader->base, contact, row, aside.h, &record))
        return;
    name_as_original(&site, &record.a.shape, &record.a.body);
    name_as_original(&site, &record.b.shape, &record.b.body);
    reader->base.list.count = reader->next[site.copy]++;
    listing_add(&reader->base.list, &record, sizeof record);
}

static scree_status list_shard(const void *context, uint32_t shard, scree_error *error)
{
    (void)error;
    const list_job *job = context;
    const scree_world *world = job->batch->shards[shard].world;
    shard_reader reader = {.base.list = job->list,
                           .next = job->next + batch_copies_in(job->batch, shard).begin};
    begin_reading(&reader.base, world);
    contacts_visit(&world->contacts, &world->shapes, place_contact, &reader);
    return SCREE_OK;
}

scree_status scree_batch_get_contacts(const scree_batch *batch, scree_contact *contacts,
                                      uint32_t size, uint32_t capacity, uint32_t *starts,
                                      scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "batch", batch));
    TRY(check_present(error, "starts", starts));
    listing list = {.records = (char *)contacts, .size = size, .capacity = capacity};
    TRY(listing_open(&list, batch->start, "contacts", NULL, error));
    uint32_t items = batch->start->shapes.table.count;
    memset(starts, 0, ((size_t)batch->copies + 1) * sizeof *starts);
    TRY(batch_for_shards(batch, items, list_shard, &(list_job){.batch = batch, .next = starts + 1},
                         error));
    /* Each copy's entry ends as the start of the next. */
    for (uint32_t copy = 0, total = 0; copy < batch->copies; copy++) {
        uint32_t count = starts[copy + 1];
        starts[copy + 1] = capacity ? total : total + count;
        total += count;
    }
    return capacity ? batch_for_shards(batch, items, list_shard,
                                       &(list_job){batch, list, starts + 1}, error)
                    : SCREE_OK;
}
