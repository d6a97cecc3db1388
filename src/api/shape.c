#include "api/shape.h"

#include "geometry/pieces.h"
#include "pairs/bounds.h"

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

static float reach_of(const geometries *geometries, const piece *piece, vec2 center)
{
    scree_convex outline = piece_outline(geometries, piece);
    float squared = 0;
    for (uint32_t i = 0; i < outline.count; i++) {
        vec2 lever = vec2_sub(outline.vertices[i], center);
        squared = larger(squared, vec2_dot(lever, lever));
    }
    return sqrtf(squared) + outline.radius;
}

static uint8_t role_of(const scree_world *world, uint32_t body_row, uint32_t geometry)
{
    const piece *first = &world->geometries.pieces.piece[geometry];
    int role = (world->bodies.type[body_row] != SCREE_BODY_DYNAMIC ? ROLE_FIXED : 0) |
               (first->piece_count > 1 ? ROLE_PIECE : 0) | (first->one_sided ? ROLE_LINK : 0);
    return (uint8_t)(role ? role | ROLE_ANY : 0);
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
    shapes->role[row] = role_of(world, body_row, (uint32_t)def->geometry.id);
    shapes->moved[row] = 0;

    bodies->traits[body_row].reach =
        larger(bodies->traits[body_row].reach, reach_of(&world->geometries, piece, center));
    bodies->parts[body_row].count++;
    if (body_row < bodies->awake)
        row_wake(&shapes->table, &shapes->awake, row);
    return slot;
}

void shape_attach(scree_world *world, uint32_t body_row, const scree_shape_def *def, uint32_t *last)
{
    shapes *shapes = &world->shapes;
    bodies *bodies = &world->bodies;
    piece *pieces = world->geometries.pieces.piece;
    uint32_t geometry = (uint32_t)def->geometry.id;
    for (uint32_t piece = geometry; piece != NO_SLOT; piece = pieces[piece].next) {
        uint32_t slot = add_row(world, body_row, def, piece);
        if (*last == NO_SLOT)
            bodies->parts[body_row].first = slot;
        else
            shapes->next[shapes->table.row_of_slot[*last]] = slot;
        *last = slot;
    }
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
        if (row >= shapes->awake)
            idle_index_remove(&world->idle, slot);
        slot = shapes->next[row];
        table_remove(&shapes->table, row_idle(&shapes->table, &shapes->awake, row));
        if (detail.piece != detail.geometry)
            continue;
        shapes->whole_count--;
        world->geometries.pieces.piece[detail.geometry].users--;
        geometries_collect(&world->geometries, detail.geometry);
    }
}
