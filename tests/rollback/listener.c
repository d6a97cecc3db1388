#include "listener.h"

#include <stdlib.h>

enum { MOST_HITS = 1024 };

/* Overlaps within this of grazing may go either way. */
#define MARGIN 0.005F

/* Farther out, a float is too coarse for that margin. */
#define RANGE 1000

static uint32_t find(const pair_set *set, scree_shape a, scree_shape b)
{
    uint32_t i = 0;
    while (i < set->count && (set->at[i].a.id != a.id || set->at[i].b.id != b.id))
        i++;
    return i;
}

static bool holds(const pair_set *set, scree_shape a, scree_shape b)
{
    return find(set, a, b) < set->count;
}

static void add(pair_set *set, scree_shape a, scree_shape b)
{
    if (set->count == set->room) {
        set->room = 2 * set->room + 64;
        shape_pair *larger = realloc(set->at, set->room * sizeof *larger);
        if (!larger)
            abort();
        set->at = larger;
    }
    set->at[set->count++] = (shape_pair){a, b};
}

static void require(bool condition, const char *when, scree_shape a, scree_shape b,
                    const char *fault)
{
    if (!condition)
        cr_assert_fail("%s: shapes %#llx and %#llx %s", when, (unsigned long long)a.id,
                       (unsigned long long)b.id, fault);
}

static void toggle(pair_set *set, scree_shape a, scree_shape b, bool joined, const char *when)
{
    uint32_t i = find(set, a, b);
    require(joined == (i == set->count), when, a, b,
            joined ? "met twice" : "parted without meeting");
    if (joined)
        add(set, a, b);
    else if (i < set->count)
        set->at[i] = set->at[--set->count];
}

void listener_hear(listener *l, const scree_world *world, const char *when)
{
    uint32_t count = scree_world_get_contact_events(world, NULL, 0, 0);
    scree_contact_event *contacts = zeroed(count, sizeof *contacts);
    scree_world_get_contact_events(world, contacts, sizeof *contacts, count);
    for (const scree_contact_event *e = contacts; e < contacts + count; e++) {
        require(!holds(&l->touching, e->b.shape, e->a.shape), when, e->a.shape, e->b.shape,
                "changed sides");
        toggle(&l->touching, e->a.shape, e->b.shape, e->type == SCREE_EVENT_BEGIN, when);
    }
    free(contacts);
    count = scree_world_get_sensor_events(world, NULL, 0, 0);
    scree_sensor_event *sensors = zeroed(count, sizeof *sensors);
    scree_world_get_sensor_events(world, sensors, sizeof *sensors, count);
    for (const scree_sensor_event *e = sensors; e < sensors + count; e++)
        toggle(&l->overlapping, e->sensor.shape, e->visitor.shape, e->type == SCREE_EVENT_ENTER,
               when);
    free(sensors);
}

static bool reports_contacts(const scree_world *world, scree_shape a, scree_shape b)
{
    return (shape_state_of(world, a).flags | shape_state_of(world, b).flags) &
           SCREE_SHAPE_CONTACT_EVENTS;
}

/* A body that this step lost is parted from the others by the next. */
static bool was_solid(const scree_world *world, scree_shape shape)
{
    if (!scree_shape_exists(world, shape))
        return false;
    scree_shape_state state = shape_state_of(world, shape);
    scree_body_state body = state_of(world, state.body);
    return !(state.flags & SCREE_SHAPE_SENSOR) &&
           (body.lost || !(body.flags & SCREE_BODY_DISABLED));
}

static void check_contacts(const pair_set *begun, const scree_world *world, const char *when)
{
    for (uint32_t i = 0; i < begun->count; i++) {
        scree_shape a = begun->at[i].a, b = begun->at[i].b;
        require(was_solid(world, a) && was_solid(world, b) && reports_contacts(world, a, b), when,
                a, b, "can have no contact events, and had no end");
    }
    uint32_t count = 0;
    scree_contact *contacts = contacts_of(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        scree_shape a = contacts[i].a.shape, b = contacts[i].b.shape;
        if (contacts[i].normal_forces[0] + contacts[i].normal_forces[1] > 0 &&
            reports_contacts(world, a, b))
            require(holds(begun, a, b) || holds(begun, b, a), when, a, b,
                    "press, and had no begin");
    }
    free(contacts);
}

