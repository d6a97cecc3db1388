/* A neighbour that could hide a contact meets the piece at that very place, and so touches the same
 * body. The body's other pairs therefore name every neighbour that matters: nothing is stored,
 * and tiles, chains and outlines mix freely. */
#include "collision/narrow/internal_edges.h"

#include "base/sort.h"
#include "collision/narrow/surface.h"

#include <float.h>

typedef enum verdict { SOUND, DEEP, DROPPED } verdict;

typedef struct edge_job {
    const narrow_input *input;
    manifold *contacts;
    const uint64_t *order; /* pair, then contact; a body's contacts are together */
    uint64_t *verdict;     /* for each contact */
    span body;             /* of `order` */
} edge_job;

static pair_ends ends_at(const edge_job *m, uint32_t i)
{
    return m->input->pairs.ends[m->order[i] >> 32];
}

static span window_about(span all, uint32_t i)
{
    return (span){i - all.begin > WINDOW ? i - WINDOW : all.begin,
                  all.end - i > WINDOW ? i + WINDOW : all.end};
}

/* All fixed bodies count as one. */
static bool against_the_same(const shapes *shapes, pair_ends one, pair_ends other)
{
    return one.body_b == other.body_b ||
           (shapes->role[one.shape_b] & shapes->role[other.shape_b] & ROLE_FIXED);
}

typedef struct neighbour_list {
    uint32_t count;
    uint32_t shape[MOST_NEIGHBOURS], body[MOST_NEIGHBOURS];
} neighbour_list;

static void offer(neighbour_list *list, const shapes *shapes, uint32_t own, uint32_t shape,
                  uint32_t body)
{
    if (shape == own || list->count == MOST_NEIGHBOURS ||
        !(shapes->role[own] & (ROLE_PIECE | ROLE_FIXED)) ||
        !aabb_overlaps(shapes->box[own], shapes->box[shape]))
        return;
    for (uint32_t k = 0; k < list->count; k++)
        if (list->shape[k] == shape)
            return;
    list->shape[list->count] = shape;
    list->body[list->count++] = body;
}

/* Two corners that only just meet make no contact, and one slide across a floor meets many. An idle
 * shape counts only if it is this close to shape a too, since it is then in the pair list whatever
 * the margins of the boxes. */
static void offer_untouched(neighbour_list *list, const narrow_input *input, pair_ends ends,
                            const manifold *contact)
{
    const shapes *shapes = input->shapes;
    span run = shapes->run[ends.shape_a];
    /* Idle shapes come last in a run. Most bodies on a floor are near no other. */
    bool alone = contact->pair + 1 == run.end &&
                 (contact->pair == run.begin ||
                  input->pairs.ends[contact->pair - 1].shape_b < shapes->awake);
    if (alone)
        return;
    int deepest = contact->separation[1] < contact->separation[0];
    vec2 at = vec2_add(input->bodies->pose[ends.body_a].center,
                       vec2_rotate(contact->normal,
                                   (vec2){contact->reach - larger(least_separation(contact), 0) / 2,
                                          contact->along[deepest]}));
    float r = 0.48F * input->step->speculative;
    aabb near = {at.x - r, at.y - r, at.x + r, at.y + r};
    placed piece;
    place_shape(shapes, input->geometries, ends.shape_a, input->bodies->pose[ends.body_a],
                (vec2){0, 0}, &piece);
    piece.radius += r;
    aabb around_a = placed_bounds(&piece);
    for (uint32_t p = run.end; p-- > run.begin && input->pairs.ends[p].shape_b >= shapes->awake;) {
        pair_ends other = input->pairs.ends[p];
        if (input->pairs.pairing[p] != PAIRING_NONE &&
            (shapes->role[other.shape_b] & (ROLE_FIXED | ROLE_ONE_WAY)) == ROLE_FIXED &&
            aabb_overlaps(near, shapes->box[other.shape_b]) &&
            aabb_overlaps(around_a, shapes->box[other.shape_b]))
            offer(list, shapes, ends.shape_b, other.shape_b, other.body_b);
    }
}

/* False if there is nothing that could hide contact i. */
static bool place_surfaces(const edge_job *m, uint32_t i, surface side[2])
{
    const narrow_input *input = m->input;
    const shapes *shapes = input->shapes;
    pair_ends ends = ends_at(m, i);
    neighbour_list near[2];
    near[0].count = near[1].count = 0;
    span window = window_about(m->body, i);
    for (uint32_t k = window.begin; k < window.end; k++) {
        pair_ends other = ends_at(m, k);
        if (!against_the_same(shapes, ends, other))
            continue;
        offer(&near[0], shapes, ends.shape_a, other.shape_a, other.body_a);
        offer(&near[1], shapes, ends.shape_b, other.shape_b, other.body_b);
    }
    if (input->has_all_pairs && (shapes->role[ends.shape_b] & ROLE_FIXED) &&
        m->body.end - m->body.begin <= WINDOW)
        offer_untouched(&near[1], input, ends, &m->contacts[(uint32_t)m->order[i]]);
    if (!near[0].count && !near[1].count &&
        !((shapes->role[ends.shape_a] | shapes->role[ends.shape_b]) & ROLE_LINK))
        return false;

    vec2 origin = input->bodies->pose[ends.body_a].center;
    place_shape(shapes, input->geometries, ends.shape_a, input->bodies->pose[ends.body_a], origin,
                &side[0].piece);
    place_shape(shapes, input->geometries, ends.shape_b, input->bodies->pose[ends.body_b], origin,
                &side[1].piece);
    float rounding = 2 * FLT_EPSILON * larger(fabsf(origin.x), fabsf(origin.y));
    for (int s = 0; s < 2; s++) {
        /* Gaps wider than a quarter of the other piece are real edges. */
        float slack = lesser(4 * input->step->tolerance, placed_thickness(&side[1 - s].piece) / 4);
        side[s].side = s ? -1.0F : 1.0F;
        side[s].slack = slack + rounding;
        side[s].hair = slack / 20 + rounding;
        side[s].neighbours = near[s].count;
        for (uint32_t k = 0; k < near[s].count; k++)
            place_shape(shapes, input->geometries, near[s].shape[k],
                        input->bodies->pose[near[s].body[k]], origin, &side[s].neighbour[k]);
    }
    return true;
}

