#include "collision/narrow/exposure.h"

#include "geometry/placed.h"

#include <float.h>

enum { FEW_NEIGHBOURS = 12 };

typedef struct neighbour {
    placed piece; /* in the frame of the core */
    aabb box;
    uint32_t row;
    float rounding;
} neighbour;

typedef struct exposure_job {
    const exposure_input *input;
    uint32_t row;
    precise_pose pose;
    /* The pieces of one body lie the same wherever it is, and other bodies as well as they were
     * placed. */
    float own_rounding, other_rounding;
    float slack, rounding; /* for the neighbour at hand */
    exposure result;
    /* Most pieces have few neighbours, which are placed once. With more, each corner asks again. */
    uint32_t count;
    neighbour few[FEW_NEIGHBOURS];

    /* The end of an edge that is being searched from. */
    vec2 corner, inward, normal;
    bool at_end;
    float covered, reach, turn, own_turn;
} exposure_job;

static bool place_neighbour(const exposure_job *job, uint32_t row, precise_pose pose,
                            neighbour *out)
{
    const shapes *shapes = job->input->shapes;
    if (shapes->detail[row].whole == shapes->detail[job->row].whole ||
        shapes->kind[row] == KIND_CIRCLE ||
        fabsf(shape_radius(shapes, row) - shape_radius(shapes, job->row)) > job->own_rounding)
        return false;
    precise_pose relative = {{0, 0}, {1, 0}};
    if (shapes->body[row] != shapes->body[job->row])
        relative = pose_in_frame(job->pose, pose);
    place_shape(shapes, job->input->geometries, row, relative,
                position_of(shapes->core[job->row].origin), &out->piece);
    out->piece.radius = 0;
    out->box = placed_bounds(&out->piece);
    out->rounding =
        shapes->body[row] == shapes->body[job->row] ? job->own_rounding : job->other_rounding;
    out->box = aabb_grown(out->box, (out->piece.one_sided ? LINK_DEPTH + 2 : 2) *
                                        (job->input->slack + out->rounding));
    out->row = row;
    return true;
}

static void rely_on(exposure_job *job, const neighbour *other, float flaw)
{
    const shapes *shapes = job->input->shapes;
    job->result.changed = true;
    job->result.cracked |= flaw > job->rounding;
    job->result.one_way |= (shapes->role[other->row] & ROLE_ONE_WAY) != 0;
    collider its = shape_collider(shapes, other->row);
    job->result.grouped |= its.group < 0;
    job->result.categories |= its.filter.category ? its.filter.category : UINT64_MAX;
    job->result.mask &= its.filter.category ? its.filter.mask : 0;
}

typedef struct interval {
    float low, high;
} interval;

/* Keeps the part of the edge that is no more than `allowed` above a plane. */
static void clip(const exposure_job *job, vec2 normal, vec2 on_plane, float allowed, interval *part)
{
    float excess = vec2_dot(normal, vec2_sub(job->corner, on_plane)) - allowed;
    float slope = vec2_dot(normal, job->inward);
    if (slope > 0)
        part->high = lesser(part->high, -excess / slope);
    else if (slope < 0)
        part->low = larger(part->low, -excess / slope);
    else if (excess > 0)
        part->high = -INFINITY;
}

/* A face that looks back at the edge may be the slack away. One that looks the same way must be in
 * front of it somewhere, or two shapes that overlap flush would hide each other. */
static interval under_solid(const exposure_job *job, const placed *solid, float slack)
{
    interval part = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < solid->count; i++) {
        float along = vec2_dot(vec2_sub(solid->vertex[i], job->corner), job->inward);
        part = (interval){lesser(part.low, along), larger(part.high, along)};
    }
    interval in_front = part;
    for (uint32_t i = 0; i < solid->count; i++) {
        float facing = vec2_dot(solid->normal[i], job->normal);
        float allowed = facing < -0.5F ? slack : job->rounding;
        clip(job, solid->normal[i], solid->vertex[i], allowed, &part);
        clip(job, solid->normal[i], solid->vertex[i], facing > 0.5F ? -allowed : allowed,
             &in_front);
    }
    return in_front.low < in_front.high ? part : in_front;
}

