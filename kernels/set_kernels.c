#include "set_kernels.h"

#include "collide_polygons.h"
#include "isa.h"

/* Eight pairs, measured from a's position. */
typedef struct lane_pair {
    lane_side a, b;
    lanes2 origin;
} lane_pair;

INLINE void fetch(const set_job *job, const piece_core *cores, const pair_block *block,
                  uint32_t first, lane_pair *out)
{
    lane_pose at_a = gather_pose(job->transforms, job->transform_stride, block->object[0] + first);
    lane_pose at_b = gather_pose(job->transforms, job->transform_stride, block->object[1] + first);
    lanes2 none = {zero(), zero()};
    out->origin = at_a.center;
    out->a = (lane_side){gather_core(cores, sizeof *cores, block->shape[0] + first), at_a.rotation,
                         none, none};
    out->b = (lane_side){gather_core(cores, sizeof *cores, block->shape[1] + first), at_b.rotation,
                         sub2(at_b.center, at_a.center), none};
}

INLINE lanes taxicab(lanes2 a)
{
    return add(absolute(a.x), absolute(a.y));
}

/* With no world to give a unit of length, the tolerance follows the size of the coordinates. */
INLINE lane_manifold test_hulls(const shape_view *shapes, const lane_pair *pair, int vertices)
{
    lane_polygon a;
    lane_polygon b;
    place_hull(shapes, &pair->a, vertices, &a);
    place_hull(shapes, &pair->b, vertices, &b);
    lanes size = add(add(taxicab(a.vertex[0]), taxicab(a.vertex[1])),
                     add(taxicab(b.vertex[0]), taxicab(b.vertex[1])));
    return collide_polygons(&a, &b, mul(size, splat(1e-6F)));
}

INLINE lane_manifold test_circle(const shape_view *shapes, const lane_side *circle,
                                 const lane_side *other)
{
    lane_polygon polygon;
    place_hull(shapes, other, MAX_VERTICES, &polygon);
    return collide_circle_polygon(core_origin(circle), circle->core.radius, &polygon);
}

INLINE lane_box box_of(const lane_side *side)
{
    return (lane_box){core_origin(side), side->rotation, side->core.half};
}

INLINE lane_manifold run_test(const shape_view *shapes, set_test test, const lane_pair *pair)
{
    const lane_side *a = &pair->a;
    const lane_side *b = &pair->b;
    switch (test) {
    case TEST_CIRCLES:
        return collide_circles(core_origin(a), a->core.radius, core_origin(b), b->core.radius);
    case TEST_CIRCLE_HULL:
        return test_circle(shapes, a, b);
    case TEST_HULL_CIRCLE:
        return reversed(test_circle(shapes, b, a), splat_bits(UINT32_MAX));
    case TEST_BOXES:
        return collide_boxes(box_of(a), box_of(b), zero());
    default:
        return test_hulls(shapes, pair, test == TEST_QUADS ? 4 : MAX_VERTICES);
    }
}

INLINE lanes2 when2(lanes mask, lanes2 a)
{
    return (lanes2){when(mask, a.x), when(mask, a.y)};
}

/* A scree_collision is three records of 16 bytes. It keeps only the points that overlap. */
INLINE void write_collisions(const set_job *job, const uint32_t *pair, lane_manifold m,
                             lanes2 origin)
{
    lanes first_overlaps = less(m.separation[0], zero());
    lanes second_overlaps = less(m.separation[1], zero());
    lanes hit = either(first_overlaps, second_overlaps);
    lanes two = both(both(first_overlaps, second_overlaps), less(m.along[0], m.along[1]));
    lanes count = either(when(unless(two, hit), splat_bits(1)), when(two, splat_bits(2)));
    lanes depth = when(hit, negate(min(m.separation[0], m.separation[1])));
    lanes2 normal = when2(hit, m.normal);

    lanes2 middle = add2(origin, scale(normal, m.reach));
    lanes along = pick(first_overlaps, m.along[0], m.along[1]);
    lanes2 first = when2(hit, add2(middle, scale(perp(normal), along)));
    lanes2 second = when2(two, add2(middle, scale(perp(normal), m.along[1])));
    lanes2 depths = {pick(two, negate(m.separation[0]), depth), when(two, negate(m.separation[1]))};
    lanes2 mtv = scale(normal, depth);

    char *out = (char *)job->collisions;
    size_t stride = job->collision_stride;
    scatter(out, stride, pair, (lanes4){count, depth, normal.x, normal.y});
    scatter(out + offsetof(scree_collision, points), stride, pair,
            (lanes4){first.x, first.y, second.x, second.y});
    scatter(out + offsetof(scree_collision, point_depths), stride, pair,
            (lanes4){depths.x, depths.y, mtv.x, mtv.y});
}

/* Spare lanes repeat the first pair, and so write its collision again. */
static void fill_last_eight(pair_block *block, uint32_t count)
{
    for (uint32_t i = count; i % 8; i++) {
        block->pair[i] = block->pair[0];
        for (int side = 0; side < 2; side++) {
            block->object[side][i] = block->object[side][0];
            block->shape[side][i] = block->shape[side][0];
        }
    }
}

/* Fetching, testing and reporting are separate loops, for the reason given in contacts.c. */
static void collide_block(const set_job *shared, set_test test, pair_block *block, uint32_t count)
{
    const set_job job = *shared;
    fill_last_eight(block, count);
    uint32_t eights = (count + 7) / 8;
    lane_pair pairs[BLOCK_PAIRS / 8];
    lane_manifold found[BLOCK_PAIRS / 8];
    for (uint32_t k = 0; k < eights; k++)
        fetch(&job, test == TEST_BOXES ? job.box : job.shapes.core, block, 8 * k, &pairs[k]);
    for (uint32_t k = 0; k < eights; k++)
        found[k] = run_test(&job.shapes, test, &pairs[k]);
    for (uint32_t k = 0; k < eights; k++) {
        /* A copy, which the compiler knows that the caller's array cannot overlap. */
        uint32_t pair[8];
        store(pair, load(block->pair + 8 * k));
        write_collisions(&job, pair, found[k], pairs[k].origin);
    }
}

static uint32_t count_valid_transforms(const scree_transform *transforms, size_t stride,
                                       uint32_t count, float limit, float slack)
{
    uint32_t valid = 0;
    for (; count - valid >= 8; valid += 8) {
        lane_pose at = gather_pose((const char *)transforms + valid * stride, stride, IN_ORDER);
        lanes near = both(at_most(absolute(at.center.x), splat(limit)),
                          at_most(absolute(at.center.y), splat(limit)));
        lanes unit = at_most(absolute(sub(dot(at.rotation, at.rotation), splat(1))), splat(slack));
        if (mask_bits(both(near, unit)) != 0xFF)
            break;
    }
    return valid;
}

const set_kernels KERNEL(set_kernels) = {collide_block, count_valid_transforms};
