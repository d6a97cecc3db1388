#include "world/shapes.h"

#include "world/activation.h"
#include "world/invalidate.h"
#include "world/mass.h"
#include "world/waking.h"

bool world_reserve_pieces(scree_world *world, uint32_t pieces, bool any_sensor)
{
    table *table = &world->shapes.table;
    /* One spare row, so that the columns exist even if no body has a shape. */
    return table_reserve(table, &world->heap, pieces + 1) &&
           world_reserve_indexes(world, &world->heap, &world->shapes, any_sensor) &&
           running_masses_reserve(&world->running_masses, &world->heap, table->capacity);
}

static shape_detail *detail_of(shapes *shapes, uint32_t slot)
{
    return &shapes->detail[shapes->table.row_of_slot[slot]];
}

/* `next` ends at the last, but `previous` goes round, so that either end is at hand. */
static void link_last(shapes *shapes, body_parts *parts, uint32_t slot)
{
    shapes->next[shapes->table.row_of_slot[slot]] = NO_SLOT;
    if (parts->count++ == 0) {
        parts->first = slot;
    } else {
        uint32_t last = detail_of(shapes, slot)->previous =
            detail_of(shapes, parts->first)->previous;
        shapes->next[shapes->table.row_of_slot[last]] = slot;
    }
    detail_of(shapes, parts->first)->previous = slot;
}

static void unlink_row(shapes *shapes, body_parts *parts, uint32_t row)
{
    uint32_t next = shapes->next[row];
    uint32_t previous = shapes->detail[row].previous;
    if (parts->first == shapes->table.slot_of_row[row])
        parts->first = next;
    else
        shapes->next[shapes->table.row_of_slot[previous]] = next;
    if (--parts->count)
        detail_of(shapes, next != NO_SLOT ? next : parts->first)->previous = previous;
}

static void store_material(shapes *shapes, uint32_t row, scree_material m)
{
    shapes->texture[row] = (texture){m.rolling_resistance, m.surface_speed};
    shapes->material[row] = (material){m.friction, larger(m.friction, m.static_friction),
                                       m.restitution, is_textured(shapes->texture[row])};
    shapes->detail[row].density = m.density;
}

scree_material world_material(const scree_world *world, uint32_t row)
{
    const shapes *shapes = &world->shapes;
    material m = shapes->material[row];
    return (scree_material){shapes->detail[row].density,
                            m.friction,
                            m.static_friction,
                            m.restitution,
                            shapes->texture[row].rolling_resistance,
                            shapes->texture[row].surface_speed};
}

uint32_t shape_attach(scree_world *world, uint32_t body_row, const scree_shape_def *def)
{
    shapes *shapes = &world->shapes;
    bodies *bodies = &world->bodies;
    piece *pieces = world->geometries.pieces.piece;
    uint32_t geometry = (uint32_t)def->geometry.id;
    uint32_t whole = NO_SLOT;
    for (uint32_t piece = geometry; piece != NO_SLOT; piece = pieces[piece].next) {
        uint32_t row = table_append(&shapes->table);
        uint32_t slot = shapes->table.slot_of_row[row];
        whole = piece == geometry ? slot : whole;
        shapes->box[row] = NO_BOX;
        shapes->detail[row] =
            (shape_detail){.tag = def->tag, .geometry = geometry, .piece = piece, .whole = whole};
        shapes->filter[row] = (collision_filter){def->category, def->mask};
        shapes->group[row] = def->group;
        shapes->run[row] = (span){0, 0};
        shapes->body[row] = bodies->table.slot_of_row[body_row];
        shapes->body_row[row] = body_row;
        shapes->kind[row] = pieces[piece].kind;
        shapes->role[row] = shapes->moved[row] = 0;
        store_material(shapes, row, material_of_def(def));
        shape_place_core(shapes, bodies, &world->geometries, row);
        shape_assign_roles(shapes, bodies, &world->geometries, row, def->flags);
        link_last(shapes, &bodies->parts[body_row], slot);
    }
    pieces[geometry].users++;
    bodies->detail[body_row].shape_count++;
    shapes->whole_count++;
    return whole;
}

void shape_detach(scree_world *world, uint32_t body_row, uint32_t slot)
{
    shapes *shapes = &world->shapes;
    uint32_t geometry = detail_of(shapes, slot)->geometry;
    for (uint32_t left = world->geometries.pieces.piece[geometry].piece_count; left > 0; left--) {
        uint32_t row = shapes->table.row_of_slot[slot];
        slot = shapes->next[row];
        unlink_row(shapes, &world->bodies.parts[body_row], row);
        table_remove(&shapes->table, row);
    }
    world->bodies.detail[body_row].shape_count--;
    shapes->whole_count--;
    world->geometries.pieces.piece[geometry].users--;
    geometries_collect(&world->geometries, geometry);
}

