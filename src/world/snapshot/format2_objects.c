#include "world/snapshot/format2.h"

#include "dynamics/tile_order.h"

/* The format stores these as they are numbered here. */
_Static_assert(KIND_CIRCLE == 0 && KIND_BOX == 1 && KIND_QUAD == 2 && KIND_OCT == 3 &&
                   ACTIVATION_AWAKE == 0 && ACTIVATION_PENDING == 1 && ACTIVATION_ASLEEP == 2 &&
                   ACTIVATION_STATIC == 3 && ACTIVATION_DISABLED == 4 && ACTIVATION_LOST == 5,
               "the format is fixed");

#define DEF(member, bytes) FIELD(scree_world_def, member, bytes)
static const stored_field PHYSICS[] = {DEF(units_per_meter, 4),
                                       DEF(gravity, 8),
                                       DEF(substeps, 4),
                                       DEF(contact_hertz, 4),
                                       DEF(contact_damping_ratio, 4),
                                       DEF(contact_slop, 4),
                                       DEF(max_push_speed, 4),
                                       DEF(bounce_threshold, 4),
                                       DEF(max_speed, 4),
                                       DEF(sleep, 4),
                                       DEF(sleep_speed, 4),
                                       DEF(sleep_time, 4),
                                       DEF(continuous, 4),
                                       DEF(hit_speed, 4),
                                       DEF(sleep_events, 4),
                                       DEF(joint_hertz, 4),
                                       DEF(joint_damping_ratio, 4),
                                       DEF(body_size, 4),
                                       DEF(y_down, 4),
                                       DEF(friction_rule, 4),
                                       DEF(restitution_rule, 4)};

static const stored_field SUPPLY[] = {FIELD(handle_supply, generation, 4),
                                      FIELD(handle_supply, first_usable, 4),
                                      FIELD(handle_supply, ever_used, 4)};
static const stored_field HULL[] = {FIELD(hull, vertex, 64), FIELD(hull, normal, 64)};
static const stored_field WORD[] = {{0, 4}};
static const stored_field EDGE[] = {
    FIELD(surface_edge, normal, 8),   FIELD(surface_edge, start_turn, 4),
    FIELD(surface_edge, end_turn, 4), FIELD(surface_edge, start, 8),
    FIELD(surface_edge, length, 4),   FIELD(surface_edge, next, 4)};
static const stored_field PIECE[] = {FIELD(piece, core.origin, 8),
                                     FIELD(piece, core.half, 8),
                                     FIELD(piece, next, 4),
                                     FIELD(piece, kind, 1),
                                     FIELD(piece, vertex_count, 1),
                                     FIELD(piece, one_sided, 1),
                                     FIELD(piece, held, 1),
                                     FIELD(piece, piece_count, 4),
                                     FIELD(piece, moments.area, 4),
                                     FIELD(piece, moments.centroid, 8),
                                     FIELD(piece, moments.gyration, 4)};

static const stored_field POSE[] = {FIELD(body_pose, center, 8), FIELD(body_pose, rotation, 8)};
static const stored_field RESIDUE[] = {FIELD(pose_residue, center, 8), FIELD(pose_residue, turn, 4),
                                       FIELD(pose_residue, uncertainty, 4)};
static const stored_field VELOCITY[] = {FIELD(body_velocity, linear, 8),
                                        FIELD(body_velocity, angular, 4),
                                        FIELD(body_velocity, inverse_mass, 4)};
static const stored_field FORCE[] = {FIELD(body_force, linear, 8), FIELD(body_force, torque, 4),
                                     FIELD(body_force, inverse_inertia, 4)};
static const stored_field TRAITS[] = {
    FIELD(body_traits, linear_damping, 4), FIELD(body_traits, angular_damping, 4),
    FIELD(body_traits, gravity_scale, 4), FIELD(body_traits, reach, 4)};
static const stored_field ACTIVITY[] = {
    FIELD(body_activity, lever, 4), FIELD(body_activity, safe_travel, 4),
    FIELD(body_activity, rest_time, 4), FIELD(body_activity, sleep_share, 4)};
