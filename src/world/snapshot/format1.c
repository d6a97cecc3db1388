#include "world/snapshot/format1.h"

#include "dynamics/tile_order.h"
#include "world/snapshot/format1_layout.h"

#include <string.h>

/* Runs its body for each element of the next section, with `each` and its number `i`. */
#define FOR_STORED(type, s, name, count)                                                      \
    for (uint32_t i = 0, n = stream_open(s, name, &(stored_field){0, sizeof(type)}, 1, count) \
                                 ? (count)                                                    \
                                 : 0;                                                         \
         i < n;)                                                                              \
        for (type each; i < n && (stream_elements(s, &each, sizeof each, 1), true); i++)

static vec2 vector(v1_vec2 v)
{
    return (vec2){v.x, v.y};
}

static void read_settings(stream *s, scree_world *world)
{
    scree_world_def *def = &world->def;
    def->body_size = 1;
    def->y_down = 0;
    def->friction_rule = SCREE_COMBINE_GEOMETRIC_MEAN;
    def->restitution_rule = SCREE_COMBINE_MAX;
    world->unevenness = 0;
    FOR_STORED (v1_physics, s, "phys", 1) {
        def->units_per_meter = each.units_per_meter;
        def->gravity = vector(each.gravity);
        def->substeps = each.substeps;
        def->contact_hertz = each.contact_hertz;
        def->contact_damping_ratio = each.contact_damping_ratio;
        def->contact_slop = each.contact_slop;
        def->max_push_speed = each.max_push_speed;
        def->bounce_threshold = each.bounce_threshold;
        def->max_speed = each.max_speed;
    }
    FOR_STORED (v1_sleep, s, "slep", 1) {
        def->sleep = each.sleep;
        def->sleep_speed = each.sleep_speed;
        def->sleep_time = each.sleep_time;
        def->continuous = each.continuous;
        def->hit_speed = each.hit_speed;
        def->sleep_events = each.sleep_events;
        def->joint_hertz = each.joint_hertz;
        def->joint_damping_ratio = each.joint_damping_ratio;
    }
    FOR_STORED (uint64_t, s, "step", 1)
        world->steps = each;
    FOR_STORED (float, s, "subs", 1)
        world->contacts.h = each;
    FOR_STORED (v1_sort, s, "sort", 1)
        world->sorting = (sort_history){each.age, each.displaced, each.boundary_contacts,
                                        each.lacked_contacts, 0};
    FOR_STORED (v1_last_step, s, "last", 1)
        world->totals = (solver_totals){each.contacts, each.boundary_contacts,
                                        each.flags & V1_NEAR_SLEEP ? OUTCOME_NEAR_SLEEP : 0};
    world->contacts.stamp = stamp_of_step(world->steps + 1);
}

/* A free slot had an even generation of its own, or 0 once they had run out. */
static bool read_table(stream *s, table *table, heap *heap)
{
    uint32_t slots = stream_count(s, "gens", 0);
    stream generations = *s;
    handle_supply supply = {.generation = 1, .ever_used = slots};
    uint32_t live = 0;
    FOR_STORED (uint32_t, s, "gens", slots) {
        live += each & 1;
        supply.first_usable = each ? supply.first_usable : i + 1;
        if (!(each & 1) && each >= supply.generation)
            supply.generation = each + 1;
    }
    if (slots > 2 * MAX_PIECES)
        stream_refuse(s, "gens");
    if (!table_load_begin(table, heap, s->fault ? 0 : live, s->fault ? 0 : slots))
        return false;
    if (!table->is_pool)
        memset(table->slot_of_row, 0xFF, table->count * sizeof *table->slot_of_row);
    stream_open(&generations, "gens", &(stored_field){0, sizeof(uint32_t)}, 1, slots);
    FOR_STORED (uint32_t, s, "rows", slots) {
        uint32_t generation = 0;
        stream_elements(&generations, &generation, sizeof generation, 1);
        if (!(generation & 1))
            continue;
        if (table->is_pool || (each < live && table->slot_of_row[each] == NO_SLOT))
            table_load(table, i, generation, each);
        else
            stream_refuse(s, "rows");
    }
    stream_open(s, "free", &(stored_field){0, sizeof(uint32_t)}, 1, 1);
    FOR_STORED (uint32_t, s, "live", 1)
        if (each != live || !table_load_finish(table, supply))
            stream_refuse(s, "live");
    return true;
}

