/* One body that touches thousands. */
#include "support.h"

enum { BOXES = 2000 };
static const float SIZE = 0.25F, PITCH = 0.3F, FRICTION = 0.2F, DENSITY = 38.5F;

typedef struct load {
    scree_world *world;
    scree_body plank, boxes[BOXES];
    double mass; /* of all */
} load;

/* A plank on two slippery trestles, under boxes that weigh 16 times as much as it does. */
static void load_plank(load *l)
{
    l->world = make_world(default_world());
    float length = BOXES * PITCH + 1;
    for (int side = -1; side <= 1; side += 2)
        add_body(l->world, box(20, 2), .type = SCREE_BODY_STATIC,
                 .at = {(float)side * length / 3, -1.5F}, .friction = FRICTION * FRICTION);
    l->plank = add_body(l->world, box(length, 0.5F), .at = {0, -0.25F}, .friction = 1);
    l->mass = (double)(length / 2 + BOXES * SIZE * SIZE * DENSITY);
    for (int i = 0; i < BOXES; i++)
        l->boxes[i] = add_body(l->world, box(SIZE, SIZE), .density = DENSITY, .friction = 1,
                               .at = {((float)i - (BOXES - 1) / 2.0F) * PITCH, SIZE / 2});
    step(l->world, 60);
}

Test(crowded, thousands_of_boxes_rest_on_one_plank)
{
    load l;
    load_plank(&l);
    expect_near(state_of(l.world, l.plank).center.y, -0.25, 0.01);
    for (int i = 0; i < BOXES; i++) {
        expect_near(state_of(l.world, l.boxes[i]).center.y, SIZE / 2, 0.01);
        expect_near(speed_of(l.world, l.boxes[i]), 0, 0.005);
    }
    scree_world_destroy(l.world);
}

/* Friction weighs the load: a pull of 1.5 mu M g leaves an acceleration of mu g / 2. */
Test(crowded, the_trestles_bear_the_whole_weight)
{
    load l;
    load_plank(&l);
    const scree_push pull = {.linear.x = (float)(1.5 * (double)FRICTION * l.mass * GRAVITY)};
    for (int i = 0; i < 60; i++) {
        assert_ok(scree_bodies_apply_forces(l.world, &l.plank, 0, 1, &pull, 0, NULL));
        step(l.world, 1);
    }
    double speed = (double)FRICTION * GRAVITY / 2;
    expect_within(speed_of(l.world, l.plank), speed, 0.02);
    expect_within(speed_of(l.world, l.boxes[0]), speed, 0.02);
    scree_world_destroy(l.world);
}