static const stored_field TREND[] = {FIELD(body_trend, linear, 8), FIELD(body_trend, angular, 4),
                                     FIELD(body_trend, steady_steps, 4)};
static const stored_field PARTS[] = {FIELD(body_parts, first, 4), FIELD(body_parts, count, 4)};
static const stored_field BODY[] = {
    FIELD(body_detail, tag, 8),         FIELD(body_detail, local_center, 8),
    FIELD(body_detail, mass, 4),        FIELD(body_detail, inertia, 4),
    FIELD(body_detail, shape_count, 4), FIELD(body_detail, flags, 4)};

static const stored_field SHAPE[] = {FIELD(shape_detail, tag, 8), FIELD(shape_detail, piece, 4),
                                     FIELD(shape_detail, density, 4)};
static const stored_field MATERIAL[] = {FIELD(material, friction, 4),
                                        FIELD(material, static_friction, 4),
                                        FIELD(material, restitution, 4)};
static const stored_field TEXTURE[] = {FIELD(texture, rolling_resistance, 4),
                                       FIELD(texture, surface_speed, 4)};
static const stored_field FILTER[] = {FIELD(collision_filter, category, 8),
                                      FIELD(collision_filter, mask, 8)};
static const stored_field BOX[] = {FIELD(aabb, min_x, 4), FIELD(aabb, min_y, 4),
                                   FIELD(aabb, max_x, 4), FIELD(aabb, max_y, 4)};

#define JOINT(member, bytes) FIELD(scree_joint_def, member, bytes)
static const stored_field JOINT_DEF[] = {
    JOINT(type, 4),     JOINT(body_a, 8),   JOINT(body_b, 8),          JOINT(anchor_a, 8),
    JOINT(anchor_b, 8), JOINT(axis, 8),     JOINT(reference_angle, 4), JOINT(flags, 4),
    JOINT(linear, 32),  JOINT(angular, 32), JOINT(break_force, 4),     JOINT(break_torque, 4),
    JOINT(tag, 8),      JOINT(offset, 16)};
static const stored_field JOINT_ENDS[] = {FIELD(joint_ends, next, 8)};
static const stored_field JOINT_IMPULSES[] = {
    FIELD(joint_impulses, point, 8), FIELD(joint_impulses, across, 4),
    FIELD(joint_impulses, motion, 32), FIELD(joint_impulses, force, 8),
    FIELD(joint_impulses, torque, 4)};
static const stored_field FIRST_EDGE[] = {FIELD(joint_edges, first, 4)};
static const stored_field TILE[] = {FIELD(tile, bodies.begin, 4), FIELD(tile, bodies.end, 4)};

/* Elements that are not stored as they lie in memory go through a buffer of this many. */
enum { BLOCK = 256 };

typedef struct stored_handle {
    uint32_t slot, generation;
} stored_handle;

static const stored_field HANDLE[] = {FIELD(stored_handle, slot, 4),
                                      FIELD(stored_handle, generation, 4)};

static uint32_t slots_in_use(const table *table)
{
    uint32_t slots = table->slots;
    while (slots > 0 && !slot_is_live(table, slots - 1))
        slots--;
    return slots;
}

static void write_handles(stream *s, const table *table)
{
    stored_handle block[BLOCK];
    for (uint32_t done = 0, slot = 0; s->is_open && done < table->count; done += BLOCK) {
        span rows = chunk_span(table->count, BLOCK, done / BLOCK);
        for (uint32_t row = rows.begin; row < rows.end; row++, slot++) {
            while (table->is_pool && !slot_is_live(table, slot))
                slot++;
            slot = table->is_pool ? slot : table->slot_of_row[row];
            block[row - done] = (stored_handle){slot, table->generation[slot]};
        }
        stream_elements(s, block, sizeof *block, rows.end - rows.begin);
    }
}

