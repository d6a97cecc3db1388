/* The tree's shape, its kernels against plain C, and the strategy at each capacity. */
#include "fixture.h"

#include "collision/broad/broad.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BOXES = 9000, FEW = 203 };

static const uint32_t capacities[] = {1, 3, 8, 20, 1024};
enum { CAPACITIES = sizeof capacities / sizeof *capacities };

static aabb box[MOST_BOXES];

static void scatter_boxes(uint64_t *seed, spread spread, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        box[i] = random_box(seed, spread, i, count);
}

typedef struct planting {
    rig rig;
    quad_source source;
    quadtree tree;
    bool built;
} planting;

static void build(void *context)
{
    planting *p = context;
    p->built = quadtree_build(p->source, &p->rig.context, &p->tree);
}

static void plant(planting *p, uint32_t variant, quad_source source)
{
    rig_open(&p->rig, variant % RIG_VARIANTS);
    p->source = source;
    team_run(&p->rig.team, build, p);
    cr_assert(p->built);
}

static bool same_box(aabb a, aabb b)
{
    return a.min_x == b.min_x && a.min_y == b.min_y && a.max_x == b.max_x && a.max_y == b.max_y;
}

/* NOLINTNEXTLINE(misc-no-recursion): it stops past the greatest depth */
static bool is_sound(const planting *p, uint32_t index, span items, uint32_t depth)
{
    const quad_branch *branch = &p->tree.branches[index];
    bool sound = depth <= QUAD_MAX_DEPTH && branch->edge[0] == items.begin &&
                 branch->edge[QUADRANTS] == items.end;
    for (uint32_t q = 0; sound && q < QUADRANTS; q++) {
        span run = {branch->edge[q], branch->edge[q + 1]};
        aabb bounds = NO_BOX;
        for (uint32_t i = run.begin; i < run.end; i++)
            bounds = enclose_both(bounds, box[p->tree.items.tag[i]]);
        bool is_leaf = run.end - run.begin <= p->source.leaf_size;
        sound = same_box(bounds, quadrant_bounds(&p->tree, QUADRANTS * index + q)) &&
                is_leaf == (branch->leaves >> q & 1) &&
                (is_leaf || is_sound(p, branch->child[q], run, depth + 1));
    }
    return sound;
}

static void count_visit(void *context, uint32_t id)
{
    ((uint8_t *)context)[id]++;
}

Test(quadtree, keeps_its_capacity_and_depth_and_has_tight_bounds)
{
    uint64_t seed = 1;
    for (uint32_t round = 0; round < CAPACITIES * SPREADS; round++) {
        uint32_t count = round % 3 ? MOST_BOXES - round : round / 3;
        scatter_boxes(&seed, round / CAPACITIES, count);
        planting p;
        plant(&p, round, (quad_source){box, NULL, count, capacities[round % CAPACITIES]});
        cr_assert(is_sound(&p, 0, (span){0, count}, 1), "round %u", round);
        uint8_t visits[MOST_BOXES] = {0};
        quadtree_visit(&p.tree, (aabb){-INFINITY, -INFINITY, INFINITY, INFINITY}, count_visit,
                       visits);
        uint32_t wrong = 0;
        for (uint32_t i = 0; i < count; i++)
            wrong +=
                visits[i] != 1 || !same_box(quadtree_item(&p.tree, i), box[p.tree.items.tag[i]]);
        cr_assert_eq(wrong, 0, "round %u", round);
        rig_close(&p.rig);
    }
}

Test(quadtree, a_far_outlier_leaves_the_other_leaves_small)
{
    scatter_boxes(&(uint64_t){2}, SCATTERED, MOST_BOXES);
    box[7] = (aabb){-5e18F, 5e18F, -5e18F, 5e18F};
    planting p;
    plant(&p, 0, (quad_source){box, NULL, MOST_BOXES, 8});
    uint32_t wide = 0;
    for (uint32_t leaf = 0; leaf < QUADRANTS * p.tree.branch_count; leaf++) {
        aabb bounds = quadrant_bounds(&p.tree, leaf);
        bool is_leaf = p.tree.branches[leaf / QUADRANTS].leaves >> leaf % QUADRANTS & 1;
        wide += is_leaf && bounds.max_x - bounds.min_x > 16;
    }
    cr_assert_eq(wide, 0);
    rig_close(&p.rig);
}

