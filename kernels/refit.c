/* Bounding boxes of shapes, one to a lane. */
#include "integer_lanes.h"
#include "isa.h"
#include "lane_polygon.h"
#include "narrow_kernels.h"

INLINE lane_aabb around_hulls(const shape_view *shapes, const uint32_t *hull, int vertices,
                              lanes2 rotation)
{
    lanes2 vertex[MAX_VERTICES];
    gather_points(shapes->hull->vertex, hull, vertices, vertex);
    lanes2 first = rotate(rotation, vertex[0]);
    lane_aabb box = {first.x, first.y, first.x, first.y};
    UNROLLED for (int i = 1; i < vertices; i++)
    {
        lanes2 turned = rotate(rotation, vertex[i]);
        box = (lane_aabb){min(box.min_x, turned.x), min(box.min_y, turned.y),
                          max(box.max_x, turned.x), max(box.max_y, turned.y)};
    }
    return box;
}

INLINE lane_aabb tight_boxes(const shape_view *shapes, const uint32_t *row, const uint32_t *body,
                             lanes skin)
{
    lane_pose pose = gather_pose(shapes->pose, sizeof(body_pose), body);
    lane_core core = gather_core(shapes->core, sizeof(piece_core), row);
    lanes kind = look_up_bytes(shapes->kind, row);
    lanes circles = same_bits(kind, splat_bits(KIND_CIRCLE));
    lanes has_hull = greater_integers(kind, splat_bits(KIND_BOX));
    uint32_t hulls = mask_bits(has_hull);

    lanes2 radius = {core.radius, core.radius};
    lanes2 high = pick2(circles, radius, turned_extent(pose.rotation, box_half(core, kind)));
    lanes2 low = {negate(high.x), negate(high.y)};
    if (hulls) {
        /* Lanes without a hull load another lane's, and ignore it. */
        uint32_t hull[LANES];
        uint32_t borrowed = shapes->core[row[__builtin_ctz(hulls)]].hull;
        store_indices(&hull, pick(has_hull, core.hull, splat_bits(borrowed)));
        lane_aabb around = mask_bits(same_bits(kind, splat_bits(KIND_OCT)))
                               ? around_hulls(shapes, hull, MAX_VERTICES, pose.rotation)
                               : around_hulls(shapes, hull, 4, pose.rotation);
        low = pick2(has_hull, sub2((lanes2){around.min_x, around.min_y}, radius), low);
        high = pick2(has_hull, add2((lanes2){around.max_x, around.max_y}, radius), high);
    }
    /* Half of this is for the centre's residue, and half for the rounding of the last sum. */
    lanes2 rounding =
        scale((lanes2){absolute(pose.center.x), absolute(pose.center.y)}, splat(FLT_EPSILON));
    lanes2 origin = rotate(pose.rotation, core.origin);
    lanes2 grow = add2(rounding, (lanes2){skin, skin});
    low = add2(sub2(add2(origin, low), grow), pose.center);
    high = add2(add2(add2(origin, high), grow), pose.center);
    return (lane_aabb){low.x, low.y, high.x, high.y};
}

/* A small shape has a small margin. */
INLINE lanes margin_for(const refit_input *input, lane_aabb box)
{
    lanes size = min(sub(box.max_x, box.min_x), sub(box.max_y, box.min_y));
    return min(splat(input->margin), mul(size, splat(0.0625F)));
}

/* The margin lies mostly ahead of the shape, where it will be used. A shape that would cross it in
 * one step gets none, since it would only add pairs. */
INLINE lane_aabb with_margin(const refit_input *input, lane_aabb box, const uint32_t *body)
{
    lanes2 step = scale(gather_velocity(input->velocity, sizeof(body_velocity), body).linear,
                        splat(input->dt));
    lanes margin = margin_for(input, box);
    margin = when(less(max(absolute(step.x), absolute(step.y)), margin), margin);
    lanes limit = mul(margin, splat(0.75F));
    lanes2 ahead = scale(step, splat(8));
    ahead = (lanes2){clamp(ahead.x, negate(limit), limit), clamp(ahead.y, negate(limit), limit)};
    return (lane_aabb){add(box.min_x, sub(ahead.x, margin)), add(box.min_y, sub(ahead.y, margin)),
                       add(box.max_x, add(ahead.x, margin)), add(box.max_y, add(ahead.y, margin))};
}

