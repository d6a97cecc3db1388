#include "fixture.h"

#include <stdlib.h>

enum { FLOOR_PIECES = 80 };

static scree_body add_tiles(scree_world *world)
{
    scree_body *tiles = add_grid(world, box(0.5F, 0.5F),
                                 (grid){.columns = FLOOR_PIECES,
                                        .rows = 1,
                                        .first = {0.25F - FLOOR_WIDTH / 2, -0.25F},
                                        .pitch = {0.5F, 0},
                                        .type = SCREE_BODY_STATIC});
    scree_body first = tiles[0];
    free(tiles);
    return first;
}

static scree_body add_links(scree_world *world)
{
    scree_vec2 points[FLOOR_PIECES + 1];
    for (uint32_t i = 0; i < COUNT(points); i++)
        points[i] = (scree_vec2){0.5F * (float)i - FLOOR_WIDTH / 2, 0};
    return add_body(world, chain(points, COUNT(points), 0), .type = SCREE_BODY_STATIC);
}

/* The underside is a saw, so the outline is cut into many pieces. */
static scree_body add_saw(scree_world *world)
{
    scree_vec2 points[23] = {{FLOOR_WIDTH / 2, 0}, {-FLOOR_WIDTH / 2, 0}};
    for (uint32_t i = 0; i + 2 < COUNT(points); i++)
        points[i + 2] = (scree_vec2){2 * (float)i - FLOOR_WIDTH / 2, i % 2 ? -1.0F : -3.0F};
    return add_body(world, polygon(points, COUNT(points)), .type = SCREE_BODY_STATIC);
}

scree_body add_floor(scree_world *world, floor_kind kind)
{
    if (kind == FLOOR_TILES)
        return add_tiles(world);
    if (kind == FLOOR_CHAIN)
        return add_links(world);
    if (kind == FLOOR_CONCAVE)
        return add_saw(world);
    scree_body slab =
        add_body(world, shifted(box(FLOOR_WIDTH, 0.5F), 0, -0.25F),
                 .type = kind == FLOOR_KINEMATIC ? SCREE_BODY_KINEMATIC : SCREE_BODY_STATIC);
    if (kind == FLOOR_ONE_WAY)
        set_shape_flags(world, slab, SCREE_SHAPE_ONE_WAY);
    return slab;
}

scree_geometry_def figure(uint32_t kind)
{
    static const scree_vec2 arch[] = {{-0.6F, -0.5F}, {-0.3F, -0.5F}, {-0.3F, 0.1F}, {0.3F, 0.1F},
                                      {0.3F, -0.5F},  {0.6F, -0.5F},  {0.6F, 0.5F},  {-0.6F, 0.5F}};
    const scree_geometry_def figures[FIGURE_KINDS] = {box(1, 1), circle(0.5F), capsule(0.6F, 0.5F),
                                                      rounded(box(0.8F, 0.8F), 0.1F),
                                                      polygon(arch, COUNT(arch))};
    return figures[kind];
}

void add_stack(scree_world *world, float x, uint32_t count, scree_body *boxes)
{
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = add_body(world, box(1, 1), .at = {x, 0.5F + (float)i});
}

scree_body *add_grid(scree_world *world, scree_geometry_def outline, grid layout)
{
    uint32_t count = layout.columns * layout.rows;
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    shape.flags = layout.shape_flags;
    assert_ok(scree_geometry_create(world, &outline, &shape.geometry, NULL));
    scree_body_def *defs = zeroed(count, sizeof *defs);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % layout.columns, row = i / layout.columns;
        scree_body_def_init(&defs[i], sizeof *defs);
        defs[i].type = layout.type;
        defs[i].position = (scree_vec2){layout.first.x + layout.pitch.x * (float)column,
                                        layout.first.y + layout.pitch.y * (float)row};
        defs[i].shapes = &shape;
        defs[i].shape_count = 1;
    }
    scree_body *bodies = zeroed(count, sizeof *bodies);
    assert_ok(scree_bodies_create(world, defs, count, bodies, sizeof *bodies, NULL));
    assert_ok(scree_geometry_release(world, shape.geometry, NULL));
    free(defs);
    return bodies;
}

