#include "collision/query/index.h"

#include "geometry/placed.h"

/* Every query tests the pending boxes one by one. */
enum { MOST_PENDING = 16 };

/* The awake tree is built again once keeping it has cost as much as that would, or at once if its
 * quadrants have spread by this share. */
#define MOST_SPREAD 0.5F
/* Costs in each step, in items built: of a piece that it lacks, of a dead item, and of each item if
 * the quadrants were twice their size. */
#define COST_OF_STRAY 2.0F
#define COST_OF_DEAD 0.2F
#define COST_OF_SPREAD 0.3F

static bool is_awake(const shapes *shapes, uint32_t slot)
{
    return table_has_slot(&shapes->table, slot) && shapes->table.row_of_slot[slot] < shapes->awake;
}

static aabb awake_box(const query_scene *scene, uint32_t row)
{
    const shapes *shapes = scene->shapes;
    precise_pose pose = body_pose_now(scene->bodies, shape_body_row(shapes, scene->bodies, row));
    placed piece;
    place_shape(shapes, scene->geometries, row, pose, pose.center, &piece);
    piece.radius += scene->skin;
    return aabb_in_world(placed_bounds(&piece), pose.center);
}

static void follow_changes(query_index *index, const query_scene *scene)
{
    const shapes *shapes = scene->shapes;
    for (; index->followed < index->changed_count; index->followed++) {
        uint32_t slot = ((const uint32_t *)index->changed.data)[index->followed];
        const uint32_t *row = &shapes->table.row_of_slot[slot];
        awake_tree_remove(&index->awake, slot);
        if (is_awake(shapes, slot))
            idle_index_put(&index->recent, slot, awake_box(scene, *row));
        else if (idle_index_is_pending(scene->idle, slot))
            idle_index_put(&index->recent, slot, shapes->box[*row]);
        else
            idle_index_remove(&index->recent, slot);
    }
}

/* For when its awake pieces have moved, or its idle ones may have gone into the world's trees. */
static void refill_recent(query_index *index, const query_scene *scene)
{
    idle_index_clear(&index->recent);
    index->followed = 0;
    follow_changes(index, scene);
    const pending_item *ours = index->recent.pending.data;
    index->changed_count = 0;
    for (uint32_t i = 0; i < index->recent.pending_count; i++)
        if (is_awake(scene->shapes, ours[i].id))
            ((uint32_t *)index->changed.data)[index->changed_count++] = ours[i].id;
    index->followed = index->changed_count;
    index->debt += COST_OF_STRAY * (float)index->changed_count;
    const pending_item *theirs = scene->idle->pending.data;
    for (uint32_t i = 0; i < scene->idle->pending_count; i++)
        idle_index_put(&index->recent, theirs[i].id, theirs[i].box);
}

static bool rebuild(query_index *index, const query_scene *scene, const stage_context *context)
{
    /* Past about this many changes it is quicker to begin again. */
    size_t changes = MOST_PENDING + ((size_t)scene->shapes->awake + scene->idle->pending_count) / 4;
    index->changed_count = 0;
    index->debt = 0;
    refill_recent(index, scene);
    return buffer_reserve(&index->changed, context->heap, changes * sizeof(uint32_t), 0) &&
           awake_tree_build(&index->awake, scene, &index->summary, context);
}

/* False if it is time to build again. */
static bool follow(query_index *index, const query_scene *scene, bool idle_has_changed, team *team)
{
    if (!index->has_moved && !idle_has_changed) {
        follow_changes(index, scene);
        return true;
    }
    refill_recent(index, scene);
    float items = (float)index->awake.labelled.tree.items.count;
    index->debt += COST_OF_DEAD * (float)index->awake.dead;
    if (index->debt >= (float)scene->shapes->awake)
        return false;
    float spread = index->has_moved ? awake_tree_refit(&index->awake, scene, team) : 0;
    index->debt += COST_OF_SPREAD * spread * items;
    return spread < MOST_SPREAD;
}

static void forget_labels(query_index *index)
{
    index->summary = (label_summary){0};
    for (uint32_t t = 0; t < IDLE_TIERS; t++)
        labels_forget(&index->idle_labels[t]);
    index->has_labels = true;
}

static bool list_tiers(query_index *index, const idle_index *source, tree_labels *labels,
                       const query_scene *scene, heap *heap)
{
    for (uint32_t t = 0; t < IDLE_TIERS; t++) {
        const idle_tier *tier = &source->tiers[t];
        if (tier->dead == tier->tree.items.count)
            continue;
        if (labels[t].begun != tier->begun)
            labels_forget(&labels[t]);
        labels[t].begun = tier->begun;
        if (!labels_extend(&labels[t], &tier->tree, scene, &index->summary, heap,
                           &index->trees[index->tree_count++]))
            return false;
    }
    return true;
}

static bool list_trees(query_index *index, const query_scene *scene, heap *heap)
{
    const pending_item *pending = index->recent.pending.data;
    for (uint32_t i = 0; i < index->recent.pending_count; i++)
        labels_note_reach(&index->summary, scene, scene->shapes->table.row_of_slot[pending[i].id],
                          pending[i].box);
    index->trees[0] = index->awake.labelled;
    index->tree_count = index->awake.labelled.tree.items.count > 0;
    return list_tiers(index, scene->idle, index->idle_labels, scene, heap) &&
           list_tiers(index, &index->recent, index->recent_labels, scene, heap);
}

static bool catch_up(query_index *index, const query_scene *scene, bool idle_has_changed,
                     const stage_context *context)
{
    const table *pieces = &scene->shapes->table;
    size_t most_recent = (size_t)scene->idle->pending_count + index->changed_count + MOST_PENDING;
    if (!idle_index_reserve(&index->recent, context->heap, pieces->slots, (uint32_t)most_recent))
        return false;
    if (!index->has_labels)
        forget_labels(index);
    bool has_followed =
        index->state != INDEX_STALE && follow(index, scene, idle_has_changed, context->team);
    index->has_moved = false;
    return (has_followed || rebuild(index, scene, context)) &&
           (index->recent.pending_count <= MOST_PENDING ||
            idle_index_refresh(&index->recent, context)) &&
           list_trees(index, scene, context->heap);
}

static bool is_current(const query_index *index, const query_scene *scene)
{
    /* In this order, since an update lowers the state before it sets the version. */
    return index->idle_version == scene->idle->version && index->state == INDEX_CURRENT;
}

bool query_index_update(query_index *index, const query_scene *scene, locked_heap *shared,
                        team *team)
{
    if (is_current(index, scene))
        return true;
    heap *heap = heap_lock(shared);
    bool current = is_current(index, scene);
    if (!current) {
        bool idle_has_changed = index->idle_version != scene->idle->version;
        if (index->state == INDEX_CURRENT)
            index->state = INDEX_BEHIND;
        index->idle_version = scene->idle->version;
        index->arena.heap = heap;
        current = catch_up(index, scene, idle_has_changed,
                           &(stage_context){scene->kernels, heap, &index->arena, team});
        arena_rewind(&index->arena, 0);
        index->state = current ? INDEX_CURRENT : INDEX_STALE;
    }
    heap_unlock(shared);
    return current;
}

void query_index_free(query_index *index, heap *heap)
{
    awake_tree_free(&index->awake, heap);
    idle_index_free(&index->recent, heap);
    for (uint32_t t = 0; t < IDLE_TIERS; t++) {
        labels_free(&index->idle_labels[t], heap);
        labels_free(&index->recent_labels[t], heap);
    }
    buffer_free(&index->changed, heap);
    buffer_free(&index->arena.main, heap);
}
