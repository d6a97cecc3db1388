#include "collision/narrow/outer_edges.h"

#include "collision/narrow/buried.h"
#include "collision/narrow/passing.h"
#include "kernels.h"

enum { BLOCK = 128, ROOMS = 32 };

/* Some consecutive manifolds, on their way through the kernels. */
typedef struct edge_block {
    const narrow_input *input;
    const collide_input *collide;
    manifold *contacts;
    uint32_t count;
    uint32_t listed[2];
    edge_item items[2][BLOCK]; /* by side, for the pieces that have edges */
    edge_item *of[2][BLOCK];   /* by side and manifold; null if that piece stands alone */
    uint32_t rooms_used;
    surface_room rooms[ROOMS];
} edge_block;

static void drop(manifold *contact)
{
    contact->separation[0] = contact->separation[1] = NO_POINT;
}

static inline const surface_edge *edges_for(edge_block *block, uint32_t row, uint32_t visitor)
{
    const narrow_input *input = block->input;
    if (!(input->shapes->role[row] & (ROLE_FIXED | ROLE_ONE_WAY)))
        return shape_own_edges(input->shapes, input->geometries, row);
    surface_room *room = &block->rooms[block->rooms_used];
    const surface_edge *edges = surface_edges(input, row, visitor, room);
    block->rooms_used += edges == room->edges;
    return edges;
}

static void fill_block(edge_block *block, uint32_t most)
{
    const narrow_input *input = block->input;
    const uint16_t *role = input->shapes->role;
    edge_item *next[2] = {block->items[0], block->items[1]};
    uint32_t i = 0;
    most = most < BLOCK ? most : BLOCK;
    surface_prefetch(input, block->contacts, most);
    for (block->rooms_used = 0; i < most && block->rooms_used + 2 <= ROOMS; i++) {
        manifold *contact = &block->contacts[i];
        pair_ends ends = input->pairs.ends[contact->pair];
        const uint32_t row[2] = {ends.shape_a, ends.shape_b};
        bool passes = one_way_is_passing(input, ends.body_a, row[1]) ||
                      one_way_is_passing(input, ends.body_b, row[0]);
        if (passes)
            drop(contact);
        _Pragma("GCC unroll 2") for (uint32_t side = 0; side < 2; side++)
        {
            const surface_edge *edges = passes ? NULL : edges_for(block, row[side], row[!side]);
            block->of[side][i] = edges ? next[side] : NULL;
            if (edges)
                *next[side]++ = (edge_item){
                    edges, contact,
                    .leeway = role[row[side]] & ROLE_FIXED ? FIXED_LEEWAY : DYNAMIC_LEEWAY};
        }
    }
    block->count = i;
    for (uint32_t side = 0; side < 2; side++)
        block->listed[side] = (uint32_t)(next[side] - block->items[side]);
}

static bool is_refused(const edge_item *item)
{
    return item && !item->result;
}

/* Lists a refused item by the kind of the other piece, or drops its manifold. */
static void list_refused(const narrow_input *input, uint32_t side, edge_item item,
                         edge_item lists[KIND_COUNT][BLOCK], uint32_t *counts)
{
    bool touched = touched_at(&input->pairs.impulses[item.contact->pair], input->step->last_stamp);
    /* Most are only near, and a neighbour has the real contact until they touch. */
    if (!touched && least_separation(item.contact) > FLUSH_TOLERANCES * input->step->tolerance) {
        drop(item.contact);
        return;
    }
    pair_ends ends = input->pairs.ends[item.contact->pair];
    const uint32_t row[2] = {ends.shape_a, ends.shape_b};
    int role = input->shapes->role[row[side]];
    /* A link cannot tell a body that it has let sink from one that came from behind, except by
     * having held it. A one-way shape holds whatever is not passing. */
    item.holds = role & ROLE_LINK ? touched : (role & ROLE_ONE_WAY) != 0;
    item.radius = shape_radius(input->shapes, row[side]);
    piece_kind other = input->shapes->kind[row[!side]];
    lists[other][counts[other]++] = item;
}

/* Gives the manifolds that one side refuses that side's own. They must suit the other side too. */
static void collide_refused(edge_block *block, uint32_t side)
{
    const narrow_input *input = block->input;
    edge_item refused[KIND_COUNT][BLOCK];
    uint32_t count[KIND_COUNT] = {0};
    for (const edge_item *item = block->items[side];
         item < block->items[side] + block->listed[side]; item++)
        if (!item->result && (side || !is_refused(block->of[1][item->contact - block->contacts])))
            list_refused(input, side, *item, refused, count);
    edge_item again[BLOCK];
    uint32_t checks = 0;
    for (piece_kind kind = 0; kind < KIND_COUNT; kind++) {
        if (count[kind])
            input->kernels->collide_edges(block->collide, side, kind, refused[kind], count[kind]);
        for (const edge_item *item = refused[kind]; item < refused[kind] + count[kind]; item++) {
            const edge_item *other = block->of[!side][item->contact - block->contacts];
            bool is_buried = item->result && buried_contact(input, side, item->contact);
            if (!is_buried && other && least_separation(item->contact) < NO_POINT)
                again[checks++] = *other;
        }
    }
    input->kernels->check_edges(block->collide, !side, again, checks);
    for (uint32_t i = 0; i < checks; i++)
        if (!again[i].result)
            drop(again[i].contact);
}

uint32_t keep_to_outer_edges(const narrow_input *input, const collide_input *collide,
                             manifold *contacts, uint32_t count)
{
    edge_block block;
    block.input = input;
    block.collide = collide;
    const float speculative = input->step->speculative;
    uint32_t kept = 0;
    for (uint32_t done = 0; done < count; done += block.count) {
        block.contacts = contacts + done;
        fill_block(&block, count - done);
        for (uint32_t side = 0; side < 2; side++)
            input->kernels->check_edges(collide, side, block.items[side], block.listed[side]);
        for (uint32_t side = 0; side < 2; side++)
            collide_refused(&block, side);
        for (const manifold *each = block.contacts, *end = each + block.count; each < end; each++) {
            bool stays = least_separation(each) < speculative;
            contacts[kept] = *each;
            kept += stays;
        }
    }
    return kept;
}