static uint32_t plain_key(aabb b, morton_square square)
{
    float x = (0.25F * b.min_x + 0.25F * b.max_x - square.left) / square.side;
    float y = (0.25F * b.min_y + 0.25F * b.max_y - square.bottom) / square.side;
    float cells = (float)(1U << square.bits);
    uint32_t column = (uint32_t)fmaxf(fminf(x * cells, cells - 1), 0);
    uint32_t row = (uint32_t)fmaxf(fminf(y * cells, cells - 1), 0);
    uint32_t key = 0;
    for (uint32_t bit = 0; bit < square.bits; bit++)
        key |= ((column >> bit & 1) | (row >> bit & 1) << 1) << 2 * bit;
    return key;
}

Test(quadtree, keys_are_the_morton_codes_of_the_centres)
{
    uint64_t seed = 3;
    for (uint32_t round = 0; round < 2 * SPREADS; round++) {
        const kernels *kernels = kernels_for(round % 2 ? SCREE_ISA_BASELINE : SCREE_ISA_AUTO);
        uint32_t count = FEW - round;
        scatter_boxes(&seed, round / 2, count);
        uint64_t order[FEW + 1] = {0};
        aabb centres = NO_BOX;
        for (uint32_t i = 0; i < count; i++) {
            order[i] = count - 1 - i;
            float x = 0.25F * box[i].min_x + 0.25F * box[i].max_x;
            float y = 0.25F * box[i].min_y + 0.25F * box[i].max_y;
            centres = enclose_both(centres, (aabb){x, y, x, y});
        }
        cr_assert(same_box(kernels->tree->bound_centres(box, order, count), centres));
        morton_square square = {-3, -2, 7, 1 + round % 16};
        kernels->tree->set_keys(box, order, count, square);
        for (uint32_t i = 0; i < count; i++)
            cr_assert_eq(order[count - 1 - i], (uint64_t)plain_key(box[i], square) << 32 | i);
        cr_assert_eq(order[count], 0);
    }
}

static uint8_t seen[FEW][FEW];

static bool tally(hit_list *hits)
{
    for (uint32_t i = 0; i < hits->count; i++)
        seen[hits->a[i] & TAG_ROW][hits->b[i] & TAG_ROW]++;
    hits->count = 0;
    return true;
}

typedef struct probe {
    hit_list leaves, hits;
    planting planting;
    box_columns probes;
} probe;

static bool drain_to_items(hit_list *list)
{
    probe *p = (probe *)list;
    p->planting.rig.context.kernels->tree->overlap_items(&p->planting.tree, &p->probes, list,
                                                         &p->hits);
    list->count = 0;
    return true;
}

Test(quadtree, probes_find_every_item_that_they_overlap_with_the_tree_or_without)
{
    uint64_t seed = 4;
    for (uint32_t round = 0; round < 4 * SPREADS; round++) {
        scatter_boxes(&seed, round / 4, FEW);
        uint32_t tags[FEW];
        for (uint32_t i = 0; i < FEW; i++)
            tags[i] = i | random_below(&seed, 2) * TAG_STILL;
        probe p = {.leaves.drain = drain_to_items, .hits.drain = tally};
        plant(&p.planting, round % 2, (quad_source){box, tags, FEW, capacities[round % 5]});
        const kernels *kernels = p.planting.rig.context.kernels;
        uint32_t words[COLUMN_ARRAYS * (MOST_PROBES + COLUMN_PADDING)];
        p.probes = columns_in(words, MOST_PROBES - round);
        memcpy(p.probes.tag, tags, p.probes.count * sizeof *tags);
        kernels->broad->fill_columns(&p.probes, box);
        memset(seen, 0, sizeof seen);
        if (round & 2)
            kernels->tree->overlap_all(&p.planting.tree.items, &p.probes, &p.hits);
        else
            kernels->tree->descend(&p.planting.tree, &p.probes, NULL, &p.leaves);
        drain_to_items(&p.leaves);
        tally(&p.hits);
        uint32_t wrong = 0;
        for (uint32_t a = 0; a < FEW; a++)
            for (uint32_t b = 0; b < FEW; b++)
                wrong += seen[a][b] != (b < p.probes.count && aabb_overlaps(box[a], box[b]) &&
                                        !(tags[a] & tags[b] & TAG_STILL));
        cr_assert_eq(wrong, 0, "round %u", round);
        rig_close(&p.planting.rig);
    }
}

