/* scree's chains and static outlines as Box2D's chain segments. Those are open on their right, and
 * scree's on their left. */
#include "chains_box2d.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>

bool box2d_wants_chain(const scene_body *body, const scree_geometry_def *geometry,
                       uint32_t piece_count)
{
    bool is_ground = geometry->type == SCREE_GEOMETRY_POLYGON && piece_count > 1 &&
                     body->def.type == SCREE_BODY_STATIC;
    return geometry->round == 0 && (is_ground || geometry->type == SCREE_GEOMETRY_CHAIN);
}

void box2d_add_link(b2BodyId body, const b2ShapeDef *def, const b2Vec2 points[4])
{
    b2ChainSegment link = {
        .ghost1 = points[0], .segment = {points[1], points[2]}, .ghost2 = points[3]};
    b2ShapeId shape = b2CreateChainSegmentShape(body, def, &link);
    if (B2_IS_NULL(shape))
        die(EXIT_USAGE, "a chain or outline has an edge too short for Box2D");
}

static bool is_clockwise(scree_ring ring)
{
    double area = 0;
    for (uint64_t i = 0; i < ring.count; i++) {
        scree_vec2 a = ring.points[i], b = ring.points[(i + 1) % ring.count];
        area += (double)a.x * (double)b.y - (double)b.x * (double)a.y;
    }
    return area < 0;
}

static bool is_same(b2Vec2 a, b2Vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* Writes the points in body coordinates, without repeats, and returns how many there are. */
static uint32_t place_ring(const scree_geometry_def *geometry, scree_ring ring, bool reverse,
                           b2Vec2 *points)
{
    float c = cosf(geometry->angle), s = sinf(geometry->angle);
    uint32_t count = 0;
    for (uint64_t i = 0; i < ring.count; i++) {
        scree_vec2 p = ring.points[reverse ? ring.count - 1 - i : i];
        points[count] = (b2Vec2){geometry->offset.x + c * p.x - s * p.y,
                                 geometry->offset.y + s * p.x + c * p.y};
        count += count == 0 || !is_same(points[count], points[count - 1]);
    }
    return count;
}

static void add_ring(b2BodyId body, const b2ShapeDef *def, const scree_geometry_def *geometry,
                     scree_ring ring, bool reverse)
{
    bool is_loop = geometry->type != SCREE_GEOMETRY_CHAIN || geometry->flags & SCREE_GEOMETRY_LOOP;
    /* There is a ghost point before the first, and room for two after the last. */
    b2Vec2 *block = allocate(ring.count + 3, sizeof *block), *points = block + 1;
    uint32_t count = place_ring(geometry, ring, reverse, points);
    if (is_loop) {
        count -= is_same(points[0], points[count - 1]);
        block[0] = points[count - 1];
        points[count] = points[0];
        points[count + 1] = points[1];
    } else {
        block[0] = b2Lerp(points[1], points[0], 2);
        points[count] = b2Lerp(points[count - 2], points[count - 1], 2);
    }
    for (uint32_t i = 0; i + !is_loop < count; i++)
        box2d_add_link(body, def, block + i);
    free(block);
}

void box2d_add_chain(b2BodyId body, const b2ShapeDef *def, const scree_geometry_def *geometry)
{
    scree_ring outer = {geometry->points, geometry->point_count};
    add_ring(body, def, geometry, outer,
             geometry->type == SCREE_GEOMETRY_CHAIN || is_clockwise(outer));
    for (uint32_t i = 0; i < geometry->hole_count; i++)
        add_ring(body, def, geometry, geometry->holes[i], !is_clockwise(geometry->holes[i]));
}
