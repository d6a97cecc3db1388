/* Idle indexes that are large enough for their merges to be spread over many refreshes. */
#include "fixture.h"

#include "collision/broad/idle_index.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum { IDS = 9000 };

/* `box` is NO_BOX for an id that is absent. */
typedef struct model {
    idle_index index;
    aabb box[IDS];
} model;

static void count_visit(void *context, uint32_t id)
{
    ((uint8_t *)context)[id]++;
}

static void check_query(const model *model, aabb box)
{
    uint8_t visits[IDS] = {0};
    uint8_t expected[IDS];
    idle_index_query(&model->index, box, count_visit, visits);
    for (uint32_t id = 0; id < IDS; id++)
        expected[id] =
            model->box[id].min_x <= model->box[id].max_x && aabb_overlaps(model->box[id], box);
    cr_assert(!memcmp(visits, expected, IDS));
}

/* What the kernels rely on, beyond what a query does. */
static bool has_sound_links(const quadtree *tree)
{
    bool sound = true;
    for (uint32_t name = 0; name < QUADRANTS * tree->branch_count; name++) {
        const quad_branch *branch = &tree->branches[name / QUADRANTS];
        uint32_t child = branch->child[name % QUADRANTS];
        sound &= branch->leaves >> name % QUADRANTS & 1
                     ? child == name && leaf_edges(tree, name)[1] <= tree->items.count
                     : child > name / QUADRANTS && child < tree->branch_count;
    }
    return sound;
}

static void change_some(model *model, spread spread, uint32_t count, uint32_t percent_put,
                        uint64_t *seed)
{
    while (count--) {
        uint32_t id = random_below(seed, IDS);
        bool present = random_below(seed, 100) < percent_put;
        model->box[id] = present ? random_box(seed, spread, id, IDS) : NO_BOX;
        if (present)
            idle_index_put(&model->index, id, model->box[id]);
        else
            idle_index_remove(&model->index, id);
    }
}

Test(idle_merge, answers_as_a_plain_list_does_while_it_goes_on_and_when_it_fails)
{
    uint64_t seed = 3;
    model *model = malloc(sizeof *model);
    for (spread spread = 0; spread < SPREADS; spread++) {
        rig rig;
        rig_open(&rig, 0);
        model->index = (idle_index){0};
        for (uint32_t id = 0; id < IDS; id++)
            model->box[id] = NO_BOX;
        cr_assert(idle_index_reserve(&model->index, &rig.heap, IDS, IDS));
        uint32_t merging = 0;
        for (uint32_t round = 0; round < 300; round++) {
            bool was_merging = model->index.merge.sources;
            change_some(model, spread, was_merging ? 20 : 100, round < 200 ? 95 : 10, &seed);
            rig.refuse = random_below(&seed, 2) ? 0 : rig.allocations + 1;
            cr_assert(idle_index_refresh(&model->index, &rig.context) ||
                      (rig.refuse && rig.allocations >= rig.refuse));
            if (!was_merging)
                continue;
            merging++;
            cr_assert(has_sound_links(&model->index.tiers[model->index.merge.target].tree));
            check_query(model, random_box(&seed, spread, random_below(&seed, IDS), IDS));
            check_query(model, (aabb){-INFINITY, -INFINITY, INFINITY, INFINITY});
        }
        cr_expect_gt(merging, 5);
        idle_index_free(&model->index, &rig.heap);
        rig_close(&rig);
    }
    free(model);
}

enum { TILES = 60000, ROWS = 200, SHIFT = 50 };

static void put_tile(idle_index *index, uint32_t tile)
{
    uint32_t column = tile / ROWS;
    float x = (float)column, y = (float)(tile % ROWS);
    idle_index_put(index, tile % TILES, (aabb){x, y, x + 1, y + 1});
}

/* A tier's count rises by what is built into it, or starts again if it is built anew. */
static uint32_t items_built(const idle_index *before, const idle_index *after)
{
    uint32_t built = 0;
    for (uint32_t t = 0; t < IDLE_TIERS; t++) {
        uint32_t was = before->tiers[t].tree.items.count, now = after->tiers[t].tree.items.count;
        if (before->merge.sources && before->merge.target == t)
            built += now - was;
        else if (now != was || after->tiers[t].dead < before->tiers[t].dead)
            built += now;
    }
    return built;
}

Test(idle_merge, builds_a_small_part_of_a_scrolling_map_in_any_refresh)
{
    rig rig;
    rig_open(&rig, 0);
    idle_index index = {0};
    cr_assert(idle_index_reserve(&index, &rig.heap, TILES, TILES));
    uint32_t most_built = 0;
    for (uint32_t tile = 0; tile < 2 * TILES; tile++) {
        put_tile(&index, tile);
        if (tile + 1 < TILES || (tile + 1) % SHIFT)
            continue;
        const idle_index before = index;
        cr_assert(idle_index_refresh(&index, &rig.context));
        uint32_t built = tile < TILES ? 0 : items_built(&before, &index);
        most_built = built > most_built ? built : most_built;
    }
    cr_expect_lt(most_built, TILES / 6);
    uint32_t held = 0;
    for (uint32_t t = 0; t < IDLE_TIERS; t++)
        held += index.tiers[t].tree.items.count;
    cr_expect_lt(held, 3 * TILES / 2, "dead items must not pile up");
    idle_index_free(&index, &rig.heap);
    rig_close(&rig);
}
