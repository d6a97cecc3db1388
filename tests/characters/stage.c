#include "stage.h"

stage stage_at(scree_character_shape shape, float x, float y)
{
    stage made = {.world = make_world(sleepy_world()), .hero.position = {x, y + HALF_HEIGHT}};
    scree_character_def_init(&made.def, sizeof made.def);
    made.def.shape = shape;
    made.def.width = 2 * HALF_WIDTH;
    made.def.height = 2 * HALF_HEIGHT;
    return made;
}

void tick(stage *stage)
{
    scree_error error;
    step(stage->world, 1);
    if (scree_world_move_characters(stage->world, &stage->def, 1, &stage->hero, sizeof stage->hero,
                                    1, DT, &error))
        cr_assert_fail("%s", error.message);
}

int run(stage *stage, float speed, int ticks)
{
    int airborne = 0;
    for (int i = 0; i < ticks; i++) {
        stage->hero.velocity.x = speed;
        tick(stage);
        airborne += !has(stage, SCREE_CHARACTER_GROUNDED);
    }
    return airborne;
}

scree_body add_block(scree_world *world, scree_body_type type, float left, float bottom,
                     float right, float top)
{
    return add_body(world, box(right - left, top - bottom), .type = type,
                    .at = {(left + right) / 2, (bottom + top) / 2});
}

void add_slope(scree_world *world, float angle, float height, int layers)
{
    const float run = 1 / tanf(angle);
    const float right = height * run + 50;
    for (int i = 0; i < layers; i++) {
        float low = height * (float)i / (float)layers;
        float high = height * (float)(i + 1) / (float)layers;
        const scree_vec2 layer[] = {
            {low * run, low}, {right, low}, {right, high}, {high * run, high}};
        add_body(world, polygon(layer, 4), .type = SCREE_BODY_STATIC);
    }
}

void set_velocity(scree_world *world, scree_body body, float x, float y, float spin)
{
    assert_ok(scree_body_set_velocity(world, body, (scree_velocity){{x, y}, spin}, NULL));
}
