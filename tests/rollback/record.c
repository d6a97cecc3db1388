/* Reading all that a world will tell. Causes come before their effects, so that the first
 * difference is the one that explains the most. */
#include "host.h"
#include "transcript.h"

#include <string.h>

enum { QUERIES = 6, HITS = 4, HEAD_BYTES = 32 };

static void record_touches(transcript *t, const scree_world *world, const scree_body *bodies,
                           uint32_t count)
{
    uint32_t total = 0;
    uint32_t *starts = transcript_add(t, "starts of touches", &WORD_LAYOUT, count + 1);
    assert_ok(scree_bodies_get_touches(world, bodies, sizeof *bodies, count, NULL,
                                       sizeof(scree_touch), 0, starts, &total, NULL));
    scree_touch *touches = transcript_add(t, "touches", &TOUCH_LAYOUT, total);
    assert_ok(scree_bodies_get_touches(world, bodies, sizeof *bodies, count, touches,
                                       sizeof *touches, total, NULL, NULL, NULL));
    assert_ok(scree_world_get_contacts(world, NULL, sizeof(scree_contact), 0, &total, NULL));
    scree_contact *contacts = transcript_add(t, "contacts", &CONTACT_LAYOUT, total);
    assert_ok(scree_world_get_contacts(world, contacts, sizeof *contacts, total, NULL, NULL));
}

static void record_parts(transcript *t, const scree_world *world, const scree_body *bodies,
                         uint32_t count)
{
    scree_stats stats = stats_of(world);
    scree_shape *shapes = transcript_add(t, "shapes", &HANDLE_LAYOUT, stats.shapes);
    scree_joint *edges = transcript_add(t, "joints of bodies", &HANDLE_LAYOUT, 2 * stats.joints);
    for (uint32_t i = 0, shape = 0, edge = 0, own = 0; i < count; i++) {
        assert_ok(scree_body_get_shapes(world, bodies[i], shapes + shape, stats.shapes - shape,
                                        &own, NULL));
        shape += own;
        assert_ok(scree_body_get_joints(world, bodies[i], edges + edge, 2 * stats.joints - edge,
                                        &own, NULL));
        edge += own;
    }
    assert_ok(
        scree_shapes_get_states(world, shapes, sizeof *shapes, stats.shapes,
                                transcript_add(t, "shape states", &SHAPE_LAYOUT, stats.shapes),
                                sizeof(scree_shape_state), NULL));
    scree_joint *joints = transcript_add(t, "joints", &HANDLE_LAYOUT, stats.joints);
    assert_ok(scree_world_get_joints(world, joints, sizeof *joints, stats.joints, NULL, NULL));
    assert_ok(
        scree_joints_get_defs(world, joints, sizeof *joints, stats.joints,
                              transcript_add(t, "joint defs", &JOINT_DEF_LAYOUT, stats.joints),
                              sizeof(scree_joint_def), NULL));
    assert_ok(
        scree_joints_get_states(world, joints, sizeof *joints, stats.joints,
                                transcript_add(t, "joint states", &JOINT_LAYOUT, stats.joints),
                                sizeof(scree_joint_state), NULL));
}

#define RECORD_DRAWING(draw, name, of)                                       \
    do {                                                                     \
        uint32_t count = 0;                                                  \
        assert_ok(draw(world, NULL, NULL, (of).size, 0, &count, NULL));      \
        void *records = transcript_add(t, name, &(of), count);               \
        assert_ok(draw(world, NULL, records, (of).size, count, NULL, NULL)); \
    } while (0)

static void record_drawing(transcript *t, scree_world *world)
{
    assert_ok(scree_world_label_islands(world, NULL));
    RECORD_DRAWING(scree_world_draw_contacts, "drawn contacts", DRAWN_CONTACT_LAYOUT);
    RECORD_DRAWING(scree_world_draw_pieces, "drawn pieces", DRAWN_PIECE_LAYOUT);
    RECORD_DRAWING(scree_world_draw_joints, "drawn joints", DRAWN_JOINT_LAYOUT);
}

#define RECORD_QUERIES(ask, name, questions)                                          \
    do {                                                                              \
        def.counts = transcript_add(t, "counts of " name, &WORD_LAYOUT, QUERIES);     \
        def.hits = transcript_add(t, "hits of " name, &QUERY_LAYOUT, QUERIES * HITS); \
        assert_ok(ask(world, &def, questions, sizeof *(questions), QUERIES, NULL));   \
    } while (0)

