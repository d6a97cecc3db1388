#include "collision/narrow/outer_edges.h"

#include "collision/narrow/buried.h"
#include "collision/narrow/passing.h"
#include "kernels.h"

enum { BLOCK = 256, ROOMS = 32 };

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

static void list_side(edge_block *block, uint32_t side, uint32_t row, uint32_t visitor)
{
    const narrow_input *input = block->input;
    manifold *contact = &block->contacts[block->count];
    int role = input->shapes->role[row];
    surface_room *room = &block->rooms[block->rooms_used];
    const surface_edge *edges =
        role & ROLES_OF_SURFACES ? surface_edges(input, row, visitor, room) : NULL;
    block->of[side][block->count] = NULL;
    if (!edges)
        return;
    block->rooms_used += edges == room->edges;
    /* A link cannot tell a body that it has let sink from one that came from behind, except by
     * having held it. A one-way shape holds whatever is not passing. */
    bool holds = role & ROLE_LINK
                     ? touched_at(&input->pairs.impulses[contact->pair], input->step->last_stamp)
                     : role & ROLE_ONE_WAY;
    edge_item *item = block->of[side][block->count] = &block->items[side][block->listed[side]++];
    *item = (edge_item){edges,
                        contact,
                        role & ROLE_FIXED ? FIXED_LEEWAY : DYNAMIC_LEEWAY,
                        shape_radius(input->shapes, row),
                        holds,
                        0};
}

static void fill_block(edge_block *block, uint32_t most)
{
    const narrow_input *input = block->input;
    block->count = block->rooms_used = block->listed[0] = block->listed[1] = 0;
    for (; block->count < most && block->count < BLOCK && block->rooms_used + 2 <= ROOMS;
         block->count++) {
        manifold *contact = &block->contacts[block->count];
        pair_ends ends = input->pairs.ends[contact->pair];
        if (one_way_is_passing(input, ends.body_a, ends.shape_b) ||
            one_way_is_passing(input, ends.body_b, ends.shape_a)) {
            drop(contact);
            block->of[0][block->count] = block->of[1][block->count] = NULL;
            continue;
        }
        list_side(block, 0, ends.shape_a, ends.shape_b);
        list_side(block, 1, ends.shape_b, ends.shape_a);
    }
}

static bool is_refused(const edge_item *item)
{
    return item && !item->result;
}

/* Gives the manifolds that one side refuses that side's own. They must suit the other side too. */
static void collide_refused(edge_block *block, uint32_t side)
{
    const narrow_input *input = block->input;
    edge_item refused[KIND_COUNT][BLOCK];
    uint32_t count[KIND_COUNT] = {0};
    for (const edge_item *item = block->items[side];
         item < block->items[side] + block->listed[side]; item++) {
        if (item->result ||
            (side == 0 && is_refused(block->of[1][item->contact - block->contacts])))
            continue;
        /* Most are only near, and a neighbour has the real contact until they touch. */
        if (least_separation(item->contact) > FLUSH_TOLERANCES * input->step->tolerance &&
            !touched_at(&input->pairs.impulses[item->contact->pair], input->step->last_stamp)) {
            drop(item->contact);
            continue;
        }
        const pair_ends *ends = &input->pairs.ends[item->contact->pair];
        piece_kind other = input->shapes->kind[side ? ends->shape_a : ends->shape_b];
        refused[other][count[other]++] = *item;
    }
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
    uint32_t kept = 0;
    for (uint32_t done = 0; done < count; done += block.count) {
        block.contacts = contacts + done;
        fill_block(&block, count - done);
        for (uint32_t side = 0; side < 2; side++)
            input->kernels->check_edges(collide, side, block.items[side], block.listed[side]);
        for (uint32_t side = 0; side < 2; side++)
            collide_refused(&block, side);
        for (uint32_t i = 0; i < block.count; i++) {
            contacts[kept] = block.contacts[i];
            kept += least_separation(&contacts[kept]) < input->step->speculative;
        }
    }
    return kept;
}
