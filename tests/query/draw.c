#include "support.h"

enum { ROOM = 4096 };

Test(draw, pieces_are_where_their_bodies_put_them)
{
    scree_world *world = make_world(default_world());
    scree_body plank =
        add_body(world, box(4, 2), .at = {10, 5}, .angle = (float)M_PI / 2, .velocity = {3, 4});
    add_body(world, circle(1), .at = {-10, 0}, .type = SCREE_BODY_STATIC);
    add_body(world, circle(1), .flags = SCREE_BODY_DISABLED);
    scree_drawn_piece piece;
    uint32_t count = 0;
    assert_ok(scree_world_draw_pieces(world, NULL, &piece, sizeof piece, 1, &count, NULL));
    cr_expect(count == 2 && piece.body.id == plank.id && piece.flags == SCREE_PIECE_AWAKE);
    expect_near(piece.speed, 5, 1e-6);
    cr_assert_eq(piece.convex.count, 4);
    for (int i = 0; i < 4; i++) {
        expect_near(fabsf(piece.convex.vertices[i].x - 10), 1, 1e-5);
        expect_near(fabsf(piece.convex.vertices[i].y - 5), 2, 1e-5);
    }
    const scree_aabb view = {{-9.5F, 0}, {8.5F, 9}};
    assert_ok(scree_world_draw_pieces(world, &view, &piece, sizeof piece, 1, &count, NULL));
    cr_expect(count == 1 && piece.type == SCREE_BODY_STATIC && piece.convex.radius == 1);

    scree_body all[3];
    assert_ok(scree_world_get_bodies(world, all, sizeof *all, 3, &count, NULL));
    cr_expect(count == 3 && all[0].id == plank.id);
    scree_world_destroy(world);
}

Test(draw, stacks_show_their_contacts_and_islands_awake_and_asleep)
{
    scree_world *world = make_world(sleepy_world());
    add_ground(world, .friction = 0.6F);
    add_body(world, box(1, 1), .at = {0, 0.5F});
    add_body(world, circle(0.5F), .at = {0, 1.5F});
    add_body(world, box(1, 1), .at = {5, 0.5F});
    for (uint32_t asleep = 0; asleep < 2; asleep++) {
        step(world, asleep ? 120 : 5);
        scree_drawn_contact contacts[8];
        uint32_t count = 0;
        assert_ok(
            scree_world_draw_contacts(world, NULL, contacts, sizeof *contacts, 8, &count, NULL));
        cr_assert_eq(count, 5);
        double x = 0;
        double y = 0;
        for (uint32_t i = 0; i < count; i++) {
            expect_near(fabsf(contacts[i].normal.y), 1, 1e-3);
            cr_expect_eq(contacts[i].awake, !asleep);
            x += (double)contacts[i].point.x;
            y += (double)contacts[i].point.y;
        }
        expect_near(x, -0.5 + 0.5 + 0 + 4.5 + 5.5, 0.02);
        expect_near(y, 1, 0.02);

        scree_drawn_piece p[4];
        assert_ok(scree_world_label_islands(world, NULL));
        assert_ok(scree_world_draw_pieces(world, NULL, p, sizeof *p, 4, NULL, NULL));
        cr_expect(p[0].island == 0 && p[1].island && p[1].island == p[2].island);
        cr_expect(p[3].island && p[3].island != p[1].island);
        cr_expect_eq(p[1].flags, asleep ? SCREE_PIECE_ASLEEP : SCREE_PIECE_AWAKE);
    }
    scree_world_destroy(world);
}

static bool holds(scree_aabb box, scree_vec2 point)
{
    return scree_aabbs_overlap(box, (scree_aabb){point, point});
}

Test(draw, every_strategy_has_a_cell_for_every_box)
{
    static scree_aabb boxes[ROOM];
    static scree_drawn_cell cells[ROOM];
    for (scree_strategy strategy = 0; strategy < SCREE_STRATEGY_BRUTE; strategy++) {
        scree_world_def def = default_world();
        def.broadphase = strategy;
        scree_world *world = make_world(def);
        add_heap(world, 300);
        step(world, 3);
        add_body(world, circle(1), .at = {0, 500});
        uint32_t box_count = 0;
        uint32_t count = 0;
        assert_ok(
            scree_world_draw_boxes(world, NULL, boxes, sizeof *boxes, ROOM, &box_count, NULL));
        assert_ok(scree_world_draw_cells(world, NULL, cells, sizeof *cells, ROOM, &count, NULL));
        cr_assert(box_count > 300 && count > 1 && count < ROOM);
        for (uint32_t b = 0; b < box_count; b++) {
            uint32_t c = 0;
            while (c < count && !holds(cells[c].box, boxes[b].min))
                c++;
            cr_assert_lt(c, count, "%s misses box %u", scree_strategy_name(strategy), b);
        }
        scree_world_destroy(world);
    }
}

Test(draw, pairs_name_pieces_until_the_pieces_change)
{
    scree_world *world = make_world(default_world());
    scree_body gone = add_body(world, circle(1), .at = {-50, 0});
    add_body(world, box(2, 2), .type = SCREE_BODY_STATIC);
    scree_body far = add_body(world, circle(1), .at = {50, 0});
    add_body(world, circle(1), .at = {0, 1.9F});
    assert_ok(scree_bodies_destroy(world, &gone, sizeof gone, 1, NULL));
    step(world, 1);
    scree_pair pairs[2];
    uint32_t count = 0;
    assert_ok(scree_world_draw_pairs(world, pairs, sizeof *pairs, 2, &count, NULL));
    cr_expect(count == 1 && pairs[0].a == 0 && pairs[0].b == 2);

    assert_ok(scree_bodies_destroy(world, &far, sizeof far, 1, NULL));
    assert_ok(scree_world_draw_pairs(world, pairs, sizeof *pairs, 2, &count, NULL));
    cr_expect_eq(count, 0);
    step(world, 1);
    assert_ok(scree_world_draw_pairs(world, pairs, sizeof *pairs, 2, &count, NULL));
    cr_expect(count == 1 && pairs[0].a == 0 && pairs[0].b == 1);
    scree_world_destroy(world);
}