static void record_queries(transcript *t, const scree_world *world, dice d)
{
    scree_ray rays[QUERIES];
    scree_probe probes[QUERIES];
    scree_vec2 points[QUERIES];
    scree_aabb boxes[QUERIES];
    for (int i = 0; i < QUERIES; i++) {
        scree_vec2 at = {between(&d, 0, 3 * PLOT_WIDTH), 0}, reach = {0, 0};
        at.y = between(&d, 0, 2);
        reach = vector_within(&d, 8);
        points[i] = at;
        rays[i] = (scree_ray){at, reach};
        boxes[i] = (scree_aabb){at, {at.x + 2, at.y + 1}};
        probes[i] = (scree_probe){{2, 0.3F, {{0, 0}, {0.5F, 0.2F}}}, {at, {1, 0}}, reach};
    }
    scree_query_filter filter = {UINT64_MAX, UINT64_MAX, .flags = below(&d, 4)};
    scree_query_def def;
    scree_query_def_init(&def, sizeof def);
    def.mode = one_in(&d, 3) ? SCREE_QUERY_MODE_CLOSEST : SCREE_QUERY_MODE_ALL;
    def.filters = &filter;
    def.capacity = HITS;
    def.hit_stride = HITS * sizeof(scree_query_hit);
    RECORD_QUERIES(scree_world_cast_rays, "rays", rays);
    RECORD_QUERIES(scree_world_cast_probes, "casts", probes);
    RECORD_QUERIES(scree_world_overlap_points, "points", points);
    RECORD_QUERIES(scree_world_overlap_boxes, "boxes", boxes);
    RECORD_QUERIES(scree_world_overlap_probes, "overlaps", probes);
}

static void record_world(transcript *t, const scree_world *world)
{
    scree_world_get_def(world, transcript_add(t, "settings", &WORLD_LAYOUT, 1),
                        offsetof(scree_world_def, threads));
    uint32_t ignored = 0;
    assert_ok(scree_world_get_ignored_pairs(world, NULL, 0, 0, &ignored, NULL));
    assert_ok(scree_world_get_ignored_pairs(
        world, transcript_add(t, "ignored pairs", &IGNORED_LAYOUT, ignored),
        sizeof(scree_ignored_pair), ignored, NULL, NULL));
    scree_stats now = stats_of(world), *kept = transcript_add(t, "stats", &STATS_LAYOUT, 1);
    *kept = (scree_stats){.steps = now.steps,
                          .bodies = now.bodies,
                          .awake = now.awake,
                          .asleep = now.asleep,
                          .lost = now.lost,
                          .shapes = now.shapes,
                          .joints = now.joints,
                          .contacts = now.contacts,
                          .seams = now.seams,
                          .tiles = now.tiles};
    *(uint64_t *)transcript_add(t, "hash", &HANDLE_LAYOUT, 1) = scree_world_hash(world);
}

/* The head comes last, since its checksum would hide where the rest differs. */
static void record_snapshot(transcript *t, const scree_world *world)
{
    snapshot saved = save(world);
    uint32_t rest = (uint32_t)saved.size - HEAD_BYTES;
    memcpy(transcript_add(t, "snapshot bytes past the head", &BYTE_LAYOUT, rest),
           (char *)saved.bytes + HEAD_BYTES, rest);
    memcpy(transcript_add(t, "snapshot head", &BYTE_LAYOUT, HEAD_BYTES), saved.bytes, HEAD_BYTES);
    free(saved.bytes);
}

void record_state(transcript *t, scree_world *world, uint64_t seed)
{
    uint32_t count = stats_of(world).bodies;
    scree_body *bodies = transcript_add(t, "bodies", &HANDLE_LAYOUT, count);
    assert_ok(scree_world_get_bodies(world, bodies, sizeof *bodies, count, NULL, NULL));
    assert_ok(scree_bodies_get_states(world, bodies, sizeof *bodies, count,
                                      transcript_add(t, "body states", &BODY_LAYOUT, count),
                                      sizeof(scree_body_state), NULL));
    assert_ok(scree_bodies_get_bounds(world, bodies, sizeof *bodies, count,
                                      transcript_add(t, "bounds", &BOUNDS_LAYOUT, count),
                                      sizeof(scree_aabb), NULL));
    assert_ok(
        scree_bodies_get_precise_poses(world, bodies, sizeof *bodies, count,
                                       transcript_add(t, "precise poses", &PRECISE_LAYOUT, count),
                                       sizeof(scree_precise_pose), NULL));
    record_parts(t, world, bodies, count);
    record_touches(t, world, bodies, count);
    record_drawing(t, world);
    record_queries(t, world, (dice){seed});
    record_world(t, world);
    record_snapshot(t, world);
}

#define RECORD_EVENTS(get, name, of)                                         \
    do {                                                                     \
        uint32_t count = get(world, NULL, (of).size, 0);                     \
        get(world, transcript_add(t, name, &(of), count), (of).size, count); \
    } while (0)

void record_events(transcript *t, const scree_world *world)
{
    RECORD_EVENTS(scree_world_get_contact_events, "contact events", CONTACT_EVENT_LAYOUT);
    RECORD_EVENTS(scree_world_get_hit_events, "hit events", HIT_LAYOUT);
    RECORD_EVENTS(scree_world_get_sensor_events, "sensor events", SENSOR_EVENT_LAYOUT);
    RECORD_EVENTS(scree_world_get_body_events, "body events", BODY_EVENT_LAYOUT);
    RECORD_EVENTS(scree_world_get_joint_events, "joint events", JOINT_EVENT_LAYOUT);
    *(uint32_t *)transcript_add(t, "completeness", &WORD_LAYOUT, 1) =
        scree_world_events_are_complete(world);
}

void record_moved_bodies(transcript *t, const scree_world *world)
{
    RECORD_EVENTS(scree_world_get_moved_bodies, "moved bodies", MOVED_LAYOUT);
}
