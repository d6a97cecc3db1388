#include "api/check.h"

#include "base/sort.h"
#include "world/shapes.h"

enum { LARGEST_DEF = 4096 };

scree_status check_output(scree_error *error, const char *name, const void *array, uint32_t count,
                          uint32_t stride, size_t size)
{
    TRY(check_input(error, name, array, count));
    if (count > 1 && stride < size)
        return FAIL(error, SCREE_INVALID, "%s has a stride of %u; its elements take %u bytes", name,
                    stride, (unsigned)size);
    return SCREE_OK;
}

void describe_stale(scree_error *error, const char *name, uint64_t id)
{
    error_describe(error, SCREE_STALE_HANDLE, "%s is %s", name,
                   id ? "stale: its object is gone, or is not of this world" : "a null handle");
}

scree_status check_handles(scree_error *error, const char *name, const table *table,
                           const void *handles, uint32_t stride, uint32_t count)
{
    TRY(check_input(error, name, handles, count));
    for (uint32_t i = 0; i < count; i++) {
        uint64_t id = handle_at(handles, stride, i);
        if (!table_holds(table, id)) {
            describe_stale(error, "", id);
            return fail_within(error, SCREE_STALE_HANDLE, name, i);
        }
    }
    return SCREE_OK;
}

scree_status check_handle(scree_error *error, const char *name, const table *table, uint64_t id)
{
    if (table_holds(table, id))
        return SCREE_OK;
    describe_stale(error, name, id);
    return SCREE_STALE_HANDLE;
}

/* The later pieces of a shape have slots too, which no handle may name. */
scree_status check_shapes(const scree_world *world, const void *handles, uint32_t stride,
                          uint32_t count, scree_error *error)
{
    const shapes *shapes = &world->shapes;
    TRY(check_handles(error, "shapes", &shapes->table, handles, stride, count));
    for (uint32_t i = 0; i < count; i++) {
        uint64_t id = handle_at(handles, stride, i);
        if (shape_handle(shapes, row_at(&shapes->table, handles, stride, i)).id != id) {
            describe_stale(error, "", id);
            return fail_within(error, SCREE_STALE_HANDLE, "shapes", i);
        }
    }
    return SCREE_OK;
}

scree_status check_damping(scree_body_damping damping, scree_error *error)
{
    TRY(check_range(error, "linear_damping", damping.linear_damping, 0, 1e9F));
    TRY(check_range(error, "angular_damping", damping.angular_damping, 0, 1e9F));
    return check_size(error, "gravity_scale", damping.gravity_scale, 1e6F);
}

scree_status reserve_pieces(scree_world *world, uint64_t pieces, bool any_sensor,
                            scree_error *error)
{
    if (world->shapes.table.count + pieces > MAX_PIECES)
        return FAIL(error, SCREE_LIMIT, "shapes would pass the limit of %d convex pieces",
                    MAX_PIECES);
    return world_reserve_pieces(world, (uint32_t)pieces, any_sensor) ? SCREE_OK
                                                                     : fail_no_memory(error);
}

scree_status check_geometry(const scree_world *world, const char *name, scree_geometry geometry,
                            scree_error *error)
{
    const piece_pool *pool = &world->geometries.pieces;
    if (table_holds(&pool->table, geometry.id) && pool->piece[(uint32_t)geometry.id].held)
        return SCREE_OK;
    describe_stale(error, name, geometry.id);
    return SCREE_STALE_HANDLE;
}

static scree_status find_repeat(scree_error *error, const char *name, const uint64_t *sorted,
                                uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        if (sorted[i] >> 32 == sorted[i - 1] >> 32) {
            error_describe(error, SCREE_INVALID, " repeats %s[%u]", name, (uint32_t)sorted[i - 1]);
            return fail_within(error, SCREE_INVALID, name, (uint32_t)sorted[i]);
        }
    }
    return SCREE_OK;
}

scree_status check_distinct(scree_error *error, const char *name, const void *handles,
                            uint32_t stride, uint32_t count, const stage_context *context)
{
    if (count < 2)
        return SCREE_OK;
    size_t mark = context->arena->used;
    uint64_t *slots = ARENA_ARRAY(context->arena, uint64_t, count);
    for (uint32_t i = 0; slots && i < count; i++)
        slots[i] = handle_at(handles, stride, i) << 32 | i;
    scree_status status = slots && sort_by_high_half(slots, count, context)
                              ? find_repeat(error, name, slots, count)
                              : fail_no_memory(error);
    arena_rewind(context->arena, mark);
    return status;
}

void record_write(void *to, uint32_t size, const void *record, size_t our_size)
{
    if (!to)
        return;
    memcpy(to, record, size < our_size ? size : our_size);
    if (size > our_size)
        memset((char *)to + our_size, 0, size - our_size);
}

void def_write(void *def, uint32_t size, const void *ours, size_t our_size)
{
    if (!def || size < sizeof size)
        return;
    record_write(def, size, ours, our_size);
    memcpy(def, &size, sizeof size);
}

scree_status def_read(void *ours, size_t our_size, const void *defs, uint32_t i, scree_error *error)
{
    uint32_t stride = 0;
    uint32_t size = 0;
    memcpy(&stride, defs, sizeof stride);
    if (stride < sizeof size || stride > LARGEST_DEF || stride % 4)
        return FAIL(error, SCREE_INVALID, "size is %u; set it with the definition's init function",
                    stride);
    const char *def = (const char *)defs + (size_t)i * stride;
    memcpy(&size, def, sizeof size);
    if (size != stride)
        return FAIL(error, SCREE_INVALID, "size is %u, but that of the first definition is %u",
                    size, stride);
    for (size_t at = our_size; at < size; at++)
        if (def[at])
            return FAIL(error, SCREE_UNSUPPORTED,
                        "size is %u, and a field that only a newer scree has is set", size);
    memcpy(ours, def, size < our_size ? size : our_size);
    return SCREE_OK;
}
