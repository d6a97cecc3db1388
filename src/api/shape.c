/* Adding, removing, reading and changing shapes. */
#include "api/write.h"
#include "world/shapes.h"

static const scree_shape_def DEFAULTS = {
    .size = sizeof DEFAULTS, .density = 1, .category = 1, .mask = UINT64_MAX, .friction = 0.6F};

void scree_shape_def_init(scree_shape_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

static scree_status check_material(const scree_world *world, uint32_t row, written_value value,
                                   scree_error *error)
{
    (void)row;
    scree_material m = value.material;
    TRY(check_range(error, "density", m.density, 0, 1e12F));
    TRY(check_range(error, "friction", m.friction, 0, 1e6F));
    TRY(check_range(error, "static_friction", m.static_friction, 0, 1e6F));
    TRY(check_range(error, "restitution", m.restitution, 0, 1));
    TRY(check_range(error, "rolling_resistance", m.rolling_resistance, 0,
                    world_units(world, 1e6F)));
    return check_size(error, "surface_speed", m.surface_speed, world_units(world, MAX_SPEED));
}

scree_status read_shape_def(const scree_world *world, const scree_shape_def *defs, uint32_t i,
                            scree_shape_def *def, scree_error *error)
{
    *def = DEFAULTS;
    TRY(def_read(def, sizeof *def, defs, i, error));
    TRY(check_count(error, "reserved", def->reserved, 0, 0));
    TRY(check_geometry(world, "geometry", def->geometry, error));
    TRY(check_material(world, 0, (written_value){.material = material_of_def(def)}, error));
    return check_flags(error, def->flags, SHAPE_FLAGS);
}

static scree_status create_all(scree_world *world, const scree_body *bodies, uint32_t body_stride,
                               const scree_shape_def *defs, uint32_t count, scree_shape *shapes,
                               uint32_t shape_stride, scree_error *error)
{
    scree_shape_def def;
    uint64_t pieces = 0;
    uint32_t flags = 0;
    for (uint32_t i = 0; i < count; i++) {
        scree_status status = read_shape_def(world, defs, i, &def, error);
        if (status != SCREE_OK)
            return fail_within(error, status, "defs", i);
        pieces += geometry_of_def(world, &def)->piece_count;
        flags |= def.flags;
    }
    TRY(reserve_pieces(world, pieces, flags & SCREE_SHAPE_SENSOR, error));
    for (uint32_t i = 0; i < count; i++) {
        read_shape_def(world, defs, i, &def, NULL);
        scree_shape shape =
            world_add_shape(world, row_at(&world->bodies.table, bodies, body_stride, i), &def);
        if (shapes)
            write_element(shapes, shape_stride, i, &shape, sizeof shape);
    }
    return SCREE_OK;
}

scree_status scree_shapes_create(scree_world *world, const scree_body *bodies, uint32_t body_stride,
                                 const scree_shape_def *defs, uint32_t count, scree_shape *shapes,
                                 uint32_t shape_stride, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_handles(error, "bodies", &world->bodies.table, bodies, body_stride, count));
    TRY(check_input(error, "defs", defs, count));
    if (shapes)
        TRY(check_output(error, "shapes", shapes, count, shape_stride, sizeof *shapes));
    return create_all(world, bodies, body_stride, defs, count, shapes, shape_stride, error);
}

scree_status scree_shapes_destroy(scree_world *world, const scree_shape *shapes,
                                  uint32_t shape_stride, uint32_t count, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    stage_context context = world_context(world);
    TRY(check_shapes(world, shapes, shape_stride, count, error));
    TRY(check_distinct(error, "shapes", shapes, shape_stride, count, &context));
    for (uint32_t i = 0; i < count; i++)
        world_remove_shape(world, row_at(&world->shapes.table, shapes, shape_stride, i));
    return SCREE_OK;
}

scree_status scree_shapes_get_states(const scree_world *world, const scree_shape *handles,
                                     uint32_t shape_stride, uint32_t count,
                                     scree_shape_state *states, uint32_t size, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_shapes(world, handles, shape_stride, count, error));
    TRY(check_count(error, "size", size, sizeof(scree_body), UINT32_MAX));
    TRY(check_input(error, "states", states, count));
    const shapes *shapes = &world->shapes;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = row_at(&shapes->table, handles, shape_stride, i);
        shape_detail detail = shapes->detail[row];
        const scree_shape_state state = {
            .body = {table_handle(&world->bodies.table, shapes->body[row])},
            .tag = detail.tag,
            .filter = {shapes->filter[row].category, shapes->filter[row].mask},
            .material = world_material(world, row),
            .flags = shape_flags(shapes, row),
            .piece_count = world->geometries.pieces.piece[detail.geometry].piece_count,
            .group = shapes->group[row]};
        record_write((char *)states + (size_t)i * size, size, &state, sizeof state);
    }
    return SCREE_OK;
}

static void set_material(scree_world *world, uint32_t row, written_value value)
{
    world_set_material(world, row, value.material);
}

