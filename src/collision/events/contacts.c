#include "collision/events/contacts.h"

#include "collision/events/links.h"

#include <string.h>

static finding finding_of(const contact_report *input, uint32_t pair)
{
    const shapes *shapes = input->shapes;
    pair_ends ends = input->pairs->ends[pair];
    const outcome *outcome = &input->outcomes.outcome[pair];
    uint32_t a = shapes->detail[ends.shape_a].whole;
    uint32_t b = shapes->detail[ends.shape_b].whole;
    finding result = {a < b ? link_key(a, b) : link_key(b, a), 0, pair};
    if ((shapes->role[ends.shape_a] | shapes->role[ends.shape_b]) & ROLE_CONTACT_EVENTS)
        result.found = outcome->impulse > 0 || outcome->separation <= input->step->tolerance
                           ? FOUND_JOINED
                           : FOUND_NEAR;
    return result;
}

/* In the order of the pairs. Null if there is no memory. */
static finding *list_findings(const contact_report *input, arena *arena, uint32_t *count)
{
    const uint8_t *written = input->outcomes.written;
    uint32_t pairs = written ? input->pairs->count : 0;
    finding *findings = ARENA_ARRAY(arena, finding, pairs);
    for (uint32_t p = 0; findings && p < pairs; p++) {
        const uint8_t *next = memchr(written + p, 1, pairs - p);
        if (!next)
            break;
        p = (uint32_t)(next - written);
        findings[(*count)++] = finding_of(input, p);
    }
    return findings;
}

/* The fastest of the pieces of one pair of shapes, with the impulse of them all. */
static outcome join_pieces(const contact_report *input, const finding *findings, span pieces)
{
    outcome whole = {0};
    float impulse = 0;
    for (uint32_t i = pieces.begin; i < pieces.end; i++) {
        const outcome *piece = &input->outcomes.outcome[findings[i].pair];
        impulse += piece->impulse;
        if (piece->speed <= whole.speed)
            continue;
        whole = *piece;
        uint32_t owner = input->pairs->ends[findings[i].pair].shape_a;
        if (input->shapes->detail[owner].whole != findings[i].key >> 32)
            whole.normal = vec2_scale(whole.normal, -1);
    }
    whole.impulse = impulse;
    return whole;
}

/* The solver may slow a body in one step and land it in the next, which is still one hit. */
static bool report_hits(events *events, const contact_report *input, const finding *findings,
                        uint32_t count, const stage_context *context)
{
    uint64_t *landing = ARENA_ARRAY(context->arena, uint64_t, count);
    if (!landing ||
        !event_list_reserve(&events->hits, context->heap, count, sizeof(scree_hit_event)) ||
        !event_list_reserve(&events->landing, context->heap, count, sizeof(uint64_t)))
        return false;
    scree_hit_event *hits = events->hits.storage.data;
    uint64_t *landed = events->landing.storage.data;
    uint32_t landings = 0;
    uint32_t seen = 0;
    for (span pieces = {0, 0}; pieces.end < count; pieces.begin = pieces.end) {
        uint64_t key = findings[pieces.begin].key;
        while (pieces.end < count && findings[pieces.end].key == key)
            pieces.end++;
        while (seen < events->landing.count && landed[seen] < key)
            seen++;
        outcome hit = join_pieces(input, findings, pieces);
        if (hit.speed <= input->hit_speed || (seen < events->landing.count && landed[seen] == key))
            continue;
        if (hit.separation > 0)
            landing[landings++] = key;
        shape_link link = link_of_key(input->shapes, input->bodies, key);
        hits[events->hits.count++] = (scree_hit_event){link.side[0], link.side[1], hit.point,
                                                       hit.normal,   hit.speed,    hit.impulse};
    }
    if (landings)
        memcpy(landed, landing, landings * sizeof *landing);
    events->landing.count = landings;
    return true;
}

bool events_report_contacts(events *events, const contact_report *input,
                            const stage_context *context)
{
    uint32_t count = 0;
    const finding *findings = list_findings(input, context->arena, &count);
    if (findings)
        findings = findings_sort(findings, count, context);
    if (!findings || ((input->shapes->roles_seen & ROLE_HIT_EVENTS) &&
                      !report_hits(events, input, findings, count, context))) {
        events->landing.count = 0;
        return false;
    }
    const link_update update = {input->shapes,     input->bodies,   findings, count,
                                SCREE_EVENT_BEGIN, SCREE_EVENT_END, true};
    return !(input->shapes->roles_seen & ROLE_CONTACT_EVENTS) ||
           links_update(&events->touching, &events->contacts, &events->spare, &update,
                        context->heap);
}
