#include "collision/continuous/pair_sweep.h"

#include "collision/continuous/ground.h"
#include "collision/narrow/passing.h"
#include "collision/narrow/standing.h"
#include "collision/narrow/surface.h"
#include "geometry/disc_sweep.h"
#include "sweep_kernels.h"

#include <float.h>

static const pair_hit NO_HIT = {1, HIT_PIECES};

/* A pair from the time that both were on their present legs. The sweeps' time runs from there. */
typedef struct trial {
    const continuous_input *input;
    const swept_pair *pair;
    leg path[2];
    sweep sweep[2];
    float start;
    position origin;
    float rounding; /* of a distance */
} trial;

swept_pair swept_pair_of(const continuous_input *input, uint32_t one, uint32_t other)
{
    const uint32_t shape[2] = {one < other ? one : other, one < other ? other : one};
    const bodies *bodies = input->bodies;
    const uint32_t body[2] = {input->shapes->body_row[shape[0]],
                              shape[1] < input->shapes->awake
                                  ? input->shapes->body_row[shape[1]]
                                  : shape_body_row(input->shapes, bodies, shape[1])};
    const uint16_t *role = input->shapes->role;
    bool swap = (role[shape[0]] & ROLE_FIXED) ||
                (!(role[shape[1]] & ROLE_FIXED) &&
                 bodies->activity[body[1]].safe_travel < bodies->activity[body[0]].safe_travel);
    return (swept_pair){{shape[swap], shape[!swap]}, {body[swap], body[!swap]}};
}

static float step_time(const trial *t, float time)
{
    return t->start + time * (1 - t->start);
}

static int roles_of(const trial *t)
{
    return t->input->shapes->role[t->pair->shape[0]] | t->input->shapes->role[t->pair->shape[1]];
}

static body_pose pose_in_trial(const trial *t, int side, float time)
{
    const sweep *motion = &t->sweep[side];
    return (body_pose){vec2_add(motion->pivot, vec2_scale(motion->shift, time)),
                       pose_at(&t->path[side], step_time(t, time)).rotation};
}

/* Whether both surfaces can be touched there. */
static bool is_admitted(const trial *t, const approach *at)
{
    const uint32_t *shape = t->pair->shape;
    const narrow_input *world = &t->input->world;
    for (int s = 0; s < 2; s++) {
        int role = world->shapes->role[shape[s]];
        if ((role & ROLE_ONE_WAY) &&
            one_way_has_piece_beneath(world, shape[s], shape[!s], body_pose_at_start))
            return false;
        if ((role & ROLES_OF_SURFACES) &&
            !surface_admits(world, shape[s], shape[!s], pose_in_trial(t, s, at->time),
                            at->apart.point, vec2_scale(at->apart.normal, s ? -1 : 1)))
            return false;
    }
    return true;
}

/* A first touch after this time is left to the next step's contact. Static shapes and bullets allow
 * none. */
static float last_touch(const trial *t)
{
    const continuous_input *input = t->input;
    const uint32_t *body = t->pair->body;
    if ((roles_of(t) & ROLE_BULLET) ||
        (body[1] >= input->bodies->awake && (input->shapes->role[t->pair->shape[1]] & ROLE_FIXED)))
        return 1;
    float travel = vec2_length(vec2_sub(t->sweep[0].shift, t->sweep[1].shift));
    float allowance = 0;
    for (int s = 0; s < 2; s++) {
        travel += fabsf(t->sweep[s].turn) * t->sweep[s].lever;
        allowance +=
            allowance_of(input->bodies->activity[body[s]].safe_travel, input->step->speculative);
    }
    return travel > allowance ? 1 - allowance / travel : 0;
}

/* How much deeper than it began a pair may go and not hit. A sliding body overlaps its support a
 * little, and the links of a curved chain more. A pair that the solver has just held gets most. */
static float graze_of(const trial *t, float distance, float thickness)
{
    const step_settings *step = t->input->step;
    if (distance < step->speculative && t->path[0].hits + t->path[1].hits == 0 && t->start == 0)
        return t->input->bodies->activity[t->pair->body[0]].safe_travel;
    if (t->sweep[1].piece.one_sided)
        return thickness / 4;
    return lesser(thickness, step->speculative) / 4;
}

/* The gap at which a hit is taken. */
static float touch_of(const trial *t)
{
    return lesser(t->input->step->tolerance / 4 + t->rounding, t->input->step->speculative / 2);
}

/* The moment of a hit that is known to go `deep`: the first touch. For pieces that begin in touch
 * it is when they start to sink, unless they do so gradually, which would take many small hits. */