static bool read_geometries(stream *s, geometries *geometries, heap *heap)
{
    static const uint8_t KINDS[V1_KINDS] = {KIND_CIRCLE, KIND_BOX, KIND_QUAD, KIND_OCT};
    table_free(&geometries->edges.table, heap);
    geometries->edges = geometries_make().edges;
    if (!read_table(s, &geometries->hulls.table, heap))
        return false;
    FOR_STORED (v1_hull, s, "hull", geometries->hulls.table.slots)
        for (int k = 0; k < 8; k++) {
            geometries->hulls.first_edge[i] = NO_SLOT;
            geometries->hulls.hull[i].vertex[k] = vector(each.vertex[k]);
            geometries->hulls.hull[i].normal[k] = vector(each.normal[k]);
        }
    if (!read_table(s, &geometries->pieces.table, heap))
        return false;
    piece *pieces = geometries->pieces.piece;
    FOR_STORED (v1_core, s, "core", geometries->pieces.table.slots)
        pieces[i] = (piece){.core = {vector(each.origin), .radius = each.width, .hull = each.last},
                            .next = each.next,
                            .kind = each.kind < V1_KINDS ? KINDS[each.kind] : KIND_COUNT,
                            .vertex_count = each.vertex_count,
                            .one_sided = each.one_sided,
                            .held = each.held};
    FOR_STORED (v1_area, s, "area", geometries->pieces.table.slots) {
        pieces[i].piece_count = each.piece_count;
        pieces[i].moments = (area_moments){each.area, vector(each.centroid), each.gyration};
    }
    return true;
}

static bool read_bodies(stream *s, bodies *bodies, heap *heap)
{
    static const uint8_t ACTIVATIONS[V1_PRESENCES] = {ACTIVATION_AWAKE,    ACTIVATION_PENDING,
                                                      ACTIVATION_ASLEEP,   ACTIVATION_STATIC,
                                                      ACTIVATION_DISABLED, ACTIVATION_LOST};
    if (!read_table(s, &bodies->table, heap))
        return false;
    uint32_t count = bodies->table.count;
    memset(bodies->edit, 0, count * sizeof *bodies->edit);
    memset(bodies->trend, 0, count * sizeof *bodies->trend);
    FOR_STORED (v1_pose, s, "pose", count) {
        bodies->pose[i] = (body_pose){vector(each.center), vector(each.rotation)};
        bodies->residue[i] = (pose_residue){.uncertainty = uncertainty_of(vector(each.center))};
        body_forget_path(bodies, i);
    }
    FOR_STORED (v1_spatial, s, "velo", count)
        bodies->velocity[i] = (body_velocity){vector(each.linear), each.angular, each.inverse};
    FOR_STORED (v1_spatial, s, "forc", count)
        bodies->force[i] = (body_force){vector(each.linear), each.angular, each.inverse};
    FOR_STORED (v1_traits, s, "trai", count)
        bodies->traits[i] = (body_traits){each.linear_damping, each.angular_damping,
                                          each.gravity_scale, each.reach};
    FOR_STORED (v1_pace, s, "pace", count)
        bodies->activity[i] =
            (body_activity){each.lever, each.safe_travel, each.rest_time, each.sleep_share};
    FOR_STORED (v1_range, s, "part", count)
        bodies->parts[i] = (body_parts){each.first, each.second};
    FOR_STORED (v1_body, s, "body", count)
        bodies->detail[i] = (body_detail){each.tag,     vector(each.local_center), each.mass,
                                          each.inertia, each.shape_count,          each.flags};
    FOR_STORED (uint32_t, s, "ring", count)
        bodies->next_in_island[i] = each;
    FOR_STORED (uint8_t, s, "type", count)
        bodies->type[i] = each;
    FOR_STORED (uint8_t, s, "pres", count)
        bodies->activation[i] = each < V1_PRESENCES ? ACTIVATIONS[each] : ACTIVATION_COUNT;
    return true;
}

static bool read_shapes(stream *s, shapes *shapes, heap *heap)
{
    if (!read_table(s, &shapes->table, heap))
        return false;
    uint32_t count = shapes->table.count;
    FOR_STORED (uint32_t, s, "awak", 1)
        shapes->awake = each;
    FOR_STORED (uint32_t, s, "play", 1)
        shapes->present = each;
    if (shapes->awake > shapes->present || shapes->present > count)
        stream_refuse(s, "play");
    FOR_STORED (v1_shape, s, "shap", count)
        shapes->detail[i] =
            (shape_detail){.tag = each.tag, .piece = each.piece, .density = each.density};
    FOR_STORED (v1_material, s, "mate", count)
        shapes->material[i] = (material){each.friction, each.static_friction, each.restitution, 0};
    FOR_STORED (v1_texture, s, "text", count)
        shapes->texture[i] = (texture){each.rolling_resistance, each.surface_speed};
    FOR_STORED (v1_filter, s, "filt", count) {
        shapes->filter[i] = (collision_filter){each.category, each.mask};
        shapes->group[i] = 0;
    }
    FOR_STORED (uint32_t, s, "next", count)
        shapes->next[i] = each;
    /* It tested every sensor in every step, and so did not say which had changed. */
    FOR_STORED (uint16_t, s, "role", count)
        shapes->role[i] = (uint16_t)(each / V1_ROLE_PER_FLAG % 16 * ROLE_PER_FLAG | ROLE_UNCHECKED);
    FOR_STORED (v1_box, s, "idle", shapes->present - shapes->awake)
        shapes->box[shapes->awake + i] = (aabb){each.min.x, each.min.y, each.max.x, each.max.y};
    return true;
}

