/* The level as Box2D's manual advises: chains around the tiles, with a straight run as one link,
 * and callbacks for the one-way shapes alone. */
#include "game_box2d.h"

/* For each corner of the grid, a bit for each of the nine steps that an outer edge may take. */
typedef uint16_t edge_map[ROWS + 2][COLUMNS + 1];

typedef struct corner {
    int column, row; /* the top of the level is row 0 */
} corner;

static uint16_t step_bit(corner from, corner to)
{
    return (uint16_t)(1 << (3 * (to.row - from.row + 1) + to.column - from.column + 1));
}

/* An edge that two tiles share is given once each way, and cancels. */
static void add_edge(edge_map edges, corner from, corner to)
{
    if (edges[to.row][to.column] & step_bit(to, from))
        edges[to.row][to.column] ^= step_bit(to, from);
    else
        edges[from.row][from.column] |= step_bit(from, to);
}

static void add_outline(edge_map edges, int column, int row)
{
    char tile = tile_at(column, row - 1);
    if (tile == AIR || tile == PLANK)
        return;
    corner outline[4] = {{column + 1, row + 1}, {column, row + 1}};
    int count = 2;
    if (tile != RISE)
        outline[count++] = (corner){column, row};
    if (tile != FALL)
        outline[count++] = (corner){column + 1, row};
    for (int i = 0; i < count; i++)
        add_edge(edges, outline[i], outline[(i + 1) % count]);
}

static b2BodyId add_body(b2WorldId world, b2BodyType type, scree_vec2 at)
{
    b2BodyDef def = b2DefaultBodyDef();
    def.type = type;
    def.position = in_meters(at);
    return b2CreateBody(world, &def);
}

/* Takes the loop through `at` out of the map. The manual wants no link longer than 50 m. */
static void add_loop(b2WorldId world, edge_map edges, corner at)
{
    static b2Vec2 points[COLUMNS * ROWS];
    b2ChainDef def = b2DefaultChainDef();
    for (int last = -1, run = 0; edges[at.row][at.column]; run++) {
        int step = __builtin_ctz(edges[at.row][at.column]);
        edges[at.row][at.column] ^= (uint16_t)(1 << step);
        if (step != last || run == 50 * METER / TILE) {
            points[def.count++] = in_meters(tile_corner(at.column, at.row - 1));
            run = 0;
        }
        at = (corner){at.column + step % 3 - 1, at.row + step / 3 - 1};
        last = step;
    }
    def.points = points;
    def.isLoop = true;
    def.filter.categoryBits = SOLID;
    b2CreateChain(add_body(world, b2_staticBody, (scree_vec2){0, 0}), &def);
}

b2Polygon box2d_polygon(const outline *from)
{
    b2Vec2 points[B2_MAX_POLYGON_VERTICES] = {0};
    for (uint32_t i = 0; i < from->count; i++)
        points[i] = in_meters(from->points[i]);
    b2Hull hull = b2ComputeHull(points, (int)from->count);
    return b2MakePolygon(&hull, 0);
}

static void add_slab(b2BodyId body, const outline *slab, uint64_t category)
{
    b2ShapeDef def = b2DefaultShapeDef();
    def.filter.categoryBits = category;
    def.enablePreSolveEvents = category & ONE_WAY;
    b2Polygon box = box2d_polygon(slab);
    b2CreatePolygonShape(body, &def, &box);
}

/* A run of planks is one box. */
static void add_planks(b2WorldId world, int row)
{
    for (int column = 0, run = 0; column < COLUMNS; column++) {
        if (tile_at(column, row) == PLANK) {
            run++;
        } else if (run > 0) {
            float width = (float)(TILE * run);
            outline slab = {.count = 4,
                            .points = {{0, 0}, {width, 0}, {width, SLAB_DEPTH}, {0, SLAB_DEPTH}}};
            add_slab(add_body(world, b2_staticBody, tile_corner(column - run, row)), &slab,
                     ONE_WAY);
            run = 0;
        }
    }
}

/* The normal points from a to b. */
static bool is_from_above(b2ShapeId a, b2Vec2 normal)
{
    return (b2Shape_ArePreSolveEventsEnabled(a) ? -normal.y : normal.y) > 0.7F;
}

static void filter_contact(b2ShapeId a, b2ShapeId b, b2Manifold *manifold, void *context)
{
    (void)b, (void)context;
    if (!is_from_above(a, manifold->normal))
        manifold->pointCount = 0;
}

static bool filter_impact(b2ShapeId a, b2ShapeId b, b2Pos point, b2Vec2 normal, void *context)
{
    (void)b, (void)point, (void)context;
    return is_from_above(a, normal);
}

void box2d_build_level(b2WorldId world, b2BodyId platforms[PLATFORMS])
{
    static edge_map edges;
    for (int row = 0; row <= ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            add_outline(edges, column, row);
    for (int row = 0; row <= ROWS; row++) {
        add_planks(world, row);
        for (int column = 0; column < COLUMNS; column++)
            if (edges[row][column])
                add_loop(world, edges, (corner){column, row});
    }
    b2World_RebuildStaticTree(world);
    for (int i = 0; i < PLATFORMS; i++) {
        platforms[i] = add_body(world, b2_kinematicBody, platform_at(i, 0));
        add_slab(platforms[i], &PLATFORM, MOVING | (is_lift(i) ? ONE_WAY : SOLID));
    }
    b2World_SetPreSolveCallback(world, filter_contact, filter_impact, NULL);
}