static bool read_handles(stream *s, table *table)
{
    stored_handle block[BLOCK];
    for (uint32_t done = 0; done < table->count; done += BLOCK) {
        span rows = chunk_span(table->count, BLOCK, done / BLOCK);
        stream_elements(s, block, sizeof *block, rows.end - rows.begin);
        for (uint32_t row = rows.begin; row < rows.end; row++) {
            stored_handle handle = block[row - done];
            if (handle.slot >= table->slots ||
                !table_load(table, handle.slot, handle.generation, row))
                return false;
        }
    }
    return true;
}

/* The handles of the live objects: by row, or for a pool by slot. */
static bool stream_table(stream *s, table *table, heap *heap)
{
    handle_supply supply = table->supply;
    uint32_t slots = s->source ? 0 : slots_in_use(table);
    STREAM_ARRAY(s, "supl", SUPPLY, &supply, 1);
    STREAM_PLAIN(s, "slot", 4, &slots, 1);
    uint32_t count = stream_count(s, "live", table->count);
    STREAM_OPEN(s, "live", HANDLE, count);
    if (!s->source) {
        write_handles(s, table);
        return true;
    }
    if (count > slots || supply.ever_used > 2 * MAX_PIECES || slots > supply.ever_used)
        stream_refuse(s, "slot");
    if (!table_load_begin(table, heap, s->fault ? 0 : count, s->fault ? 0 : slots))
        return false;
    if (!read_handles(s, table) || !table_load_finish(table, supply))
        stream_refuse(s, "live");
    return true;
}

/* The rest of a section that has an element for each live slot of a pool. */
static void stream_pool(stream *s, const table *pool, void *column, size_t stride)
{
    for (uint32_t begin = 0, end = 0; s->is_open && begin < pool->slots; begin = ++end) {
        while (end < pool->slots && slot_is_live(pool, end))
            end++;
        stream_elements(s, (char *)column + begin * stride, stride, end - begin);
    }
}

#define STREAM_POOL(s, name, fields, pool, column) \
    (STREAM_OPEN(s, name, fields, (pool)->count), stream_pool(s, pool, column, sizeof *(column)))

static bool stream_geometries(stream *s, geometries *geometries, heap *heap)
{
    if (!stream_table(s, &geometries->hulls.table, heap))
        return false;
    STREAM_POOL(s, "hull", HULL, &geometries->hulls.table, geometries->hulls.hull);
    STREAM_POOL(s, "rims", WORD, &geometries->hulls.table, geometries->hulls.first_edge);
    if (!stream_table(s, &geometries->edges.table, heap))
        return false;
    STREAM_POOL(s, "outr", EDGE, &geometries->edges.table, geometries->edges.edge);
    if (!stream_table(s, &geometries->pieces.table, heap))
        return false;
    STREAM_POOL(s, "piec", PIECE, &geometries->pieces.table, geometries->pieces.piece);
    return true;
}

static bool stream_bodies(stream *s, bodies *bodies, heap *heap)
{
    if (!stream_table(s, &bodies->table, heap))
        return false;
    uint32_t count = bodies->table.count;
    STREAM_ARRAY(s, "pose", POSE, bodies->pose, count);
    STREAM_ARRAY(s, "strt", POSE, bodies->start, count);
    STREAM_ARRAY(s, "resi", RESIDUE, bodies->residue, count);
    STREAM_ARRAY(s, "sres", RESIDUE, bodies->start_residue, count);
    STREAM_ARRAY(s, "velo", VELOCITY, bodies->velocity, count);
    STREAM_ARRAY(s, "forc", FORCE, bodies->force, count);
    STREAM_ARRAY(s, "trai", TRAITS, bodies->traits, count);
    STREAM_ARRAY(s, "acti", ACTIVITY, bodies->activity, count);
    STREAM_ARRAY(s, "tren", TREND, bodies->trend, count);
    STREAM_ARRAY(s, "part", PARTS, bodies->parts, count);
    STREAM_ARRAY(s, "body", BODY, bodies->detail, count);
    STREAM_PLAIN(s, "isle", 4, bodies->next_in_island, count);
    STREAM_PLAIN(s, "type", 1, bodies->type, count);
    STREAM_PLAIN(s, "stat", 1, bodies->activation, count);
    return true;
}