static bool face_holds(const surface *own, uint32_t face, const surface *other, const placed *part,
                       manifold *contact)
{
    return surface_face_contact(own, face, part, contact) && surface_admits(own, contact) &&
           surface_admits(other, contact);
}

/* Improves `best` by any outer face of `own` that `other` is before, or is buried under. A rod that
 * has poked out through a corner has its end past both walls, and only its middle is left to hold.
 */
static void try_faces(const surface *own, const surface *other, bool buried, manifold *best)
{
    const placed middle = {
        .count = 1, .radius = placed_thickness(&other->piece), .vertex[0] = other->piece.middle};
    uint32_t faces = own->piece.one_sided ? 1 : placed_faces(&own->piece);
    for (uint32_t face = 0; face < faces; face++) {
        manifold contact = {.pair = best->pair};
        if ((buried || above_face(&own->piece, face, other->piece.middle) > 0) &&
            (face_holds(own, face, other, &other->piece, &contact) ||
             face_holds(own, face, other, &middle, &contact)) &&
            least_separation(&contact) > least_separation(best))
            *best = contact;
    }
}

static verdict fix_contact(const edge_job *m, uint32_t i, manifold *contact)
{
    surface side[2];
    if (!place_surfaces(m, i, side))
        return SOUND;
    manifold best = {.pair = contact->pair, .separation = {-NO_POINT, NO_POINT}};
    bool hidden = false;
    bool any_buried = false;
    for (int s = 0; s < 2; s++) {
        if (surface_admits(&side[s], contact))
            continue;
        /* Most hidden contacts are only near, and can wait until they touch. */
        if (least_separation(contact) > 4 * m->input->step->tolerance)
            return DROPPED;
        bool buried =
            !side[s].piece.one_sided && placed_holds(&side[s].piece, side[1 - s].piece.middle, 0);
        try_faces(&side[s], &side[1 - s], buried, &best);
        hidden = true;
        any_buried |= buried;
    }
    /* With no way out in sight, any push is better than sinking through. */
    if (least_separation(&best) == -NO_POINT)
        return hidden && !any_buried ? DROPPED : SOUND;
    float speculative = m->input->step->speculative;
    float plausible = 4 * (lesser(least_separation(contact), 0) - speculative);
    *contact = best;
    if (least_separation(contact) >= speculative)
        return DROPPED;
    return least_separation(contact) < plausible ? DEEP : SOUND;
}

/* A plank across a ledge is deep behind the ledge's side, but its way out is by the top. */
static bool has_sound_neighbour(const edge_job *m, uint32_t i)
{
    span window = window_about(m->body, i);
    for (uint32_t k = window.begin; k < window.end; k++)
        if (m->verdict[(uint32_t)m->order[k]] == SOUND &&
            against_the_same(m->input->shapes, ends_at(m, i), ends_at(m, k)))
            return true;
    return false;
}

static void fix_body(const edge_job *m)
{
    for (uint32_t i = m->body.begin; i < m->body.end; i++)
        m->verdict[(uint32_t)m->order[i]] = fix_contact(m, i, &m->contacts[(uint32_t)m->order[i]]);
    for (uint32_t i = m->body.begin; i < m->body.end; i++)
        if (m->verdict[(uint32_t)m->order[i]] == DEEP && has_sound_neighbour(m, i))
            m->verdict[(uint32_t)m->order[i]] = DROPPED;
}

uint32_t fix_internal_edges(const narrow_input *input, manifold *contacts, uint32_t count,
                            uint64_t *spare)
{
    bool in_order = true;
    for (uint32_t i = 0; i < count; i++) {
        spare[i] = (uint64_t)contacts[i].pair << 32 | i;
        in_order &= i == 0 || contacts[i - 1].pair < contacts[i].pair;
    }
    if (!in_order)
        sort_by_high_half_alone(spare, count, spare + count);

    edge_job m = {input, contacts, spare, spare + count, {0, 0}};
    while (m.body.end < count) {
        m.body.begin = m.body.end;
        while (m.body.end < count &&
               ends_at(&m, m.body.end).body_a == ends_at(&m, m.body.begin).body_a)
            m.body.end++;
        fix_body(&m);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (m.verdict[i] != DROPPED)
            contacts[kept++] = contacts[i];
    return kept;
}
