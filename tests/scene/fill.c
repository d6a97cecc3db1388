#include "scene/position.h"
#include "texts.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DISC "{'shapes':[{'circle':0.5}]}"
#define SQUARE "{'shapes':[{'box':[1,1]}]}"
#define MIXED                                                              \
    DISC ",{'angle':0.5,'shapes':[{'capsule':[1,0.2],'offset':[30,-7]}]}," \
         "{'position':[9,9],'shapes':[{'regular':[12,0.3],'round':0.1}]}," \
         "{'shapes':[{'box':[1,0.2]},{'circle':0.2,'offset':[0,0.6]}]},"   \
         "{'shapes':[{'polygon':[[0,0],[2,0],[2,0.5],[0.5,0.5],[0.5,2],[0,2]]}]}"
#define FILL(area, count, of) "{'area':" area ",'count':" #count ",'of':[" of "]}"
#define SCENE(shapes, fills) \
    "{'bodies':[{'type':'static','shapes':[" shapes "]}],'fill':[" fills "]}"
#define TEN "[[0,0],[10,10]]"

static scree_precise_point place_of(const scene *s, uint32_t body)
{
    return position_joined(s->bodies[body].def.position, s->bodies[body].def.offset);
}

/* The range of the positions of all but the first body. */
static scree_aabb range_of(const scene *s)
{
    scree_aabb range = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = 1; i < s->body_count; i++) {
        scree_vec2 p = s->bodies[i].def.position;
        range.min = (scree_vec2){fminf(range.min.x, p.x), fminf(range.min.y, p.y)};
        range.max = (scree_vec2){fmaxf(range.max.x, p.x), fmaxf(range.max.y, p.y)};
    }
    return range;
}

static scree_aabb range_of_text(const char *text)
{
    scene s = scene_of(text, NULL);
    scree_aabb range = range_of(&s);
    scene_free(&s);
    return range;
}

/* Tests every pair of pieces with the library's SAT. */
static void expect_no_overlap(const char *text, uint32_t bodies)
{
    enum { MOST = 1000 };
    scene s = scene_of(text, NULL);
    cr_expect_eq(s.body_count, bodies);
    scene_instance made;
    cr_assert_eq(scene_instantiate(&s, NULL, &made, NULL), SCREE_OK);
    scree_convex *pieces = calloc(MOST, sizeof *pieces);
    uint32_t owners[MOST], total = 0;
    for (uint32_t i = 0; i < s.body_count; i++) {
        for (uint32_t k = 0, count; k < s.bodies[i].def.shape_count; k++) {
            cr_assert(!scree_geometry_get_pieces(made.world,
                                                 made.geometries[s.bodies[i].first_shape + k],
                                                 pieces + total, MOST - total, &count, NULL));
            cr_assert_leq(total + count, MOST);
            while (count--)
                owners[total++] = i;
        }
    }
    uint32_t overlaps = 0;
    for (uint32_t a = 0; a < total; a++) {
        for (uint32_t b = a + 1; b < total; b++) {
            scree_precise_point p = place_of(&s, owners[a]), q = place_of(&s, owners[b]);
            scree_pose at_a = {{0, 0}, s.bodies[owners[a]].def.angle};
            scree_pose at_b = {{(float)(q.x - p.x), (float)(q.y - p.y)},
                               s.bodies[owners[b]].def.angle};
            scree_collision hit;
            scree_status status =
                scree_convex_collide(&pieces[a], scree_pose_to_transform(at_a), &pieces[b],
                                     scree_pose_to_transform(at_b), &hit, NULL);
            overlaps += status != SCREE_OK || (owners[a] != owners[b] && hit.point_count);
        }
    }
    cr_expect_eq(overlaps, 0, "%u overlaps in %s", overlaps, text);
    free(pieces);
    scene_instance_destroy(&made);
    scene_free(&s);
}

Test(fill, copies_overlap_nothing)
{
    expect_no_overlap(
        SCENE("{'chain':[[-10,12],[-6,3],[0,0],[10,12]]},{'circle':2,'offset':[0,6]},"
              "{'capsule':[6,0.4],'angle':0.4,'offset':[3,14]},"
              "{'box':[3,1],'round':0.5,'angle':-1,'offset':[-4,17]}",
              FILL("[[-10,0],[10,12]]", 150, MIXED) "," FILL("[[-4,-3],[14,5]]", 150, DISC)),
        301);
    expect_no_overlap("{'bodies':[{'position':[5,3],'angle':0.7,'shapes':[{'box':[7,1]}]}],"
                      "'fill':[" FILL(TEN, 100, MIXED) "]}",
                      101);
}

Test(fill, works_at_any_scale_and_far_from_the_origin)
{
    expect_no_overlap(
        "{'body_size':0.001,'bodies':[{'type':'static','position':[1000000.005,-1999999.995],"
        "'shapes':[{'circle':0.002}]}],'fill':[" FILL(
            "[[1000000,-2000000],[1000000.01,-1999999.99]]", 200,
            "{'shapes':[{'box':[0.001,0.001]}]}") "]}",
        201);
    expect_no_overlap(
        "{'units_per_meter':10000,'fill':[" FILL("[[9e10,0],[9.00001e10,1]]", 200,
                                                 "{'shapes':[{'box':[9000,9000]}]}") "]}",
        200);
}

