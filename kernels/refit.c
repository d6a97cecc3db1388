/* Bounding boxes of eight shapes at a time. */
#include "integer_lanes.h"
#include "isa.h"
#include "lane_polygon.h"
#include "narrow_kernels.h"

/* The kinds of eight rows, a byte each. Built in a register, since a vector load of eight separate
 * stores would stall. */
INLINE uint64_t kinds_of(const uint8_t *kind, const uint32_t *row)
{
    uint64_t kinds = 0;
    UNROLLED for (int i = 0; i < 8; i++) kinds |= (uint64_t)kind[row[i]] << 8 * i;
    return kinds;
}

/* Tight boxes, as (min x, min y, max x, max y). */
INLINE lanes4 tight_boxes(const shape_view *shapes, const uint32_t *row, const uint32_t *body)
{
    lanes4 pose = gather(shapes->pose, sizeof(body_pose), body);
    lanes4 core = gather(shapes->core, sizeof(piece_core), row);
    lanes kind = widen_bytes(kinds_of(shapes->kind, row));
    lanes circles = same_bits(kind, splat_bits(KIND_CIRCLE));
    lanes has_hull = greater_integers(kind, splat_bits(KIND_BOX));
    uint32_t hulls = mask_bits(has_hull);

    lanes2 radius = {core.z, core.z};
    lanes2 high = pick2(circles, radius, turned_extent(back(pose), back(core)));
    lanes2 low = {negate(high.x), negate(high.y)};
    if (hulls) {
        /* Lanes without a hull borrow one, and ignore it. */
        uint32_t hull[8];
        uint32_t borrowed = shapes->core[row[__builtin_ctz(hulls)]].hull;
        store_indices(&hull, pick(has_hull, core.w, splat_bits(borrowed)));
        lanes2 vertex[MAX_VERTICES];
        gather_points(shapes->hull->vertex, hull, MAX_VERTICES, vertex);
        lanes2 least = rotate(back(pose), vertex[0]);
        lanes2 most = least;
        UNROLLED for (int i = 1; i < MAX_VERTICES; i++)
        {
            lanes2 turned = rotate(back(pose), vertex[i]);
            least = (lanes2){min(least.x, turned.x), min(least.y, turned.y)};
            most = (lanes2){max(most.x, turned.x), max(most.y, turned.y)};
        }
        low = pick2(has_hull, sub2(least, radius), low);
        high = pick2(has_hull, add2(most, radius), high);
    }
    lanes2 origin = add2(front(pose), rotate(back(pose), front(core)));
    low = add2(origin, low);
    high = add2(origin, high);
    return (lanes4){low.x, low.y, high.x, high.y};
}

/* A small shape has a small margin. */
INLINE lanes margin_for(const refit_input *input, lanes4 box)
{
    lanes size = min(sub(box.z, box.x), sub(box.w, box.y));
    return min(splat(input->margin), mul(size, splat(0.0625F)));
}

/* The margin lies mostly ahead of the shape, where it will be used. A shape that would cross it in
 * one step gets none, which spares its neighbours the pairs. */
INLINE lanes4 with_margin(const refit_input *input, lanes4 box, const uint32_t *body)
{
    lanes2 step =
        scale(front(gather(input->velocity, sizeof(body_velocity), body)), splat(input->dt));
    lanes margin = margin_for(input, box);
    margin = when(less(max(absolute(step.x), absolute(step.y)), margin), margin);
    lanes limit = mul(margin, splat(0.75F));
    lanes2 ahead = scale(step, splat(8));
    ahead = (lanes2){clamp(ahead.x, negate(limit), limit), clamp(ahead.y, negate(limit), limit)};
    return (lanes4){add(box.x, sub(ahead.x, margin)), add(box.y, sub(ahead.y, margin)),
                    add(box.z, add(ahead.x, margin)), add(box.w, add(ahead.y, margin))};
}

/* Where the shape will soon be, and half its margin more for what its velocity does not tell. */
INLINE lanes4 foreseen(const refit_input *input, lanes4 box, const uint32_t *body)
{
    lanes2 ahead =
        scale(front(gather(input->velocity, sizeof(body_velocity), body)), splat(input->foresight));
    lanes doubt = mul(margin_for(input, box), splat(0.5F));
    return (lanes4){
        add(box.x, sub(min(ahead.x, zero()), doubt)), add(box.y, sub(min(ahead.y, zero()), doubt)),
        add(box.z, add(max(ahead.x, zero()), doubt)), add(box.w, add(max(ahead.y, zero()), doubt))};
}

INLINE void refit_eight(const refit_input *input, aabb *box, uint8_t *moved, uint32_t first,
                        const uint32_t *lane)
{
    uint32_t body[8];
    UNROLLED for (int i = 0; i < 8; i++) body[i] = input->body_row[first + lane[i]];
    shape_view shapes = input->shapes;
    shapes.core += first;
    shapes.kind += first;

    lanes skin = splat(input->skin);
    lanes4 now = tight_boxes(&shapes, lane, body);
    now = (lanes4){sub(now.x, skin), sub(now.y, skin), add(now.z, skin), add(now.w, skin)};
    lanes4 old = gather(box + first, sizeof(aabb), lane);
    lanes4 soon = input->foresight > 0 ? foreseen(input, now, body) : now;
    lanes left = either(either(less(soon.x, old.x), less(soon.y, old.y)),
                        either(greater(soon.z, old.z), greater(soon.w, old.w)));
    uint32_t bits = mask_bits(left);
    if (!bits)
        return;
    now = with_margin(input, now, body);
    scatter(box + first, sizeof(aabb), lane,
            (lanes4){pick(left, now.x, old.x), pick(left, now.y, old.y), pick(left, now.z, old.z),
                     pick(left, now.w, old.w)});
    UNROLLED for (int i = 0; i < 8; i++) moved[first + lane[i]] |= bits >> i & 1;
}

uint32_t KERNEL(refit)(const refit_input *input, span rows, aabb *box, uint8_t *moved)
{
    const refit_input local = *input;
    FOR_EACH_EIGHT(rows, refit_eight, &local, box, moved);
    uint32_t marked = 0;
    for (uint32_t row = rows.begin; row < rows.end; row++)
        marked += moved[row];
    return marked;
}
