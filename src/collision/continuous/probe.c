#include "collision/continuous/probe.h"

static bool has_several(uint32_t bits)
{
    return bits & (bits - 1);
}

static void test_pair(const hit_search *search, uint32_t row, uint32_t other)
{
    const shapes *shapes = search->input->shapes;
    if (other == search->parted || !shapes_collide(shapes, row, other))
        return;
    swept_pair pair = swept_pair_of(search->input, row, other);
    pair_hit hit = pair_sweep(search->input, &pair);
    if (hit.time < 1)
        hit_queue_offer(&search->queue, row, shapes->table.slot_of_row[other], hit);
}

/* A long slanted piece has a box and a disc that are mostly empty, but its own faces are tight. */
static uint32_t cross_faces(const hit_search *search, const disc_block *block, uint32_t mask,
                            uint32_t row, uint32_t body, float graze)
{
    const continuous_input *input = search->input;
    leg path = leg_of(input, body);
    vec2 origin = {block->x[lowest_bit(mask)], block->y[lowest_bit(mask)]};
    sweep motion;
    sweep_along(input, &path, row, 0, 1, position_of(origin), &motion);
    const placed *piece = &motion.piece;
    const swept_faces faces = {piece->vertex,
                               piece->normal,
                               placed_faces(piece),
                               piece->radius + lesser(fabsf(motion.turn), 2) * motion.lever,
                               origin,
                               motion.shift,
                               graze};
    return search->tree.kernels->cross_faces(block, mask, &faces);
}

void probe_idle_piece(const hit_search *search, const disc_block *block, uint32_t mask,
                      uint32_t row)
{
    const continuous_input *input = search->input;
    if (input->shapes->role[row] & ROLE_SENSOR)
        return;
    /* This may reject a graze that the sweep would take, so every disc goes through it. */
    if (mask)
        mask =
            cross_faces(search, block, mask, row, shape_body_row(input->shapes, input->bodies, row),
                        input->step->speculative / 8);
    FOR_BITS (i, mask)
        test_pair(search, block->row[i], row);
}

void probe_idle_slot(void *context, uint32_t slot)
{
    const probe *p = context;
    const shapes *shapes = p->search->input->shapes;
    uint32_t row = shapes->table.row_of_slot[slot];
    probe_idle_piece(p->search, p->block,
                     p->search->tree.kernels->cross_box(p->block, p->mask, &shapes->box[row]), row);
}

void probe_discs(const hit_search *search, uint32_t row, const disc_block *block, uint32_t mask,
                 float from)
{
    const shapes *shapes = search->input->shapes;
    /* Who shares a block decides whether this runs, so it rejects only what is well clear. */
    if (has_several(mask) && from == 0 && shapes->kind[row] != KIND_CIRCLE)
        mask = cross_faces(search, block, mask, row, shapes->body_row[row],
                           -search->input->step->speculative / 2);
    /* At first a hit goes to the later of its rows, whichever of them found it. */
    FOR_BITS (k, mask)
        if (search->queue.offered && block->row[k] > row)
            test_pair(search, block->row[k], row);
        else
            test_pair(search, row, block->row[k]);
}

void probe_block(const probe *p, const disc_block *block, uint32_t others)
{
    uint32_t i = lowest_bit(p->mask);
    const swept_disc disc = disc_in(p->block, i);
    others &= block->solid & (block == p->block ? ~p->mask : UINT32_MAX);
    uint32_t met = others ? p->search->tree.kernels->meet(block, others, &disc, p->from,
                                                          p->search->input->step->speculative / 2)
                          : 0;
    if (met)
        probe_discs(p->search, p->block->row[i], block, met, p->from);
}

static uint32_t bits_of_rows(span rows, uint32_t block)
{
    uint32_t first = block * SWEEP_BLOCK;
    uint32_t mask = rows.begin > first ? UINT32_MAX << (rows.begin - first) : UINT32_MAX;
    return rows.end - first < SWEEP_BLOCK ? mask & ((1U << (rows.end - first)) - 1) : mask;
}

void probe_own_copy(const probe *p, uint32_t row, bool once)
{
    awake_rows own = rows_beside(p->search->input->shapes, row);
    const span runs[2] = {own.dynamic, own.kinematic};
    for (const span *run = runs; run < runs + 2; run++)
        for (uint32_t b = run->begin / SWEEP_BLOCK; b * SWEEP_BLOCK < run->end; b++) {
            const disc_block *block = &p->search->tree.blocks[b];
            uint32_t earlier = b * SWEEP_BLOCK < row ? bits_of_rows((span){0, row}, b) : 0;
            probe_block(p, block,
                        bits_of_rows(*run, b) & (once ? earlier | ~block->fast : UINT32_MAX));
        }
}

void probe_idle_near(probe *p, uint32_t row, aabb paths)
{
    const continuous_input *input = p->search->input;
    idle_index_query_near(input->idle, input->shapes->table.slot_of_row[row], paths,
                          probe_idle_slot, p);
}
