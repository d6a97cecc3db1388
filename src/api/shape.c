/* Adding, removing, reading and changing shapes. */
#include "api/write.h"
#include "world/activation.h"
#include "world/assembly.h"

enum {
    SHAPE_FLAGS = SCREE_SHAPE_SENSOR | SCREE_SHAPE_ONE_WAY | SCREE_SHAPE_CONTACT_EVENTS |
                  SCREE_SHAPE_HIT_EVENTS
};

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
                    world_length(world, 1e6F)));
    return check_size(error, "surface_speed", m.surface_speed, world_length(world, MAX_SPEED));
}

scree_status read_shape_def(const scree_world *world, const scree_shape_def *defs, uint32_t i,
                            scree_shape_def *def, scree_error *error)
{
    *def = DEFAULTS;
    TRY(def_read(def, sizeof *def, defs, i, error));
    TRY(check_geometry(world, "geometry", def->geometry, error));
    TRY(check_material(world, 0, (written_value){.material = material_of_def(def)}, error));
    return check_flags(error, def->flags, SHAPE_FLAGS);
}

/* Once for each run of the same body, since it visits all that body's shapes. A static body has no
 * mass, so a map can gain and lose tiles at no cost in their number. */
static void reassemble(scree_world *world, uint32_t *pending, uint32_t next)
{
    if (*pending != next && *pending != NO_SLOT &&
        world->bodies.type[*pending] != SCREE_BODY_STATIC)
        body_assemble(world, *pending);
    *pending = next;
}

static scree_status create_all(scree_world *world, const scree_body *bodies, uint32_t body_stride,
                               const scree_shape_def *defs, uint32_t count, scree_shape *shapes,
                               uint32_t shape_stride, scree_error *error)
{
    scree_shape_def def;
    uint64_t pieces = 0;
    for (uint32_t i = 0; i < count; i++) {
        scree_status status = read_shape_def(world, defs, i, &def, error);
        if (status != SCREE_OK)
            return fail_within(error, status, "defs", i);
        pieces += geometry_of_def(world, &def)->piece_count;
    }
    TRY(reserve_pieces(world, pieces, error));
    uint32_t pending = NO_SLOT;
    for (uint32_t i = 0; i < count; i++) {
        read_shape_def(world, defs, i, &def, NULL);
        uint32_t body = row_at(&world->bodies.table, bodies, body_stride, i);
        reassemble(world, &pending, body);
        uint32_t slot = shape_attach(world, body, &def);
        world_admit_shape(world, body, slot);
        if (shapes)
            write_element(shapes, shape_stride, i,
                          &(scree_shape){table_handle(&world->shapes.table, slot)}, sizeof *shapes);
    }
    reassemble(world, &pending, NO_SLOT);
    return SCREE_OK;
}

scree_status scree_shapes_create(scree_world *world, const scree_body *bodies, uint32_t body_stride,
                                 const scree_shape_def *defs, uint32_t count, scree_shape *shapes,
                                 uint32_t shape_stride, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_handles(error, "bodies", &world->bodies.table, bodies, body_stride, count));
    TRY(check_input(error, "defs", defs, count));
    if (shapes)
        TRY(check_output(error, "shapes", shapes, count, shape_stride, sizeof *shapes));
    float_mode saved = float_mode_enter();
    scree_status status =
        create_all(world, bodies, body_stride, defs, count, shapes, shape_stride, error);
    float_mode_leave(saved);
    return status;
}

scree_status scree_shapes_destroy(scree_world *world, const scree_shape *shapes,
                                  uint32_t shape_stride, uint32_t count, scree_error *error)
{
    TRY(check_present(error, "world", world));
    stage_context context = world_context(world);
    TRY(check_shapes(world, shapes, shape_stride, count, error));
    TRY(check_distinct(error, "shapes", shapes, shape_stride, count, &context));
    float_mode saved = float_mode_enter();
    uint32_t pending = NO_SLOT;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = (uint32_t)handle_at(shapes, shape_stride, i);
        uint32_t body =
            shape_body_row(&world->shapes, &world->bodies, world->shapes.table.row_of_slot[slot]);
        reassemble(world, &pending, body);
        world_withdraw_shape(world, body, slot);
        shape_detach(world, body, slot);
    }
    reassemble(world, &pending, NO_SLOT);
    float_mode_leave(saved);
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
        material m = shapes->material[row];
        const scree_shape_state state = {
            .body = {table_handle(&world->bodies.table, shapes->body[row])},
            .tag = detail.tag,
            .filter = {shapes->filter[row].category, shapes->filter[row].mask},
            .material = {detail.density, m.friction, m.static_friction, m.restitution,
                         shapes->texture[row].rolling_resistance,
                         shapes->texture[row].surface_speed},
            .flags = shapes->role[row] / ROLE_PER_FLAG,
            .piece_count = world->geometries.pieces.piece[detail.geometry].piece_count};
        record_write((char *)states + (size_t)i * size, size, &state, sizeof state);
    }
    return SCREE_OK;
}

