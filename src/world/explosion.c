#include "world/explosion.h"

#include "base/sort.h"
#include "geometry/blast.h"

enum { TARGETS_PER_TASK = 256 };

typedef struct blast_job {
    scree_world *world;
    const scree_explosion_def *explosions;
    blast_target *targets;
    uint32_t count;
    team team;
    uint32_t most_pieces;
    uint64_t *scratch; /* twice that many for each worker */
} blast_job;

static scree_push impulse_on(const scree_world *world, const scree_explosion_def *def,
                             uint32_t first, uint64_t *projections)
{
    const shapes *shapes = &world->shapes;
    precise_pose pose =
        body_pose_now(&world->bodies, shape_body_row(shapes, &world->bodies, first));
    position center = position_of(def->position);
    bool has_pieces = shapes->role[first] & ROLE_PIECE;
    placed piece;
    place_shape(shapes, &world->geometries, first, pose, center, &piece);
    blast_front front = {.distance = INFINITY};
    FOR_SHAPE_PIECES (row, shapes, first) {
        if (row != first)
            place_shape(shapes, &world->geometries, row, pose, center, &piece);
        blast_front own = blast_front_at(&piece);
        front = own.distance < front.distance ? own : front;
    }

    float reach = def->radius + def->falloff;
    uint32_t count = 0;
    FOR_SHAPE_PIECES (row, shapes, first) {
        if (has_pieces)
            place_shape(shapes, &world->geometries, row, pose, center, &piece);
        if (!has_pieces || placed_holds(&piece, (vec2){0, 0}, reach))
            projections[count++] = blast_projection(front, &piece);
    }
    if (count > 1)
        sort_by_high_half_alone(projections, count, projections + count);
    scree_push push =
        blast_impulse((blast){def->radius, def->falloff, def->impulse}, front, projections, count);
    push.angular += vec2_cross(position_sub(center, pose.center), push.linear);
    return push;
}

static void find_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    const blast_job *job = context;
    uint64_t *scratch = job->scratch + (size_t)2 * job->most_pieces * worker;
    span run = chunk_span(job->count, TARGETS_PER_TASK, chunk);
    for (blast_target *target = job->targets + run.begin; target < job->targets + run.end; target++)
        target->impulse =
            impulse_on(job->world, &job->explosions[target->explosion], target->shape_row, scratch);
}

static void lead(void *context)
{
    blast_job *job = context;
    team_for(&job->team, chunk_count(job->count, TARGETS_PER_TASK), find_chunk, job);
}

bool world_find_blast_impulses(scree_world *world, const scree_explosion_def *explosions,
                               blast_target *targets, uint32_t count)
{
    blast_job job = {world, explosions, targets, count, .team = world->team};
    job.team.threads = count > TARGETS_PER_TASK ? world->def.threads : 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t geometry = world->shapes.detail[targets[i].shape_row].geometry;
        uint32_t pieces = world->geometries.pieces.piece[geometry].piece_count;
        job.most_pieces = pieces > job.most_pieces ? pieces : job.most_pieces;
    }
    job.scratch =
        ARENA_ARRAY(&world->arena, uint64_t, (size_t)2 * job.most_pieces * job.team.threads);
    if (job.scratch)
        team_run(&job.team, lead, &job);
    return job.scratch;
}
