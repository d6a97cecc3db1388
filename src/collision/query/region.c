#include "collision/query/region.h"

#include "collision/query/exposed.h"
#include "geometry/convex.h"
#include "geometry/placed.h"
#include "kernels.h"

/* A list that is too long to sort goes into a bitmap of this many slots, in several searches if it
 * spans more. */
enum { WINDOW_WORDS = 2048, WINDOW = 64 * WINDOW_WORDS };

/* No box in a tree has a thicker skin, in the scene's skins. */
#define MOST_SKINS 1.5F

typedef struct slot_window {
    bool is_open;
    uint32_t first;
    uint32_t next; /* the least slot that has been found past its end */
    uint64_t bits[WINDOW_WORDS];
} slot_window;

typedef struct region_job {
    region_search search;
    const query_scene *scene;
    const region_query *query;
    slot_window *window; /* null while the list may yet be short */
} region_job;

/* The box with each side moved out by `skin`, plus `sign` times the most that rounding can have
 * moved a side that is near it. */
static aabb allowing_for(aabb box, float skin, float sign, float reach)
{
    float side[4] = {-box.min_x, -box.min_y, box.max_x, box.max_y};
    for (int i = 0; i < 4; i++) {
        side[i] = larger(lesser(side[i], FLT_MAX / 2), -FLT_MAX / 2);
        side[i] += skin + sign * 32 * FLT_EPSILON * (fabsf(side[i]) + reach);
    }
    return (aabb){-side[0], -side[1], side[2], side[3]};
}

static bool confirm(region_search *search, uint32_t slot)
{
    const region_job *job = (region_job *)search;
    const query_scene *scene = job->scene;
    uint32_t row = scene->shapes->table.row_of_slot[slot];
    return !job->query->filter ||
           (passes_filter(scene, job->query->filter, row) &&
            aabb_overlaps(job->query->box, convex_bounds(shape_outline(scene->shapes, scene->bodies,
                                                                       scene->geometries, row))));
}

static void drain_to_window(region_search *search)
{
    slot_window *window = ((region_job *)search)->window;
    if (!window->is_open)
        memset(window->bits, 0, sizeof window->bits);
    window->is_open = true;
    for (uint32_t i = 0; i < search->count; i++) {
        uint32_t slot = search->slots[i];
        if (slot - window->first < WINDOW)
            window->bits[(slot - window->first) / 64] |= (uint64_t)1 << (slot - window->first) % 64;
        else if (slot > window->first && slot < window->next)
            window->next = slot;
    }
    search->count = 0;
}

static uint32_t owner_of(const shapes *shapes, region_owner owner, uint32_t slot)
{
    uint32_t row = shapes->table.row_of_slot[slot];
    if (owner == OWNER_PIECE)
        return slot;
    return owner == OWNER_SHAPE ? shapes->detail[row].whole : shapes->body[row];
}

static void search_index(region_job *job)
{
    const query_scene *scene = job->scene;
    const query_index *index = scene->index;
    region_search *search = &job->search;
    region_owner owner = job->query->owner;
    const pending_item *pending = index->recent.pending.data;
    search->count = 0;
    for (uint32_t i = 0; i < index->recent.pending_count; i++)
        if (aabb_overlaps(pending[i].box, search->outer) && confirm(search, pending[i].id))
            search->slots[search->count++] = owner_of(scene->shapes, owner, pending[i].id);
    for (const labelled_tree *tree = index->trees; tree < index->trees + index->tree_count;
         tree++) {
        const uint32_t *slots[] = {[OWNER_PIECE] = tree->tree.items.tag,
                                   [OWNER_SHAPE] = tree->shape,
                                   [OWNER_BODY] = tree->body};
        if (tree->classes & search->some)
            scene->kernels->region->search(tree, slots[owner], search);
    }
}

static void hand_over_window(region_job *job)
{
    const slot_window *window = job->window;
    uint32_t *slots = job->search.slots;
    uint32_t count = 0;
    for (uint32_t word = 0; word < WINDOW_WORDS; word++) {
        for (uint64_t bits = window->bits[word]; bits; bits &= bits - 1)
            slots[count++] = window->first + 64 * word + (uint32_t)__builtin_ctzll(bits);
        if (count > MOST_SLOTS - 64 || word == WINDOW_WORDS - 1) {
            job->query->take(job->query->context, slots, count);
            count = 0;
        }
    }
}

/* False if the list is short, and so is left in the search. Not inlined, so that its window and
 * the sort's arrays share their room on the stack. */
static __attribute__((noinline)) bool list_by_windows(region_job *job)
{
    slot_window window;
    job->window = &window;
    for (window.first = 0; window.first != NO_SLOT; window.first = window.next) {
        window.is_open = false;
        window.next = NO_SLOT;
        search_index(job);
        if (!window.is_open)
            break;
        drain_to_window(&job->search);
        hand_over_window(job);
    }
    job->window = NULL;
    return window.is_open;
}

static __attribute__((noinline)) void list_by_sorting(const region_job *job)
{
    const query_scene *scene = job->scene;
    const table *owners =
        job->query->owner == OWNER_BODY ? &scene->bodies->table : &scene->shapes->table;
    uint32_t sorted[MOST_SLOTS];
    uint32_t count = scene->kernels->region->sort_slots(job->search.slots, job->search.count,
                                                        owners->slots, sorted);
    job->query->take(job->query->context, sorted, count);
}

/* The trees' boxes differ with the index's history, so they decide only where tight ones would
 * surely agree. */
void region_list(const query_scene *scene, const region_query *query)
{
    const label_summary *summary = &scene->index->summary;
    const scree_query_filter *filter = query->filter;
    admitted classes =
        filter ? classes_admitted(&summary->classes, filter) : (admitted){UINT32_MAX, UINT32_MAX};
    region_job job;
    job.scene = scene;
    job.query = query;
    region_search *search = &job.search;
    search->outer = allowing_for(query->box, 0, 1, summary->reach);
    search->inner = allowing_for(query->box, -MOST_SKINS * scene->skin, -1, summary->reach);
    search->some = classes.some;
    search->sure = classes.sure;
    search->ignored = filter && table_holds(&scene->bodies->table, filter->ignored.id)
                          ? (uint32_t)filter->ignored.id
                          : NO_SLOT;
    search->confirm = confirm;
    search->drain = drain_to_window;
    if (!list_by_windows(&job) && search->count)
        list_by_sorting(&job);
}
