#include "collision/continuous/search.h"

#include <float.h>

enum { BLOCKS_PER_TASK = 8 };

/* The idle pieces that the discs of one block cross. */
typedef struct crossings {
    hit_list list;
    const hit_search *search;
    const disc_block *block;
} crossings;

/* Idle rows are cold, so each round asks for what the next will read. */
static bool test_crossings(hit_list *list)
{
    const crossings *found = (crossings *)list;
    const shapes *shapes = found->search->input->shapes;
    const bodies *bodies = found->search->input->bodies;
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t row = list->a[i] = shapes->table.row_of_slot[list->a[i]];
        __builtin_prefetch(&shapes->core[row]);
        __builtin_prefetch(&shapes->filter[row]);
        __builtin_prefetch(&shapes->detail[row]);
        __builtin_prefetch(&shapes->role[row]);
        __builtin_prefetch(&shapes->kind[row]);
        __builtin_prefetch(&shapes->group[row]);
    }
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t body = shape_body_row(shapes, bodies, list->a[i]);
        __builtin_prefetch(&bodies->pose[body]);
        __builtin_prefetch(&bodies->residue[body]);
    }
    for (uint32_t i = 0; i < list->count; i++)
        probe_idle_piece(found->search, found->block, list->b[i], list->a[i]);
    list->count = 0;
    return true;
}

static void search_idle(const hit_search *search, const disc_block *block, uint32_t mask)
{
    const idle_index *idle = search->input->idle;
    crossings found;
    found.list.drain = test_crossings;
    found.list.count = 0;
    found.search = search;
    found.block = block;
    for (const idle_tier *tier = idle->tiers; tier < idle->tiers + IDLE_TIERS; tier++)
        if (tier->tree.items.count)
            search->tree.kernels->cross_tree(block, mask, &tier->tree, &found.list);
    test_crossings(&found.list);
    const pending_item *pending = idle->pending.data;
    for (uint32_t i = 0; i < idle->pending_count; i++)
        probe_idle_slot(&(probe){search, block, mask, 0, NULL}, pending[i].id);
}

static float half_perimeter(aabb box)
{
    return (box.max_x - box.min_x) + (box.max_y - box.min_y);
}

/* The discs of the block with the larger bounds go one at a time, since a large one is likely to be
 * among them, and then its faces serve for all the others at once. */
static void meet_block(const probe *p, uint32_t index)
{
    const disc_tree *tree = &p->search->tree;
    const disc_block *block[2] = {p->block, &tree->blocks[index]};
    if (!(block[0]->fast | block[1]->fast))
        return;
    const sweep_bounds other = disc_tree_bounds(tree, index);
    const sweep_bounds *bounds[2] = {p->bounds, &other};
    int large = half_perimeter(other.paths) > half_perimeter(p->bounds->paths);
    uint32_t met[SWEEP_BLOCK];
    uint32_t any =
        tree->kernels->meet_blocks(block[large], bounds[large], block[!large], bounds[!large],
                                   p->search->input->step->speculative / 2, met);
    FOR_BITS (i, any)
        probe_discs(p->search, block[large]->row[i], block[!large], met[i], 0);
}

static void meet_each_block(void *context, uint32_t base, uint32_t mask)
{
    FOR_BITS (i, mask)
        meet_block(context, base + i);
}

/* A kinematic body has woken the sleepers in its way, and passes through what is static. */
static uint32_t seekers_of_idle(const continuous_input *input, const disc_block *block)
{
    uint32_t mask = input->shapes->present > input->shapes->awake ? block->fast : 0;
    if (input->bodies->dynamic < input->bodies->awake)
        FOR_BITS (i, mask)
            mask &= ~((uint32_t)(block->group[i] == input->bodies->dynamic) << i);
    return mask;
}

static void copy_path(disc_block *to, uint32_t k, const disc_block *from, uint32_t i)
{
    to->x[k] = from->x[i];
    to->y[k] = from->y[i];
    to->shift_x[k] = from->shift_x[i];
    to->shift_y[k] = from->shift_y[i];
    to->radius[k] = from->radius[i];
    to->row[k] = from->row[i];
}

/* Where few discs of a block are fast, those of several blocks are gathered to fill the lanes. */
static void search_idle_from(const hit_search *search, span blocks)
{
    disc_block gathered = {0};
    uint32_t count = 0;
    for (uint32_t b = blocks.begin; b < blocks.end; b++) {
        const disc_block *block = &search->tree.blocks[b];
        uint32_t seekers = seekers_of_idle(search->input, block);
        if (__builtin_popcount(seekers) > SWEEP_BLOCK / 2) {
            search_idle(search, block, seekers);
            continue;
        }
        FOR_BITS (i, seekers) {
            copy_path(&gathered, count, block, i);
            count = (count + 1) % SWEEP_BLOCK;
            if (count == 0)
                search_idle(search, &gathered, UINT32_MAX);
        }
    }
    if (count)
        search_idle(search, &gathered, (1U << count) - 1);
}

