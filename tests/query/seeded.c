/* Every kind of query against brute force, in a world that keeps changing. */
#include "brute.h"

enum { MOST_PIECES = 2048, MOST_HITS = 256, LINKS = 150 };
typedef enum kind { RAY, CAST, POINT, BOX, OVERLAP, KINDS } kind;

static const double ROUNDING = 1e-4;

static float between(unsigned short *seed, float low, float high)
{
    return low + (high - low) * (float)erand48(seed);
}

static scree_vec2 somewhere(unsigned short *seed, float reach)
{
    float x = between(seed, -reach, reach);
    return (scree_vec2){x, between(seed, -reach, reach)};
}

static scree_body add_something(scree_world *world, unsigned short *seed)
{
    static const scree_vec2 CUP[] = {{-1, 0}, {1, 0}, {1, 1}, {0.6F, 1}, {0, 0.3F}, {-1, 1.2F}};
    const scree_geometry_def outlines[] = {circle(0.6F),     box(1.5F, 0.4F),
                                           capsule(1, 0.3F), regular(5, 0.7F),
                                           regular(20, 1),   rounded(box(1, 0.5F), 0.2F),
                                           polygon(CUP, 6),  shifted(regular(3, 0.5F), 1, 0)};
    body_spec spec = SPEC(.at = somewhere(seed, 12));
    spec.angle = between(seed, -3, 3);
    spec.type = (scree_body_type)(nrand48(seed) % 5 % 3);
    spec.category = 1U << nrand48(seed) % 2;
    if (spec.type != SCREE_BODY_STATIC && nrand48(seed) % 3 == 0)
        spec.velocity = somewhere(seed, 5);
    long first = nrand48(seed) % 7;
    return add_compound(world, outlines + first, 1 + (nrand48(seed) % 4 == 0), spec);
}

static scree_probe make_probe(kind kind, unsigned short *seed)
{
    scree_vec2 at = somewhere(seed, 13);
    scree_probe probe = {.convex = {1, 0, {at}}, .at.rotation = {1, 0}};
    if (kind == RAY || kind == CAST)
        probe.translation = somewhere(seed, kind == RAY ? 10 : 4);
    if (kind == RAY && nrand48(seed) % 4 == 0)
        probe.translation.x = 0;
    if (kind == RAY || kind == POINT)
        return probe;
    scree_vec2 far = {at.x + between(seed, 0.1F, 3), at.y + between(seed, 0.1F, 3)};
    probe.convex = (scree_convex){4, 0, {at, {far.x, at.y}, far, {at.x, far.y}}};
    if (kind != BOX) {
        probe.convex.count = 1 + (uint32_t)nrand48(seed) % 4;
        probe.convex.radius = probe.convex.count < 3 || nrand48(seed) % 2 ? 0.3F : 0;
    }
    return probe;
}

static uint32_t ask(const scree_world *world, kind kind, const scree_probe *probe,
                    scree_query_mode mode, const scree_query_filter *filter, scree_query_hit *hits,
                    uint32_t capacity)
{
    uint32_t count = 0;
    scree_query_def def = {sizeof def, mode, filter, hits, &count, .capacity = capacity};
    const scree_vec2 *v = probe->convex.vertices;
    if (kind == RAY)
        assert_ok(
            scree_world_cast_rays(world, &def, &(scree_ray){v[0], probe->translation}, 0, 1, NULL));
    else if (kind == CAST)
        assert_ok(scree_world_cast_probes(world, &def, probe, 0, 1, NULL));
    else if (kind == POINT)
        assert_ok(scree_world_overlap_points(world, &def, v, 0, 1, NULL));
    else if (kind == BOX)
        assert_ok(scree_world_overlap_boxes(world, &def, &(scree_aabb){v[0], v[2]}, 0, 1, NULL));
    else
        assert_ok(scree_world_overlap_probes(world, &def, probe, 0, 1, NULL));
    return count;
}

