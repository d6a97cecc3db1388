#include "collision/narrow/one_way.h"

#include "base/sort.h"
#include "geometry/placed.h"

enum { MEETINGS_PER_TASK = 512 };

/* How one piece of a body stands to one piece of a one-way shape, in rising precedence. */
typedef enum standing {
    APART,
    BESIDE, /* near, on an open side */
    ABOVE,
    INSIDE, /* it overlaps, and did not come from above */
    HELD,   /* they had a contact in the last step */
} standing;

typedef struct meeting {
    uint64_t key;
    uint32_t platform, visitor; /* shape rows */
    standing standing;
    bool passes; /* the verdict on the body and the whole shape */
} meeting;

typedef struct one_way_job {
    const narrow_input *input;
    list before;
    meeting *meetings; /* sorted by key */
    uint32_t count;
} one_way_job;

/* Then the last step says nothing about where it came from. */
static bool was_teleported(const narrow_input *input, uint32_t row)
{
    body_edit edit = input->bodies->edit[shape_body_row(input->shapes, input->bodies, row)];
    return edit.stamp == input->step->stamp && edit.displaced;
}

/* Both pieces, in the frame of the platform's body. */
static void place_both(const narrow_input *input, const meeting *m, const body_pose *poses,
                       placed *platform, placed *visitor)
{
    const shapes *shapes = input->shapes;
    body_pose own = poses[shape_body_row(shapes, input->bodies, m->platform)];
    body_pose other = poses[shape_body_row(shapes, input->bodies, m->visitor)];
    other = (body_pose){vec2_unrotate(own.rotation, vec2_sub(other.center, own.center)),
                        vec2_unrotate(own.rotation, other.rotation)};
    place_shape(shapes, input->geometries, m->platform, (body_pose){.rotation = {1, 0}},
                other.center, platform);
    place_shape(shapes, input->geometries, m->visitor, other, other.center, visitor);
}

static float separation_along(const placed *platform, const placed *visitor, vec2 axis)
{
    return vec2_dot(axis, vec2_sub(placed_support(visitor, vec2_scale(axis, -1)),
                                   placed_support(platform, axis)));
}

static float height_above(const placed *platform, const placed *visitor)
{
    float height = separation_along(platform, visitor, (vec2){0, 1});
    for (uint32_t i = 0; i < placed_faces(platform); i++)
        if (platform->normal[i].y >= ONE_WAY_COSINE && platform->normal[i].y < 1)
            height = larger(height, separation_along(platform, visitor, platform->normal[i]));
    return height;
}

static bool is_clear_above(closest_points apart)
{
    return apart.distance > 0 && apart.normal.y >= ONE_WAY_COSINE;
}

/* `sunk` is how deep the body lies in the one-way shapes that hold it. */
static standing standing_of(const narrow_input *input, const meeting *m, bool was_passing,
                            float sunk)
{
    float speculative = input->step->speculative;
    placed platform;
    placed visitor;
    place_both(input, m, input->bodies->pose, &platform, &visitor);
    float height = height_above(&platform, &visitor);
    if (height >= speculative)
        return APART;
    closest_points apart = placed_distance(&platform, &visitor);
    if (apart.distance >= speculative)
        return APART;
    if (was_passing && apart.distance <= 0 && height < 0)
        return INSIDE;
    if (height >= -speculative - sunk || is_clear_above(apart))
        return ABOVE;
    if (apart.distance > 0)
        return BESIDE;
    if (was_teleported(input, m->visitor) || was_teleported(input, m->platform))
        return INSIDE;
    place_both(input, m, input->bodies->start, &platform, &visitor);
    bool came_from_above = height_above(&platform, &visitor) >= -speculative - sunk ||
                           is_clear_above(placed_distance(&platform, &visitor));
    return came_from_above ? ABOVE : INSIDE;
}