Test(fill, rises_from_the_bottom_and_passes_the_top)
{
    /* Nine to a row, on a floor that touches the area. */
    scene s = scene_of(SCENE("{'box':[99,2],'offset':[0,-1]}", FILL(TEN, 180, SQUARE)), NULL);
    scree_aabb range = range_of(&s);
    cr_expect(range.min.x > 0.5F && range.max.x < 9.5F);
    cr_expect(range.min.y > 0.5F && range.min.y < 0.55F);
    cr_expect(range.max.y > 19.5F && range.max.y < 21);
    for (uint32_t i = 2; i < s.body_count; i++)
        cr_expect_geq(place_of(&s, i).y, place_of(&s, i - 1).y);
    cr_expect_neq(place_of(&s, 1).x, place_of(&s, 10).x, "a column must not be balanced");
    scene_free(&s);
}

Test(fill, small_bodies_take_the_gaps_between_large_ones)
{
    scene s =
        scene_of(SCENE("", FILL("[[0,0],[100,1]]", 8000,
                                SQUARE "," SQUARE "," SQUARE "," SQUARE "," SQUARE "," SQUARE
                                       ",{'shapes':[{'box':[0.5,2]}]},{'shapes':[{'box':[6,6]}]}")),
                 NULL);
    float area = 0;
    for (uint32_t i = 1; i < s.body_count; i++) {
        const scree_geometry_def *box = &s.shapes[s.bodies[i].first_shape].geometry;
        area += box->width * box->height;
    }
    cr_expect_gt(area / (100 * range_of(&s).max.y), 0.7F);
    /* One in eight is large, to within four standard deviations. */
    cr_expect_float_eq(area, 7000 + 1000 * 36, 35 * 4 * 30);
    scene_free(&s);
}

Test(fill, takes_bodies_as_wide_as_the_area_and_bodies_with_no_shape)
{
    scree_aabb range =
        range_of_text(SCENE("", FILL("[[0,0],[0.1,1]]", 3, "{'shapes':[{'circle':0.05}]}")));
    cr_expect(range.min.x == 0.05F && range.max.x == 0.05F && range.max.y > 0.25F);
    cr_expect_gt(range_of_text(SCENE("", FILL(TEN, 20, "{}"))).max.y, 2);
}

static void expect_all_in_the_funnel(const char *text)
{
    scene s = scene_of(text, NULL);
    for (uint32_t i = 1; i < s.body_count; i++)
        cr_expect_lt(fabs(place_of(&s, i).x), 1 + fmax(place_of(&s, i).y, 0), "%s", text);
    cr_expect_lt(range_of(&s).max.y, 9);
    scene_free(&s);
}

#define PLANKS                                                                                    \
    "{'box':[12.73,0.1],'offset':[-5.5,4.5],'angle':-0.7854},{'box':[12.73,0.1],'offset':[5.5,4." \
    "5],'angle':0.7854}"

Test(fill, leaves_the_space_behind_a_hoppers_walls_empty)
{
    expect_all_in_the_funnel(SCENE(PLANKS, FILL("[[-10,0],[10,9]]", 50, DISC)));
    expect_all_in_the_funnel(SCENE(PLANKS, FILL("[[-12,0],[12,2]]", 50, DISC)));
    expect_all_in_the_funnel(SCENE("{'chain':[[-10,9],[-5,4],[-1,0],[1,0],[10,9]]}",
                                   FILL("[[-10,0],[10,9]]", 50, DISC)));
}

Test(fill, takes_both_sides_of_a_divider_or_a_peg_and_the_space_under_a_roof)
{
    scree_aabb range = range_of_text(
        SCENE("{'box':[0.2,20],'offset':[3,0]},{'circle':1,'offset':[7,1]}", FILL(TEN, 5, DISC)));
    cr_expect(range.min.x < 1 && range.max.x > 8 && range.max.y < 1);
    range = range_of_text(SCENE("{'chain':[[-5,30],[25,0]]}", FILL(TEN, 50, DISC)));
    cr_expect_lt(range.max.y, 7);
    range = range_of_text(
        SCENE("{'polygon':[[0,0],[1,0],[1,9],[10,9],[10,10],[0,10]]}", FILL(TEN, 40, DISC)));
    cr_expect_lt(range.max.y, 7);
}

Test(fill, sets_nothing_on_the_solid_side_below_a_chain)
{
    static const char *const hills[] = {
        SCENE("{'chain':[[-9,1],[0,1],[5,6],[10,1],[19,1]]}", FILL(TEN, 30, DISC)),
        SCENE("{'chain':[[-1,0],[5,6],[11,0]],'loop':true}", FILL(TEN, 30, DISC))};
    for (size_t k = 0; k < 2; k++) {
        scene s = scene_of(hills[k], NULL);
        for (uint32_t i = 1; i < s.body_count; i++)
            cr_expect_gt(place_of(&s, i).y, 6 - fabs(place_of(&s, i).x - 5));
        cr_expect_lt(range_of(&s).min.y, 4);
        scene_free(&s);
    }
}