/* The other roles follow from these, the geometry and the body. */
static void stream_shape_flags(stream *s, shapes *shapes)
{
    enum { UNCHECKED = 128 };
    uint8_t block[BLOCK];
    stream_open(s, "flag", &(stored_field){0, 1}, 1, shapes->table.count);
    for (uint32_t done = 0; s->is_open && done < shapes->table.count; done += BLOCK) {
        span rows = chunk_span(shapes->table.count, BLOCK, done / BLOCK);
        for (uint32_t row = rows.begin; !s->source && row < rows.end; row++)
            block[row - done] = (uint8_t)(shape_flags(shapes, row) |
                                          (shapes->role[row] & ROLE_UNCHECKED ? UNCHECKED : 0));
        stream_elements(s, block, 1, rows.end - rows.begin);
        for (uint32_t row = rows.begin; s->source && row < rows.end; row++)
            shapes->role[row] = (uint16_t)(block[row - done] % UNCHECKED * ROLE_PER_FLAG |
                                           (block[row - done] & UNCHECKED ? ROLE_UNCHECKED : 0));
    }
}

static bool stream_shapes(stream *s, shapes *shapes, heap *heap)
{
    if (!stream_table(s, &shapes->table, heap))
        return false;
    uint32_t count = shapes->table.count;
    STREAM_PLAIN(s, "awak", 4, &shapes->awake, 1);
    STREAM_PLAIN(s, "play", 4, &shapes->present, 1);
    if (shapes->awake > shapes->present || shapes->present > count)
        stream_refuse(s, "play");
    STREAM_ARRAY(s, "shap", SHAPE, shapes->detail, count);
    STREAM_ARRAY(s, "mate", MATERIAL, shapes->material, count);
    STREAM_ARRAY(s, "text", TEXTURE, shapes->texture, count);
    STREAM_ARRAY(s, "filt", FILTER, shapes->filter, count);
    STREAM_PLAIN(s, "next", 4, shapes->next, count);
    stream_shape_flags(s, shapes);
    uint32_t idle = shapes->present - shapes->awake;
    if (STREAM_OPEN(s, "idle", BOX, idle) && idle)
        stream_elements(s, shapes->box + shapes->awake, sizeof(aabb), idle);
    return true;
}

static bool stream_joints(stream *s, joints *joints, bodies *bodies, heap *heap)
{
    if (!stream_table(s, &joints->table, heap))
        return false;
    STREAM_POOL(s, "join", JOINT_DEF, &joints->table, joints->def);
    STREAM_POOL(s, "edge", JOINT_ENDS, &joints->table, joints->ends);
    STREAM_POOL(s, "impu", JOINT_IMPULSES, &joints->table, joints->impulses);
    uint32_t lists = joints->table.count ? bodies->table.count : 0;
    STREAM_ARRAY(s, "frst", FIRST_EDGE, bodies->edges, lists);
    return true;
}

static bool stream_tiles(stream *s, tiling *tiling, heap *heap)
{
    uint32_t count = stream_count(s, "tile", tiling->count);
    if (!STREAM_OPEN(s, "tile", TILE, count))
        return true;
    if (s->source && !tiling_load(tiling, heap, count))
        return false;
    stream_elements(s, tiling->tile, sizeof(tile), count);
    return true;
}

bool format2_same_settings(const scree_world_def *a, const scree_world_def *b)
{
    for (const stored_field *field = PHYSICS; field < PHYSICS + sizeof PHYSICS / sizeof *PHYSICS;
         field++)
        if (memcmp((const char *)a + field->offset, (const char *)b + field->offset, field->size) !=
            0)
            return false;
    return true;
}

bool format2_objects(stream *s, scree_world *world, heap *heap)
{
    STREAM_ARRAY(s, "phys", PHYSICS, &world->def, 1);
    return stream_geometries(s, &world->geometries, heap) &&
           stream_bodies(s, &world->bodies, heap) && stream_shapes(s, &world->shapes, heap) &&
           stream_joints(s, &world->joints, &world->bodies, heap) &&
           stream_tiles(s, &world->tiling, heap);
}