bool one_way_has_piece_beneath(const narrow_input *input, uint32_t row, uint32_t visitor_row,
                               const body_pose *poses)
{
    const shapes *shapes = input->shapes;
    FOR_BODY_PIECES (other, shapes, input->bodies,
                     shape_body_row(shapes, input->bodies, visitor_row)) {
        if (other == visitor_row || (shapes->role[other] & ROLE_SENSOR) ||
            !filters_collide(shapes->filter[other], shapes->filter[row]))
            continue;
        placed platform;
        placed piece;
        place_both(input, &(meeting){.platform = row, .visitor = other}, poses, &platform, &piece);
        aabb box = placed_bounds(&platform);
        piece.vertex[0] = piece.middle;
        piece.count = 1;
        piece.radius = 0;
        if (piece.middle.x >= box.min_x && piece.middle.x <= box.max_x &&
            height_above(&platform, &piece) < -input->step->speculative)
            return true;
    }
    return false;
}

/* A hard landing may sink a piece for one step, but not for two. */
static bool straddles(const narrow_input *input, const meeting *m)
{
    return one_way_has_piece_beneath(input, m->platform, m->visitor, input->bodies->pose) &&
           (was_teleported(input, m->visitor) ||
            one_way_has_piece_beneath(input, m->platform, m->visitor, input->bodies->start));
}

static void place_in_world(const narrow_input *input, uint32_t row, vec2 origin, placed *out,
                           vec2 *up)
{
    body_pose pose = input->bodies->pose[shape_body_row(input->shapes, input->bodies, row)];
    place_shape(input->shapes, input->geometries, row, pose, origin, out);
    *up = vec2_perp(pose.rotation);
}

/* Whether the top of one piece leads on to that of another, as along a row of tiles. */
static bool tops_meet(const narrow_input *input, uint32_t a, uint32_t b)
{
    vec2 origin = input->bodies->pose[shape_body_row(input->shapes, input->bodies, a)].center;
    placed piece[2];
    vec2 up[2];
    place_in_world(input, a, origin, &piece[0], &up[0]);
    place_in_world(input, b, origin, &piece[1], &up[1]);
    float slack = FLUSH_TOLERANCES * input->step->tolerance;
    for (uint32_t i = 0; i < placed_faces(&piece[0]); i++)
        for (uint32_t k = 0; k < placed_faces(&piece[1]); k++) {
            if (vec2_dot(piece[0].normal[i], up[0]) < ONE_WAY_COSINE ||
                vec2_dot(piece[1].normal[k], up[1]) < ONE_WAY_COSINE)
                continue;
            /* They run the same way, so one starts on the other, whether they abut or overlap. */
            for (uint32_t s = 0; s < 2; s++) {
                uint32_t face = s ? k : i;
                vec2 start = piece[!s].vertex[s ? i : k];
                vec2 normal = piece[s].normal[face];
                bool is_level = vec2_dot(piece[0].normal[i], piece[1].normal[k]) > 1 - FIXED_LEEWAY;
                float short_of_end = vec2_cross(normal, vec2_sub(face_end(&piece[s], face), start));
                if (fabsf(above_face(&piece[s], face, start)) <= slack && short_of_end >= -slack &&
                    (is_level ? vec2_cross(normal, vec2_sub(start, piece[s].vertex[face])) >= 0
                              : short_of_end <= slack))
                    return true;
            }
        }
    return false;
}

static float depth_in_holders(const narrow_input *input, const meeting *first, const meeting *end)
{
    float sunk = 0;
    for (const meeting *m = first; m < end; m++) {
        if (m->standing != HELD)
            continue;
        placed platform;
        placed visitor;
        place_both(input, m, input->bodies->pose, &platform, &visitor);
        closest_points apart = placed_distance(&platform, &visitor);
        if (apart.distance <= 0)
            sunk = larger(sunk,
                          lesser(-height_above(&platform, &visitor), placed_thickness(&visitor)));
    }
    return sunk;
}

/* A body that is inside one shape passes those that carry its top on, unless it is held. */
static void spread_passing(const narrow_input *input, meeting *first, const meeting *end)
{
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (meeting *inside = first; inside < end; inside++) {
            if (inside->standing != INSIDE)
                continue;
            inside->standing = BESIDE; /* it has had its turn */
            for (meeting *m = first; m < end; m++)
                if (m->standing == ABOVE && tops_meet(input, inside->platform, m->platform)) {
                    m->standing = INSIDE;
                    m->passes = has_spread = true;
                }
        }
    }
}

