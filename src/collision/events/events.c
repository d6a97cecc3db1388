#include "collision/events/events.h"

#include <scree/joint.h>

events events_make(void)
{
    return (events){.touching = pair_set_make(), .overlapping = pair_set_make()};
}

static void shrink_lists(event_report *report, heap *heap, bool keep)
{
    const struct {
        list *list;
        size_t size;
    } report_lists[] = {
        {&report->contacts, sizeof(pair_event)},      {&report->sensors, sizeof(pair_event)},
        {&report->hits, sizeof(scree_hit_event)},     {&report->bodies, sizeof(scree_body_event)},
        {&report->joints, sizeof(scree_joint_event)}, {&report->moved, sizeof(moved_body)},
    };
    for (size_t i = 0; i < sizeof report_lists / sizeof *report_lists; i++) {
        list *each = report_lists[i].list;
        buffer_shrink(&each->storage, heap, keep ? each->count * report_lists[i].size : 0);
    }
}

void report_shrink(event_report *report, heap *heap)
{
    shrink_lists(report, heap, true);
}

void events_free(events *events, heap *heap)
{
    pair_set_free(&events->touching, heap);
    pair_set_free(&events->overlapping, heap);
    shrink_lists(&events->report, heap, false);
    buffer_free(&events->landing.storage, heap);
    buffer_free(&events->woken.storage, heap);
    buffer_free(&events->spare.storage, heap);
    buffer_free(&events->swept.hits.storage, heap);
    buffer_free(&events->swept.legs.storage, heap);
}

void events_clear(events *events)
{
    event_report *report = &events->report;
    report->contacts.count = report->sensors.count = report->hits.count = 0;
    report->bodies.count = report->joints.count = 0;
    report->incomplete = false;
}

void events_forget(events *events)
{
    pair_set *const sets[] = {&events->touching, &events->overlapping};
    for (size_t i = 0; i < 2; i++) {
        sets[i]->active.count = 0;
        graph_clear(&sets[i]->sleeping);
    }
    events->landing.count = events->woken.count = 0;
}

void events_begin_report(events *events, const bodies *bodies)
{
    event_report *report = &events->report;
    events_clear(events);
    const moved_body *moved = LIST_ITEMS(&report->moved, moved_body);
    uint32_t count = report->moved.count;
    report->moved.count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (moved[i].restored && table_holds(&bodies->table, moved[i].body.id) &&
            bodies->table.row_of_slot[(uint32_t)moved[i].body.id] >= bodies->awake)
            LIST_APPEND(&report->moved, moved_body) = (moved_body){moved[i].body, false};
    if (events->woken.count)
        list_swap(&report->bodies, &events->woken);
}

static void append_body(list *list, const bodies *bodies, uint32_t row, scree_event_type type)
{
    LIST_APPEND(list, scree_body_event) =
        (scree_body_event){body_handle(bodies, row), bodies->detail[row].tag, type, 0};
}

bool events_note_woken(events *events, heap *heap, const bodies *bodies)
{
    uint32_t pending = bodies->counts[ACTIVATION_PENDING];
    if (!list_reserve(&events->woken, heap, pending, sizeof(scree_body_event)))
        return false;
    for (uint32_t row = bodies->awake; pending > 0; pending--, row++) {
        row = next_pending_row(bodies, row);
        append_body(&events->woken, bodies, row, SCREE_EVENT_WOKE);
    }
    return true;
}

void events_note_body(events *events, heap *heap, const bodies *bodies, uint32_t row,
                      scree_event_type type)
{
    if (list_reserve(&events->report.bodies, heap, 1, sizeof(scree_body_event)))
        append_body(&events->report.bodies, bodies, row, type);
    else
        events->report.incomplete = true;
}

void events_note_sleepers(events *events, heap *heap, const bodies *bodies, const uint32_t *slots,
                          uint32_t count, bool reported)
{
    if (!list_reserve(&events->report.moved, heap, count, sizeof(moved_body))) {
        events->report.incomplete = true;
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = bodies->table.row_of_slot[slots[i]];
        LIST_APPEND(&events->report.moved, moved_body) =
            (moved_body){body_handle(bodies, row), false};
        if (reported)
            events_note_body(events, heap, bodies, row, SCREE_EVENT_SLEPT);
    }
}
