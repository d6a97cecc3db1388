/* Reading bodies into the caller's arrays. */
#include "api/body_read.h"

#include "api/check.h"
#include "api/listing.h"

#include "geometry/convex.h"
#include "world/mass.h"
#include "world/motion.h"

typedef struct reading {
    row_reader *read;
    const char *name;
    size_t least_stride;
} reading;

static inline scree_status check_reading(reading reading, const scree_world *world,
                                         const scree_body *handles, uint32_t handle_stride,
                                         uint32_t count, const void *out, uint32_t stride,
                                         scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_handles(error, "bodies", &world->bodies.table, handles, handle_stride, count));
    return check_output(error, reading.name, out, count, stride, reading.least_stride);
}

/* Rows are in no order of the handles', so the origin of a later body is fetched ahead. */
static inline uint32_t row_for_origin(const bodies *bodies, const scree_body *handles,
                                      uint32_t stride, uint32_t i, uint32_t count)
{
    enum { AHEAD = 24 };
    if (count - i > AHEAD) {
        uint32_t later = row_at(&bodies->table, handles, stride, i + AHEAD);
        __builtin_prefetch(&bodies->pose[later]);
        __builtin_prefetch(&bodies->residue[later]);
        __builtin_prefetch(&bodies->detail[later].local_center);
    }
    return row_at(&bodies->table, handles, stride, i);
}

/* Inlined into each caller, where `read` is known and is inlined in turn. */
static inline __attribute__((always_inline)) scree_status
read_all(reading reading, const scree_world *world, const scree_body *handles,
         uint32_t handle_stride, uint32_t count, void *out, uint32_t stride, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_reading(reading, world, handles, handle_stride, count, out, stride, error));
    const bodies *bodies = &world->bodies;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = reading.read == read_body_velocity
                           ? row_at(&bodies->table, handles, handle_stride, i)
                           : row_for_origin(bodies, handles, handle_stride, i, count);
        reading.read(world, row, (char *)out + (size_t)i * stride, stride);
    }
    return SCREE_OK;
}

static void read_precise_pose(const scree_world *world, uint32_t row, void *out, uint32_t size)
{
    (void)size;
    scree_precise_pose pose = world_precise_pose(world, row);
    memcpy(out, &pose, sizeof pose);
}

static void read_bounds(const scree_world *world, uint32_t row, void *out, uint32_t size)
{
    (void)size;
    world_place_pieces(world);
    vec2 origin = body_origin(&world->bodies, row);
    aabb box = {origin.x, origin.y, origin.x, origin.y};
    if (world->bodies.parts[row].count)
        box = NO_BOX;
    FOR_BODY_PIECES (shape, &world->shapes, &world->bodies, row)
        box = enclose_both(box, convex_bounds(world_outline(world, shape)));
    memcpy(out, &box, sizeof box);
}

void read_body_state(const scree_world *world, uint32_t row, void *out, uint32_t size)
{
    const bodies *bodies = &world->bodies;
    const body_detail *detail = &bodies->detail[row];
    scree_body_state state = {
        .pose = world_pose(world, row),
        .velocity = {bodies->velocity[row].linear, bodies->velocity[row].angular},
        .center = bodies->pose[row].center,
        .mass = detail->mass,
        .inertia = detail->flags & SCREE_BODY_FIXED_ROTATION ? 0 : detail->inertia,
        .damping = {bodies->traits[row].linear_damping, bodies->traits[row].angular_damping,
                    bodies->traits[row].gravity_scale},
        .type = bodies->type[row],
        .flags = body_flags(bodies, row),
        .tag = detail->tag,
        .awake = bodies->activation[row] <= ACTIVATION_PENDING,
        .lost = bodies->activation[row] == ACTIVATION_LOST,
        .shape_count = detail->shape_count,
        .mass_properties = {detail->mass, detail->inertia, detail->local_center},
        .joint_count = bodies->edges[row].count,
    };
    record_write(out, size, &state, sizeof state);
}

scree_status scree_bodies_get_states(const scree_world *world, const scree_body *bodies,
                                     uint32_t body_stride, uint32_t count, scree_body_state *states,
                                     uint32_t size, scree_error *error)
{
    TRY(check_count(error, "size", size, sizeof(scree_pose), UINT32_MAX));
    const reading reading = {read_body_state, "states", sizeof(scree_pose)};
    return read_all(reading, world, bodies, body_stride, count, states, size, error);
}

scree_status scree_bodies_get_poses(const scree_world *world, const scree_body *bodies,
                                    uint32_t body_stride, uint32_t count, scree_pose *poses,
                                    uint32_t stride, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_reading((reading){NULL, "poses", sizeof *poses}, world, bodies, body_stride, count,
                      poses, stride, error));
    pose_queue queue;
    queue.count = 0;
    for (uint32_t i = 0; i < count; i++)
        queue_pose(&queue, &world->bodies,
                   row_for_origin(&world->bodies, bodies, body_stride, i, count),
                   (char *)poses + (size_t)i * stride);
    finish_poses(&queue);
    return SCREE_OK;
}

scree_status scree_bodies_get_precise_poses(const scree_world *world, const scree_body *bodies,
                                            uint32_t body_stride, uint32_t count,
                                            scree_precise_pose *poses, uint32_t stride,
                                            scree_error *error)
{
    const reading reading = {read_precise_pose, "poses", sizeof *poses};
    return read_all(reading, world, bodies, body_stride, count, poses, stride, error);
}

scree_status scree_bodies_get_transforms(const scree_world *world, const scree_body *bodies,
                                         uint32_t body_stride, uint32_t count,
                                         scree_transform *transforms, uint32_t stride,
                                         scree_error *error)
{
    const reading reading = {read_body_transform, "transforms", sizeof *transforms};
    return read_all(reading, world, bodies, body_stride, count, transforms, stride, error);
}

scree_status scree_bodies_get_velocities(const scree_world *world, const scree_body *bodies,
                                         uint32_t body_stride, uint32_t count,
                                         scree_velocity *velocities, uint32_t stride,
                                         scree_error *error)
{
    const reading reading = {read_body_velocity, "velocities", sizeof *velocities};
    return read_all(reading, world, bodies, body_stride, count, velocities, stride, error);
}

scree_status scree_bodies_get_bounds(const scree_world *world, const scree_body *bodies,
                                     uint32_t body_stride, uint32_t count, scree_aabb *bounds,
                                     uint32_t stride, scree_error *error)
{
    const reading reading = {read_bounds, "bounds", sizeof *bounds};
    return read_all(reading, world, bodies, body_stride, count, bounds, stride, error);
}

scree_status scree_body_get_pose(const scree_world *world, scree_body body, scree_pose *pose,
                                 scree_error *error)
{
    return scree_bodies_get_poses(world, &body, 0, 1, pose, sizeof *pose, error);
}

scree_status scree_body_get_precise_pose(const scree_world *world, scree_body body,
                                         scree_precise_pose *pose, scree_error *error)
{
    return scree_bodies_get_precise_poses(world, &body, 0, 1, pose, sizeof *pose, error);
}

scree_status scree_body_get_state(const scree_world *world, scree_body body,
                                  scree_body_state *state, uint32_t size, scree_error *error)
{
    return scree_bodies_get_states(world, &body, 0, 1, state, size, error);
}

scree_status scree_world_get_bodies(const scree_world *world, scree_body *bodies, uint32_t stride,
                                    uint32_t capacity, uint32_t *count, scree_error *error)
{
    TRY(check_present(error, "world", world));
    return list_handles(&world->bodies.table, "bodies", bodies, stride, capacity, count, error);
}