/* All the meetings of one body. */
static void decide_body(const one_way_job *job, meeting *first, const meeting *end)
{
    bool any_held = false;
    bool any_inside = false;
    float sunk = NAN; /* until it is needed */
    for (meeting *shape = first, *next = first; shape < end; shape = next) {
        standing best = APART;
        for (; next < end && next->key == shape->key; next++)
            best = next->standing > best ? next->standing : best;
        bool was_passing = passing_seek(job->before, shape->key) == shape->key &&
                           !was_teleported(job->input, shape->visitor);
        for (meeting *m = shape; best != HELD && m < next; m++) {
            m->standing = standing_of(job->input, m, was_passing, 0);
            if (!was_passing && (m->standing == BESIDE || m->standing == INSIDE)) {
                sunk = isnan(sunk) ? depth_in_holders(job->input, first, end) : sunk;
                m->standing = sunk > 0 ? standing_of(job->input, m, false, sunk) : m->standing;
            }
            if (m->standing == ABOVE && straddles(job->input, m))
                m->standing = INSIDE;
            best = m->standing > best ? m->standing : best;
        }
        shape->passes = best == BESIDE || best == INSIDE;
        any_held |= best == HELD;
        any_inside |= best == INSIDE;
    }
    if (any_inside && !any_held)
        spread_passing(job->input, first, end);
}

static void decide_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const one_way_job *job = context;
    span range = chunk_span(job->count, MEETINGS_PER_TASK, chunk);
    meeting *all = job->meetings;
    for (uint32_t begin = range.begin, end = begin; begin < range.end; begin = end) {
        while (end < job->count && all[end].key >> 32 == all[begin].key >> 32)
            end++;
        /* A body belongs to the task in which it begins. */
        if (begin == 0 || all[begin - 1].key >> 32 != all[begin].key >> 32)
            decide_body(job, all + begin, all + end);
    }
}

/* Counts the meetings, and lists them unless `out` is null. */
static uint32_t list_meetings(const narrow_input *input, meeting *out)
{
    const pair_list pairs = input->pairs;
    const shapes *shapes = input->shapes;
    uint32_t count = 0;
    for (uint32_t p = 0; p < pairs.count; p++) {
        if (!(pairs.pairing[p] & ROLE_ANY))
            continue;
        const uint32_t row[2] = {pairs.ends[p].shape_a, pairs.ends[p].shape_b};
        if (shapes->role[row[0]] & shapes->role[row[1]] & ROLE_FIXED)
            continue;
        for (uint32_t s = 0; s < 2; s++) {
            if (!(shapes->role[row[s]] & ROLE_ONE_WAY))
                continue;
            if (out)
                out[count] =
                    (meeting){passing_key(shapes->body[row[!s]], shapes->detail[row[s]].whole),
                              row[s], row[!s],
                              touched_at(&pairs.impulses[p], input->step->last_stamp) &&
                                      !was_teleported(input, row[!s])
                                  ? HELD
                                  : APART,
                              false};
            count++;
        }
    }
    return count;
}

bool one_way_decide(const narrow_input *input, list before, list *after,
                    const stage_context *context)
{
    uint32_t count = list_meetings(input, NULL);
    meeting *unsorted = ARENA_ARRAY(context->arena, meeting, count);
    if (!unsorted)
        return false;
    list_meetings(input, unsorted);
    one_way_job job = {input, before, sort_records(unsorted, sizeof(meeting), count, context),
                       count};
    after->count = 0;
    if (!job.meetings || !list_reserve(after, context->heap, count, sizeof(uint64_t)))
        return false;
    team_for(context->team, chunk_count(count, MEETINGS_PER_TASK), decide_chunk, &job);
    for (const meeting *m = job.meetings; m < job.meetings + count; m++)
        if (m->passes && (!after->count || LIST_ITEMS(after, uint64_t)[after->count - 1] != m->key))
            LIST_APPEND(after, uint64_t) = m->key;
    return true;
}

void one_way_forget(list *passing, const shapes *shapes, uint32_t row)
{
    uint64_t *keys = LIST_ITEMS(passing, uint64_t);
    uint32_t body = shapes->body[row];
    if (!(shapes->role[row] & ROLE_ONE_WAY) &&
        passing_seek(*passing, passing_key(body, 0)) >> 32 != body)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < passing->count; i++)
        if (keys[i] >> 32 != body && (uint32_t)keys[i] != shapes->detail[row].whole)
            keys[kept++] = keys[i];
    passing->count = kept;
}
