#include "world/assembly.h"

#include "api/check.h"
#include "dynamics/joint_params.h"
#include "geometry/placed.h"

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

double mass_inertia(const mass_sum *sum)
{
    return sum->polar - (sum->x * sum->x + sum->y * sum->y) / sum->mass;
}

void piece_set_material(shapes *shapes, uint32_t row, scree_material m)
{
    bool textured = m.rolling_resistance != 0 || m.surface_speed != 0;
    shapes->material[row] =
        (material){m.friction, larger(m.friction, m.static_friction), m.restitution, textured};
    shapes->texture[row] = (texture){m.rolling_resistance, m.surface_speed};
    shapes->detail[row].density = m.density;
    shape_note_material(shapes, row);
}

void piece_assign_roles(scree_world *world, uint32_t body_row, uint32_t row)
{
    shapes *shapes = &world->shapes;
    const piece *first = &world->geometries.pieces.piece[shapes->detail[row].geometry];
    uint8_t type = world->bodies.type[body_row];
    bool is_bullet =
        type == SCREE_BODY_DYNAMIC && (world->bodies.detail[body_row].flags & SCREE_BODY_BULLET);
    shape_set_role(shapes, row, ROLE_FIXED, type != SCREE_BODY_DYNAMIC);
    shape_set_role(shapes, row, ROLE_PIECE, first->piece_count > 1);
    shape_set_role(shapes, row, ROLE_LINK, first->one_sided);
    shape_set_role(shapes, row, ROLE_BULLET, is_bullet);
    shapes->roles_seen |= shapes->role[row];
    shapes->any_compound |= world->bodies.parts[body_row].count > 1 && type != SCREE_BODY_STATIC;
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
        shapes->core[row] = pieces[piece].core;
        shapes->core[row].origin =
            vec2_sub(pieces[piece].core.origin, bodies->detail[body_row].local_center);
        shapes->box[row] = NO_BOX;
        shapes->detail[row] =
            (shape_detail){.tag = def->tag, .geometry = geometry, .piece = piece, .whole = whole};
        piece_set_material(shapes, row, material_of_def(def));
        shapes->filter[row] = (collision_filter){def->category, def->mask};
        shapes->run[row] = (span){0, 0};
        shapes->key[row] = shape_key(shapes, slot);
        shapes->body[row] = bodies->table.slot_of_row[body_row];
        shapes->body_row[row] = body_row;
        shapes->dormant[row] = NO_SLOT;
        shapes->kind[row] = pieces[piece].kind;
        shapes->role[row] = (uint16_t)(def->flags * ROLE_PER_FLAG);
        shapes->moved[row] = 0;
        link_last(shapes, &bodies->parts[body_row], slot);
        piece_assign_roles(world, body_row, row);
    }
    pieces[geometry].users++;
    bodies->detail[body_row].shape_count++;
    shapes->whole_count++;
    shapes->any_filter |= def->category != 1 || def->mask != UINT64_MAX;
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

static scree_body_mass weigh(const scree_world *world, uint32_t body_row)
{
    const shapes *shapes = &world->shapes;
    mass_sum sum = {0};
    for (uint32_t row = first_shape_row(shapes, &world->bodies, body_row); row != NO_SLOT;
         row = next_shape_row(shapes, row)) {
        shape_detail detail = shapes->detail[row];
        if (detail.piece == detail.geometry)
            mass_add(&sum, world->geometries.pieces.piece[detail.piece].moments, detail.density);
    }
    if (sum.mass == 0)
        return (scree_body_mass){.mass = 1};
    return (scree_body_mass){
        .mass = (float)fmin(fmax(sum.mass, LEAST_MASS), MOST_MASS),
        .inertia = (float)fmin(fmax(mass_inertia(&sum), LEAST_INERTIA), MOST_INERTIA),
        .center = vec2_add(sum.base, (vec2){(float)(sum.x / sum.mass), (float)(sum.y / sum.mass)})};
}