typedef struct tree_search {
    rig rig;
    broad_phase broad;
    broad_input input;
    broad_pairs pairs;
    scree_status status;
} tree_search;

static void find(void *context)
{
    tree_search *s = context;
    s->status = broad_find(&s->broad, &s->input, &s->rig.context, &s->pairs, NULL);
}

static void run(tree_search *s, uint32_t variant, uint32_t capacity)
{
    rig_open(&s->rig, variant % RIG_VARIANTS);
    s->input.active = s->input.count;
    s->broad = (broad_phase){.strategy = SCREE_STRATEGY_QUADTREE, .quadtree_capacity = capacity};
    team_run(&s->rig.team, find, s);
}

static bool matches_a_double_loop(const broad_input *in, const broad_pairs *pairs)
{
    uint32_t next = 0;
    for (uint32_t a = 0; a < in->count; a++) {
        for (uint32_t b = a + 1; b < in->count; b++)
            if (aabb_overlaps(box[a], box[b]) && (in->moved[a] || in->moved[b]) &&
                (!in->filter || filters_collide(in->filter[a], in->filter[b])) &&
                (next == pairs->count || pairs->partner[next++] != b))
                return false;
        if (pairs->first[a + 1] != next)
            return false;
    }
    return next == pairs->count;
}

Test(quadtree, gives_the_pairs_of_a_double_loop_at_every_capacity)
{
    static uint8_t moved[MOST_BOXES];
    static collision_filter filter[MOST_BOXES];
    uint64_t seed = 5;
    for (uint32_t round = 0; round < 2 * CAPACITIES * SPREADS; round++) {
        uint32_t count = 1 + random_below(&seed, round % 7 ? 600 : 3000);
        scatter_boxes(&seed, round % SPREADS, count);
        uint32_t percent_moved = round % 2 ? 100 : random_below(&seed, 60);
        for (uint32_t i = 0; i < count; i++) {
            moved[i] = random_below(&seed, 100) < percent_moved;
            filter[i] = (collision_filter){1U << random_below(&seed, 5), random_below(&seed, 8)};
        }
        tree_search s = {
            .input = {.box = box, .moved = moved, .count = count, .max_pairs = UINT64_MAX}};
        s.input.filter = round % 3 ? NULL : filter;
        run(&s, random_below(&seed, RIG_VARIANTS), capacities[round % CAPACITIES]);
        cr_assert_eq(s.status, SCREE_OK);
        cr_assert(matches_a_double_loop(&s.input, &s.pairs), "round %u", round);
        rig_close(&s.rig);
    }
}

Test(quadtree, a_million_boxes_at_one_point_meet_the_limit)
{
    enum { MILLION = 1000000 };
    aabb *crowd = calloc(MILLION, sizeof *crowd);
    uint8_t *moved = malloc(MILLION);
    cr_assert(crowd && moved);
    memset(moved, 1, MILLION);
    tree_search s = {
        .input = {.box = crowd, .moved = moved, .count = MILLION, .max_pairs = MILLION}};
    run(&s, 2, 8);
    cr_assert_eq(s.status, SCREE_LIMIT);
    rig_close(&s.rig);
    free(crowd);
    free(moved);
}