static interval under_link(const exposure_job *job, const placed *link, float slack)
{
    vec2 up = link->normal[0];
    float ahead = larger(vec2_dot(vec2_sub(link->vertex[0], job->corner), job->normal),
                         vec2_dot(vec2_sub(link->vertex[1], job->corner), job->normal));
    if ((job->input->shapes->role[job->row] & ROLE_LINK) || ahead <= job->slack ||
        fabsf(vec2_dot(up, job->normal)) > 0.9F)
        return (interval){INFINITY, -INFINITY};
    interval part = {-INFINITY, INFINITY};
    clip(job, up, link->vertex[0], job->rounding, &part);
    clip(job, vec2_scale(up, -1), link->vertex[0], LINK_DEPTH * job->slack, &part);
    clip(job, vec2_scale(vec2_perp(up), -1), link->vertex[0], slack, &part);
    clip(job, vec2_perp(up), link->vertex[1], slack, &part);
    return part;
}

static interval part_under(const exposure_job *job, const placed *other, float slack)
{
    return (other->one_sided ? under_link : under_solid)(job, other, slack);
}

static void cover(exposure_job *job, const neighbour *other)
{
    interval part = part_under(job, &other->piece, job->slack);
    if (part.low > job->covered + job->slack ||
        part.high <= larger(part.low, job->covered) + 4 * job->rounding)
        return;
    interval exact = part_under(job, &other->piece, job->rounding);
    job->reach = larger(job->reach, part.high);
    rely_on(job, other, larger(exact.low - job->covered, part.high - exact.high) / 4);
}

/* A face that leads on from the corner hides the normals that turn further than its own. */
static void limit_turn(exposure_job *job, const neighbour *other)
{
    const placed *piece = &other->piece;
    for (uint32_t i = 0; i < (piece->one_sided ? 1 : piece->count); i++) {
        float height = fabsf(above_face(piece, i, job->corner));
        if (height > job->slack)
            continue;
        float past_start = vec2_cross(piece->normal[i], vec2_sub(job->corner, piece->vertex[i]));
        float before_end = vec2_cross(piece->normal[i], vec2_sub(face_end(piece, i), job->corner));
        float onward = job->at_end ? before_end : past_start;
        float gap = job->at_end ? -past_start : -before_end;
        float turn = corner_turn(job->normal, vec2_scale(job->inward, -1), piece->normal[i]);
        if (onward <= job->slack || gap > job->slack || turn >= job->own_turn)
            continue;
        job->turn = lesser(job->turn, turn);
        rely_on(job, other, larger(height, gap));
    }
}

static aabb search_box(const exposure_job *job)
{
    vec2 at = vec2_add(job->corner, vec2_scale(job->inward, job->covered));
    return (aabb){at.x, at.y, at.x, at.y};
}

static void meet(exposure_job *job, const neighbour *other, aabb near)
{
    if (!aabb_overlaps(other->box, near))
        return;
    job->rounding = other->rounding;
    job->slack = job->input->slack + other->rounding;
    cover(job, other);
    if (job->covered == 0)
        limit_turn(job, other);
}

static void place_and_meet(void *context, uint32_t row, precise_pose pose)
{
    neighbour other;
    if (place_neighbour(context, row, pose, &other))
        meet(context, &other, search_box(context));
}

