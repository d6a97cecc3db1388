#include "edge_scene.h"

#include <criterion/criterion.h>

edge_scene scene;

static float any_turn(void)
{
    return one_in(2) ? (float)one_in(2) : uniform_float(0, 1);
}

/* Lists of any length, whose records need not be adjacent. */
static const surface_edge *any_edges(surface_edge *room)
{
    uint32_t count = (uint32_t)uniform(0, MAX_EDGES + 1);
    surface_edge *edge = room;
    for (uint32_t i = 0; i < count; i++, edge += edge->next) {
        edge->normal = vec2_of(any_direction());
        edge->start_turn = any_turn();
        edge->end_turn = any_turn();
        edge->start = vec2_of(any_point(0.7));
        edge->length = uniform_float(0.05, 1.5);
        edge->next = i + 1 < count ? 1 + one_in(3) : 0;
    }
    return count ? room : &NO_EDGES;
}

/* Half have nearly the normal of the first edge, as real contacts do. */
static manifold any_contact(uint32_t pair, const surface_edge *edges)
{
    point normal = any_direction();
    if (edges->length >= 0 && one_in(2))
        normal = point_of(edges->normal) * point_of(pose_of(pair, scene.side).rotation) *
                 cexp(uniform(-0.06, 0.06) * QUARTER_TURN) * (scene.side ? -1 : 1);
    manifold contact = {.normal = vec2_of(normal), .pair = pair};
    contact.along[0] = uniform_float(-1, 1);
    contact.along[1] = contact.along[0] + uniform_float(0, 0.5);
    contact.separation[0] = uniform_float(-0.4, 0.02);
    contact.separation[1] = uniform_float(-0.4, 0.02);
    return contact;
}

void make_edge_scene(uint32_t round, form other)
{
    scene.side = round % 2;
    scene.count = PAIRS - round / 2 % 8;
    point center = round % 3 ? 0 : 70000 - 30000 * QUARTER_TURN;
    for (uint32_t i = 0; i < scene.count; i++) {
        set_any_shape(&scene.set, shape_of(i, scene.side), one_in(2) ? BOX : OCT, center);
        set_any_shape(&scene.set, shape_of(i, !scene.side), other, center + any_point(1));
        scene.ends[i] = (pair_ends){i, PAIRS + i, body_of(i), body_of(PAIRS + i)};
        edge_item *item = &scene.items[scene.count - 1 - i];
        *item = (edge_item){any_edges(scene.edges[i]), &scene.contacts[i], .result = 2};
        item->leeway = one_in(2) ? FIXED_LEEWAY : DYNAMIC_LEEWAY;
        item->radius = one_in(2) ? 0 : uniform_float(0, 0.2);
        item->holds = one_in(4);
        scene.contacts[i] = any_contact(i, item->edges);
    }
}

static void run(const kernels *table, bool collides, edge_answers *out)
{
    edge_item items[PAIRS];
    *out = (edge_answers){0};
    for (uint32_t i = 0; i < scene.count; i++) {
        items[i] = scene.items[i];
        out->contacts[i] = *items[i].contact;
        items[i].contact = &out->contacts[i];
    }
    collide_input input = {view_of(&scene.set), scene.ends, (float)SPECULATIVE, (float)TOLERANCE,
                           .body_slot = NULL};
    if (collides)
        table->collide_edges(&input, scene.side, scene.set.kind[shape_of(0, !scene.side)], items,
                             scene.count);
    else
        table->check_edges(&input, scene.side, items, scene.count);
    for (uint32_t i = 0; i < scene.count; i++)
        out->results[i] = items[i].result;
}

void run_edge_kernel(bool collides, edge_answers *out)
{
    edge_answers wide;
    run(BASELINE, collides, out);
    run(WIDE, collides, &wide);
    cr_assert_arr_eq(&wide, out, sizeof wide);
}