scree_shape add_sensor(scree_world *world, scree_body body, scree_geometry_def outline)
{
    scree_shape_def def;
    scree_shape_def_init(&def, sizeof def);
    def.density = 0;
    def.flags = SCREE_SHAPE_SENSOR;
    scree_shape sensor = {0};
    assert_ok(scree_geometry_create(world, &outline, &def.geometry, NULL));
    assert_ok(scree_shape_create(world, body, &def, &sensor, NULL));
    assert_ok(scree_geometry_release(world, def.geometry, NULL));
    return sensor;
}

scree_shape_state shape_state_of(const scree_world *world, scree_shape shape)
{
    scree_shape_state state = {0};
    assert_ok(scree_shapes_get_states(world, &shape, 0, 1, &state, sizeof state, NULL));
    return state;
}

void set_density(scree_world *world, scree_body body, float density)
{
    scree_shape shape = first_shape(world, body);
    scree_material material = shape_state_of(world, shape).material;
    material.density = density;
    assert_ok(scree_shapes_set_materials(world, &shape, 0, 1, &material, 0, NULL));
}

void set_enabled(scree_world *world, scree_body body, bool enabled)
{
    assert_ok(scree_bodies_set_enabled(world, &body, 0, 1, &(uint8_t){enabled}, 0, NULL));
}

void set_velocity(scree_world *world, scree_body body, float x, float y)
{
    assert_ok(scree_body_set_velocity(world, body, (scree_velocity){{x, y}, 0}, NULL));
}

void teleport(scree_world *world, scree_body body, float x, float y)
{
    assert_ok(scree_body_set_pose(world, body, (scree_pose){{x, y}, 0}, NULL));
}

void set_max_pairs(scree_world *world, uint64_t max_pairs)
{
    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    def.max_pairs = max_pairs;
    assert_ok(scree_world_set_def(world, &def, NULL));
}

void step_until_asleep(scree_world *world)
{
    for (int i = 0; i < 1200 && stats_of(world).awake; i++)
        step(world, 1);
    cr_assert_eq(stats_of(world).awake, 0, "the world never fell asleep");
    /* One more, so that the step in which they fell asleep is not the last. */
    step(world, 1);
}

touch_list touches_of(const scree_world *world, scree_body body)
{
    touch_list list = {0};
    assert_ok(scree_body_get_touches(world, body, list.at, sizeof *list.at, COUNT(list.at),
                                     &list.count, NULL));
    cr_assert_leq(list.count, COUNT(list.at));
    return list;
}

scree_contact *contacts_of(const scree_world *world, uint32_t *count)
{
    assert_ok(scree_world_get_contacts(world, NULL, sizeof(scree_contact), 0, count, NULL));
    scree_contact *contacts = zeroed(*count, sizeof *contacts);
    assert_ok(scree_world_get_contacts(world, contacts, sizeof *contacts, *count, NULL, NULL));
    return contacts;
}

scree_vec2 force_on(const scree_world *world, scree_body body, scree_body source)
{
    touch_list list = touches_of(world, body);
    scree_vec2 sum = {0, 0};
    for (const scree_touch *touch = list.at; touch < list.at + list.count; touch++) {
        if (source.id && touch->other.body.id != source.id)
            continue;
        float pressing = touch->normal_forces[0] + touch->normal_forces[1];
        sum.x -= pressing * touch->normal.x - touch->friction_force * touch->normal.y;
        sum.y -= pressing * touch->normal.y + touch->friction_force * touch->normal.x;
    }
    return sum;
}

bool is_grounded(const scree_world *world, scree_body body)
{
    touch_list list = touches_of(world, body);
    for (uint32_t i = 0; i < list.count; i++)
        if (list.at[i].touching && list.at[i].normal.y < -0.7F)
            return true;
    return false;
}

snapshot save(const scree_world *world)
{
    snapshot saved = {0};
    assert_ok(scree_world_save(world, NULL, 0, &saved.size, NULL));
    saved.bytes = zeroed(saved.size, 1);
    assert_ok(scree_world_save(world, saved.bytes, saved.size, &saved.size, NULL));
    return saved;
}

void restore(scree_world *world, snapshot saved)
{
    scree_error error = {0};
    if (scree_world_restore(world, saved.bytes, saved.size, &error) != SCREE_OK)
        cr_assert_fail("%s", error.message);
}

void save_and_restore(scree_world *world)
{
    snapshot saved = save(world);
    restore(world, saved);
    free(saved.bytes);
}

void *zeroed(size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    if (!block)
        abort();
    return block;
}