/* Visits the rows of the shape whose first row is `first`. */
#define FOR_PIECES(row, shapes, first)                                                     \
    for (uint32_t row = (first);                                                           \
         (row) != NO_SLOT && (shapes)->detail[row].whole == (shapes)->detail[first].whole; \
         (row) = next_shape_row(shapes, row))

static void set_material(scree_world *world, uint32_t first, written_value value)
{
    shapes *shapes = &world->shapes;
    uint32_t body = shape_body_row(shapes, &world->bodies, first);
    bool reweigh = shapes->detail[first].density != value.material.density;
    FOR_PIECES (row, shapes, first) {
        piece_set_material(shapes, row, value.material);
        world_wake_for_piece(world, body, row);
    }
    if (reweigh && world->bodies.type[body] == SCREE_BODY_DYNAMIC)
        body_assemble(world, body);
}

static void set_filter(scree_world *world, uint32_t first, written_value value)
{
    shapes *shapes = &world->shapes;
    FOR_PIECES (row, shapes, first) {
        shapes->filter[row] = (collision_filter){value.filter.category, value.filter.mask};
        world_wake_for_piece(world, shape_body_row(shapes, &world->bodies, row), row);
    }
    shapes->any_filter = world->pairs_stale = true;
}

static scree_status check_shape_flags(const scree_world *world, uint32_t row, written_value value,
                                      scree_error *error)
{
    (void)world;
    (void)row;
    return check_flags(error, value.flags, SHAPE_FLAGS);
}

static void set_flags(scree_world *world, uint32_t first, written_value value)
{
    shapes *shapes = &world->shapes;
    uint32_t body = shape_body_row(shapes, &world->bodies, first);
    FOR_PIECES (row, shapes, first) {
        shapes->role[row] =
            (uint16_t)(shapes->role[row] % ROLE_PER_FLAG + value.flags * ROLE_PER_FLAG);
        piece_assign_roles(world, body, row);
        world_wake_for_piece(world, body, row);
    }
    world->pairs_stale = true;
}

static void set_tag(scree_world *world, uint32_t first, written_value value)
{
    FOR_PIECES (row, &world->shapes, first)
        world->shapes.detail[row].tag = value.tag;
}

scree_status scree_shapes_set_materials(scree_world *world, const scree_shape *shapes,
                                        uint32_t shape_stride, uint32_t count,
                                        const scree_material *materials, uint32_t stride,
                                        scree_error *error)
{
    const writing writing = {check_material, set_material, "materials", sizeof *materials,
                             .subject = SHAPES};
    return write_all(writing, world, shapes, shape_stride, count, materials, stride, error);
}

scree_status scree_shapes_set_filters(scree_world *world, const scree_shape *shapes,
                                      uint32_t shape_stride, uint32_t count,
                                      const scree_filter *filters, uint32_t stride,
                                      scree_error *error)
{
    const writing writing = {NULL, set_filter, "filters", sizeof *filters, .subject = SHAPES};
    return write_all(writing, world, shapes, shape_stride, count, filters, stride, error);
}

scree_status scree_shapes_set_flags(scree_world *world, const scree_shape *shapes,
                                    uint32_t shape_stride, uint32_t count, const uint32_t *flags,
                                    uint32_t stride, scree_error *error)
{
    const writing writing = {check_shape_flags, set_flags, "flags", sizeof *flags,
                             .subject = SHAPES};
    return write_all(writing, world, shapes, shape_stride, count, flags, stride, error);
}

scree_status scree_shapes_set_tags(scree_world *world, const scree_shape *shapes,
                                   uint32_t shape_stride, uint32_t count, const uint64_t *tags,
                                   uint32_t stride, scree_error *error)
{
    const writing writing = {NULL, set_tag, "tags", sizeof *tags, .subject = SHAPES};
    return write_all(writing, world, shapes, shape_stride, count, tags, stride, error);
}

scree_status scree_body_get_shapes(const scree_world *world, scree_body body, scree_shape *handles,
                                   uint32_t capacity, uint32_t *count, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_handle(error, "body", &world->bodies.table, body.id));
    TRY(check_input(error, "shapes", handles, capacity));
    const shapes *shapes = &world->shapes;
    uint32_t body_row = world->bodies.table.row_of_slot[(uint32_t)body.id];
    uint32_t written = 0;
    for (uint32_t row = first_shape_row(shapes, &world->bodies, body_row);
         row != NO_SLOT && written < capacity; row = next_shape_row(shapes, row))
        if (shapes->detail[row].whole == shapes->table.slot_of_row[row])
            handles[written++] = shape_handle(shapes, row);
    if (count)
        *count = world->bodies.detail[body_row].shape_count;
    return SCREE_OK;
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