/* From a box in the core's frame to one in the world that holds it, and any link's depth. */
static aabb in_world(const exposure_job *job, aabb box)
{
    vec2 half = {(box.max_x - box.min_x) / 2, (box.max_y - box.min_y) / 2};
    vec2 middle = vec2_add((vec2){box.min_x + half.x, box.min_y + half.y},
                           job->input->shapes->core[job->row].origin);
    vec2 turn = {fabsf(job->pose.rotation.x), fabsf(job->pose.rotation.y)};
    middle = vec2_rotate(job->pose.rotation, middle);
    half = (vec2){turn.x * half.x + turn.y * half.y, turn.y * half.x + turn.x * half.y};
    box = (aabb){middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y};
    return aabb_in_world(aabb_grown(box, exposure_reach(job->input->slack + job->other_rounding)),
                         job->pose.center);
}

/* Less than this of an edge, left over by its neighbours, is no edge. */
static float least_length(const exposure_job *job)
{
    return job->input->slack + job->own_rounding;
}

/* Returns how much of an edge is covered from one end, and narrows the turn there. */
static float search_end(exposure_job *job, const surface_edge *edge, bool at_end, float *turn)
{
    const neighbour_source *source = &job->input->neighbours;
    job->corner = at_end ? edge_end(edge) : edge->start;
    job->inward = vec2_scale(vec2_perp(edge->normal), at_end ? -1 : 1);
    job->normal = edge->normal;
    job->at_end = at_end;
    job->turn = job->own_turn = *turn;
    job->reach = 0;
    do {
        job->covered = job->reach;
        aabb near = search_box(job);
        if (job->count > FEW_NEIGHBOURS)
            source->find(source->context, in_world(job, near), place_and_meet, job);
        else
            for (uint32_t i = 0; i < job->count; i++)
                meet(job, &job->few[i], near);
    } while (job->reach > job->covered && job->reach < edge->length - least_length(job));
    *turn = job->reach > 0 ? 0 : job->turn;
    return job->reach;
}

static void collect(void *context, uint32_t row, precise_pose pose)
{
    exposure_job *job = context;
    neighbour spare;
    if (job->count <= FEW_NEIGHBOURS)
        job->count += place_neighbour(job, row, pose,
                                      job->count < FEW_NEIGHBOURS ? &job->few[job->count] : &spare);
}

exposure exposure_find(const exposure_input *input, uint32_t row, precise_pose pose,
                       surface_edge *out)
{
    exposure_job job;
    job.input = input;
    job.row = row;
    job.pose = pose;
    job.count = 0;
    job.result =
        (exposure){edges_alone(input->shapes, input->geometries, row, out), .mask = UINT64_MAX};
    aabb box = NO_BOX;
    for (uint32_t i = 0; i < job.result.count; i++) {
        vec2 a = out[i].start;
        vec2 b = edge_end(&out[i]);
        box =
            enclose_both(box, enclose_both((aabb){a.x, a.y, a.x, a.y}, (aabb){b.x, b.y, b.x, b.y}));
    }
    if (!job.result.count)
        return job.result;
    float size = vec2_taxicab(input->shapes->core[row].origin) + (box.max_x - box.min_x) +
                 (box.max_y - box.min_y);
    job.own_rounding = input->slack / 100 + 2 * FLT_EPSILON * size;
    job.other_rounding = job.own_rounding + input->uncertainty;
    input->neighbours.find(input->neighbours.context, in_world(&job, box), collect, &job);
    if (!job.count)
        return job.result;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < job.result.count; i++) {
        surface_edge edge = out[i];
        float skipped = search_end(&job, &out[i], false, &edge.start_turn);
        edge.length -= skipped;
        if (skipped == 0 || edge.length > least_length(&job))
            edge.length -= search_end(&job, &out[i], true, &edge.end_turn);
        edge.start = vec2_add(edge.start, vec2_scale(vec2_perp(edge.normal), skipped));
        if (edge.length == out[i].length || edge.length > least_length(&job))
            out[kept++] = edge;
        else
            job.result.cracked |= edge.length > 4 * job.own_rounding;
    }
    job.result.count = kept;
    return job.result;
}
