#include "world/world.h"

#include "dynamics/tile_order.h"
#include "geometry/placed.h"
#include "kernels.h"

void world_init(scree_world *world)
{
    *world = (scree_world){.arena.heap = &world->heap,
                           .team = {.threads = 1, .workers = 1},
                           .geometries = geometries_make(),
                           .bodies = bodies_make(),
                           .shapes = shapes_make(),
                           .joints = joints_make(),
                           .contacts = contacts_make(),
                           .events = events_make(),
                           .features.least_mass = INFINITY};
}

scree_world *world_create(const scree_world_def *def)
{
    heap heap = heap_make(def->allocator);
    scree_world *world = heap_allocate(&heap, sizeof *world);
    if (!world)
        return NULL;
    world_init(world);
    world->heap = heap;
    world_adopt_def(world, def);
    return world;
}

void world_destroy(scree_world *world)
{
    if (!world)
        return;
    world_free_staging(world);
    world_free_contents(world, &world->heap);
    heap heap = world->heap;
    heap_release(&heap, world, sizeof *world);
}

void world_free_contents(scree_world *world, heap *heap)
{
    geometries_free(&world->geometries, heap);
    bodies_free(&world->bodies, heap);
    table_free(&world->shapes.table, heap);
    table_free(&world->joints.table, heap);
    contacts_free(&world->contacts, heap);
    events_free(&world->events, heap);
    buffer_free(&world->running_masses.storage, heap);
    buffer_free(&world->passing.storage, heap);
    buffer_free(&world->next_passing.storage, heap);
    surface_cache_free(&world->surfaces, heap);
    tiling_free(&world->tiling, heap);
    idle_index_free(&world->idle, heap);
    idle_index_free(&world->idle_sensors, heap);
    idle_index_free(&world->sleepers, heap);
    buffer_free(&world->idle_pairs.pairs.storage, heap);
    pairs_free(&world->pairs, heap);
    joint_plan_free(&world->joint_plan, heap);
    query_index_free(&world->queries, &world->shared.heap);
    contact_index_free(&world->contact_index, &world->shared.heap);
    buffer_free(&world->island_labels, heap);
    arena_free(&world->arena);
}

void world_free_staging(scree_world *world)
{
    if (world->staging)
        world_free_contents(world->staging, &world->heap);
    heap_release(&world->heap, world->staging, sizeof *world);
    world->staging = NULL;
}

void world_adopt_def(scree_world *world, const scree_world_def *def)
{
    world->def = *def;
    world->team.executor = def->executor;
    world->shared.heap.allocator = world->heap.allocator;
    world->kernels = kernels_for(def->isa);
    world->broad.strategy = def->broadphase;
    world->broad.quadtree_capacity = def->quadtree_capacity;
    world->broad.grid_cell_size = world_units(world, def->grid_cell_size);
}

scree_convex world_outline(const scree_world *world, uint32_t shape_row)
{
    return shape_outline(&world->shapes, &world->bodies, &world->geometries, shape_row);
}

static uint64_t mix(uint64_t hash, const void *floats, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, (const float *)floats + i, sizeof bits);
        hash = (hash ^ bits) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    return hash;
}

uint64_t world_hash(const scree_world *world, span slots)
{
    uint64_t hash = 1;
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        if (!slot_is_live(&world->bodies.table, slot))
            continue;
        uint32_t row = world->bodies.table.row_of_slot[slot];
        hash = mix(mix(hash, &world->bodies.pose[row], 4), &world->bodies.velocity[row], 3);
        /* Leaving out a residue of zero keeps the hash of a snapshot from before there were any. */
        const pose_residue *residue = &world->bodies.residue[row];
        if (residue->center.x != 0 || residue->center.y != 0 || residue->turn != 0)
            hash = mix(hash, residue, 3);
    }
    return hash;
}