static area_moments moments_of(const scree_world *world, uint32_t row)
{
    return world->geometries.pieces.piece[world->shapes.detail[row].geometry].moments;
}

static uint32_t body_of(const scree_world *world, uint32_t row)
{
    return shape_body_row(&world->shapes, &world->bodies, row);
}

static bool is_sensor(const scree_world *world, uint32_t row)
{
    return world->shapes.role[row] & ROLE_SENSOR;
}

/* A sensor can move its body only by its mass. */
scree_shape world_add_shape(scree_world *world, uint32_t body_row, const scree_shape_def *def)
{
    uint32_t slot = shape_attach(world, body_row, def);
    if (!(def->flags & SCREE_SHAPE_SENSOR) || def->density != 0)
        world_wake(world, body_row);
    world_admit_shape(world, body_row, slot);
    body_reassemble(world, body_row, moments_of(world, world->shapes.table.row_of_slot[slot]),
                    (double)def->density);
    return (scree_shape){table_handle(&world->shapes.table, slot)};
}

void world_remove_shape(scree_world *world, uint32_t first)
{
    uint32_t slot = world->shapes.table.slot_of_row[first];
    uint32_t body = body_of(world, first);
    area_moments moments = moments_of(world, first);
    float density = world->shapes.detail[first].density;
    if (!is_sensor(world, first) || density != 0)
        world_wake(world, body);
    world_withdraw_shape(world, body, slot);
    shape_detach(world, body, slot);
    body_reassemble(world, body, moments, -(double)density);
}

void world_set_material(scree_world *world, uint32_t first, scree_material m)
{
    scree_material old = world_material(world, first);
    bool same_surface = m.friction == old.friction &&
                        larger(m.friction, m.static_friction) == old.static_friction &&
                        m.restitution == old.restitution &&
                        m.rolling_resistance == old.rolling_resistance &&
                        m.surface_speed == old.surface_speed;
    if (same_surface && m.density == old.density)
        return;
    if (!is_sensor(world, first) || m.density != old.density)
        world_wake(world, body_of(world, first));
    FOR_SHAPE_PIECES (row, &world->shapes, first) {
        store_material(&world->shapes, row, m);
        if (!same_surface)
            world_wake_near_piece(world, row);
        world_invalidate(world, CHANGE_PIECE_MATERIAL, row);
    }
    if (m.density != old.density)
        body_reassemble(world, body_of(world, first), moments_of(world, first),
                        (double)m.density - (double)old.density);
}

/* Wakes what a shape collided with, and what it now does. */
static void refilter(scree_world *world, uint32_t first, collider wanted, uint32_t flags)
{
    shapes *shapes = &world->shapes;
    collider old = shape_collider(shapes, first);
    if (wanted.filter.category == old.filter.category && wanted.filter.mask == old.filter.mask &&
        wanted.group == old.group && flags == shape_flags(shapes, first))
        return;
    if (!is_sensor(world, first) || !(flags & SCREE_SHAPE_SENSOR))
        world_wake(world, body_of(world, first));
    FOR_SHAPE_PIECES (row, shapes, first) {
        world_wake_near_piece(world, row);
        shapes->filter[row] = wanted.filter;
        shapes->group[row] = wanted.group;
        shape_assign_roles(shapes, &world->bodies, &world->geometries, row, flags);
        world_wake_near_piece(world, row);
        world_invalidate(world, CHANGE_PIECE_FILTER, row);
    }
}

void world_set_filter(scree_world *world, uint32_t first, scree_filter filter)
{
    refilter(world, first, (collider){{filter.category, filter.mask}, world->shapes.group[first]},
             shape_flags(&world->shapes, first));
}

void world_set_group(scree_world *world, uint32_t first, int32_t group)
{
    refilter(world, first, (collider){world->shapes.filter[first], group},
             shape_flags(&world->shapes, first));
}

void world_set_shape_flags(scree_world *world, uint32_t first, uint32_t flags)
{
    uint32_t changed = flags ^ shape_flags(&world->shapes, first);
    refilter(world, first, shape_collider(&world->shapes, first), flags);
    if (changed & SCREE_SHAPE_SENSOR)
        body_reassemble(world, body_of(world, first), moments_of(world, first), 0);
}

void world_set_shape_tag(scree_world *world, uint32_t first, uint64_t tag)
{
    FOR_SHAPE_PIECES (row, &world->shapes, first)
        world->shapes.detail[row].tag = tag;
    world_invalidate(world, CHANGE_PIECE_TAG, first);
}
