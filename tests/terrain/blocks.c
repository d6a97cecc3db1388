#include "blocks.h"

const char *const BLOCK_NAMES[BLOCK_KINDS] = {
    "a box", "tiles", "shapes of one body", "wedges", "a chain", "an outline", "a mixture"};

/* Columns `first` to `last` - 1 of a block. */
typedef struct span {
    uint32_t first, last;
} span;

static scree_vec2 corner(const block *b, float column, float row)
{
    return (scree_vec2){(column - 0.5F * (float)b->columns) * b->cell.x, -row * b->cell.y};
}

/* With a null `owner`, the shape gets a body of its own. */
static void add_part(scree_world *world, const block *b, scree_body owner, scree_geometry_def part)
{
    if (!owner.id)
        owner = add_compound(world, &part, 0, b->body);
    scree_shape_def def;
    scree_shape_def_init(&def, sizeof def);
    def.friction = b->body.friction;
    def.flags = b->shape_flags;
    assert_ok(scree_geometry_create(world, &part, &def.geometry, NULL));
    assert_ok(scree_shape_create(world, owner, &def, NULL, NULL));
    assert_ok(scree_geometry_release(world, def.geometry, NULL));
}

/* Each has its origin at its own centre, so that tiles which meet differ by rounding. */
static void add_tiles(scree_world *world, const block *b, span s)
{
    for (uint32_t row = 0; row < b->rows; row++)
        for (uint32_t i = s.first; i < s.last; i++) {
            block tile = *b;
            scree_vec2 at = turned(corner(b, (float)i + 0.5F, (float)row + 0.5F), b->body.angle);
            tile.body.at = (scree_vec2){b->body.at.x + at.x, b->body.at.y + at.y};
            add_part(world, &tile, (scree_body){0}, box(b->cell.x, b->cell.y));
        }
}

static void add_shapes(scree_world *world, const block *b, span s)
{
    scree_geometry_def cell = box(b->cell.x, b->cell.y);
    scree_body owner = add_compound(world, &cell, 0, b->body);
    for (uint32_t row = 0; row < b->rows; row++)
        for (uint32_t i = s.first; i < s.last; i++) {
            cell.offset = corner(b, (float)i + 0.5F, (float)row + 0.5F);
            add_part(world, b, owner, cell);
        }
}

static void add_wedges(scree_world *world, const block *b, span s)
{
    for (uint32_t row = 0; row < b->rows; row++)
        for (uint32_t i = s.first; i < s.last; i++) {
            float x = (float)i, y = (float)row;
            const scree_vec2 ring[] = {corner(b, x, y),         corner(b, x + 1, y),
                                       corner(b, x + 1, y + 1), corner(b, x, y + 1),
                                       corner(b, x, y),         corner(b, x + 1, y)};
            add_part(world, b, (scree_body){0}, polygon(ring + i % 2, 3));
            add_part(world, b, (scree_body){0}, polygon(ring + i % 2 + 2, 3));
        }
}

static void add_chain(scree_world *world, const block *b, span s, bool is_loop)
{
    scree_vec2 *points = zeroed(2 * (size_t)(s.last - s.first + b->rows), sizeof *points);
    uint32_t count = 0;
    for (uint32_t i = s.first; i <= s.last; i++)
        points[count++] = corner(b, (float)i, 0);
    if (is_loop) {
        for (uint32_t row = 1; row < b->rows; row++)
            points[count++] = corner(b, (float)s.last, (float)row);
        for (uint32_t i = s.last + 1; i-- > s.first;)
            points[count++] = corner(b, (float)i, (float)b->rows);
        for (uint32_t row = b->rows - 1; row > 0; row--)
            points[count++] = corner(b, (float)s.first, (float)row);
    }
    add_part(world, b, (scree_body){0}, chain(points, count, is_loop ? SCREE_GEOMETRY_LOOP : 0));
    free(points);
}

static void add_outline(scree_world *world, const block *b, span s)
{
    float left = (float)s.first, right = (float)s.last, bottom = (float)b->rows;
    const scree_vec2 outer[] = {corner(b, left, 0), corner(b, right, 0), corner(b, right, bottom),
                                corner(b, left, bottom)};
    uint32_t width = s.last - s.first, count = width * b->rows;
    scree_vec2(*points)[3] = zeroed(count, sizeof *points);
    scree_ring *holes = zeroed(count, sizeof *holes);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / width;
        float x = left + (float)(i % width), y = (float)row;
        points[i][0] = corner(b, x + 0.45F, y + 0.55F);
        points[i][1] = corner(b, x + 0.55F, y + 0.55F);
        points[i][2] = corner(b, x + 0.5F, y + 0.45F);
        holes[i] = (scree_ring){points[i], 3};
    }
    scree_geometry_def outline = polygon(outer, COUNT(outer));
    outline.holes = holes;
    outline.hole_count = count;
    add_part(world, b, (scree_body){0}, outline);
    free(holes);
    free(points);
}