/* The box swept over `lookahead_time` seconds, plus half a margin for changes of velocity. */
INLINE lane_aabb predicted(const refit_input *input, lane_aabb box, const uint32_t *body)
{
    lanes2 ahead = scale(gather_velocity(input->velocity, sizeof(body_velocity), body).linear,
                         splat(input->lookahead_time));
    lanes allowance = mul(margin_for(input, box), splat(0.5F));
    return (lane_aabb){add(box.min_x, sub(min(ahead.x, zero()), allowance)),
                       add(box.min_y, sub(min(ahead.y, zero()), allowance)),
                       add(box.max_x, add(max(ahead.x, zero()), allowance)),
                       add(box.max_y, add(max(ahead.y, zero()), allowance))};
}

INLINE void refit_lanes(const refit_input *input, aabb *box, uint8_t *moved, uint32_t first,
                        const uint32_t *lane)
{
    uint32_t body[LANES];
    UNROLLED for (int i = 0; i < LANES; i++) body[i] = input->body_row[first + lane[i]];
    shape_view shapes = input->shapes;
    shapes.core += first;
    shapes.kind += first;

    lane_aabb now = tight_boxes(&shapes, lane, body, splat(input->skin));
    lane_aabb old = gather_aabb(box + first, sizeof(aabb), lane);
    lane_aabb soon = input->lookahead_time > 0 ? predicted(input, now, body) : now;
    lanes left = either(either(less(soon.min_x, old.min_x), less(soon.min_y, old.min_y)),
                        either(greater(soon.max_x, old.max_x), greater(soon.max_y, old.max_y)));
    uint32_t bits = mask_bits(left);
    if (!bits)
        return;
    now = with_margin(input, now, body);
    scatter_aabb(box + first, sizeof(aabb), lane,
                 (lane_aabb){pick(left, now.min_x, old.min_x), pick(left, now.min_y, old.min_y),
                             pick(left, now.max_x, old.max_x), pick(left, now.max_y, old.max_y)});
    UNROLLED for (int i = 0; i < LANES; i++) moved[first + lane[i]] |= bits >> i & 1;
}

uint32_t KERNEL(refit)(const refit_input *input, span rows, aabb *box, uint8_t *moved)
{
    const refit_input local = *input;
    FOR_EACH_IN_LANES(rows, refit_lanes, &local, box, moved);
    uint32_t marked = 0;
    uint32_t row = rows.begin;
    for (; row + 8 <= rows.end; row += 8)
        marked += (uint32_t)__builtin_popcountll(load_bytes(moved + row, 8));
    for (; row < rows.end; row++)
        marked += moved[row];
    return marked;
}

void KERNEL(refit_items)(const refit_items_input *shared, const labelled_tree *tree, span items)
{
    enum { BATCH = 16 * LANES };
    const refit_items_input input = *shared;
    const box_columns out = tree->tree.items;
    for (uint32_t first = items.begin; first < items.end; first += BATCH) {
        /* A loop of its own finds the rows, so that many loads are in flight. */
        uint32_t count = items.end - first < BATCH ? items.end - first : BATCH;
        uint32_t row[BATCH] = {0};
        uint32_t body[BATCH] = {0};
        for (uint32_t i = 0; i < count; i++)
            if (tree->item_class[first + i]) {
                row[i] = input.row_of_piece[out.tag[first + i]];
                body[i] = input.row_of_body[tree->body[first + i]];
            }
        for (uint32_t i = 0; i < count; i += LANES) {
            lane_aabb box = tight_boxes(&input.shapes, row + i, body + i, splat(input.skin));
            lanes dead = same_bits(load(tree->item_class + first + i), zero());
            store(out.min_x + first + i, pick(dead, splat(INFINITY), box.min_x));
            store(out.min_y + first + i, pick(dead, splat(INFINITY), box.min_y));
            store(out.max_x + first + i, pick(dead, splat(-INFINITY), box.max_x));
            store(out.max_y + first + i, pick(dead, splat(-INFINITY), box.max_y));
        }
    }
}