/* The piece with the margin added all round, or shrunk by a tenth about its middle. */
static scree_probe probe_of(scree_convex piece, bool grown)
{
    scree_vec2 middle = {0, 0};
    for (uint32_t i = 0; i < piece.count; i++) {
        middle.x += piece.vertices[i].x / (float)piece.count;
        middle.y += piece.vertices[i].y / (float)piece.count;
    }
    float scale = grown ? 1 : 0.9F;
    for (uint32_t i = 0; i < piece.count; i++)
        piece.vertices[i] = (scree_vec2){scale * (piece.vertices[i].x - middle.x),
                                         scale * (piece.vertices[i].y - middle.y)};
    piece.radius = grown ? piece.radius + MARGIN : scale * piece.radius;
    return (scree_probe){.convex = piece, .at = {middle, {1, 0}}};
}

static bool are_let_meet(const scree_world *world, scree_shape one, scree_shape other)
{
    scree_shape_state a = shape_state_of(world, one), b = shape_state_of(world, other);
    if (a.group == b.group && a.group != 0)
        return a.group > 0;
    return (a.filter.category & b.filter.mask) && (b.filter.category & a.filter.mask);
}

/* No query finds a shape with an empty mask, though a sensor of its group sees it. */
static bool meet_unseen(const scree_world *world, scree_shape sensor, scree_shape visitor)
{
    return scree_shape_exists(world, sensor) && scree_shape_exists(world, visitor) &&
           !shape_state_of(world, visitor).filter.mask && are_let_meet(world, sensor, visitor);
}

static void add_overlaps(pair_set *found, const scree_world *world, const scree_drawn_piece *piece,
                         bool grown)
{
    scree_query_filter filter = {UINT64_MAX, UINT64_MAX, piece->body, SCREE_QUERY_SKIP_STATIC, 0};
    scree_probe probe = probe_of(piece->convex, grown);
    static scree_query_hit hits[MOST_HITS];
    uint32_t count = 0;
    assert_ok(scree_world_overlap_probe(world, &probe, &filter, hits, MOST_HITS, &count, NULL));
    for (uint32_t i = 0; i < count && i < MOST_HITS; i++)
        if (are_let_meet(world, piece->shape, hits[i].shape))
            add(found, piece->shape, hits[i].shape);
}

static bool is_in_range(const scree_world *world, scree_body body)
{
    scree_vec2 at = state_of(world, body).pose.position;
    return fabsf(at.x) < RANGE && fabsf(at.y) < RANGE;
}

static void check_sensors(const pair_set *entered, const scree_world *world, const char *when)
{
    uint32_t count = 0, size = sizeof(scree_drawn_piece);
    assert_ok(scree_world_draw_pieces(world, NULL, NULL, size, 0, &count, NULL));
    scree_drawn_piece *pieces = zeroed(count, size);
    assert_ok(scree_world_draw_pieces(world, NULL, pieces, size, count, NULL, NULL));
    pair_set certain = {0}, possible = {0};
    for (const scree_drawn_piece *piece = pieces; piece < pieces + count; piece++)
        if ((piece->flags & SCREE_PIECE_SENSOR) && is_in_range(world, piece->body)) {
            add_overlaps(&certain, world, piece, false);
            add_overlaps(&possible, world, piece, true);
        }
    for (uint32_t i = 0; i < certain.count; i++) {
        scree_shape a = certain.at[i].a, b = certain.at[i].b;
        require(holds(entered, a, b), when, a, b, "overlap, and had no enter");
    }
    for (uint32_t i = 0; i < entered->count; i++) {
        scree_shape a = entered->at[i].a, b = entered->at[i].b;
        require(holds(&possible, a, b) || meet_unseen(world, a, b) ||
                    (scree_shape_exists(world, a) &&
                     !is_in_range(world, shape_state_of(world, a).body)),
                when, a, b, "do not overlap, and had no leave");
    }
    free(certain.at);
    free(possible.at);
    free(pieces);
}

void listener_check(const listener *l, const scree_world *world, const char *when)
{
    check_contacts(&l->touching, world, when);
    check_sensors(&l->overlapping, world, when);
}

void listener_free(listener *l)
{
    free(l->touching.at);
    free(l->overlapping.at);
}