/* Every kind meets every other, on its left and on its right. */
static void add_mixture(scree_world *world, const block *b)
{
    static const char order[] = "tctotwcocwow";
    for (uint32_t i = 0; 2 * i < b->columns; i++) {
        span s = {2 * i, 2 * i + 2 < b->columns ? 2 * i + 2 : b->columns};
        char kind = order[i % (sizeof order - 1)];
        if (kind == 'c')
            add_chain(world, b, s, false);
        else
            (kind == 't' ? add_tiles : kind == 'o' ? add_outline : add_wedges)(world, b, s);
    }
}

block level_block(block_kind kind, uint32_t columns)
{
    return (block){kind, columns, 1, {0.5F, 0.5F}, .body = SPEC(.type = SCREE_BODY_STATIC)};
}

void add_block(scree_world *world, block b)
{
    span all = {0, b.columns};
    float width = (float)b.columns * b.cell.x, depth = (float)b.rows * b.cell.y;
    if (b.kind == BLOCK_BOX)
        add_part(world, &b, (scree_body){0}, shifted(box(width, depth), 0, -depth / 2));
    else if (b.kind == BLOCK_TILES)
        add_tiles(world, &b, all);
    else if (b.kind == BLOCK_SHAPES)
        add_shapes(world, &b, all);
    else if (b.kind == BLOCK_WEDGES)
        add_wedges(world, &b, all);
    else if (b.kind == BLOCK_CHAIN)
        add_chain(world, &b, all, true);
    else if (b.kind == BLOCK_OUTLINE)
        add_outline(world, &b, all);
    else
        add_mixture(world, &b);
}

scree_body add_tile(scree_world *world, float left, float bottom, float right, float top)
{
    return add_body(world, box(right - left, top - bottom), .type = SCREE_BODY_STATIC,
                    .at = {(left + right) / 2, (bottom + top) / 2});
}

scree_body one_way(scree_world *world, scree_body body)
{
    set_shape_flags(world, body, SCREE_SHAPE_ONE_WAY);
    return body;
}

void set_filter(scree_world *world, scree_body body, uint64_t category, uint64_t mask)
{
    scree_shape shape = first_shape(world, body);
    scree_filter filter = {category, mask};
    assert_ok(scree_shapes_set_filters(world, &shape, 0, 1, &filter, 0, NULL));
}

scree_vec2 turned(scree_vec2 v, float angle)
{
    float c = cosf(angle), s = sinf(angle);
    return (scree_vec2){c * v.x - s * v.y, s * v.x + c * v.y};
}

scree_vec2 position_of(const scree_world *world, scree_body body)
{
    return state_of(world, body).pose.position;
}

void expect_steady(scree_world *world, scree_body body, int steps, const char *what)
{
    scree_body_state first = state_of(world, body);
    scree_vec2 start = first.velocity.linear;
    for (int i = 1; i <= steps; i++) {
        step(world, 1);
        scree_body_state now = state_of(world, body);
        scree_vec2 v = now.velocity.linear;
        float lag = now.center.x - first.center.x - start.x * DT * (float)i;
        if (fabsf(v.x - start.x) > 0.005F * fabsf(start.x) || fabsf(v.y - start.y) > 0.05F ||
            fabsf(lag) > 0.005F * fabsf(start.x) * DT * (float)i + 0.001F) {
            cr_expect_fail("%s: (%g, %g) became (%g, %g) at (%g, %g), in step %d", what,
                           (double)start.x, (double)start.y, (double)v.x, (double)v.y,
                           (double)now.center.x, (double)now.center.y, i);
            return;
        }
    }
}

void expect_smooth(scree_world *world, float reach, const char *what)
{
    static const float speeds[] = {0.7F, -0.7F, 5, -5, 23, -23};
    const scree_geometry_def outlines[] = {box(0.6F, 0.4F), circle(0.2F), capsule(0.4F, 0.2F)};
    for (uint32_t k = 0; k < COUNT(outlines); k++)
        for (uint32_t s = 0; s < COUNT(speeds); s++) {
            scree_body body = add_body(world, outlines[k], .velocity = {speeds[s], 0},
                                       .at = {-copysignf(reach, speeds[s]), 0.2F}, .friction = 0);
            expect_steady(world, body, (int)(2 * reach / fabsf(speeds[s] * DT)), what);
            assert_ok(scree_body_destroy(world, body, NULL));
        }
}

scree_vec2 flight_end(scree_world *world, body_spec spec)
{
    spec.gravity_scale = 0;
    scree_body ball = add_compound(world, (scree_geometry_def[]){circle(0.1F)}, 1, spec);
    step(world, 60);
    scree_vec2 end = position_of(world, ball);
    assert_ok(scree_body_destroy(world, ball, NULL));
    return end;
}
