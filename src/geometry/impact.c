#include "geometry/impact.h"

#include "base/trig.h"

enum { MOST_ADVANCES = 64 };

vec2 rotation_by(float angle)
{
    if (!(fabsf(angle) < 0.75F))
        return rotation_of((double)angle);
    float u = angle * angle;
    return (vec2){1 + u * (-0.5F + u * (1.0F / 24 + u * (-1.0F / 720 + u * (1.0F / 40320)))),
                  angle +
                      angle * u * (-1.0F / 6 + u * (1.0F / 120 + u * (-1.0F / 5040 + u / 362880)))};
}

static vec2 pivot_at(const sweep *sweep, float time)
{
    return vec2_add(sweep->pivot, vec2_scale(sweep->shift, time));
}

/* Sets only as many vertices as it has. */
static const placed *piece_at(const sweep *sweep, float time, placed *room)
{
    const placed *piece = &sweep->piece;
    if (time == 0 || (sweep->turn == 0 && sweep->shift.x == 0 && sweep->shift.y == 0))
        return piece;
    room->count = piece->count;
    room->radius = piece->radius;
    vec2 rotation = rotation_by(sweep->turn * time);
    vec2 pivot = sweep->turn != 0 ? sweep->pivot : (vec2){0, 0};
    vec2 moved = vec2_add(pivot, vec2_scale(sweep->shift, time));
    for (uint32_t i = 0; i < piece->count; i++) {
        room->vertex[i] = vec2_add(moved, vec2_rotate(rotation, vec2_sub(piece->vertex[i], pivot)));
        room->normal[i] = vec2_rotate(rotation, piece->normal[i]);
    }
    return room;
}

approach approach_at(const sweep *a, const sweep *b, float time)
{
    placed room[2];
    return (approach){time,
                      separation_of(piece_at(a, time, &room[0]), piece_at(b, time, &room[1]))};
}

static vec2 rate_at(const sweep *sweep, float time, vec2 point)
{
    return vec2_add(sweep->shift,
                    vec2_scale(vec2_perp(vec2_sub(point, pivot_at(sweep, time))), sweep->turn));
}

float closing_rate(const sweep *a, const sweep *b, const approach *at)
{
    vec2 point = at->apart.point;
    return vec2_dot(at->apart.normal,
                    vec2_sub(rate_at(a, at->time, point), rate_at(b, at->time, point)));
}

/* The first root of gap - closing t - bend t^2 / 2. */
static float time_to_close(float gap, float closing, float bend)
{
    float root = sqrtf(closing * closing + 2 * bend * gap);
    if (closing > 0)
        return 2 * gap / (root + closing);
    return bend > 0 ? (root - closing) / bend : INFINITY;
}

/* One sweep at the time of an advance. */
typedef struct side {
    const sweep *sweep;
    const placed *piece;
    vec2 pivot;
    vec2 outward; /* towards the other */
} side;

static float extent_of(const side *side)
{
    float most = -INFINITY;
    for (uint32_t i = 0; i < side->piece->count; i++)
        most = larger(most, vec2_dot(side->outward, side->piece->vertex[i]));
    return most;
}

/* A bound on the acceleration of the other's vertices, in a frame that turns with the owner. */
static inline float bend_of(const side *owner, const side *other)
{
    float frame = fabsf(owner->sweep->turn);
    float turn = other->sweep->turn - owner->sweep->turn;
    float bend = 0;
    for (uint32_t i = 0; turn != 0 && i < other->piece->count; i++) {
        vec2 lever = vec2_sub(other->piece->vertex[i], other->pivot);
        bend = larger(bend, vec2_dot(lever, lever));
    }
    bend = turn * turn * sqrtf(bend);
    if (frame == 0)
        return bend;
    float between = vec2_length(vec2_sub(other->pivot, owner->pivot));
    float travel = vec2_length(vec2_sub(other->sweep->shift, owner->sweep->shift));
    return bend + frame * (frame * between + (frame + 2) * travel);
}

typedef float four_floats __attribute__((vector_size(16)));
typedef int32_t four_masks __attribute__((vector_size(16)));

typedef struct four_points {
    four_floats x, y;
} four_points;

static four_points four_from(const vec2 *p)
{
    return (four_points){{p[0].x, p[1].x, p[2].x, p[3].x}, {p[0].y, p[1].y, p[2].y, p[3].y}};
}