static approach moment_of(const trial *t, approach first, approach deep, float limit)
{
    const sweep *a = &t->sweep[0];
    const sweep *b = &t->sweep[1];
    float touch = touch_of(t);
    if (first.apart.distance > 2 * touch)
        return approach_until(a, b, first, touch, touch, limit);
    float half = (first.apart.distance - deep.apart.distance) / 2;
    if (closing_rate(a, b, &first) * deep.time >= half)
        return first;
    float level = lesser(first.apart.distance, 0) - touch;
    approach sinking = approach_until(a, b, first, level, touch / 2, deep.time);
    bool is_sudden = sinking.time < deep.time &&
                     closing_rate(a, b, &sinking) * (deep.time - sinking.time) >= half;
    return is_sudden ? sinking : deep;
}

/* A piece that slides into a hollow first meets the hidden corner of the next piece, and then that
 * piece's outer face. So each face is swept alone. */
static float time_of_face_hit(const trial *t, float graze, uint32_t *feature)
{
    const sweep *a = &t->sweep[0];
    const sweep *whole = &t->sweep[1];
    float slack = t->input->step->speculative;
    float earliest = 1;
    uint32_t faces = whole->piece.one_sided ? 1 : placed_faces(&whole->piece);
    for (uint32_t face = 0; face < faces; face++) {
        if (above_face(&whole->piece, face, a->piece.middle) <= 0)
            continue;
        trial alone = *t;
        sweep *b = &alone.sweep[1];
        reduce_to_face(t->input, t->pair, face, &b->piece);
        sweep_set_motion(b, b->pivot, b->shift, b->turn);
        approach first = approach_at(a, b, 0);
        /* A one-way shape holds only what comes down on it. */
        if ((roles_of(t) & ROLE_ONE_WAY) && first.apart.distance < -slack)
            continue;
        approach deep =
            approach_until(a, b, first, lesser(first.apart.distance, 0) - graze, graze / 4, 1);
        if (deep.time >= 1 || deep.apart.owner != 1 || deep.apart.face != 0)
            continue;
        /* The point must be on the real face, which is known where it began. */
        vec2 turn = rotation_by(b->turn * deep.time);
        vec2 pivot = vec2_add(b->pivot, vec2_scale(b->shift, deep.time));
        vec2 point = vec2_add(b->pivot, vec2_unrotate(turn, vec2_sub(deep.apart.point, pivot)));
        vec2 normal = whole->piece.normal[face];
        float before = vec2_cross(normal, vec2_sub(whole->piece.vertex[face], point));
        float beyond = vec2_cross(normal, vec2_sub(point, face_end(&whole->piece, face)));
        approach on_face = deep;
        on_face.apart.point =
            vec2_sub(deep.apart.point, vec2_scale(vec2_perp(deep.apart.normal),
                                                  larger(before, 0) - larger(beyond, 0)));
        if (larger(before, beyond) > slack || !is_admitted(t, &on_face))
            continue;
        float time = moment_of(&alone, first, deep, 1).time;
        *feature = time < earliest ? HIT_FIRST_FACE + face : *feature;
        earliest = lesser(time, earliest);
    }
    return earliest;
}

/* The last resort, for pieces that begin deep or meet at a hidden feature. A small disc at the
 * first one's middle is swept, which ordinary sliding never brings near the other piece. This core
 * disc is Erin Catto's idea, from Box2D. At a hidden feature, only the middle itself is stopped. */
static float time_of_core_hit(trial *t, float thickness)
{
    sweep *core = &t->sweep[0];
    const sweep *other = &t->sweep[1];
    reduce_to_core(&core->piece);
    sweep_set_motion(core, core->pivot, core->shift, core->turn);
    approach first = approach_at(core, other, 0);
    float room = first.apart.distance;
    if (room <= 0)
        return 1;
    float radius = lesser(thickness / 4 + t->rounding, room * 0.75F);
    approach hit = approach_until(core, other, first, radius, radius / 8, 1);
    if (hit.time < 1 && !is_admitted(t, &hit)) {
        if ((roles_of(t) & ROLE_ONE_WAY) ||
            ground_buries(t->input, t->pair->shape[0], &core->piece, t->origin))
            return 1;
        radius = lesser(radius, thickness / 32 + t->rounding);
        hit = approach_until(core, other, hit, radius, radius / 8, 1);
    }
    /* With little room left, it gives up none. */
    bool at_once = hit.time < 1 && room < thickness / 4 + t->rounding &&
                   closing_rate(core, other, &first) * hit.time >= (room - radius) / 2;
    return at_once ? 0 : hit.time;
}

static void begin_trial(const continuous_input *input, const swept_pair *pair, trial *t)
{
    t->input = input;
    t->pair = pair;
    for (int s = 0; s < 2; s++)
        read_leg(input, pair->body[s], &t->path[s]);
    t->start = larger(t->path[0].time, t->path[1].time);
    t->origin = t->path[0].from.center;
    t->rounding = vec2_taxicab(position_sub(t->path[1].from.center, t->origin));
    for (int s = 0; s < 2; s++) {
        sweep_along(input, &t->path[s], pair->shape[s], t->start, 1, t->origin, &t->sweep[s]);
        t->rounding += 2 * vec2_taxicab(t->path[s].shift);
    }
    t->rounding *= 2 * FLT_EPSILON;
}

