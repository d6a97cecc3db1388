/* Folding an idle index's changes into its trees. */
#include "collision/broad/gradual_tree.h"
#include "collision/broad/idle_index.h"
#include "collision/broad/idle_places.h"

enum {
    SMALL_TIERS = 3,
    SMALLEST_TIER = 64,
    MOST_IN_SMALL_TIERS = 4096,
    ALL_SMALL = (1 << SMALL_TIERS) - 1,
    ITEMS_PER_TASK = 8192,
};

/* In the units of gradual_tree.h. A refresh does enough for each change that a merge ends before a
 * thirtieth as many boxes have arrived, and the small tiers hold those. */
enum { WORK_PER_REFRESH = 1 << 15, WORK_PER_CHANGE = 1 << 10, WORK_PER_MERGED_ITEM = 34 };

/* `sources` is always a set of tiers, with a bit for each. */
static uint32_t live_in(const idle_index *index, uint32_t sources)
{
    uint32_t live = 0;
    for (uint32_t t = 0; t < IDLE_TIERS; t++)
        if (sources >> t & 1)
            live += index->tiers[t].tree.items.count - index->tiers[t].dead;
    return live;
}

static bool is_half_dead(const idle_tier *tier)
{
    return tier->dead > tier->tree.items.count / 2;
}

static void empty_tiers(idle_index *index, uint32_t sources)
{
    for (uint32_t t = 0; t < IDLE_TIERS; t++)
        if (sources >> t & 1)
            index->tiers[t] = (idle_tier){.memory = index->tiers[t].memory};
}

/* Copies out the live items of the sources, and the pending ones. */
static void collect(const idle_index *index, uint32_t sources, aabb *box, uint32_t *ids)
{
    for (uint32_t t = 0; t < IDLE_TIERS; t++) {
        const quadtree *tree = &index->tiers[t].tree;
        for (uint32_t i = 0; (sources >> t & 1) && i < tree->items.count; i++) {
            aabb item = quadtree_item(tree, i);
            if (item.min_x <= item.max_x) {
                *box++ = item;
                *ids++ = tree->items.tag[i];
            }
        }
    }
    const pending_item *pending = index->pending.data;
    for (uint32_t i = 0; i < index->pending_count; i++) {
        box[i] = pending[i].box;
        ids[i] = pending[i].id;
    }
}

typedef struct place_job {
    idle_index *index;
    uint32_t tier;
} place_job;

static void place_items(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const place_job job = *(place_job *)context;
    const box_columns *items = &job.index->tiers[job.tier].tree.items;
    span run = chunk_span(items->count, ITEMS_PER_TASK, chunk);
    for (uint32_t i = run.begin; i < run.end; i++)
        set_place(&job.index->places, items->tag[i], job.tier, i);
}

/* Builds one of the sources anew, from them all and the pending boxes. Nothing changes until all
 * the memory is in hand. */
static bool merge_at_once(idle_index *index, uint32_t sources, uint32_t target,
                          const stage_context *context)
{
    idle_tier *tier = &index->tiers[target];
    uint32_t live = live_in(index, sources) + index->pending_count;
    aabb *box = ARENA_ARRAY(context->arena, aabb, live);
    uint32_t *ids = ARENA_ARRAY(context->arena, uint32_t, live);
    if (context->arena->failed)
        return false;
    collect(index, sources, box, ids);
    quad_plan plan;
    if (!quad_plan_make((quad_source){box, ids, live, QUADTREE_LEAF_SIZE}, 0, context, &plan) ||
        !buffer_reserve(&tier->memory, context->heap, quadtree_bytes(&plan), tier->memory.bytes))
        return false;
    index->pending_count = 0;
    empty_tiers(index, sources);
    tier->begun = ++index->version;
    tier->tree = quadtree_build_in(tier->memory.data, &plan);
    team_for(context->team, chunk_count(live, ITEMS_PER_TASK), place_items,
             &(place_job){index, target});
    return true;
}

static bool refresh_small_tiers(idle_index *index, const stage_context *context)
{
    uint32_t stale_tiers = index->pending_count > 0;
    for (uint32_t t = 0; t < SMALL_TIERS; t++)
        if (is_half_dead(&index->tiers[t]))
            stale_tiers = t + 1;
    if (!stale_tiers)
        return true;
    uint32_t target = stale_tiers - 1;
    while (target + 1 < SMALL_TIERS && live_in(index, (2U << target) - 1) + index->pending_count >
                                           (uint32_t)SMALLEST_TIER << 3 * target)
        target++;
    return merge_at_once(index, (2U << target) - 1, target, context);
}

static void list_items(gradual_tree *build, const quadtree *tree, span items)
{
    for (uint32_t i = items.begin; i < items.end; i++) {
        aabb box = quadtree_item(tree, i);
        if (box.min_x <= box.max_x)
            gradual_tree_add(build, box, tree->items.tag[i]);
    }
}

/* The small tiers are listed at once, since they will be rebuilt while the merge goes on. */
static bool begin_merge(idle_index *index, uint32_t sources, uint32_t target, heap *heap)
{
    idle_merge *merge = &index->merge;
    idle_tier *tier = &index->tiers[target];
    uint32_t live = live_in(index, sources);
    tier->begun = ++index->version;
    if (!buffer_reserve(&merge->build, heap, gradual_tree_bytes(live), 0) ||
        !gradual_tree_begin(merge->build.data, live, &tier->tree, &tier->memory, heap))
        return false;
    for (const idle_tier *small = index->tiers; small < index->tiers + SMALL_TIERS; small++)
        list_items(merge->build.data, &small->tree, (span){0, small->tree.items.count});
    sources &= ~(uint32_t)ALL_SMALL;
    *merge = (idle_merge){merge->build, sources, sources, 0, target};
    return true;
}

