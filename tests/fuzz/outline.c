/* An outline that is accepted is cut into convex pieces that add up to its area.
 *
 * After a first byte 'f' a point is two floats. After any other it is two bytes on a small grid,
 * where points coincide and fall in line far more often. A point that begins with '/' is none, and
 * starts a hole. */
#include "fuzz.h"

#include <math.h>

enum { MOST_POINTS = 256, GRID = 16 };

typedef struct outline {
    scree_vec2 points[MOST_POINTS];
    scree_ring rings[MOST_POINTS + 1];
    uint32_t point_count, ring_count;
    bool on_grid;
} outline;

static void decode(outline *out, const uint8_t *data, size_t size)
{
    *out = (outline){.rings = {{out->points, 0}}, .ring_count = 1, .on_grid = data[0] != 'f'};
    size_t width = out->on_grid ? 2 : sizeof(scree_vec2);
    for (size_t i = 0; i < (size - 1) / width && i < MOST_POINTS; i++) {
        const uint8_t *bytes = data + 1 + i * width;
        scree_vec2 *point = &out->points[out->point_count];
        if (bytes[0] == '/') {
            out->rings[out->ring_count++] = (scree_ring){point, 0};
            continue;
        }
        if (out->on_grid)
            *point = (scree_vec2){(float)(bytes[0] % GRID), (float)(bytes[1] % GRID)};
        else
            memcpy(point, bytes, width);
        out->point_count++;
        out->rings[out->ring_count - 1].count++;
    }
}

/* Exact on the grid. */
static double cross_at(scree_vec2 a, scree_vec2 b, scree_vec2 c)
{
    return ((double)b.x - (double)a.x) * ((double)c.y - (double)a.y) -
           ((double)b.y - (double)a.y) * ((double)c.x - (double)a.x);
}

static double area_of(scree_ring ring)
{
    double twice = 0;
    for (uint32_t i = 2; i < ring.count; i++)
        twice += cross_at(ring.points[0], ring.points[i - 1], ring.points[i]);
    return fabs(twice) / 2;
}

static void require_tiling(const outline *shape, const scree_convex *pieces, uint32_t count)
{
    double left = area_of(shape->rings[0]);
    for (uint32_t i = 1; i < shape->ring_count; i++)
        left -= area_of(shape->rings[i]);
    for (const scree_convex *piece = pieces; piece < pieces + count; piece++) {
        const scree_vec2 *v = piece->vertices;
        uint32_t n = piece->count;
        for (uint32_t i = 0; i < n; i++)
            for (uint32_t k = 2; k < n; k++)
                require(cross_at(v[i], v[(i + 1) % n], v[(i + k) % n]) > 0);
        left -= area_of((scree_ring){v, n});
    }
    require(left == 0);
}

static void check_decomposition(const outline *shape, const scree_outline_def *def)
{
    scree_convex pieces[2 * MOST_POINTS];
    scree_outline_info info;
    scree_error error = {0};
    uint32_t capacity = 2 * shape->point_count;
    if (!accepted(scree_outline_decompose(def, pieces, capacity, &info, sizeof info, &error),
                  &error))
        return;
    require(info.piece_count > 0 && info.piece_count <= capacity);
    require(isfinite(info.area) && isfinite(info.inertia));
    require(isfinite(info.centroid.x) && isfinite(info.centroid.y));
    for (uint32_t i = 0; i < info.piece_count; i++)
        require(pieces[i].count >= 3 && pieces[i].count <= 8);
    if (shape->on_grid)
        require_tiling(shape, pieces, info.piece_count);
}

static void check_hull(const outline *shape, const scree_outline_def *def)
{
    scree_vec2 corners[MOST_POINTS];
    uint32_t count;
    scree_error error = {0};
    if (!accepted(scree_outline_hull(def, corners, MOST_POINTS, &count, &error), &error))
        return;
    require(count > 0 && count <= def->point_count);
    for (uint32_t i = 0; shape->on_grid && i < count; i++)
        for (uint32_t k = 0; k < def->point_count; k++)
            require(cross_at(corners[i], corners[(i + 1) % count], def->points[k]) >= 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    outline shape;
    decode(&shape, data, size);
    scree_outline_def def;
    scree_outline_def_init(&def, sizeof def);
    def.points = shape.points;
    def.point_count = (uint32_t)shape.rings[0].count;
    def.holes = shape.rings + 1;
    def.hole_count = shape.ring_count - 1;
    check_decomposition(&shape, &def);
    check_hull(&shape, &def);
    return 0;
}
