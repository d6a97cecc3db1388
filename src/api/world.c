/* A world's life and settings. */
#include "api/check.h"

#include "api/machine.h"
#include "dynamics/tile_order.h"
#include "geometry/pieces.h"
#include "kernels.h"
#include "world/activation.h"

static const scree_world_def DEFAULTS = {
    .size = sizeof DEFAULTS,
    .units_per_meter = 1,
    .gravity = {0, -10},
    .substeps = 4,
    .contact_hertz = 30,
    .contact_damping_ratio = 10,
    .max_push_speed = 3,
    .bounce_threshold = 1,
    .max_speed = INFINITY,
    .sleep = 1,
    .sleep_speed = 0.05F,
    .sleep_time = 0.5F,
    .continuous = 1,
    .hit_speed = 1,
    .joint_hertz = 60,
    .joint_damping_ratio = 2,
    .threads = 1,
    .quadtree_capacity = DEFAULT_QUADTREE_CAPACITY,
    .max_pairs = DEFAULT_MAX_PAIRS,
};

const char *scree_version(void)
{
    return SCREE_VERSION;
}

void scree_world_def_init(scree_world_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

scree_status check_physics(const scree_world_def *def, scree_error *error)
{
    TRY(check_range(error, "units_per_meter", def->units_per_meter, 1e-3F, 1e4F));
    TRY(check_vector(error, "gravity", def->gravity, 1e7F));
    TRY(check_count(error, "substeps", def->substeps, 1, 256));
    TRY(check_range(error, "contact_hertz", def->contact_hertz, 1e-3F, 1e9F));
    TRY(check_range(error, "contact_damping_ratio", def->contact_damping_ratio, 0, 1e4F));
    TRY(check_range(error, "joint_hertz", def->joint_hertz, 1e-3F, 1e9F));
    TRY(check_range(error, "joint_damping_ratio", def->joint_damping_ratio, 0, 1e4F));
    TRY(check_range(error, "contact_slop", def->contact_slop, 0, 1));
    TRY(check_range(error, "max_push_speed", def->max_push_speed, 0, MAX_SPEED));
    TRY(check_range(error, "bounce_threshold", def->bounce_threshold, 0, INFINITY));
    TRY(check_count(error, "sleep", def->sleep, 0, 1));
    TRY(check_range(error, "sleep_speed", def->sleep_speed, 1e-6F, MAX_SPEED));
    TRY(check_range(error, "sleep_time", def->sleep_time, 1e-3F, 1e4F));
    TRY(check_count(error, "continuous", def->continuous, 0, 1));
    TRY(check_range(error, "hit_speed", def->hit_speed, 0, INFINITY));
    TRY(check_count(error, "sleep_events", def->sleep_events, 0, 1));
    return check_range(error, "max_speed", def->max_speed, 1e-6F, INFINITY);
}

static scree_status read_def(scree_world_def *ours, const scree_world_def *def, scree_error *error)
{
    TRY(def_read(ours, sizeof *ours, def, 0, error));
    TRY(check_physics(ours, error));
    const scree_broadphase_def machine = {.strategy = ours->broadphase,
                                          .quadtree_capacity = ours->quadtree_capacity,
                                          .grid_cell_size = ours->grid_cell_size,
                                          .threads = ours->threads,
                                          .isa = ours->isa,
                                          .max_pairs = ours->max_pairs,
                                          .allocator = ours->allocator,
                                          .executor = ours->executor};
    return check_machine(&machine, "broadphase", error);
}

void world_adopt_def(scree_world *world, const scree_world_def *def)
{
    world->def = *def;
    world->team.executor = def->executor;
    world->kernels = kernels_for(def->isa);
    world->broad.strategy = def->broadphase;
    world->broad.quadtree_capacity = def->quadtree_capacity;
    world->broad.grid_cell_size = world_length(world, def->grid_cell_size);
}

void world_init(scree_world *world)
{
    *world = (scree_world){.arena.heap = &world->heap,
                           .team = {.threads = 1, .workers = 1},
                           .geometries = geometries_make(),
                           .bodies = bodies_make(),
                           .shapes = shapes_make(),
                           .dormant = dormant_make(),
                           .joints = joints_make(),
                           .rows_stale = true};
}

scree_status scree_world_create(const scree_world_def *def, scree_world **world, scree_error *error)
{
    TRY(check_present(error, "world", world));
    scree_world_def ours = DEFAULTS;
    TRY(read_def(&ours, def ? def : &DEFAULTS, error));
    heap heap = heap_make(ours.allocator);
    scree_world *made = heap_allocate(&heap, sizeof *made);
    if (!made)
        return fail_no_memory(error);
    world_init(made);
    made->heap = heap;
    world_adopt_def(made, &ours);
    *world = made;
    return SCREE_OK;
}

static void free_contents(scree_world *world, heap *heap)
{
    events_free(&world->events, heap);
    joint_plan_free(&world->joint_plan, heap);
    table_free(&world->joints.table, heap);
    tiling_free(&world->tiling, heap);
    table_free(&world->dormant.table, heap);
    pairs_free(&world->pairs, heap);
    buffer_free(&world->island_labels, heap);
    query_index_free(&world->queries);
    broad_free(&world->broad, heap);
    idle_index_free(&world->idle, heap);
    table_free(&world->shapes.table, heap);
    table_free(&world->bodies.table, heap);
    geometries_free(&world->geometries, heap);
    arena_free(&world->arena);
}

void scree_world_destroy(scree_world *world)
{
    if (!world)
        return;
    if (world->staging)
        free_contents(world->staging, &world->heap);
    heap_release(&world->heap, world->staging, sizeof *world);
    free_contents(world, &world->heap);
    heap heap = world->heap;
    heap_release(&heap, world, sizeof *world);
}

void scree_world_get_def(const scree_world *world, scree_world_def *def, uint32_t size)
{
    def_write(def, size, world ? &world->def : &DEFAULTS, sizeof DEFAULTS);
}

scree_status scree_world_set_def(scree_world *world, const scree_world_def *def, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_present(error, "def", def));
    scree_world_def ours = world->def;
    TRY(read_def(&ours, def, error));
    if (ours.units_per_meter != world->def.units_per_meter)
        return FAIL(error, SCREE_INVALID, "units_per_meter cannot change once the world is made");
    if (memcmp(&ours.allocator, &world->def.allocator, sizeof ours.allocator) != 0)
        return FAIL(error, SCREE_INVALID, "allocator cannot change once the world is made");
    if (ours.sleep != world->def.sleep || ours.gravity.x != world->def.gravity.x ||
        ours.gravity.y != world->def.gravity.y)
        world_wake_all(world);
    world_adopt_def(world, &ours);
    return SCREE_OK;
}

scree_convex world_outline(const scree_world *world, uint32_t shape_row)
{
    const shapes *shapes = &world->shapes;
    piece piece = world->geometries.pieces.piece[shapes->detail[shape_row].piece];
    piece.core = shapes->core[shape_row];
    scree_convex convex = piece_outline(&world->geometries, &piece);
    body_pose pose = world->bodies.pose[shape_body_row(shapes, &world->bodies, shape_row)];
    for (uint32_t i = 0; i < convex.count; i++)
        convex.vertices[i] = vec2_add(pose.center, vec2_rotate(pose.rotation, convex.vertices[i]));
    return convex;
}
