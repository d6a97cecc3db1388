/* Checking what the caller gave. Messages start with the name of the argument at fault. */
#pragma once

#include "base/float_mode.h"
#include "world/limits.h"

#include <string.h>

static inline scree_status check_dt(scree_error *error, float dt)
{
    return check_range(error, "dt", dt, 1e-9F, 1e3F);
}

static inline scree_status check_present(scree_error *error, const char *name, const void *pointer)
{
    return pointer ? SCREE_OK : FAIL(error, SCREE_INVALID, "%s is null", name);
}

/* An array to be read, which may be null if it is empty. */
static inline scree_status check_input(scree_error *error, const char *name, const void *array,
                                       uint64_t count)
{
    return count ? check_present(error, name, array) : SCREE_OK;
}

/* An array to be written, whose elements must not overlap. */
scree_status check_output(scree_error *error, const char *name, const void *array, uint32_t count,
                          uint32_t stride, size_t size);

/* Elements go through memcpy, so that a caller's packed struct is no fault. */
static inline void read_element(void *to, size_t size, const void *array, uint32_t stride,
                                uint32_t i)
{
    memcpy(to, (const char *)array + (size_t)i * stride, size);
}

static inline void write_element(void *array, uint32_t stride, uint32_t i, const void *from,
                                 size_t size)
{
    memcpy((char *)array + (size_t)i * stride, from, size);
}

static inline uint64_t handle_at(const void *handles, uint32_t stride, uint32_t i)
{
    uint64_t id = 0;
    read_element(&id, sizeof id, handles, stride, i);
    return id;
}

static inline uint32_t row_at(const table *table, const void *handles, uint32_t stride, uint32_t i)
{
    return table->row_of_slot[(uint32_t)handle_at(handles, stride, i)];
}

/* Describes a handle that names nothing; `name` may be empty. */
__attribute__((cold)) void describe_stale(scree_error *error, const char *name, uint64_t id);

scree_status check_handles(scree_error *error, const char *name, const table *table,
                           const void *handles, uint32_t stride, uint32_t count);

scree_status check_handle(scree_error *error, const char *name, const table *table, uint64_t id);

scree_status check_shapes(const scree_world *world, const void *handles, uint32_t stride,
                          uint32_t count, scree_error *error);

/* As the caller sees them. */
static inline uint32_t body_flags(const bodies *bodies, uint32_t row)
{
    return (bodies->detail[row].flags & BODY_FLAGS) |
           (body_in_play(bodies, row) ? 0 : SCREE_BODY_DISABLED);
}

scree_status check_damping(scree_body_damping damping, scree_error *error);

/* Reads and checks element i of the caller's array. */
scree_status read_shape_def(const scree_world *world, const scree_shape_def *defs, uint32_t i,
                            scree_shape_def *def, scree_error *error);

static inline const piece *geometry_of_def(const scree_world *world, const scree_shape_def *def)
{
    return &world->geometries.pieces.piece[(uint32_t)def->geometry.id];
}

/* Makes room for that many more shape rows. */
scree_status reserve_pieces(scree_world *world, uint64_t pieces, bool any_sensor,
                            scree_error *error);

scree_status check_geometry(const scree_world *world, const char *name, scree_geometry geometry,
                            scree_error *error);

/* For handles that are known to be live. Uses the arena, and leaves it as it was. */
scree_status check_distinct(scree_error *error, const char *name, const void *handles,
                            uint32_t stride, uint32_t count, const stage_context *context);

/* Copies a record of ours into the caller's, which may be shorter or longer. */
void record_write(void *to, uint32_t size, const void *record, size_t our_size);

/* The same for a definition, whose first field is its size. */
void def_write(void *def, uint32_t size, const void *ours, size_t our_size);

/* Lays element i of the caller's array over `ours`, which holds the defaults. */
scree_status def_read(void *ours, size_t our_size, const void *defs, uint32_t i,
                      scree_error *error);