static void set_filter(scree_world *world, uint32_t row, written_value value)
{
    world_set_filter(world, row, value.filter);
}

static void set_group(scree_world *world, uint32_t row, written_value value)
{
    world_set_group(world, row, value.group);
}

static scree_status check_shape_flags(const scree_world *world, uint32_t row, written_value value,
                                      scree_error *error)
{
    (void)world;
    (void)row;
    return check_flags(error, value.flags, SHAPE_FLAGS);
}

static bool reserve_for_flags(scree_world *world, written_value value)
{
    return !(value.flags & SCREE_SHAPE_SENSOR) || world_reserve_pieces(world, 0, true);
}

static void set_flags(scree_world *world, uint32_t row, written_value value)
{
    world_set_shape_flags(world, row, value.flags);
}

static void set_tag(scree_world *world, uint32_t row, written_value value)
{
    world_set_shape_tag(world, row, value.tag);
}

const writing MATERIAL_WRITING = {check_material, set_material, "materials", sizeof(scree_material),
                                  .subject = SHAPES};

scree_status scree_shapes_set_materials(scree_world *world, const scree_shape *shapes,
                                        uint32_t shape_stride, uint32_t count,
                                        const scree_material *materials, uint32_t stride,
                                        scree_error *error)
{
    return write_all(MATERIAL_WRITING, world, shapes, shape_stride, count, materials, stride,
                     error);
}

scree_status scree_shapes_set_filters(scree_world *world, const scree_shape *shapes,
                                      uint32_t shape_stride, uint32_t count,
                                      const scree_filter *filters, uint32_t stride,
                                      scree_error *error)
{
    const writing writing = {NULL, set_filter, "filters", sizeof *filters, .subject = SHAPES};
    return write_all(writing, world, shapes, shape_stride, count, filters, stride, error);
}

scree_status scree_shapes_set_groups(scree_world *world, const scree_shape *shapes,
                                     uint32_t shape_stride, uint32_t count, const int32_t *groups,
                                     uint32_t stride, scree_error *error)
{
    const writing writing = {NULL, set_group, "groups", sizeof *groups, .subject = SHAPES};
    return write_all(writing, world, shapes, shape_stride, count, groups, stride, error);
}

scree_status scree_shapes_set_flags(scree_world *world, const scree_shape *shapes,
                                    uint32_t shape_stride, uint32_t count, const uint32_t *flags,
                                    uint32_t stride, scree_error *error)
{
    const writing writing = {check_shape_flags, set_flags,         "flags",
                             sizeof *flags,     .subject = SHAPES, .reserve = reserve_for_flags};
    return write_all(writing, world, shapes, shape_stride, count, flags, stride, error);
}

scree_status scree_shapes_set_tags(scree_world *world, const scree_shape *shapes,
                                   uint32_t shape_stride, uint32_t count, const uint64_t *tags,
                                   uint32_t stride, scree_error *error)
{
    const writing writing = {NULL, set_tag, "tags", sizeof *tags, .subject = SHAPES};
    return write_all(writing, world, shapes, shape_stride, count, tags, stride, error);
}

scree_status scree_bodies_get_shapes(const scree_world *world, const scree_body *bodies,
                                     uint32_t body_stride, uint32_t count, scree_shape *handles,
                                     uint32_t capacity, uint32_t *total, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_handles(error, "bodies", &world->bodies.table, bodies, body_stride, count));
    TRY(check_input(error, "shapes", handles, capacity));
    const shapes *shapes = &world->shapes;
    uint32_t written = 0;
    uint64_t all = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t body = row_at(&world->bodies.table, bodies, body_stride, i);
        all += world->bodies.detail[body].shape_count;
        for (uint32_t row = first_shape_row(shapes, &world->bodies, body);
             row != NO_SLOT && written < capacity; row = next_shape_row(shapes, row))
            if (shapes->detail[row].whole == shapes->table.slot_of_row[row])
                handles[written++] = shape_handle(shapes, row);
    }
    if (total)
        *total = all < UINT32_MAX ? (uint32_t)all : UINT32_MAX;
    return SCREE_OK;
}

scree_status scree_body_get_shapes(const scree_world *world, scree_body body, scree_shape *handles,
                                   uint32_t capacity, uint32_t *count, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_handle(error, "body", &world->bodies.table, body.id));
    return scree_bodies_get_shapes(world, &body, 0, 1, handles, capacity, count, error);
}

scree_status scree_shape_create(scree_world *world, scree_body body, const scree_shape_def *def,
                                scree_shape *shape, scree_error *error)
{
    return scree_shapes_create(world, &body, 0, def, 1, shape, sizeof *shape, error);
}

scree_status scree_shape_destroy(scree_world *world, scree_shape shape, scree_error *error)
{
    return scree_shapes_destroy(world, &shape, 0, 1, error);
}

uint32_t scree_shape_exists(const scree_world *world, scree_shape shape)
{
    return world && check_shapes(world, &shape, 0, 1, NULL) == SCREE_OK;
}
