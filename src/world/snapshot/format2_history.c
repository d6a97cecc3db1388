#include "world/snapshot/format2.h"

#include "world/mass.h"

#include <string.h>

_Static_assert(CONTACT_SLIPPED == 1 << 28 && CONTACT_PRESSED == 1 << 29 &&
                   CONTACT_REPORTED == 1 << 30 && OUTCOME_NEAR_SLEEP == 4,
               "the format is fixed");

static const stored_field LAST_STEP[] = {FIELD(scree_world, steps, 8),
                                         FIELD(scree_world, contacts.h, 4),
                                         FIELD(scree_world, unevenness, 4),
                                         FIELD(scree_world, totals.contacts, 4),
                                         FIELD(scree_world, totals.boundary_contacts, 4),
                                         FIELD(scree_world, totals.flags, 4),
                                         FIELD(scree_world, sorting.age, 4),
                                         FIELD(scree_world, sorting.displaced, 4),
                                         FIELD(scree_world, sorting.boundary_contacts, 4),
                                         FIELD(scree_world, sorting.lacked_contacts, 4),
                                         FIELD(scree_world, sorting.contacts, 4)};

#define CONTACT_FIELDS(type, path)                                                       \
    FIELD(type, path a, 4), FIELD(type, path b, 4), FIELD(type, path normal_impulse, 8), \
        FIELD(type, path normal, 8), FIELD(type, path reach, 4),                         \
        FIELD(type, path friction_impulse, 4), FIELD(type, path along, 8),               \
        FIELD(type, path separation, 8)
static const stored_field CONTACT[] = {CONTACT_FIELDS(contact, )};
static const stored_field SLEEPING_CONTACT[] = {CONTACT_FIELDS(sleeping_contact, contact.),
                                                FIELD(sleeping_contact, aside.h, 4),
                                                FIELD(sleeping_contact, aside.rolling_impulse, 4)};
static const stored_field NUMBER[] = {{0, sizeof(float)}};

typedef struct stored_edit {
    uint32_t row, displaced;
    float warm_scale;
} stored_edit;

static const stored_field EDIT[] = {FIELD(stored_edit, row, 4), FIELD(stored_edit, displaced, 4),
                                    FIELD(stored_edit, warm_scale, 4)};

static const stored_field RUNNING_MASS[] = {
    FIELD(running_mass, sum.mass, 8),   FIELD(running_mass, sum.x, 8),
    FIELD(running_mass, sum.y, 8),      FIELD(running_mass, sum.polar, 8),
    FIELD(running_mass, sum.base, 8),   FIELD(running_mass, peak_mass, 8),
    FIELD(running_mass, peak_polar, 8), FIELD(running_mass, body, 4)};

typedef struct sleeping_pair {
    shape_pair pair;
    uint8_t woken;
} sleeping_pair;

static const stored_field PAIR[] = {FIELD(shape_pair, side, 64)};
static const stored_field SLEEPING_PAIR[] = {FIELD(sleeping_pair, pair.side, 64),
                                             FIELD(sleeping_pair, woken, 1)};
static const stored_field KEY[] = {{0, sizeof(uint64_t)}};
static const stored_field WOKEN[] = {
    FIELD(scree_body_event, body, 8), FIELD(scree_body_event, tag, 8),
    FIELD(scree_body_event, type, 4), FIELD(scree_body_event, reserved, 4)};

static bool stream_list(stream *s, const char *name, const stored_field *fields,
                        uint32_t field_count, list *list, size_t size, heap *heap)
{
    uint32_t count = stream_count(s, name, list->count);
    count = stream_open(s, name, fields, field_count, count) ? count : 0;
    if (s->source) {
        list->count = 0;
        if (!list_reserve(list, heap, count, size))
            return false;
        list->count = count;
    }
    stream_elements(s, list->storage.data, size, count);
    return true;
}

#define STREAM_LIST(s, name, fields, list, type, heap) \
    stream_list(s, name, fields, sizeof(fields) / sizeof *(fields), list, sizeof(type), heap)

/* Writes the elements of `column` for the recent contacts that have not ended, if the section is
 * open, and counts them. */
static uint32_t write_recent(stream *s, const contact_store *store, const shapes *shapes,
                             const list *column, size_t size)
{
    contact *all = LIST_ITEMS(&store->recent, contact);
    uint32_t count = 0;
    uint32_t row[2];
    for (uint32_t i = 0; i < store->runs.count; i++) {
        span run = LIST_ITEMS(&store->runs, span)[i];
        for (uint32_t begin = run.begin, end = begin; begin < run.end; begin = ++end) {
            end = store->any_left ? end : run.end;
            while (end < run.end && contact_rows(store, shapes, &all[end], row))
                end++;
            stream_elements(s, (char *)column->storage.data + begin * size, size, end - begin);
            count += end - begin;
        }
    }
    return count;
}

/* Whether the world has the column depends on its history, which a snapshot must not show. */
static bool any_rolling(const contact_store *store, const shapes *shapes)
{
    uint32_t row[2];
    if (store->rolling.count)
        FOR_RECENT_CONTACTS (each, store)
            if (contact_aside_of(store, each).rolling_impulse != 0 &&
                contact_rows(store, shapes, each, row))
                return true;
    return false;
}