/* Places the shapes about the centre of mass, and measures them. A shape is as thick as its
 * thickest piece, and a body as thin as its thinnest shape. */
static void measure(scree_world *world, uint32_t body_row)
{
    shapes *shapes = &world->shapes;
    body_pace *pace = &world->bodies.pace[body_row];
    float *reach = &world->bodies.traits[body_row].reach;
    /* However thin it is, contacts across a gap catch a body that moves less than the gap. */
    float least = world_length(world, SPECULATIVE_DISTANCE);
    float thickness = least;
    pace->safe_travel = world_length(world, MAX_COORDINATE);
    pace->lever = *reach = 0;
    for (uint32_t row = first_shape_row(shapes, &world->bodies, body_row); row != NO_SLOT;
         row = next_shape_row(shapes, row)) {
        const piece *source = &world->geometries.pieces.piece[shapes->detail[row].piece];
        shapes->core[row].origin =
            vec2_sub(source->core.origin, world->bodies.detail[body_row].local_center);
        piece_assign_roles(world, body_row, row);
        placed piece;
        place_shape(shapes, &world->geometries, row, (body_pose){.rotation = {1, 0}}, (vec2){0, 0},
                    &piece);
        for (uint32_t i = 0; i < piece.count; i++) {
            pace->lever = larger(pace->lever, vec2_length(piece.vertex[i]));
            *reach = larger(*reach, vec2_length(piece.vertex[i]) + piece.radius);
        }
        thickness = larger(thickness, placed_thickness(&piece));
        if (source->next == NO_SLOT) {
            pace->safe_travel = lesser(pace->safe_travel, thickness / 2);
            thickness = least;
        }
    }
}

static float inverse(float value)
{
    return value > 0 ? 1 / value : 0;
}

/* A kinematic body sleeps only when it has stopped dead. */
static float calm_share(uint8_t type, uint32_t flags)
{
    if (flags & SCREE_BODY_NEVER_SLEEP)
        return -1;
    return type == SCREE_BODY_DYNAMIC ? 1 : 0;
}

void body_assemble_as(scree_world *world, uint32_t body_row, scree_body_mass mass)
{
    bodies *bodies = &world->bodies;
    body_detail *detail = &bodies->detail[body_row];
    body_pose *pose = &bodies->pose[body_row];
    body_velocity *velocity = &bodies->velocity[body_row];
    bool turns = !(detail->flags & SCREE_BODY_FIXED_ROTATION);
    vec2 shift = vec2_rotate(pose->rotation, vec2_sub(mass.center, detail->local_center));
    pose->center = vec2_add(pose->center, shift);
    velocity->linear = vec2_add(velocity->linear, vec2_scale(vec2_perp(shift), velocity->angular));
    velocity->angular = turns ? velocity->angular : 0;
    if (bodies->type[body_row] == SCREE_BODY_STATIC)
        *velocity = (body_velocity){0};
    velocity->inverse_mass = inverse(mass.mass);
    bodies->force[body_row].inverse_inertia = turns ? inverse(mass.inertia) : 0;
    detail->local_center = mass.center;
    detail->mass = mass.mass;
    detail->inertia = mass.inertia;
    bodies->pace[body_row].calm = calm_share(bodies->type[body_row], detail->flags);
    measure(world, body_row);
    FOR_EDGES (edge, &world->joints, bodies, body_row)
        joint_compile(&world->joints, bodies, edge / 2);
}

void body_assemble(scree_world *world, uint32_t body_row)
{
    body_detail detail = world->bodies.detail[body_row];
    scree_body_mass mass = {0};
    if (detail.flags & BODY_OWN_MASS)
        mass = (scree_body_mass){detail.mass, detail.inertia, detail.local_center};
    else if (world->bodies.type[body_row] == SCREE_BODY_DYNAMIC)
        mass = weigh(world, body_row);
    body_assemble_as(world, body_row, mass);
}