static bool is_behind(const scree_probe *probe, const scree_drawn_piece *link)
{
    const scree_vec2 *end = link->convex.vertices;
    scree_vec2 out = {end[1].y - end[0].y, end[0].x - end[1].x};
    float height = 0;
    for (uint32_t i = 0; i < probe->convex.count; i++)
        height += out.x * (probe->convex.vertices[i].x - end[0].x) +
                  out.y * (probe->convex.vertices[i].y - end[0].y);
    return height < 0 || out.x * probe->translation.x + out.y * probe->translation.y >= 0;
}

typedef struct trial {
    kind kind;
    scree_probe probe;
    scree_query_filter filter;
    scree_drawn_piece pieces[MOST_PIECES];
    uint32_t piece_count;
    scree_query_hit hits[MOST_HITS];
    uint32_t count;
} trial;

/* Returns 1 if the query listed the shape. */
static uint32_t check_shape(const scree_world *world, const trial *t, scree_shape shape)
{
    scree_shape_state state;
    assert_ok(scree_shapes_get_states(world, &shape, 0, 1, &state, sizeof state, NULL));
    const scree_query_hit *hit = NULL;
    for (uint32_t i = 0; i < t->count; i++)
        hit = t->hits[i].shape.id == shape.id ? &t->hits[i] : hit;
    brute_answer whole = {HUGE_VAL, HUGE_VAL};
    double off_surface = HUGE_VAL;
    double off_normal = HUGE_VAL;
    for (const scree_drawn_piece *p = t->pieces; p < t->pieces + t->piece_count; p++) {
        if (p->shape.id != shape.id ||
            (t->kind <= CAST && (p->flags & SCREE_PIECE_LINK) && is_behind(&t->probe, p)))
            continue;
        brute_answer one = brute_meet(&t->probe, &p->convex);
        whole.least_gap = fmin(whole.least_gap, one.least_gap);
        whole.fraction = one.least_gap < 1e-7 ? fmin(whole.fraction, one.fraction) : whole.fraction;
        if (!hit || brute_gap(hit->point, &p->convex) > ROUNDING)
            continue;
        off_surface = 0;
        scree_vec2 above = {hit->point.x + hit->normal.x, hit->point.y + hit->normal.y};
        off_normal = fmin(off_normal, fabs(brute_gap(above, &p->convex) - 1));
    }
    bool skipped = t->kind <= CAST && t->filter.flags && whole.fraction == 0;
    if (skipped || !(state.filter.category & t->filter.mask) || whole.least_gap > ROUNDING) {
        cr_assert_null(hit, "kind %d hit what it should not", t->kind);
    } else if (whole.least_gap < 1e-7) {
        cr_assert_not_null(hit, "kind %d missed by %g", t->kind, whole.least_gap);
        cr_assert(hit->body.id == state.body.id && off_surface == 0);
        cr_assert_eq(hit->initial, whole.fraction == 0);
        expect_near(hit->fraction, whole.fraction, ROUNDING);
        cr_assert(hit->initial || off_normal < 1e-3, "kind %d: normal %g", t->kind, off_normal);
    }
    return hit != NULL;
}

/* Whether the first hit listed is on a fixed shape, at a point that another one covers. */
static bool first_hit_is_hidden(const trial *t)
{
    bool is_fixed = false;
    bool is_covered = false;
    for (const scree_drawn_piece *p = t->pieces; t->count && p < t->pieces + t->piece_count; p++) {
        if (p->type == SCREE_BODY_DYNAMIC)
            continue;
        if (p->shape.id == t->hits->shape.id)
            is_fixed = true;
        else
            is_covered |= brute_gap(t->hits->point, &p->convex) < ROUNDING;
    }
    return is_fixed && is_covered;
}