static void write_contacts(stream *s, const contact_store *store, const shapes *shapes)
{
    uint32_t count = write_recent(&(stream){0}, store, shapes, &store->recent, sizeof(contact));
    if (STREAM_OPEN(s, "cont", CONTACT, count))
        write_recent(s, store, shapes, &store->recent, sizeof(contact));
    bool rolls = any_rolling(store, shapes);
    if (STREAM_OPEN(s, "roll", NUMBER, rolls ? count : 0) && rolls)
        write_recent(s, store, shapes, &store->rolling, sizeof(float));
    if (STREAM_OPEN(s, "slpc", SLEEPING_CONTACT, store->sleeping.count))
        FOR_GRAPH_EDGES (edge, &store->sleeping)
            stream_elements(s, graph_record(&store->sleeping, edge), sizeof(sleeping_contact), 1);
}

static bool are_two_slots(const shapes *shapes, uint32_t a, uint32_t b)
{
    return a != b && table_has_slot(&shapes->table, a) && table_has_slot(&shapes->table, b);
}

static bool read_contacts(stream *s, contact_store *store, const shapes *shapes, heap *heap)
{
    if (!STREAM_LIST(s, "cont", CONTACT, &store->recent, contact, heap) ||
        !STREAM_LIST(s, "roll", NUMBER, &store->rolling, float, heap) ||
        !contacts_load(store, heap))
        return false;
    if (store->rolling.count && store->rolling.count != store->recent.count)
        stream_refuse(s, "roll");
    uint32_t count = stream_count(s, "slpc", 0);
    if (!STREAM_OPEN(s, "slpc", SLEEPING_CONTACT, count))
        return true;
    if (!graph_reserve(&store->sleeping, heap, count, shapes->table.slots))
        return false;
    for (; count > 0 && !s->fault; count--) {
        sleeping_contact kept;
        stream_elements(s, &kept, sizeof kept, 1);
        if (are_two_slots(shapes, contact_slot(&kept.contact, 0), kept.contact.b) &&
            kept.aside.h > 0)
            graph_add(&store->sleeping, contact_slot(&kept.contact, 0), kept.contact.b, &kept);
        else
            stream_refuse(s, "slpc");
    }
    return true;
}

static void write_edits(stream *s, const scree_world *world)
{
    const bodies *bodies = &world->bodies;
    uint32_t rows = world->contacts.any_edited ? bodies->table.count : 0;
    uint32_t count = 0;
    for (uint32_t row = 0; row < rows; row++)
        count += bodies->edit[row].stamp == world->contacts.stamp;
    STREAM_OPEN(s, "edit", EDIT, count);
    for (uint32_t row = 0; count > 0; row++) {
        body_edit edit = bodies->edit[row];
        if (edit.stamp != world->contacts.stamp)
            continue;
        stream_elements(s, &(stored_edit){row, edit.displaced, edit.warm_scale}, 0, 1);
        count--;
    }
}

static void read_edits(stream *s, scree_world *world)
{
    bodies *bodies = &world->bodies;
    memset(bodies->edit, 0, bodies->table.count * sizeof *bodies->edit);
    uint32_t count = stream_count(s, "edit", 0);
    for (STREAM_OPEN(s, "edit", EDIT, count); count > 0 && !s->fault; count--) {
        stored_edit edit;
        stream_elements(s, &edit, sizeof edit, 1);
        if (edit.row < bodies->table.count && edit.warm_scale >= 0 && edit.warm_scale <= 1)
            bodies->edit[edit.row] = (body_edit){world->contacts.stamp & INT32_MAX,
                                                 edit.displaced != 0, edit.warm_scale};
        else
            stream_refuse(s, "edit");
    }
}

static bool stream_pair_set(stream *s, pair_set *set, const shapes *shapes, heap *heap)
{
    if (!STREAM_LIST(s, "pair", PAIR, &set->active, shape_pair, heap))
        return false;
    uint32_t count = stream_count(s, "slpp", set->sleeping.count);
    if (!STREAM_OPEN(s, "slpp", SLEEPING_PAIR, count))
        return true;
    if (!s->source) {
        FOR_GRAPH_EDGES (edge, &set->sleeping) {
            const shape_pair *pair = graph_record(&set->sleeping, edge);
            stream_elements(s, &(sleeping_pair){*pair, pair_set_is_woken(set, edge)}, 0, 1);
        }
        return true;
    }
    graph_clear(&set->sleeping);
    if (!graph_reserve(&set->sleeping, heap, count, pair_set_nodes(shapes)))
        return false;
    for (; count > 0 && !s->fault; count--) {
        sleeping_pair kept;
        stream_elements(s, &kept, sizeof kept, 1);
        if (kept.woken || are_two_slots(shapes, (uint32_t)kept.pair.side[0].shape.id,
                                        (uint32_t)kept.pair.side[1].shape.id))
            pair_set_add_sleeping(set, &kept.pair, kept.woken);
        else
            stream_refuse(s, "slpp");
    }
    return true;
}

bool format2_history(stream *s, scree_world *world, heap *heap)
{
    events *events = &world->events;
    STREAM_ARRAY(s, "last", LAST_STEP, world, 1);
    if (s->source) {
        world->contacts.stamp = stamp_of_step(world->steps + 1);
        if (!read_contacts(s, &world->contacts, &world->shapes, heap))
            return false;
        read_edits(s, world);
    } else {
        write_contacts(s, &world->contacts, &world->shapes);
        write_edits(s, world);
    }
    return STREAM_LIST(s, "pass", KEY, &world->passing, uint64_t, heap) &&
           STREAM_LIST(s, "mass", RUNNING_MASS, &world->running_masses, running_mass, heap) &&
           stream_pair_set(s, &events->touching, &world->shapes, heap) &&
           stream_pair_set(s, &events->overlapping, &world->shapes, heap) &&
           STREAM_LIST(s, "land", KEY, &events->landing, uint64_t, heap) &&
           STREAM_LIST(s, "woke", WOKEN, &events->woken, scree_body_event, heap);
}