static scree_joint_motion motion_of(v1_joint_motion m)
{
    return (scree_joint_motion){m.hertz,       m.damping_ratio, m.rest,  m.spring_force,
                                m.motor_speed, m.motor_force,   m.lower, m.upper};
}

static motion_impulses impulses_of(v1_motion_impulses m)
{
    return (motion_impulses){m.hold, m.motor, m.lower, m.upper};
}

static bool read_joints(stream *s, joints *joints, bodies *bodies, heap *heap)
{
    if (!read_table(s, &joints->table, heap))
        return false;
    uint32_t slots = joints->table.slots;
    FOR_STORED (v1_joint, s, "join", slots)
        joints->def[i] = (scree_joint_def){.type = each.type,
                                           .body_a = {each.body_a},
                                           .body_b = {each.body_b},
                                           .anchor_a = vector(each.anchor_a),
                                           .anchor_b = vector(each.anchor_b),
                                           .axis = vector(each.axis),
                                           .reference_angle = each.reference_angle,
                                           .flags = each.flags,
                                           .linear = motion_of(each.linear),
                                           .angular = motion_of(each.angular),
                                           .break_force = each.break_force,
                                           .break_torque = each.break_torque,
                                           .tag = each.tag};
    FOR_STORED (v1_range, s, "edge", slots)
        joints->ends[i] = (joint_ends){.next = {each.first, each.second}};
    FOR_STORED (v1_joint_impulses, s, "impu", slots)
        joints->impulses[i] = (joint_impulses){
            .point = vector(each.point),
            .across = each.across,
            .motion = {[SLIDE] = impulses_of(each.slide), [TURN] = impulses_of(each.turn)},
            .force = vector(each.force),
            .torque = each.torque};
    FOR_STORED (uint32_t, s, "ties", slots ? bodies->table.count : 0)
        bodies->edges[i].first = each;
    return true;
}

static bool read_tiles(stream *s, tiling *tiling, heap *heap)
{
    if (!tiling_load(tiling, heap, stream_count(s, "tile", 0)))
        return false;
    FOR_STORED (v1_range, s, "tile", tiling->count)
        tiling->tile[i].bodies = (span){each.first, each.second};
    return true;
}

static scree_party party(v1_party p)
{
    return (scree_party){{p.shape}, {p.body}, p.shape_tag, p.body_tag};
}

static bool read_pairs(stream *s, const char *name, pair_set *set, heap *heap)
{
    uint32_t count = stream_count(s, name, 0);
    graph_clear(&set->sleeping);
    set->active.count = 0;
    if (!list_reserve(&set->active, heap, count, sizeof(shape_pair)))
        return false;
    FOR_STORED (v1_pair, s, name, count)
        LIST_APPEND(&set->active, shape_pair) =
            (shape_pair){{party(each.side[0]), party(each.side[1])}};
    return true;
}

static bool read_landings(stream *s, list *landing, heap *heap)
{
    uint32_t count = stream_count(s, "land", 0);
    landing->count = 0;
    if (!list_reserve(landing, heap, count, sizeof(uint64_t)))
        return false;
    FOR_STORED (v1_range, s, "land", count)
        LIST_APPEND(landing, uint64_t) = pair_key(each.second, each.first);
    return true;
}

bool format1_read(stream *s, scree_world *world, heap *heap)
{
    events *events = &world->events;
    world->running_masses.count = events->woken.count = world->contacts.recent.count =
        world->contacts.rolling.count = 0;
    read_settings(s, world);
    return contacts_load(&world->contacts, heap) && read_geometries(s, &world->geometries, heap) &&
           read_bodies(s, &world->bodies, heap) && read_shapes(s, &world->shapes, heap) &&
           read_joints(s, &world->joints, &world->bodies, heap) &&
           read_tiles(s, &world->tiling, heap) && read_pairs(s, "touc", &events->touching, heap) &&
           read_pairs(s, "over", &events->overlapping, heap) &&
           read_landings(s, &events->landing, heap);
}