static void check_query(const scree_world *world, trial *t)
{
    t->count = ask(world, t->kind, &t->probe, SCREE_QUERY_MODE_ALL, &t->filter, t->hits, MOST_HITS);
    cr_assert_lt(t->count, MOST_HITS);
    uint32_t listed = 0;
    for (uint32_t i = 0; i < t->piece_count; i++) {
        uint32_t first = 0;
        while (t->pieces[first].shape.id != t->pieces[i].shape.id)
            first++;
        listed += first == i ? check_shape(world, t, t->pieces[i].shape) : 0;
    }
    cr_assert_eq(listed, t->count, "a shape is listed twice, or is gone");
    for (const scree_query_hit *h = t->hits + 1; h < t->hits + t->count; h++)
        cr_assert(h[-1].fraction < h->fraction ||
                  (h[-1].fraction == h->fraction && h[-1].shape.id < h->shape.id));

    scree_query_hit few[3];
    cr_assert_eq(ask(world, t->kind, &t->probe, SCREE_QUERY_MODE_ALL, &t->filter, few, 3),
                 t->count);
    cr_assert(same_bits(few, t->hits, (t->count < 3 ? t->count : 3) * sizeof *few));
    uint32_t found = ask(world, t->kind, &t->probe, SCREE_QUERY_MODE_CLOSEST, &t->filter, few, 1);
    cr_assert_eq(found, few->shape.id != 0);
    cr_assert_eq(ask(world, t->kind, &t->probe, SCREE_QUERY_MODE_ANY, &t->filter, NULL, 0), found);
    /* Only what skips the shape that it starts in can come to a hidden face first. */
    if (t->kind <= CAST && t->filter.flags && first_hit_is_hidden(t))
        cr_assert(!found || few->fraction >= t->hits->fraction);
    else
        cr_assert(t->count ? same_bits(few, t->hits, sizeof *few) : !found);
}

static void change_something(scree_world *world, unsigned short *seed, uint32_t round)
{
    scree_body bodies[MOST_PIECES];
    uint32_t count = 0;
    assert_ok(scree_world_get_bodies(world, bodies, sizeof *bodies, MOST_PIECES, &count, NULL));
    for (uint32_t k = 0; k < 1 + round % 7 * 2; k++) {
        scree_body body = bodies[1 + (uint32_t)nrand48(seed) % (count - 1)];
        long choice = scree_body_exists(world, body) ? nrand48(seed) % 4 : 0;
        if (choice < 2)
            add_something(world, seed);
        if (choice == 1)
            assert_ok(scree_body_destroy(world, body, NULL));
        if (choice >= 2)
            assert_ok(scree_body_set_pose(world, body, (scree_pose){somewhere(seed, 12), 1}, NULL));
    }
    if (round % 4 == 3)
        step(world, round % 8 == 3 ? 1 : 45);
}

Test(query, every_kind_agrees_with_brute_force_as_the_world_changes)
{
    static trial t;
    unsigned short seed[3] = {1, 2, 3};
    scree_world_def def = sleepy_world();
    def.gravity.y = 0;
    scree_world *world = make_world(def);
    scree_vec2 hills[LINKS];
    for (int i = 0; i < LINKS; i++)
        hills[i] = (scree_vec2){(float)i / 5 - 15, 2 * sinf((float)i / 7)};
    add_body(world, chain(hills, LINKS, 0), .type = SCREE_BODY_STATIC);
    for (int i = 0; i < 80; i++)
        add_something(world, seed);
    uint32_t hits[KINDS] = {0};
    for (uint32_t round = 0; round < 24; round++) {
        assert_ok(scree_world_draw_pieces(world, NULL, t.pieces, sizeof *t.pieces, MOST_PIECES,
                                          &t.piece_count, NULL));
        for (uint32_t i = 0; i < 6 * KINDS; i++) {
            t.kind = i % KINDS;
            t.probe = make_probe(t.kind, seed);
            t.filter =
                (scree_query_filter){1, i % 3 ? 3 : 1, .flags = i % 2 * SCREE_QUERY_SKIP_INITIAL};
            check_query(world, &t);
            hits[t.kind] += t.count;
        }
        change_something(world, seed, round);
    }
    for (int k = 0; k < KINDS; k++)
        cr_expect_gt(hits[k], 10);
    scree_world_destroy(world);
}
