/* Creating and releasing geometry. */
#include "api/check.h"

#include "api/outline.h"
#include "collision/narrow/boundary.h"
#include "geometry/pieces.h"

enum { MAX_SIDES = 1024, MOST_POINTS_IN_ARENA = 1024 };
static const float SMALLEST_SIZE = 1e-5F;

static const scree_geometry_def DEFAULTS = {
    .size = sizeof DEFAULTS, .radius = 0.5F, .width = 1, .height = 1, .length = 1, .sides = 6};

void scree_geometry_def_init(scree_geometry_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

static scree_status check_points(const scree_geometry_def *def, float limit, scree_error *error)
{
    bool is_open = def->type == SCREE_GEOMETRY_CHAIN && !(def->flags & SCREE_GEOMETRY_LOOP);
    outline outline = {{def->points, def->point_count}, def->holes, def->hole_count};
    return check_outline(&outline, is_open ? 2 : 3, limit, error);
}

static scree_status check_def(const scree_world *world, const scree_geometry_def *def,
                              scree_error *error)
{
    float least = scaled_length(world, SMALLEST_SIZE);
    float most = world_units(world, MAX_COORDINATE);
    TRY(check_vector(error, "offset", def->offset, most));
    TRY(check_size(error, "angle", def->angle, MAX_ANGLE));
    TRY(check_range(error, "round", def->round, 0, most));
    TRY(check_flags(error, def->flags,
                    def->type == SCREE_GEOMETRY_CHAIN ? SCREE_GEOMETRY_LOOP : 0));
    if (def->hole_count && def->type != SCREE_GEOMETRY_POLYGON)
        return FAIL(error, SCREE_INVALID, "hole_count is %u, but only a polygon has holes",
                    def->hole_count);
    switch (def->type) {
    case SCREE_GEOMETRY_CIRCLE:
        return check_range(error, "radius", def->radius, least, most);
    case SCREE_GEOMETRY_BOX:
        TRY(check_range(error, "width", def->width, least, most));
        return check_range(error, "height", def->height, least, most);
    case SCREE_GEOMETRY_CAPSULE:
        if (def->length != 0)
            TRY(check_range(error, "length", def->length, least, most));
        return check_range(error, "radius", def->radius, least, most);
    case SCREE_GEOMETRY_REGULAR:
        TRY(check_count(error, "sides", def->sides, 3, MAX_SIDES));
        return check_range(error, "radius", def->radius, least, most);
    case SCREE_GEOMETRY_POLYGON:
    case SCREE_GEOMETRY_CHAIN:
    case SCREE_GEOMETRY_HULL:
        return check_points(def, most, error);
    default:
        return FAIL(error, SCREE_INVALID, "type is %d, which names no geometry", def->type);
    }
}

static void release(scree_world *world, uint32_t slot)
{
    world->geometries.pieces.piece[slot].held = false;
    geometries_collect(&world->geometries, slot);
}

static scree_status create_one(scree_world *world, const scree_geometry_def *defs, uint32_t i,
                               uint32_t *slot, scree_error *error)
{
    scree_geometry_def def = DEFAULTS;
    TRY(def_read(&def, sizeof def, defs, i, error));
    TRY(check_def(world, &def, error));
    if (world->geometries.pieces.table.count > MAX_PIECES)
        return FAIL(error, SCREE_LIMIT, " would pass the limit of %d convex pieces", MAX_PIECES);
    /* The world's arena never shrinks, so a large outline has one of its own. */
    arena own = {.heap = &world->heap};
    bool large = def.point_count > MOST_POINTS_IN_ARENA || def.hole_count;
    size_t mark = world->arena.used;
    const stage_context context = {world->kernels, &world->heap, large ? &own : &world->arena,
                                   &(team){.threads = 1, .workers = 1}};
    scree_status status = pieces_add(&world->geometries, &def, scaled_length(world, 1),
                                     world->def.y_down, context.arena, slot, error);
    arena_rewind(context.arena, large ? 0 : mark);
    if (status == SCREE_OK &&
        !boundary_find(&world->geometries, *slot, world->def.y_down, &context)) {
        release(world, *slot);
        status = fail_no_memory(error);
    }
    arena_free(&own);
    return status;
}

/* Whether an outline is sound shows only in building it, so a failure undoes the ones before. */
static scree_status create_all(scree_world *world, const scree_geometry_def *defs, uint32_t count,
                               scree_geometry *geometries, uint32_t stride, scree_error *error)
{
    table *pieces = &world->geometries.pieces.table;
    if (count > MAX_PIECES)
        return FAIL(error, SCREE_LIMIT, "count is %u; the limit is %d", count, MAX_PIECES);
    uint32_t *slots = ARENA_ARRAY(&world->arena, uint32_t, count);
    if (!slots || !table_reserve(pieces, &world->heap, count))
        return fail_no_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        scree_status status = create_one(world, defs, i, &slots[i], error);
        if (status == SCREE_OK)
            continue;
        for (uint32_t made = i; made-- > 0;)
            release(world, slots[made]);
        return fail_within(error, status, "defs", i);
    }
    for (uint32_t i = 0; i < count; i++) {
        scree_geometry handle = {table_handle(pieces, slots[i])};
        write_element(geometries, stride, i, &handle, sizeof handle);
    }
    return SCREE_OK;
}

