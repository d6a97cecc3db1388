#include "collision/contacts/present.h"

/* The cosine of the widest turn of the normal that still leaves it the same contact. */
static const float SAME_NORMAL = 0.9F;

/* The distance squared from a point to the nearest vertex of a piece, in its body's frame. */
static float to_nearest_vertex(const narrow_input *world, uint32_t row, vec2 point)
{
    const piece_core *core = &world->shapes->core[row];
    piece_kind kind = world->shapes->kind[row];
    point = vec2_sub(point, core->origin);
    if (kind == KIND_BOX)
        point = vec2_sub((vec2){fabsf(point.x), fabsf(point.y)}, core->half);
    if (kind <= KIND_BOX)
        return vec2_dot(point, point);
    const vec2 *vertex = world->geometries->hulls.hull[core->hull].vertex;
    float least = INFINITY;
    for (uint32_t i = 0; i < (kind == KIND_QUAD ? 4 : MAX_VERTICES); i++) {
        vec2 apart = vec2_sub(point, vertex[i]);
        least = lesser(least, vec2_dot(apart, apart));
    }
    return least;
}

/* A contact point as one of its pieces holds it. */
typedef struct anchor {
    uint32_t body;
    vec2 local;    /* on the piece's core, from the centre of mass */
    vec2 to_point; /* the radius, in world axes, so that a rolling shape does not turn it */
    float misfit;  /* how far it is from any vertex, squared */
} anchor;

/* `lever` is from the body's centre as the step began, and `outward` from the piece. */
static inline anchor anchor_of(const narrow_input *world, uint32_t row, uint32_t body, vec2 lever,
                               vec2 outward)
{
    float radius = world->shapes->kind[row] == KIND_BOX ? 0 : world->shapes->core[row].radius;
    vec2 to_point = vec2_scale(outward, radius);
    vec2 local = vec2_unrotate(world->bodies->start[body].rotation, vec2_sub(lever, to_point));
    return (anchor){body, local, to_point, to_nearest_vertex(world, row, local)};
}

/* Each point is a vertex of one piece, which slides or rolls on the other, so it moves with that
 * piece. The solver has kept the separations up to date. */
static void carry_forward(const narrow_input *world, const contact *contact, const uint32_t row[2],
                          const uint32_t body[2], present_contact *out)
{
    const bodies *bodies = world->bodies;
    vec2 between = vec2_sub(bodies->start[body[1]].center, bodies->start[body[0]].center);
    float on_vertex = PARTING_TOLERANCES * world->step->tolerance;
    out->normal = contact->normal;
    out->point_count = contact->separation[1] < NO_POINT ? 2 : 1;
    for (uint32_t i = 0; i < out->point_count; i++) {
        vec2 lever = vec2_rotate(contact->normal, (vec2){contact->reach, contact->along[i]});
        anchor held = anchor_of(world, row[0], body[0], lever, contact->normal);
        if (held.misfit > on_vertex * on_vertex) {
            anchor other = anchor_of(world, row[1], body[1], vec2_sub(lever, between),
                                     vec2_scale(contact->normal, -1));
            held = other.misfit < held.misfit ? other : held;
        }
        body_pose pose = bodies->pose[held.body];
        out->points[i] =
            vec2_add(pose.center, vec2_add(vec2_rotate(pose.rotation, held.local), held.to_point));
        out->separation[i] = contact->separation[i];
        out->normal_impulse[i] = contact->normal_impulse[i];
    }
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
        out->points[i] = vec2_add(world->bodies->pose[body_a].center,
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
    if (out->point_count == 1) {
        out->points[1] = out->points[0];
        out->separation[1] = out->separation[0];
        out->normal_impulse[1] = 0;
    }
    return true;
}
