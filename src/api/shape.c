#include "api/shape.h"

#include "geometry/placed.h"

static const scree_shape_def DEFAULTS = {
    .size = sizeof DEFAULTS, .density = 1, .category = 1, .mask = UINT64_MAX, .friction = 0.6F};

void scree_shape_def_init(scree_shape_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

scree_status shape_read_def(const scree_world *world, const scree_shape_def *defs, uint32_t i,
                            scree_shape_def *def, scree_error *error)
{
    *def = DEFAULTS;
    TRY(def_read(def, sizeof *def, defs, i, error));
    TRY(check_geometry(world, "geometry", def->geometry, error));
    TRY(check_range(error, "density", def->density, 0, 1e12F));
    TRY(check_range(error, "friction", def->friction, 0, 1e6F));
    TRY(check_range(error, "static_friction", def->static_friction, 0, 1e6F));
    TRY(check_range(error, "restitution", def->restitution, 0, 1));
    return check_flags(error, def->flags, 0);
}

void mass_add(mass_sum *sum, area_moments moments, float density)
{
    if (sum->mass == 0)
        sum->base = moments.centroid;
    double mass = (double)moments.area * (double)density;
    double x = (double)moments.centroid.x - (double)sum->base.x;
    double y = (double)moments.centroid.y - (double)sum->base.y;
    sum->mass += mass;
    sum->x += mass * x;
    sum->y += mass * y;
    sum->polar += mass * ((double)moments.gyration + x * x + y * y);
}

vec2 mass_center(const mass_sum *sum)
{
    return vec2_add(sum->base, (vec2){(float)(sum->x / sum->mass), (float)(sum->y / sum->mass)});
}

double mass_inertia(const mass_sum *sum)
{
    return sum->polar - (sum->x * sum->x + sum->y * sum->y) / sum->mass;
}

/* Takes a shape row into the body's lever and reach, and returns its thickness. */
static float measure_row(scree_world *world, uint32_t body_row, uint32_t row)
{
    placed piece;
    place_shape(&world->shapes, &world->geometries, row, (body_pose){.rotation = {1, 0}},
                (vec2){0, 0}, &piece);
    float *lever = &world->bodies.pace[body_row].lever;
    float *reach = &world->bodies.traits[body_row].reach;
    for (uint32_t i = 0; i < piece.count; i++) {
        *lever = larger(*lever, vec2_length(piece.vertex[i]));
        *reach = larger(*reach, vec2_length(piece.vertex[i]) + piece.radius);
    }
    return placed_thickness(&piece);
}

static void assign_roles(scree_world *world, uint32_t body_row, uint32_t row)
{
    shapes *shapes = &world->shapes;
    const piece *first = &world->geometries.pieces.piece[shapes->detail[row].geometry];
    bool is_dynamic = world->bodies.type[body_row] == SCREE_BODY_DYNAMIC;
    bool is_bullet = is_dynamic && (world->bodies.detail[body_row].flags & SCREE_BODY_BULLET);
    shape_set_role(shapes, row, ROLE_FIXED, !is_dynamic);
    shape_set_role(shapes, row, ROLE_PIECE, first->piece_count > 1);
    shape_set_role(shapes, row, ROLE_LINK, first->one_sided);
    shape_set_role(shapes, row, ROLE_BULLET, is_bullet);
    shapes->any_bullet |= is_bullet;
}

static uint32_t add_row(scree_world *world, uint32_t body_row, const scree_shape_def *def,
                        uint32_t piece_slot)
{
    shapes *shapes = &world->shapes;
    bodies *bodies = &world->bodies;
    const piece *piece = &world->geometries.pieces.piece[piece_slot];
    vec2 center = bodies->detail[body_row].local_center;
    uint32_t row = table_append(&shapes->table);
    uint32_t slot = shapes->table.slot_of_row[row];
    shapes->core[row] = piece->core;
    shapes->core[row].origin = vec2_sub(piece->core.origin, center);
    shapes->box[row] = NO_BOX;
    shapes->material[row] = (material){def->friction, larger(def->friction, def->static_friction),
                                       def->restitution, def->density};
    shapes->filter[row] = (collision_filter){def->category, def->mask};
    shapes->detail[row] = (shape_detail){def->tag, (uint32_t)def->geometry.id, piece_slot};
    shapes->run[row] = (span){0, 0};
    shapes->key[row] = shape_key(shapes, slot);
    shapes->body[row] = bodies->table.slot_of_row[body_row];
    shapes->body_row[row] = body_row;
    shapes->next[row] = NO_SLOT;
    shapes->kind[row] = piece->kind;
    shapes->role[row] = 0;
    shapes->moved[row] = 0;
    shapes->dormant[row] = NO_SLOT;
    assign_roles(world, body_row, row);
    bodies->parts[body_row].count++;
    return slot;
}

void shape_attach(scree_world *world, uint32_t body_row, const scree_shape_def *def, uint32_t *last)
{
    shapes *shapes = &world->shapes;
    bodies *bodies = &world->bodies;
    piece *pieces = world->geometries.pieces.piece;
    uint32_t geometry = (uint32_t)def->geometry.id;
    float thickness = 0;
    for (uint32_t piece = geometry; piece != NO_SLOT; piece = pieces[piece].next) {
        uint32_t slot = add_row(world, body_row, def, piece);
        if (*last == NO_SLOT)
            bodies->parts[body_row].first = slot;
        else
            shapes->next[shapes->table.row_of_slot[*last]] = slot;
        *last = slot;
        thickness =
            larger(thickness, measure_row(world, body_row, shapes->table.row_of_slot[slot]));
    }
    /* However thin it is, contacts across a gap catch a body that moves less than the gap. */
    float *safe_travel = &bodies->pace[body_row].safe_travel;
    *safe_travel =
        lesser(*safe_travel, larger(thickness, world_length(world, SPECULATIVE_DISTANCE)) / 2);
    pieces[geometry].users++;
    bodies->detail[body_row].shape_count++;
    shapes->whole_count++;
    shapes->any_filter |= def->category != DEFAULTS.category || def->mask != DEFAULTS.mask;
    shapes->any_compound |=
        bodies->parts[body_row].count > 1 && bodies->type[body_row] != SCREE_BODY_STATIC;
}

void shapes_detach_all(scree_world *world, uint32_t body_row)
{
    shapes *shapes = &world->shapes;
    for (uint32_t slot = world->bodies.parts[body_row].first; slot != NO_SLOT;) {
        uint32_t row = shapes->table.row_of_slot[slot];
        shape_detail detail = shapes->detail[row];
        slot = shapes->next[row];
        table_remove(&shapes->table, row);
        if (detail.piece != detail.geometry)
            continue;
        shapes->whole_count--;
        world->geometries.pieces.piece[detail.geometry].users--;
        geometries_collect(&world->geometries, detail.geometry);
    }
}