scree_status scree_geometries_create(scree_world *world, const scree_geometry_def *defs,
                                     uint32_t count, scree_geometry *geometries,
                                     uint32_t geometry_stride, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_input(error, "defs", defs, count));
    TRY(check_output(error, "geometries", geometries, count, geometry_stride, sizeof *geometries));
    scree_status status = create_all(world, defs, count, geometries, geometry_stride, error);
    arena_rewind(&world->arena, 0);
    return status;
}

scree_status scree_geometries_release(scree_world *world, const scree_geometry *geometries,
                                      uint32_t geometry_stride, uint32_t count, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_input(error, "geometries", geometries, count));
    for (uint32_t i = 0; i < count; i++) {
        scree_geometry geometry = {handle_at(geometries, geometry_stride, i)};
        if (check_geometry(world, "", geometry, error))
            return fail_within(error, SCREE_STALE_HANDLE, "geometries", i);
    }
    stage_context context = world_context(world);
    TRY(check_distinct(error, "geometries", geometries, geometry_stride, count, &context));
    for (uint32_t i = 0; i < count; i++)
        release(world, (uint32_t)handle_at(geometries, geometry_stride, i));
    return SCREE_OK;
}

scree_status scree_geometry_release(scree_world *world, scree_geometry geometry, scree_error *error)
{
    return scree_geometries_release(world, &geometry, sizeof geometry, 1, error);
}

scree_status scree_geometry_create(scree_world *world, const scree_geometry_def *def,
                                   scree_geometry *geometry, scree_error *error)
{
    return scree_geometries_create(world, def, 1, geometry, sizeof *geometry, error);
}

scree_status scree_geometry_create_circle(scree_world *world, float radius,
                                          scree_geometry *geometry, scree_error *error)
{
    scree_geometry_def def = DEFAULTS;
    def.radius = radius;
    return scree_geometry_create(world, &def, geometry, error);
}

scree_status scree_geometry_create_box(scree_world *world, float width, float height,
                                       scree_geometry *geometry, scree_error *error)
{
    scree_geometry_def def = DEFAULTS;
    def.type = SCREE_GEOMETRY_BOX;
    def.width = width;
    def.height = height;
    return scree_geometry_create(world, &def, geometry, error);
}

scree_status scree_geometry_get_pieces(const scree_world *world, scree_geometry geometry,
                                       scree_convex *pieces, uint32_t capacity, uint32_t *count,
                                       scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_geometry(world, "geometry", geometry, error));
    TRY(check_input(error, "pieces", pieces, capacity));
    const piece *pool = world->geometries.pieces.piece;
    uint32_t slot = (uint32_t)geometry.id;
    if (count)
        *count = pool[slot].piece_count;
    for (uint32_t i = 0; i < capacity && slot != NO_SLOT; i++, slot = pool[slot].next)
        pieces[i] = piece_outline(&world->geometries, &pool[slot]);
    return SCREE_OK;
}
