#include "tree_kernels.h"

#include "isa.h"
#include "lane_boxes.h"

INLINE uint32_t packet_overlaps(const box_columns *packet, aabb box)
{
    lane_boxes boxes = splat_box(box);
    uint32_t chosen = 0;
    for (uint32_t j = 0; j < packet->count; j += 8)
        chosen |= mask_bits(overlap(boxes, load_boxes(packet, j))) << j;
    return chosen;
}

static void descend(const box_columns *shared, const quad_node *nodes, uint32_t root,
                    hit_list *hits)
{
    const box_columns packet = *shared;
    /* A node has up to four children that are not items, so each level leaves three waiting. */
    quad_node top = {.first = root, .count = 1};
    const quad_node *waiting[3 * QUAD_MAX_DEPTH + 2];
    waiting[0] = &top;
    size_t count = hits->count;
    for (uint32_t depth = 1; depth > 0;) {
        const quad_node *parent = waiting[--depth];
        const quad_node *node = nodes + parent->first;
        for (const quad_node *end = node + parent->count; node < end; node++) {
            uint32_t chosen = packet_overlaps(&packet, node->box);
            if (node->count) {
                waiting[depth] = node;
                depth += chosen != 0;
                continue;
            }
            for (uint32_t j = 0; chosen; j += 8, chosen >>= 8)
                count =
                    add_hits(hits, count, splat_bits(node->first), packet.tag + j, chosen & 255);
            if (!make_room(hits, &count))
                return;
        }
    }
    hits->count = (uint32_t)count;
}

const tree_kernels KERNEL(tree_kernels) = {
    .descend = descend,
};
