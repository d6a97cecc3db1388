#include "collision/contacts/present.h"

/* The cosine of the widest turn of the normal that still leaves it the same contact. */
static const float SAME_NORMAL = 0.9F;

/* The vertex of a piece that is nearest to a point, both from its body's centre of mass. */
static inline vec2 nearest_vertex(const narrow_input *world, uint32_t row, vec2 point)
{
    const piece_core *core = &world->shapes->core[row];
    piece_kind kind = world->shapes->kind[row];
    point = vec2_sub(point, core->origin);
    vec2 nearest = {0, 0};
    if (kind == KIND_BOX) {
        nearest = (vec2){copysignf(core->half.x, point.x), copysignf(core->half.y, point.y)};
    } else if (kind != KIND_CIRCLE) {
        const vec2 *vertex = world->geometries->hulls.hull[core->hull].vertex;
        uint32_t best = 0;
        float least = INFINITY;
        for (uint32_t i = 0; i < (kind == KIND_QUAD ? 4 : MAX_VERTICES); i++) {
            vec2 apart = vec2_sub(point, vertex[i]);
            best = vec2_dot(apart, apart) < least ? i : best;
            least = lesser(vec2_dot(apart, apart), least);
        }
        nearest = vertex[best];
    }
    return vec2_add(nearest, core->origin);
}

/* The point of the world at a lever from a centre. */
static inline vec2 point_at(body_pose pose, pose_residue residue, vec2 lever)
{
    return vec2_add(pose.center, vec2_add(residue.center, lever));
}

/* A vertex that a contact point may belong to. */
typedef struct anchor {
    uint32_t side;
    vec2 vertex;
    float misfit; /* how far it was from the point, along the tangent */
} anchor;

/* `lever` is from the body's centre as the step began. */
static inline anchor anchor_of(const narrow_input *world, const uint32_t row[2],
                               const uint32_t body[2], uint32_t side, vec2 lever, vec2 normal)
{
    vec2 rotation = world->bodies->start[body[side]].rotation;
    vec2 point = vec2_unrotate(rotation, lever);
    vec2 vertex = nearest_vertex(world, row[side], point);
    return (anchor){side, vertex,
                    fabsf(vec2_cross(vec2_unrotate(rotation, normal), vec2_sub(vertex, point)))};
}

/* Each point belongs to a vertex of one piece, which slides or rolls on the other, so it moves with
 * that vertex. As in a manifold, a point lies halfway across the least separation, but never
 * outside its own. */
static vec2 point_on_vertex(const narrow_input *world, const contact *contact, uint32_t i,
                            const uint32_t row[2], const uint32_t body[2], vec2 lever)
{
    const bodies *bodies = world->bodies;
    const shapes *shapes = world->shapes;
    vec2 normal = contact->normal;
    anchor held = anchor_of(world, row, body, 0, lever, normal);
    if (held.misfit > world->step->tolerance) {
        vec2 between = position_sub(body_pose_at_start(bodies, body[1]).center,
                                    body_pose_at_start(bodies, body[0]).center);
        anchor other = anchor_of(world, row, body, 1, vec2_sub(lever, between), normal);
        held = other.misfit < held.misfit ? other : held;
    }
    uint32_t piece = row[held.side];
    float radius = shapes->kind[piece] == KIND_BOX ? 0 : shapes->core[piece].radius;
    float own = contact->separation[i];
    float height = radius + own - larger(contact_separation(contact), lesser(own, 0)) / 2;
    uint32_t owner = body[held.side];
    return point_at(bodies->pose[owner], bodies->residue[owner],
                    vec2_add(vec2_rotate(bodies->pose[owner].rotation, held.vertex),
                             vec2_scale(normal, held.side ? -height : height)));
}

/* A bound on how far a point of a body moved in its last step. */
static float travel_of(const bodies *bodies, uint32_t body, vec2 point)
{
    body_pose from = bodies->start[body];
    body_pose to = bodies->pose[body];
    return vec2_taxicab(body_last_shift(bodies, body)) +
           vec2_taxicab(vec2_sub(to.rotation, from.rotation)) *
               vec2_taxicab(vec2_sub(point, from.center));
}

/* The solver has kept the separations up to date, and most contacts are at rest. */
static void carry_forward(const narrow_input *world, const contact *contact, const uint32_t row[2],
                          const uint32_t body[2], present_contact *out)
{
    out->normal = contact->normal;
    out->point_count = contact->separation[1] < NO_POINT ? 2 : 1;
    vec2 lever[2];
    for (uint32_t i = 0; i < 2; i++) {
        lever[i] = vec2_rotate(contact->normal, (vec2){contact->reach, contact->along[i]});
        out->points[i] = point_at(world->bodies->start[body[0]],
                                  world->bodies->start_residue[body[0]], lever[i]);
        out->separation[i] = contact->separation[i];
        out->normal_impulse[i] = contact->normal_impulse[i];
    }
    float travel = larger(travel_of(world->bodies, body[0], out->points[0]),
                          travel_of(world->bodies, body[1], out->points[0]));
    for (uint32_t i = 0; travel > 2 * world->step->tolerance && i < out->point_count; i++)
        out->points[i] = point_on_vertex(world, contact, i, row, body, lever[i]);
}

/* A teleport may go anywhere, so the record says only that the pair touched, and which way. */
static bool measure_again(const narrow_input *world, const contact *contact, const uint32_t row[2],
                          uint32_t body_a, present_contact *out)
{
    manifold found;
    if (!narrow_find_one(world, row[0], row[1], true, &found) ||
        vec2_dot(found.normal, contact->normal) < SAME_NORMAL)
        return false;
    out->normal = found.normal;
    out->point_count = found.separation[1] < NO_POINT ? 2 : 1;
    for (uint32_t i = 0; i < out->point_count; i++) {
        out->points[i] = point_at(world->bodies->pose[body_a], world->bodies->residue[body_a],
                                  vec2_rotate(found.normal, (vec2){found.reach, found.along[i]}));
        out->separation[i] = found.separation[i];
    }
    bool merged = out->point_count == 1;
    out->normal_impulse[0] = contact->normal_impulse[0] + (merged ? contact->normal_impulse[1] : 0);
    out->normal_impulse[1] = merged ? 0 : contact->normal_impulse[1];
    return true;
}

bool contact_at_present(const narrow_input *world, const contact_store *store,
                        const contact *contact, const uint32_t row[2], bool only_near,
                        present_contact *out)
{
    const uint32_t body[2] = {shape_body_row(world->shapes, world->bodies, row[0]),
                              shape_body_row(world->shapes, world->bodies, row[1])};
    bool displaced =
        store->any_edited && (body_edit_at(world->bodies, body[0], store->stamp).displaced ||
                              body_edit_at(world->bodies, body[1], store->stamp).displaced);
    if (displaced && !measure_again(world, contact, row, body[0], out))
        return false;
    float separation = displaced ? lesser(out->separation[0], out->separation[out->point_count - 1])
                                 : contact_separation(contact);
    bool presses = contact->normal_impulse[0] + contact->normal_impulse[1] > 0;
    if (only_near && !presses && separation > PARTING_TOLERANCES * world->step->tolerance)
        return false;
    if (!displaced)
        carry_forward(world, contact, row, body, out);
    out->touching = separation <= world->step->tolerance || (presses && !displaced);
    out->points[1] = out->points[out->point_count - 1];
    out->separation[1] = out->separation[out->point_count - 1];
    return true;
}
