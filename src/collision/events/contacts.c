#include "collision/events/contacts.h"

static const contact *source_of(const contact_report *input, const detection *detection)
{
    return &LIST_ITEMS(&input->contacts->recent, contact)[detection->source];
}

static uint32_t row_of(const contact_report *input, const contact *contact, uint32_t side)
{
    return input->shapes->table.row_of_slot[contact_slot(contact, side)];
}

static detection detection_of(const contact_report *input, const contact *each)
{
    const shapes *shapes = input->shapes;
    const uint32_t row[2] = {row_of(input, each, 0), row_of(input, each, 1)};
    uint32_t a = shapes->detail[row[0]].whole;
    uint32_t b = shapes->detail[row[1]].whole;
    detection result = {a < b ? pair_key(a, b) : pair_key(b, a), 0,
                        (uint32_t)(each - LIST_ITEMS(&input->contacts->recent, contact))};
    bool joined = (each->a & CONTACT_PRESSED) || contact_separation(each) <= input->step->tolerance;
    if ((shapes->role[row[0]] | shapes->role[row[1]]) & ROLE_CONTACT_EVENTS)
        result.found = joined ? FOUND_JOINED : FOUND_NEAR;
    return result;
}

/* Null if there is no memory. */
static const detection *list_detections(const contact_report *input, const stage_context *context,
                                        uint32_t *count)
{
    float parting = PARTING_TOLERANCES * input->step->tolerance;
    detection *found = ARENA_ARRAY(context->arena, detection, input->contacts->recent.count);
    if (!found)
        return NULL;
    FOR_RECENT_CONTACTS (each, input->contacts)
        if ((each->a & CONTACT_REPORTED) &&
            ((each->a & CONTACT_PRESSED) || contact_separation(each) <= parting))
            found[(*count)++] = detection_of(input, each);
    return detections_sort(found, *count, context);
}

/* The hit of the fastest piece, with the impulse of all the pieces of that pair of shapes. */
static scree_hit_event hit_of(const contact_report *input, const detection *fastest, float impulse)
{
    const contact *contact = source_of(input, fastest);
    impact impact = input->impacts[fastest->source];
    uint32_t a = row_of(input, contact, 0);
    vec2 center = input->bodies->start[shape_body_row(input->shapes, input->bodies, a)].center;
    bool a_is_first = input->shapes->detail[a].whole == fastest->key >> 32;
    shape_pair pair = pair_of_key(input->shapes, input->bodies, fastest->key);
    return (scree_hit_event){
        pair.side[0],
        pair.side[1],
        vec2_add(center, vec2_rotate(contact->normal, (vec2){contact->reach, impact.along})),
        vec2_scale(contact->normal, a_is_first ? 1 : -1),
        impact.speed,
        impulse};
}

/* The solver may slow a body in one step and land it in the next, which is still one hit. */
static bool report_hits(events *events, const contact_report *input, const detection *detections,
                        uint32_t count, const stage_context *context)
{
    uint64_t *landing = ARENA_ARRAY(context->arena, uint64_t, count);
    if (!landing)
        return false;
    const uint64_t *landed = LIST_ITEMS(&events->landing, uint64_t);
    uint32_t landings = 0;
    uint32_t seen = 0;
    for (const detection *next = detections; next < detections + count;) {
        const detection *fastest = next;
        float impulse = 0;
        for (; next < detections + count && next->key == fastest->key; next++) {
            impulse += input->impacts[next->source].impulse;
            if (input->impacts[next->source].speed > input->impacts[fastest->source].speed)
                fastest = next;
        }
        while (seen < events->landing.count && landed[seen] < fastest->key)
            seen++;
        if (input->impacts[fastest->source].speed <= input->hit_speed ||
            (seen < events->landing.count && landed[seen] == fastest->key))
            continue;
        if (contact_separation(source_of(input, fastest)) > 0)
            landing[landings++] = fastest->key;
        if (!list_reserve(&events->report.hits, context->heap, 1, sizeof(scree_hit_event)))
            return false;
        LIST_APPEND(&events->report.hits, scree_hit_event) = hit_of(input, fastest, impulse);
    }
    events->landing.count = 0;
    if (!list_reserve(&events->landing, context->heap, landings, sizeof *landing))
        return false;
    for (uint32_t i = 0; i < landings; i++)
        LIST_APPEND(&events->landing, uint64_t) = landing[i];
    return true;
}

/* Whatever could part a sleeping pair wakes it first. */
static bool is_asleep(const shapes *shapes, const bodies *bodies, const uint32_t row[2])
{
    (void)bodies;
    int a = shapes->role[row[0]];
    int b = shapes->role[row[1]];
    return (a & (ROLE_ASLEEP | ROLE_FIXED)) && (b & (ROLE_ASLEEP | ROLE_FIXED)) &&
           ((a | b) & ROLE_ASLEEP);
}

bool events_report_contacts(events *events, const contact_report *input,
                            const stage_context *context)
{
    uint32_t count = 0;
    const detection *detections = list_detections(input, context, &count);
    if (!detections || !report_hits(events, input, detections, count, context)) {
        events->landing.count = 0;
        return false;
    }
    const pair_update update = {input->shapes,     input->bodies,   detections, count,
                                SCREE_EVENT_BEGIN, SCREE_EVENT_END, is_asleep};
    return pair_set_update(&events->touching, &events->report.contacts, &events->spare, &update,
                           context);
}