Test(fill, ignores_what_the_copies_cannot_touch)
{
    cr_expect_lt(range_of_text(SCENE("{'box':[40,40],'sensor':true}", FILL(TEN, 9, DISC))).max.y,
                 1);
    cr_expect_lt(range_of_text(SCENE("{'box':[40,40],'mask':2}", FILL(TEN, 9, DISC))).max.y, 1);
    scree_aabb range = range_of_text(SCENE("{'box':[40,2e6]}", FILL(TEN, 9, DISC)));
    cr_expect(range.min.y > 1e6F && range.max.y < 1e6F + 1);
}

Test(fill, copies_follow_the_bodies_and_share_their_shapes)
{
    scene s = scene_of("{'fill':[" FILL(TEN, 2,
                                        "{'velocity':[3,0],'shapes':[{'hull':[[0,0],[1,0],[0,1]]}]"
                                        "}") "," FILL(TEN, 1, DISC) "],'bodies':[{'angle':2}]}",
                       NULL);
    cr_assert_eq(s.body_count, 4);
    cr_expect(s.size == 3 && s.shape_count == 2 && s.bodies[0].def.angle == 2);
    cr_expect(s.bodies[1].first_shape == 0 && s.bodies[2].first_shape == 0);
    cr_expect(s.bodies[2].def.velocity.x == 3 && s.bodies[3].first_shape == 1);
    scene_free(&s);
}

Test(fill, a_size_is_shared_in_proportion_with_an_exact_total)
{
    for (uint32_t size = 1; size < 40; size++) {
        scene s = scene_of(
            "{'fill':[" FILL(TEN, 10, "{'angle':0}") "," FILL(TEN, 0, "{'angle':1}") "," FILL(
                TEN, 20, "{'angle':2}") "," FILL(TEN, 40, "{'angle':3}") "]}",
            &(scene_choices){.bodies = size});
        double counts[4] = {0};
        for (uint32_t i = 0; i < s.body_count; i++)
            counts[(int)s.bodies[i].def.angle]++;
        cr_expect(s.size == size && s.body_count == size && counts[1] == 0);
        cr_expect(fabs(counts[0] - size / 7.0) < 1 && fabs(counts[2] - 2 * size / 7.0) < 1);
        scene_free(&s);
    }
}

Test(fill, mistakes_name_their_place)
{
    expect_refusal("{'fill':{}}", "fill is an object");
    expect_refusal("{'fill':[{'count':1,'of':[{}]}]}", "fill[0].area is missing");
    expect_refusal("{'fill':[{'area':" TEN ",'of':[{}]}]}", "fill[0].count is missing");
    expect_refusal("{'fill':[{'area':" TEN ",'count':1}]}", "fill[0].of is missing");
    expect_refusal(SCENE("", FILL(TEN, 1, "")), "fill[0].of is a list of 0");
    expect_refusal(SCENE("", FILL(TEN, 1.5, DISC)), "fill[0].count is 1.5");
    expect_refusal(SCENE("", FILL("[[9,0],[0,9]]", 1, DISC)), "fill[0].area must be");
    expect_refusal(
        SCENE("", FILL(TEN, 9, DISC) "," FILL(TEN, 0, DISC ",{'shapes':[{'box':[1,-1]}]}")),
        "fill[1].of[1].shapes[0].box[1] is -1");
    expect_refusal(SCENE("", FILL(TEN, 9, "{'shapes':[{'circle':1,'density':-1}]}")),
                   "fill[0].of[0].shapes[0].density is -1");
    expect_refusal(SCENE("{'circle':-1}", FILL(TEN, 9, DISC)), "bodies[0].shapes[0].circle is -1");
    expect_refusal("{'bodies':[{}],'fill':[" FILL(
                       TEN, 9, DISC) "],"
                                     "'joints':[{'type':'weld','bodies':[0,1],'anchor':[0,0]}]}",
                   "joints[0].bodies[1] is 1");
}

Test(fill, what_cannot_be_placed_is_refused)
{
    expect_refusal(SCENE("", FILL(TEN, 1, DISC ",{'shapes':[{'circle':6}]}")),
                   "fill[0].of[1] is 12 wide");
    expect_refusal(SCENE("{'box':[40,1e7],'offset':[0,5e6]}", FILL(TEN, 1, DISC)),
                   "fill[0].area has no room");
    expect_refusal(SCENE("", FILL("[[0,0],[1e30,1]]", 1, DISC)), "fill[0].area passes 1e+07");
    expect_refusal(SCENE("", FILL("[[0,9999900],[1,9999999]]", 200, DISC)),
                   "fill[0] has no room for 200 copies");
    expect_refusal(SCENE("", FILL(TEN, 3000000, DISC) "," FILL(TEN, 1000000, DISC)),
                   "fill[1].count takes the scene to 4000001 bodies");
    expect_refusal(SCENE("", FILL(TEN, 500000, "{'shapes':[{'regular':[1024,0.5]}]}")),
                   "convex pieces; the limit");
}