/* The bound on a vertex's height over a face is concave in time, so it is least at one end. */
static bool has_clear_face(const side *owner, const side *other, float gap, float time)
{
    const placed *piece = owner->piece;
    float turn = (other->sweep->turn - owner->sweep->turn) * time;
    vec2 carried = vec2_scale(vec2_perp(vec2_sub(other->pivot, owner->pivot)), owner->sweep->turn);
    vec2 shift =
        vec2_scale(vec2_sub(vec2_sub(other->sweep->shift, owner->sweep->shift), carried), time);
    float last_gap = gap + bend_of(owner, other) * time * time / 2;
    four_masks any = {0};
    for (uint32_t face = 0; face < placed_faces(piece); face += 4) {
        four_points normal = four_from(piece->normal + face);
        four_points corner = four_from(piece->vertex + face);
        four_masks clear = ~(four_masks){0};
        for (uint32_t i = 0; i < other->piece->count; i++) {
            vec2 v = other->piece->vertex[i];
            vec2 move = vec2_add(shift, vec2_scale(vec2_perp(vec2_sub(v, other->pivot)), turn));
            four_floats height = normal.x * (v.x - corner.x) + normal.y * (v.y - corner.y);
            clear &= (height > gap) & (height + normal.x * move.x + normal.y * move.y > last_gap);
        }
        any |= clear;
    }
    return any[0] | any[1] | any[2] | any[3];
}

bool stay_apart(const sweep *a, const sweep *b, float gap, float time)
{
    const side sides[2] = {{a, &a->piece, .pivot = a->pivot}, {b, &b->piece, .pivot = b->pivot}};
    gap += a->piece.radius + b->piece.radius;
    return has_clear_face(&sides[1], &sides[0], gap, time) ||
           has_clear_face(&sides[0], &sides[1], gap, time);
}

/* How long the gap lasts along an axis that turns with `owner`, whose extent on it is therefore
 * constant. Each vertex of the other has its own rate, and a bound on how its path bends. So a
 * corner that is leaving, or is far off, does not shorten the advance. */
static float time_on_axis(const side *owner, const side *other, float gap)
{
    vec2 axis = owner->outward;
    vec2 shift = vec2_sub(other->sweep->shift, owner->sweep->shift);
    float turn = other->sweep->turn - owner->sweep->turn;
    float bend = bend_of(owner, other);
    vec2 between = vec2_sub(other->pivot, owner->pivot);
    float opening = vec2_dot(axis, shift) - owner->sweep->turn * vec2_cross(between, axis);
    float lowest = -extent_of(other);
    float time = INFINITY;
    for (uint32_t i = 0; i < other->piece->count; i++) {
        vec2 vertex = other->piece->vertex[i];
        float rate = opening + turn * vec2_cross(vec2_sub(vertex, other->pivot), axis);
        time = lesser(time, time_to_close(gap + (vec2_dot(axis, vertex) - lowest), -rate, bend));
    }
    return time;
}

/* The most that any rotation could add to its extent. */
static float spare_reach(const side *side)
{
    if (side->sweep->turn == 0)
        return 0;
    return vec2_dot(side->outward, side->pivot) + side->sweep->lever - extent_of(side);
}

static float safe_advance(const side sides[2], int owner, float gap)
{
    const sweep *a = sides[0].sweep;
    const sweep *b = sides[1].sweep;
    float closing = vec2_dot(sides[0].outward, vec2_sub(a->shift, b->shift));
    if (a->turn == 0 && b->turn == 0)
        return closing > 0 ? gap / closing : INFINITY;
    if (owner < 0)
        owner = fabsf(b->turn) <= fabsf(a->turn);
    float time = time_on_axis(&sides[owner], &sides[1 - owner], gap);
    if (fabsf(sides[1 - owner].sweep->turn) < fabsf(sides[owner].sweep->turn) && time < 1)
        time = larger(time, time_on_axis(&sides[1 - owner], &sides[owner], gap));
    float clearance = time < 1 ? gap - spare_reach(&sides[0]) - spare_reach(&sides[1]) : 0;
    return clearance > 0 ? larger(time, closing > 0 ? clearance / closing : INFINITY) : time;
}

approach approach_until(const sweep *a, const sweep *b, approach from, float level, float slack,
                        float limit)
{
    if (from.apart.distance <= level + slack)
        return from;
    placed room[2];
    const placed *piece[2] = {piece_at(a, from.time, &room[0]), piece_at(b, from.time, &room[1])};
    for (int i = 0; i < MOST_ADVANCES && from.apart.distance > level + slack; i++) {
        vec2 normal = from.apart.normal;
        const side sides[2] = {{a, piece[0], pivot_at(a, from.time), normal},
                               {b, piece[1], pivot_at(b, from.time), vec2_scale(normal, -1)}};
        float time = from.time + safe_advance(sides, from.apart.owner, from.apart.distance - level);
        if (!(time < limit))
            return (approach){.time = limit};
        if (time == from.time)
            break;
        piece[0] = piece_at(a, time, &room[0]);
        piece[1] = piece_at(b, time, &room[1]);
        from = (approach){time, separation_of(piece[0], piece[1])};
    }
    return from;
}
