#include "readings.h"

#include <math.h>
#include <stdlib.h>

/* Of the shapes or joints of one body, and of the pieces of one geometry. */
enum { MAX_PARTS = 64 };

static void require(int holds)
{
    if (!holds)
        abort();
}

/* JSON has no infinity. */
static json_t *number(float value)
{
    return isinf(value) ? json_string(value > 0 ? "inf" : "-inf") : json_real((double)value);
}

static json_t *point(scree_vec2 v)
{
    return json_pack("[oo]", number(v.x), number(v.y));
}

#define FIELD(record, from, name, convert) json_object_set_new(record, #name, convert((from).name))
#define INTEGER(record, from, name) \
    json_object_set_new(record, #name, bits_to_json((uint64_t)(from).name))

static json_t *add_record(json_t *readings, const char *table)
{
    if (!json_object_get(readings, table))
        json_object_set_new(readings, table, json_array());
    json_t *record = json_object();
    json_array_append_new(json_object_get(readings, table), record);
    return record;
}

static void read_settings(json_t *readings, const scree_world *world)
{
    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    json_t *r = add_record(readings, "settings");
    FIELD(r, def, units_per_meter, number);
    FIELD(r, def, gravity, point);
    INTEGER(r, def, substeps);
    FIELD(r, def, contact_hertz, number);
    FIELD(r, def, contact_damping_ratio, number);
    FIELD(r, def, contact_slop, number);
    FIELD(r, def, max_push_speed, number);
    FIELD(r, def, bounce_threshold, number);
    FIELD(r, def, max_speed, number);
    INTEGER(r, def, sleep);
    FIELD(r, def, sleep_speed, number);
    FIELD(r, def, sleep_time, number);
    INTEGER(r, def, continuous);
    FIELD(r, def, hit_speed, number);
    INTEGER(r, def, sleep_events);
    FIELD(r, def, joint_hertz, number);
    FIELD(r, def, joint_damping_ratio, number);
}

static void read_stats(json_t *readings, const scree_world *world)
{
    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    json_t *r = add_record(readings, "stats");
    INTEGER(r, stats, steps);
    INTEGER(r, stats, bodies);
    INTEGER(r, stats, awake);
    INTEGER(r, stats, asleep);
    INTEGER(r, stats, lost);
    INTEGER(r, stats, shapes);
    INTEGER(r, stats, joints);
    INTEGER(r, stats, contacts);
    INTEGER(r, stats, seams);
    INTEGER(r, stats, tiles);
    json_object_set_new(r, "hash", bits_to_json(scree_world_hash(world)));
}

static void read_shapes(json_t *readings, const scree_world *world, scree_body body)
{
    scree_shape shapes[MAX_PARTS];
    uint32_t count;
    require(!scree_body_get_shapes(world, body, shapes, MAX_PARTS, &count, NULL));
    require(count <= MAX_PARTS);
    for (uint32_t i = 0; i < count; i++) {
        scree_shape_state state;
        require(!scree_shapes_get_states(world, &shapes[i], 0, 1, &state, sizeof state, NULL));
        json_t *r = add_record(readings, "shapes");
        INTEGER(r, shapes[i], id);
        json_object_set_new(r, "body", bits_to_json(state.body.id));
        INTEGER(r, state, tag);
        INTEGER(r, state.filter, category);
        INTEGER(r, state.filter, mask);
        FIELD(r, state.material, density, number);
        FIELD(r, state.material, friction, number);
        FIELD(r, state.material, static_friction, number);
        FIELD(r, state.material, restitution, number);
        FIELD(r, state.material, rolling_resistance, number);
        FIELD(r, state.material, surface_speed, number);
        INTEGER(r, state, flags);
        INTEGER(r, state, piece_count);
    }
}

static int by_id(const void *a, const void *b)
{
    uint64_t first = ((const scree_joint *)a)->id, second = ((const scree_joint *)b)->id;
    return (first > second) - (first < second);
}

/* Sorted, since the API promises no order. */
static json_t *joints_of(const scree_world *world, scree_body body)
{
    scree_joint joints[MAX_PARTS];
    uint32_t count;
    require(!scree_body_get_joints(world, body, joints, MAX_PARTS, &count, NULL));
    require(count <= MAX_PARTS);
    qsort(joints, count, sizeof *joints, by_id);
    json_t *ids = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(ids, bits_to_json(joints[i].id));
    return ids;
}

/* To a thousandth, and from the centre, so that like bodies have like records. */
static json_t *offset(scree_vec2 v, scree_vec2 center)
{
    return point((scree_vec2){roundf(1000 * (v.x - center.x)) / 1000,
                              roundf(1000 * (v.y - center.y)) / 1000});
}

static void read_body(json_t *readings, const scree_world *world, scree_body body)
{
    scree_body_state state;
    scree_aabb bounds;
    require(!scree_body_get_state(world, body, &state, sizeof state, NULL));
    require(!scree_bodies_get_bounds(world, &body, 0, 1, &bounds, sizeof bounds, NULL));
    json_t *r = add_record(readings, "bodies");
    INTEGER(r, body, id);
    FIELD(r, state, center, point);
    json_object_set_new(r, "~angle", number(roundf(1000 * state.pose.angle) / 1000));
    json_object_set_new(r, "~origin", offset(state.pose.position, state.center));
    json_object_set_new(r, "~min", offset(bounds.min, state.center));
    json_object_set_new(r, "~max", offset(bounds.max, state.center));
    FIELD(r, state.velocity, linear, point);
    FIELD(r, state.velocity, angular, number);
    FIELD(r, state, mass, number);
    FIELD(r, state, inertia, number);
    INTEGER(r, state, type);
    INTEGER(r, state, flags);
    INTEGER(r, state, tag);
    INTEGER(r, state, awake);
    INTEGER(r, state, lost);
    INTEGER(r, state, shape_count);
    INTEGER(r, state, joint_count);
    FIELD(r, state.damping, linear_damping, number);
    FIELD(r, state.damping, angular_damping, number);
    FIELD(r, state.damping, gravity_scale, number);
    json_object_set_new(r, "joints", joints_of(world, body));
    read_shapes(readings, world, body);
}

static json_t *motion(scree_joint_motion m)
{
    return json_pack("[oooooooo]", number(m.hertz), number(m.damping_ratio), number(m.rest),
                     number(m.spring_force), number(m.motor_speed), number(m.motor_force),
                     number(m.lower), number(m.upper));
}

static void read_joint(json_t *readings, const scree_world *world, scree_joint joint)
{
    scree_joint_def def;
    scree_joint_state state;
    require(!scree_joints_get_defs(world, &joint, 0, 1, &def, sizeof def, NULL));
    require(!scree_joints_get_states(world, &joint, 0, 1, &state, sizeof state, NULL));
    json_t *r = add_record(readings, "joints");
    INTEGER(r, joint, id);
    INTEGER(r, def, type);
    json_object_set_new(r, "body_a", bits_to_json(def.body_a.id));
    json_object_set_new(r, "body_b", bits_to_json(def.body_b.id));
    FIELD(r, def, anchor_a, point);
    FIELD(r, def, anchor_b, point);
    FIELD(r, def, axis, point);
    FIELD(r, def, reference_angle, number);
    INTEGER(r, def, flags);
    FIELD(r, def, linear, motion);
    FIELD(r, def, angular, motion);
    FIELD(r, def, break_force, number);
    FIELD(r, def, break_torque, number);
    INTEGER(r, def, tag);
    FIELD(r, state, force, point);
    FIELD(r, state, torque, number);
    json_object_set_new(r, "~angle", number(state.angle));
    json_object_set_new(r, "~position", number(state.position));
    json_object_set_new(r, "~separation", number(state.separation));
    json_object_set_new(r, "~world_a", point(state.anchor_a));
    json_object_set_new(r, "~world_b", point(state.anchor_b));
}

static void read_pieces(json_t *readings, const scree_world *world, scree_geometry geometry)
{
    scree_convex pieces[MAX_PARTS];
    uint32_t count;
    require(!scree_geometry_get_pieces(world, geometry, pieces, MAX_PARTS, &count, NULL));
    require(count <= MAX_PARTS);
    for (uint32_t i = 0; i < count; i++) {
        json_t *r = add_record(readings, "pieces"), *vertices = json_array();
        json_object_set_new(r, "geometry", bits_to_json(geometry.id));
        FIELD(r, pieces[i], radius, number);
        for (uint32_t v = 0; v < pieces[i].count; v++)
            json_array_append_new(vertices, point(pieces[i].vertices[v]));
        json_object_set_new(r, "vertices", vertices);
    }
}

json_t *readings_of(const scree_world *world, const json_t *geometries)
{
    json_t *readings = json_object();
    read_settings(readings, world);
    read_stats(readings, world);

    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    scree_body *bodies = calloc(stats.bodies + 1, sizeof *bodies);
    scree_joint *joints = calloc(stats.joints + 1, sizeof *joints);
    require(bodies && joints);
    require(!scree_world_get_bodies(world, bodies, sizeof *bodies, stats.bodies, NULL, NULL));
    require(!scree_world_get_joints(world, joints, sizeof *joints, stats.joints, NULL, NULL));
    for (uint32_t i = 0; i < stats.bodies; i++)
        read_body(readings, world, bodies[i]);
    for (uint32_t i = 0; i < stats.joints; i++)
        read_joint(readings, world, joints[i]);
    for (size_t i = 0; i < json_array_size(geometries); i++)
        read_pieces(readings, world, (scree_geometry){bits_of_json(json_array_get(geometries, i))});
    free(bodies);
    free(joints);
    return readings;
}

static json_t *party(scree_party p)
{
    return json_pack("[oooo]", bits_to_json(p.shape.id), bits_to_json(p.body.id),
                     bits_to_json(p.shape_tag), bits_to_json(p.body_tag));
}

json_t *parties_to_json(scree_party a, scree_party b)
{
    return json_pack("[oo]", party(a), party(b));
}
