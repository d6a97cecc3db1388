#include "world/mass.h"

#include "dynamics/joint_params.h"
#include "geometry/placed.h"
#include "world/impulses.h"
#include "world/invalidate.h"
#include "world/limits.h"
#include "world/unloading.h"

void mass_add(mass_sum *sum, area_moments moments, double density)
{
    if (sum->mass == 0)
        sum->base = moments.centroid;
    double mass = (double)moments.area * density;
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

static mass_sum sum_shapes(const scree_world *world, uint32_t body_row)
{
    mass_sum sum = {0};
    FOR_BODY_PIECES (row, &world->shapes, &world->bodies, body_row) {
        shape_detail detail = world->shapes.detail[row];
        if (detail.piece == detail.geometry)
            mass_add(&sum, world->geometries.pieces.piece[detail.piece].moments,
                     (double)detail.density);
    }
    return sum;
}

static scree_body_mass mass_of_sum(mass_sum sum)
{
    if (sum.mass == 0)
        return (scree_body_mass){.mass = 1};
    return (scree_body_mass){
        .mass = (float)fmin(fmax(sum.mass, LEAST_MASS), MOST_MASS),
        .inertia = (float)fmin(fmax(mass_inertia(&sum), LEAST_INERTIA), MOST_INERTIA),
        .center = vec2_add(sum.base, (vec2){(float)(sum.x / sum.mass), (float)(sum.y / sum.mass)})};
}

/* A shape is as thick as its thickest piece, and a body as thin as its thinnest shape. A sensor
 * must change no motion, so it counts only if the body has nothing else. */
void body_measure(scree_world *world, uint32_t body_row)
{
    shapes *shapes = &world->shapes;
    int ignored = 0;
    FOR_BODY_PIECES (row, shapes, &world->bodies, body_row) {
        shape_place_core(shapes, &world->bodies, &world->geometries, row);
        ignored |= ~shapes->role[row] & ROLE_SENSOR;
    }
    body_activity *activity = &world->bodies.activity[body_row];
    float *reach = &world->bodies.traits[body_row].reach;
    /* However thin it is, speculative contacts catch a body that moves less than their reach. */
    float least = scaled_length(world, SPECULATIVE_DISTANCE);
    float thickness = least;
    activity->safe_travel = world_units(world, MAX_COORDINATE);
    activity->lever = *reach = 0;
    FOR_BODY_PIECES (row, shapes, &world->bodies, body_row) {
        if (shapes->role[row] & ignored)
            continue;
        placed piece;
        place_in_body(shapes, &world->geometries, row, &piece);
        activity->lever = larger(activity->lever, placed_lever(&piece));
        *reach = larger(*reach, placed_lever(&piece) + piece.radius);
        thickness = larger(thickness, placed_thickness(&piece));
        if (world->geometries.pieces.piece[shapes->detail[row].piece].next == NO_SLOT) {
            activity->safe_travel = lesser(activity->safe_travel, thickness / 2);
            thickness = least;
        }
    }
}

static float inverse(float value)
{
    return value > 0 ? 1 / value : 0;
}

static void set_mass(scree_world *world, uint32_t body_row, scree_body_mass mass)
{
    bodies *bodies = &world->bodies;
    body_detail *detail = &bodies->detail[body_row];
    const body_pose *pose = &bodies->pose[body_row];
    body_velocity *velocity = &bodies->velocity[body_row];
    bool turns = !(detail->flags & SCREE_BODY_FIXED_ROTATION);
    vec2 shift = vec2_rotate(pose->rotation, vec2_sub(mass.center, detail->local_center));
    if (shift.x != 0 || shift.y != 0)
        body_set_center(bodies, body_row, position_add(body_center(bodies, body_row), shift));
    velocity->linear = vec2_add(velocity->linear, vec2_scale(vec2_perp(shift), velocity->angular));
    velocity->angular = turns ? velocity->angular : 0;
    if (bodies->type[body_row] == SCREE_BODY_STATIC)
        *velocity = (body_velocity){0};
    velocity->inverse_mass = inverse(mass.mass);
    bodies->force[body_row].inverse_inertia = turns ? inverse(mass.inertia) : 0;
    if (body_in_play(bodies, body_row)) {
        world_lighten(world, body_row, detail->mass, mass.mass);
        if (shift.x != 0 || shift.y != 0)
            world_note_displaced(world, body_row);
    }
    detail->local_center = mass.center;
    detail->mass = mass.mass;
    detail->inertia = mass.inertia;
    world_invalidate(world, CHANGE_BODY_MASS, body_row);
    FOR_EDGES (edge, &world->joints, bodies, body_row)
        joint_compile(&world->joints, bodies, edge / 2);
}

/* A kinematic body sleeps only when it has stopped dead. */
static float sleep_share(uint8_t type, uint32_t flags)
{
    if (flags & SCREE_BODY_NEVER_SLEEP)
        return -1;
    return type == SCREE_BODY_DYNAMIC ? 1 : 0;
}

void body_assemble_as(scree_world *world, uint32_t body_row, scree_body_mass mass)
{
    bodies *bodies = &world->bodies;
    body_drop_running_mass(world, body_row);
    set_mass(world, body_row, mass);
    bodies->activity[body_row].sleep_share =
        sleep_share(bodies->type[body_row], bodies->detail[body_row].flags);
    body_measure(world, body_row);
}

static bool weighs_its_shapes(const bodies *bodies, uint32_t row)
{
    return bodies->type[row] == SCREE_BODY_DYNAMIC && !(bodies->detail[row].flags & BODY_OWN_MASS);
}

void body_assemble(scree_world *world, uint32_t body_row)
{
    body_detail detail = world->bodies.detail[body_row];
    scree_body_mass mass = {0};
    if (weighs_its_shapes(&world->bodies, body_row))
        mass = mass_of_sum(sum_shapes(world, body_row));
    else if (detail.flags & BODY_OWN_MASS)
        mass = (scree_body_mass){detail.mass, detail.inertia, detail.local_center};
    body_assemble_as(world, body_row, mass);
}

bool running_masses_reserve(list *running, heap *heap, uint32_t pieces)
{
    uint32_t most = pieces / MANY_PIECES;
    return list_reserve(running, heap, most > running->count ? most - running->count : 0,
                        sizeof(running_mass));
}

/* Whether subtraction has left too few digits. */
static bool has_cancelled(const running_mass *running)
{
    static const double LEAST_SHARE = 1e-6;
    return running->sum.mass < LEAST_SHARE * running->peak_mass ||
           (running->sum.mass > 0 &&
            mass_inertia(&running->sum) < LEAST_SHARE * running->peak_polar &&
            running->sum.polar < running->peak_polar);
}

void body_reassemble(scree_world *world, uint32_t body_row, area_moments moments,
                     double density_change)
{
    bodies *bodies = &world->bodies;
    if (bodies->type[body_row] == SCREE_BODY_STATIC)
        return;
    if (bodies->parts[body_row].count <= MANY_PIECES) {
        body_drop_running_mass(world, body_row);
        if (density_change != 0)
            body_assemble(world, body_row);
        else
            body_measure(world, body_row);
        return;
    }
    bool is_new = bodies->running_mass[body_row] == NO_SLOT;
    if (is_new) {
        bodies->running_mass[body_row] = world->running_masses.count;
        LIST_APPEND(&world->running_masses, running_mass) =
            (running_mass){.body = bodies->table.slot_of_row[body_row]};
    }
    running_mass *running =
        &LIST_ITEMS(&world->running_masses, running_mass)[bodies->running_mass[body_row]];
    mass_add(&running->sum, moments, density_change);
    if (is_new || has_cancelled(running))
        *running = (running_mass){sum_shapes(world, body_row), 0, 0, running->body};
    running->peak_mass = fmax(running->peak_mass, running->sum.mass);
    running->peak_polar = fmax(running->peak_polar, running->sum.polar);
    if (density_change != 0 && weighs_its_shapes(bodies, body_row))
        set_mass(world, body_row, mass_of_sum(running->sum));
    world_invalidate(world, CHANGE_BODY_LAYOUT, body_row);
}

void world_place_pieces(const scree_world *world)
{
    if (!world->has_unplaced_pieces)
        return;
    /* What this writes follows from the state, and no other const call reads it before coming
     * here. */
    scree_world *owner = (scree_world *)world;
    const running_mass *running = LIST_ITEMS(&world->running_masses, running_mass);
    heap_lock(&owner->shared);
    for (uint32_t i = 0; world->has_unplaced_pieces && i < world->running_masses.count; i++)
        body_measure(owner, world->bodies.table.row_of_slot[running[i].body]);
    owner->has_unplaced_pieces = false;
    heap_unlock(&owner->shared);
}

void body_drop_running_mass(scree_world *world, uint32_t body_row)
{
    bodies *bodies = &world->bodies;
    uint32_t place = bodies->running_mass[body_row];
    if (place == NO_SLOT)
        return;
    running_mass *running = LIST_ITEMS(&world->running_masses, running_mass);
    running[place] = running[--world->running_masses.count];
    bodies->running_mass[bodies->table.row_of_slot[running[place].body]] = place;
    bodies->running_mass[body_row] = NO_SLOT;
}

void world_drop_running_masses(scree_world *world)
{
    const running_mass *running = LIST_ITEMS(&world->running_masses, running_mass);
    while (world->running_masses.count)
        body_drop_running_mass(
            world, world->bodies.table.row_of_slot[running[world->running_masses.count - 1].body]);
}