static pair_hit hit_at(const trial *t, float time, uint32_t feature)
{
    return (pair_hit){time < 1 ? step_time(t, time) : 1, feature};
}

/* For a first piece that is a disc, when neither turns and they begin too far apart for a contact.
 * Anything else is undecided. */
static disc_verdict sweep_disc(const trial *t, float *time)
{
    const sweep *a = &t->sweep[0];
    const sweep *b = &t->sweep[1];
    if (a->piece.count > 1 || a->turn != 0 || b->turn != 0)
        return DISC_UNDECIDED;
    vec2 center = a->piece.vertex[0];
    vec2 shift = vec2_sub(a->shift, b->shift);
    float radii = a->piece.radius + b->piece.radius;
    float touch = radii + touch_of(t);
    float deep = radii - 0.75F * graze_of(t, INFINITY, a->piece.radius);
    float reach = radii + t->input->step->speculative;
    if (b->piece.count == 1) {
        vec2 apart = vec2_sub(b->piece.vertex[0], center);
        if (vec2_dot(apart, apart) <= reach * reach || (roles_of(t) & ROLES_OF_SURFACES))
            return DISC_UNDECIDED;
        return sweep_discs(apart, shift, touch, deep, time);
    }
    approach at;
    disc_verdict verdict = sweep_disc_at_faces(center, shift, &b->piece, touch, deep, &at);
    if (verdict != DISC_HITS)
        return verdict;
    *time = at.time;
    at.apart.point = vec2_add(at.apart.point, vec2_scale(b->shift, at.time));
    bool was_clear = vec2_dot(at.apart.normal, shift) * at.time + touch > reach;
    return was_clear && is_admitted(t, &at) ? DISC_HITS : DISC_UNDECIDED;
}

static pair_hit sweep_pieces(trial *t, float limit)
{
    const continuous_input *input = t->input;
    const sweep *a = &t->sweep[0];
    const sweep *b = &t->sweep[1];
    if (stay_apart(a, b, 2 * touch_of(t), limit))
        return NO_HIT;
    approach first = approach_at(a, b, 0);
    /* It has entered a one-way shape by an open side, earlier in this step. */
    bool is_one_way = roles_of(t) & ROLE_ONE_WAY;
    if (is_one_way && t->start > 0 && first.apart.distance < -input->step->speculative)
        return NO_HIT;
    float thickness = placed_thickness(&a->piece);
    float graze = graze_of(t, first.apart.distance, thickness);
    float level = lesser(first.apart.distance, 0) - graze;
    approach deep = approach_until(a, b, first, level, graze / 4, 1);
    bool reaches_core = level <= -0.75F * thickness;
    float time = 1;
    uint32_t feature = HIT_PIECES;
    if (deep.time < 1) {
        approach moment = moment_of(t, first, deep, limit);
        if (moment.time >= limit && first.apart.distance > 0)
            return NO_HIT;
        if (is_admitted(t, &moment))
            time = moment.time;
        else
            time = time_of_face_hit(t, graze, &feature);
        if (is_one_way && time == 1)
            return NO_HIT;
        if (time == 1 && is_admitted(t, &deep))
            time = deep.time;
        reaches_core |= time == 1;
    }
    float core_time = reaches_core ? time_of_core_hit(t, thickness) : 1;
    return hit_at(t, lesser(time, core_time), core_time < time ? HIT_CORE : feature);
}

pair_hit pair_sweep(const continuous_input *input, const swept_pair *pair)
{
    const uint32_t *body = pair->body;
    if (!(can_deflect(input, body[0]) || can_deflect(input, body[1])) ||
        !(outcome_of(input, body[0]) | outcome_of(input, body[1])) ||
        bodies_kept_apart(input->joints, input->bodies, body[0], body[1]) ||
        one_way_is_passing(&input->world, body[0], pair->shape[1]) ||
        one_way_is_passing(&input->world, body[1], pair->shape[0]))
        return NO_HIT;
    trial t;
    begin_trial(input, pair, &t);
    const sweep *a = &t.sweep[0];
    const sweep *b = &t.sweep[1];
    float limit = last_touch(&t);
    if (limit <= 0 || (b->piece.one_sided && above_face(&b->piece, 0, a->piece.middle) < 0))
        return NO_HIT;
    float time = 1;
    if (sweep_disc(&t, &time) == DISC_UNDECIDED)
        return sweep_pieces(&t, limit);
    return time < limit ? hit_at(&t, time, HIT_PIECES) : NO_HIT;
}