static void list_large_sources(idle_index *index, int64_t *work)
{
    idle_merge *merge = &index->merge;
    while (merge->unlisted && *work > 0) {
        const quadtree *tree = &index->tiers[__builtin_ctz(merge->unlisted)].tree;
        uint32_t left = tree->items.count - merge->listed;
        uint32_t share = left < *work ? left : (uint32_t)*work;
        list_items(merge->build.data, tree, (span){merge->listed, merge->listed + share});
        *work -= share;
        merge->listed += share;
        if (share == left) {
            merge->unlisted &= merge->unlisted - 1;
            merge->listed = 0;
        }
    }
}

/* Moves the items of a page to the new tree, but for those that have gone or moved since they were
 * listed. */
static bool move_page(idle_index *index, span page, const stage_context *context)
{
    gradual_tree *build = index->merge.build.data;
    aabb *box = ARENA_ARRAY(context->arena, aabb, page.end - page.begin);
    uint32_t *ids = ARENA_ARRAY(context->arena, uint32_t, page.end - page.begin);
    if (context->arena->failed)
        return false;
    uint32_t count = 0;
    for (const centred_item *item = build->items + page.begin; item < build->items + page.end;
         item++) {
        idle_place place = place_of(&index->places, item->id);
        if (place.tier >= PENDING)
            continue;
        box[count] = quadtree_item(&index->tiers[place.tier].tree, place.position);
        ids[count] = item->id;
        centred_item now = centred(box[count], item->id);
        count += now.centre[0] == item->centre[0] && now.centre[1] == item->centre[1];
    }
    idle_tier *tier = &index->tiers[index->merge.target];
    uint32_t first = tier->tree.items.count;
    index->version++;
    if (!gradual_tree_graft(build, (quad_source){box, ids, count, QUADTREE_LEAF_SIZE}, &tier->tree,
                            &tier->memory, context))
        return false;
    for (uint32_t i = first; i < tier->tree.items.count; i++) {
        idle_index_remove(index, tier->tree.items.tag[i]);
        set_place(&index->places, tier->tree.items.tag[i], index->merge.target, i);
    }
    return true;
}

static bool continue_merge(idle_index *index, int64_t work, const stage_context *context)
{
    idle_merge *merge = &index->merge;
    size_t mark = context->arena->used;
    list_large_sources(index, &work);
    span page;
    while (merge->sources && gradual_tree_find_page(merge->build.data, &work, &page)) {
        if (!move_page(index, page, context))
            return false;
        arena_rewind(context->arena, mark);
        work -= (int64_t)WORK_PER_BUILT_ITEM * (page.end - page.begin);
        if (gradual_tree_is_done(merge->build.data)) {
            empty_tiers(index, merge->sources);
            merge->sources = 0;
        }
    }
    return true;
}

/* Between merges, one large tier is empty. */
typedef struct large_tiers {
    uint32_t empty, middle, largest;
} large_tiers;

static large_tiers rank_large_tiers(const idle_index *index)
{
    uint32_t rank[] = {SMALL_TIERS, SMALL_TIERS + 1, SMALL_TIERS + 2};
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t *pair = rank + i % 2;
        uint32_t first = pair[0];
        if (index->tiers[first].tree.items.count > index->tiers[pair[1]].tree.items.count) {
            pair[0] = pair[1];
            pair[1] = first;
        }
    }
    return (large_tiers){rank[0], rank[1], rank[2]};
}

static bool refresh(idle_index *index, const stage_context *context)
{
    int64_t work = WORK_PER_REFRESH + (int64_t)WORK_PER_CHANGE * index->pending_count;
    if (index->merge.sources && !continue_merge(index, work, context))
        return false;
    large_tiers large = rank_large_tiers(index);
    bool is_sparse = is_half_dead(&index->tiers[large.largest]);
    if (index->merge.sources ||
        (live_in(index, ALL_SMALL) + index->pending_count <= MOST_IN_SMALL_TIERS && !is_sparse &&
         !is_half_dead(&index->tiers[large.middle])))
        return refresh_small_tiers(index, context);

    /* Boxes are copied least often if the middle tier is the geometric mean of its neighbours. */
    uint32_t sources = ALL_SMALL | 1U << large.middle;
    uint64_t live = live_in(index, sources) + index->pending_count;
    uint64_t in_largest = live_in(index, 1U << large.largest);
    bool takes_all = is_sparse || live * live > MOST_IN_SMALL_TIERS * in_largest;
    if (takes_all) {
        sources |= 1U << large.largest;
        live += in_largest;
    }
    if ((int64_t)live * WORK_PER_MERGED_ITEM <= work)
        return merge_at_once(index, sources, takes_all ? large.largest : large.middle, context);
    return refresh_small_tiers(index, context) &&
           begin_merge(index, sources, large.empty, context->heap);
}

bool idle_index_refresh(idle_index *index, const stage_context *context)
{
    size_t mark = context->arena->used;
    bool had_memory = refresh(index, context);
    arena_rewind(context->arena, mark);
    return had_memory;
}
