#include "collision/query/index.h"

#include "geometry/placed.h"
#include "kernels.h"

/* Every query tests the pending boxes one by one. */
enum { MOST_PENDING = 16, CHUNK = 1024 };

typedef struct fitting {
    const query_scene *scene;
    aabb *box;
    uint32_t *body_row;
    uint8_t *moved;
} fitting;

/* The step's own boxes are left alone: they decide its pairs, and so its bits. */
static void fit_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const fitting job = *(fitting *)context;
    const shapes *shapes = job.scene->shapes;
    const bodies *bodies = job.scene->bodies;
    span rows = chunk_span(shapes->awake, CHUNK, chunk);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        job.box[row] = NO_BOX;
        job.body_row[row] = shape_body_row(shapes, bodies, row);
        job.moved[row] = 0;
    }
    const refit_input input = {.shapes = {shapes->core, shapes->kind,
                                          job.scene->geometries->hulls.hull, bodies->pose,
                                          bodies->residue},
                               .body_row = job.body_row,
                               .velocity = bodies->velocity,
                               .skin = job.scene->skin};
    job.scene->kernels->refit(&input, rows, job.box, job.moved);
}

static bool rebuild(query_index *index, const query_scene *scene, const stage_context *context)
{
    const shapes *shapes = scene->shapes;
    fitting job = {scene, ARENA_ARRAY(context->arena, aabb, shapes->awake),
                   ARENA_ARRAY(context->arena, uint32_t, shapes->awake),
                   ARENA_ARRAY(context->arena, uint8_t, shapes->awake)};
    /* Past about this many changes it is quicker to begin again. */
    size_t changes = MOST_PENDING + ((size_t)shapes->awake + scene->idle->pending_count) / 4;
    if (context->arena->failed ||
        !buffer_reserve(&index->changed, context->heap, changes * sizeof(uint32_t), 0))
        return false;
    team_for(context->team, chunk_count(shapes->awake, CHUNK), fit_chunk, &job);
    idle_index_clear(&index->boxes);
    for (uint32_t row = 0; row < shapes->awake; row++)
        idle_index_put(&index->boxes, shapes->table.slot_of_row[row], job.box[row]);
    const pending_item *pending = scene->idle->pending.data;
    for (uint32_t i = 0; i < scene->idle->pending_count; i++)
        idle_index_put(&index->boxes, pending[i].id, pending[i].box);
    arena_rewind(context->arena, 0);
    return true;
}

/* A changed piece is in none of the world's trees, or they would have been merged since. */
static void follow_change(query_index *index, const query_scene *scene, uint32_t slot)
{
    const shapes *shapes = scene->shapes;
    uint32_t row = shapes->table.row_of_slot[slot];
    if (!slot_is_live(&shapes->table, slot) || row >= shapes->present) {
        idle_index_remove(&index->boxes, slot);
        return;
    }
    precise_pose pose = body_pose_now(scene->bodies, shape_body_row(shapes, scene->bodies, row));
    placed piece;
    place_shape(shapes, scene->geometries, row, pose, pose.center, &piece);
    piece.radius += scene->skin;
    idle_index_put(&index->boxes, slot, aabb_in_world(placed_bounds(&piece), pose.center));
}

static bool catch_up(query_index *index, const query_scene *scene, const stage_context *context)
{
    if (!idle_index_reserve(&index->boxes, context->heap, scene->shapes->table.slots,
                            scene->shapes->table.capacity))
        return false;
    if (index->state == INDEX_BEHIND)
        for (uint32_t i = 0; i < index->changed_count; i++)
            follow_change(index, scene, ((const uint32_t *)index->changed.data)[i]);
    else if (!rebuild(index, scene, context))
        return false;
    index->changed_count = 0;
    return index->boxes.pending_count <= MOST_PENDING || idle_index_refresh(&index->boxes, context);
}

static bool is_current(const query_index *index, const query_scene *scene)
{
    /* In this order, since an update lowers the state before it sets the count. */
    return index->idle_merges == scene->idle->merges && index->state == INDEX_CURRENT;
}

bool query_index_update(query_index *index, const query_scene *scene, locked_heap *shared,
                        team *team)
{
    if (is_current(index, scene))
        return true;
    heap *heap = heap_lock(shared);
    bool current = is_current(index, scene);
    if (!current) {
        if (index->idle_merges != scene->idle->merges)
            index->state = INDEX_STALE;
        index->idle_merges = scene->idle->merges;
        index->arena.heap = heap;
        current =
            catch_up(index, scene, &(stage_context){scene->kernels, heap, &index->arena, team});
        arena_rewind(&index->arena, 0);
        index->state = current ? INDEX_CURRENT : INDEX_STALE;
    }
    heap_unlock(shared);
    return current;
}

void query_index_free(query_index *index, heap *heap)
{
    idle_index_free(&index->boxes, heap);
    buffer_free(&index->changed, heap);
    buffer_free(&index->arena.main, heap);
}
