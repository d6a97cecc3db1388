#include "fixture.h"

#include "broad/strategy.h"

#include <criterion/criterion.h>
#include <string.h>

enum { BOXES = 203 };

static uint8_t seen[BOXES][PACKET_SIZE];

static bool tally(hit_list *hits)
{
    for (uint32_t i = 0; i < hits->count; i++)
        seen[hits->a[i]][hits->b[i]]++;
    hits->count = 0;
    return true;
}

Test(quadtree, descend_finds_every_item_that_a_packet_overlaps)
{
    uint64_t seed = 5;
    for (uint32_t round = 0; round < 2 * SPREADS; round++) {
        const kernels *kernels = kernels_for(round % 2 ? SCREE_ISA_BASELINE : SCREE_ISA_AUTO);
        aabb box[BOXES];
        quad_node nodes[3 * BOXES + 1];
        for (uint32_t id = 0; id < BOXES; id++) {
            box[id] = random_box(&seed, round / 2, id, BOXES);
            nodes[id] = (quad_node){.box = box[id], .first = id};
        }
        uint32_t words[COLUMN_ARRAYS * (PACKET_SIZE + COLUMN_PADDING)];
        box_columns packet = columns_in(words, PACKET_SIZE - round);
        uint8_t expected[BOXES][PACKET_SIZE] = {0};
        for (uint32_t row = 0; row < packet.count; row++) {
            packet.tag[row] = row;
            for (uint32_t id = 0; id < BOXES; id++)
                expected[id][row] = aabb_overlaps(box[id], box[row]);
        }
        kernels->broad->fill_columns(&packet, box);
        quadtree_build(nodes, BOXES, 1 + round % 9);
        memset(seen, 0, sizeof seen);
        hit_list hits = {.drain = tally};
        kernels->tree->descend(&packet, nodes, BOXES, &hits);
        tally(&hits);
        cr_assert(!memcmp(seen, expected, sizeof seen), "round %u", round);
    }
}