static void search_blocks(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const hit_search *search = context;
    span blocks = chunk_span(search->tree.block_count, BLOCKS_PER_TASK, chunk);
    search_idle_from(search, blocks);
    for (uint32_t b = blocks.begin; search->has_pairs && b < blocks.end; b++) {
        const disc_block *block = &search->tree.blocks[b];
        sweep_bounds bounds = disc_tree_bounds(&search->tree, b);
        disc_tree_visit(&search->tree, &bounds, b, meet_each_block,
                        &(probe){search, block, block->solid, 0, &bounds});
    }
}

static void search_copies(const hit_search *search)
{
    for (uint32_t b = 0; b < search->tree.block_count; b++) {
        const disc_block *block = &search->tree.blocks[b];
        FOR_BITS (i, seekers_of_idle(search->input, block)) {
            swept_disc disc = disc_in(block, i);
            probe_idle_near(&(probe){search, block, 1U << i, 0, NULL}, block->row[i],
                            disc_bounds(&disc, 0).paths);
        }
        FOR_BITS (i, search->has_pairs ? block->fast : 0)
            probe_own_copy(&(probe){search, block, 1U << i, 0, NULL}, block->row[i], true);
    }
}

void search_all(hit_search *search, team *team)
{
    search->parted = NO_SLOT;
    if (search->input->shapes->copies.count)
        search_copies(search);
    else
        team_for(team, chunk_count(search->tree.block_count, BLOCKS_PER_TASK), search_blocks,
                 search);
    hit_queue_start(&search->queue);
}

/* As the kernel's, for a later leg. The path is continued back to time 0. */
static void follow_leg(const continuous_input *input, uint32_t row, const leg *path,
                       swept_disc *disc)
{
    uint32_t body = input->shapes->body_row[row];
    vec2 start = position_rounded(path->from.center);
    disc->shift = path->shift;
    disc->radius = input->bodies->traits[body].reach;
    disc->swing = fabsf(path->turn) * input->bodies->activity[body].lever;
    if (input->bodies->parts[body].count > 1) {
        placed piece;
        place_shape(input->shapes, input->geometries, row, path->from, path->from.center, &piece);
        float farthest = 0;
        for (uint32_t i = 0; i < piece.count; i++)
            farthest = larger(farthest, vec2_length(vec2_sub(piece.vertex[i], piece.middle)));
        float arc = lesser(fabsf(path->turn) * (1 - path->time), 2) * vec2_length(piece.middle);
        disc->radius = farthest + piece.radius + arc;
        start = vec2_add(start, piece.middle);
    }
    disc->center = vec2_sub(start, vec2_scale(disc->shift, path->time));
    disc->radius += 4 * FLT_EPSILON * (vec2_taxicab(start) + 2 * vec2_taxicab(disc->shift));
}

void search_follow(const hit_search *search, uint32_t row)
{
    const leg *path = &search->input->legs[search->input->shapes->body_row[row]];
    uint32_t place = disc_tree_place(&search->tree, row);
    swept_disc disc = disc_in(&search->tree.blocks[place / SWEEP_BLOCK], place % SWEEP_BLOCK);
    follow_leg(search->input, row, path, &disc);
    disc_tree_redirect(&search->tree, place, &disc, path->time);
}

static void meet_again(void *context, uint32_t base, uint32_t mask)
{
    const probe *p = context;
    FOR_BITS (i, mask)
        probe_block(p, &p->search->tree.blocks[base + i], UINT32_MAX);
}

void search_again(hit_search *search, uint32_t row, uint32_t parted, uint32_t serial)
{
    const continuous_input *input = search->input;
    uint32_t place = disc_tree_place(&search->tree, row);
    uint32_t body = input->shapes->body_row[row];
    float from = outcome_of(input, body) & OUTCOME_DEFLECTED ? input->legs[body].time : 0;
    probe p = {search, &search->tree.blocks[place / SWEEP_BLOCK], 1U << place % SWEEP_BLOCK, from,
               NULL};
    if (!(p.block->solid & p.mask))
        return;
    swept_disc disc = disc_in(p.block, place % SWEEP_BLOCK);
    sweep_bounds bounds = disc_bounds(&disc, from);
    search->parted = parted;
    hit_queue_remove(&search->queue, row);
    probe_idle_near(&p, row, bounds.paths);
    if (search->has_pairs && input->shapes->copies.count)
        probe_own_copy(&p, row, false);
    else if (search->has_pairs)
        disc_tree_visit(&search->tree, &bounds, 0, meet_again, &p);
    hit_queue_insert(&search->queue, row, serial);
}
