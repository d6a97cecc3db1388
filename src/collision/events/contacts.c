#include "collision/events/contacts.h"

static const contact *source_of(const contact_report *input, const detection *detection)
{
    return &LIST_ITEMS(&input->contacts->recent, contact)[detection->source];
}

/* The sweep's hits are numbered after the contacts. Null for a contact. */
static const swept_hit *swept_source(const contact_report *input, const detection *detection)
{
    uint32_t contacts = input->contacts->recent.count;
    return detection->source < contacts
               ? NULL
               : &LIST_ITEMS(input->swept, swept_hit)[detection->source - contacts];
}

static impact impact_of(const contact_report *input, const detection *detection)
{
    const swept_hit *hit = swept_source(input, detection);
    if (!hit)
        return input->impacts[detection->source];
    const uint16_t *role = input->shapes->role;
    bool asks = (role[hit->shape[0]] | role[hit->shape[1]]) & ROLE_HIT_EVENTS;
    return (impact){.speed = asks ? hit->speed : 0, .impulse = hit->impulse};
}

static uint32_t row_of(const contact_report *input, const contact *contact, uint32_t side)
{
    return input->shapes->table.row_of_slot[contact_slot(contact, side)];
}

static detection detection_of(const shapes *shapes, const uint32_t row[2], bool joined,
                              uint32_t source)
{
    uint32_t a = shapes->detail[row[0]].whole;
    uint32_t b = shapes->detail[row[1]].whole;
    detection result = {a < b ? pair_key(a, b) : pair_key(b, a), 0, source};
    if ((shapes->role[row[0]] | shapes->role[row[1]]) & ROLE_CONTACT_EVENTS)
        result.found = joined ? FOUND_JOINED : FOUND_NEAR;
    return result;
}

static detection detect_contact(const contact_report *input, const contact *each)
{
    bool joined = (each->a & CONTACT_PRESSED) || contact_separation(each) <= input->step->tolerance;
    return detection_of(input->shapes, (uint32_t[]){row_of(input, each, 0), row_of(input, each, 1)},
                        joined, (uint32_t)(each - LIST_ITEMS(&input->contacts->recent, contact)));
}

/* Null if there is no memory. */
static const detection *list_detections(const contact_report *input, const stage_context *context,
                                        uint32_t *count)
{
    float parting = PARTING_TOLERANCES * input->step->tolerance;
    uint32_t contacts = input->contacts->recent.count;
    detection *found = ARENA_ARRAY(context->arena, detection, contacts + input->swept->count);
    if (!found)
        return NULL;
    FOR_RECENT_CONTACTS (each, input->contacts)
        if ((each->a & CONTACT_REPORTED) &&
            ((each->a & CONTACT_PRESSED) || contact_separation(each) <= parting))
            found[(*count)++] = detect_contact(input, each);
    for (uint32_t i = 0; i < input->swept->count; i++)
        found[(*count)++] = detection_of(
            input->shapes, LIST_ITEMS(input->swept, swept_hit)[i].shape, true, contacts + i);
    return detections_sort(found, *count, context);
}

static swept_hit hit_of_contact(const contact_report *input, const detection *detection)
{
    const contact *contact = source_of(input, detection);
    impact impact = input->impacts[detection->source];
    uint32_t a = row_of(input, contact, 0);
    precise_pose start =
        body_pose_at_start(input->bodies, shape_body_row(input->shapes, input->bodies, a));
    vec2 lever = vec2_rotate(contact->normal, (vec2){contact->reach, impact.along});
    return (swept_hit){{a, row_of(input, contact, 1)},
                       position_rounded(position_add(start.center, lever)),
                       contact->normal,
                       impact.speed,
                       impact.impulse};
}

/* The fastest hit, with the impulse of all those of that pair of shapes. */
static scree_hit_event hit_of(const contact_report *input, const detection *fastest, float impulse)
{
    const swept_hit *swept = swept_source(input, fastest);
    swept_hit hit = swept ? *swept : hit_of_contact(input, fastest);
    bool a_is_first = input->shapes->detail[hit.shape[0]].whole == fastest->key >> 32;
    shape_pair pair = pair_of_key(input->shapes, input->bodies, fastest->key);
    return (scree_hit_event){pair.side[0], pair.side[1],
                             hit.point,    vec2_scale(hit.normal, a_is_first ? 1 : -1),
                             hit.speed,    impulse};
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
            impulse += impact_of(input, next).impulse;
            if (impact_of(input, next).speed > impact_of(input, fastest).speed)
                fastest = next;
        }
        while (seen < events->landing.count && landed[seen] < fastest->key)
            seen++;
        bool is_swept = swept_source(input, fastest);
        if (impact_of(input, fastest).speed <= input->hit_speed ||
            (!is_swept && seen < events->landing.count && landed[seen] == fastest->key))
            continue;
        if (!is_swept && contact_separation(source_of(input, fastest)) > 0)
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
