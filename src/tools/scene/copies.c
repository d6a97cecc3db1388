/* Each copy has a cell a little larger than its bounds, and a random place across it, so that no
 * column of discs is balanced. Only arithmetic that IEEE 754 makes exact is used. */
#include "scene/copies.h"

#include "scene/packing.h"
#include "scene/position.h"

#include <float.h>
#include <stdlib.h>

/* The library's limits. */
enum { MAX_PIECES = 1 << 26 };
static const double MAX_METRES = 1e7;

/* What a cell adds to each side of the bounds, as a share of their width or height. */
static const double MARGIN = 0.025;

typedef struct copier {
    filler *filler;
    const template_set *templates;
    packing_size *cells;
    double least_margin;
    double reach;             /* no cell may be farther from the origin */
    double decimal;           /* positions are rounded to 1 / this, a power of ten */
    interval across, heights; /* of the cells so far */
    bool is_out_of_reach;
} copier;

scree_status filler_begin(filler *f, scene *s, uint64_t seed, scree_error *error)
{
    *f = (filler){.scene = s, .up = s->settings.y_down ? -1 : 1};
    random_seed(&f->random, seed);
    scene_instance made;
    scree_status status = scene_instantiate(s, NULL, &made, error);
    if (status != SCREE_OK)
        return status;
    for (uint32_t i = 0; i < s->body_count; i++)
        f->pieces += count_pieces(&s->bodies[i], &made);
    status = obstacles_add_scene(&f->obstacles, s, &made, f->up, error);
    scene_instance_destroy(&made);
    return status;
}

void filler_end(filler *f)
{
    free(f->obstacles.items);
}

static packing_size size_of(scree_aabb box)
{
    return (packing_size){(double)box.max.x - (double)box.min.x,
                          (double)box.max.y - (double)box.min.y};
}

static scree_status size_cells(copier *c, double area_width, const key_path *at, scree_error *error)
{
    const scene *templates = &c->templates->description;
    c->least_margin = HUGE_VAL;
    for (uint32_t i = 0; i < templates->body_count; i++) {
        packing_size size = size_of(c->templates->bounds[i]);
        if (size.width > area_width * (1 + 4 * (double)FLT_EPSILON))
            return INVALID(error, AT_INDEX(AT_KEY(at, "of"), i),
                           " is %g wide, and the area only %g", size.width, area_width);
        /* A flat chain, or a body with no shape, needs some room too. */
        double longer = fmax(size.width, size.height);
        double least = longer > 0 ? longer / 100 : (double)templates->settings.body_size;
        size = (packing_size){fmax(size.width, least), fmax(size.height, least)};
        c->cells[i] = (packing_size){fmin(size.width * (1 + 2 * MARGIN), area_width),
                                     size.height * (1 + 2 * MARGIN)};
        c->least_margin = fmin(c->least_margin, MARGIN * fmin(size.width, size.height));
    }
    /* A position has 48 bits, and must resolve the margin. */
    c->reach =
        fmin(MAX_METRES * (double)templates->settings.units_per_meter, c->least_margin * 0x1p44);
    /* Few decimals keep an exported file short. */
    for (c->decimal = 1; c->decimal * c->least_margin < 16;)
        c->decimal *= 10;
    return SCREE_OK;
}

static void place(void *context, uint32_t index, scree_precise_point corner)
{
    copier *c = context;
    filler *f = c->filler;
    packing_size cell = c->cells[index];
    c->across = interval_union(c->across, (interval){corner.x, corner.x + cell.width});
    c->heights = interval_union(c->heights, (interval){corner.y, corner.y + cell.height});

    scree_aabb box = c->templates->bounds[index];
    double play = fmin(cell.width - size_of(box).width, 2 * MARGIN * cell.width) / 4;
    double x = corner.x + cell.width / 2 + random_uniform(&f->random, -play, play);
    double y = f->up * (corner.y + cell.height / 2);
    x -= ((double)box.min.x + (double)box.max.x) / 2;
    y -= ((double)box.min.y + (double)box.max.y) / 2;
    c->is_out_of_reach |= fmax(fabs(x), fabs(y)) > c->reach;

    scene_body copy = c->templates->description.bodies[index];
    /* Adding zero takes the sign off a zero, which a file would lose. */
    position_split((scree_precise_point){round(x * c->decimal) / c->decimal + 0.0,
                                         round(y * c->decimal) / c->decimal + 0.0},
                   &copy.def.position, &copy.def.offset);
    scene_add_copy(f->scene, copy);
    f->pieces += c->templates->pieces[index];
}

static scree_status pack(copier *c, fill_def def, template_set *templates, const key_path *at,
                         scree_error *error)
{
    filler *f = c->filler;
    double y0 = f->up * def.area.min.y, y1 = f->up * def.area.max.y;
    precise_box area = {{def.area.min.x, fmin(y0, y1)}, {def.area.max.x, fmax(y0, y1)}};
    if (fmax(fmax(-area.min.x, area.max.x), fabs(area.min.y)) > c->reach)
        return INVALID(error, AT_KEY(at, "area"),
                       " passes %g, the limit on coordinates for these bodies", c->reach);
    packing_def packing = {
        .area = area,
        .ceiling = c->reach,
        .sizes = c->cells,
        .size_count = templates->description.body_count,
        .count = def.count,
        .obstacles =
            sweep_create(&f->obstacles, &templates->description, area, c->least_margin / 4),
        .random = &f->random,
        .place = place,
        .context = c,
    };
    if (!packing.obstacles)
        return NO_MEMORY(error);
    uint32_t first = f->scene->body_count;
    scree_status status = templates_move_shapes(templates, f->scene, error);
    if (status == SCREE_OK)
        status = pack_boxes(&packing);
    sweep_destroy(packing.obstacles);

    if (status == SCREE_NO_MEMORY || f->scene->out_of_memory)
        return NO_MEMORY(error);
    if (status != SCREE_OK && f->scene->body_count == first)
        return INVALID(error, AT_KEY(at, "area"),
                       " has no room for a copy, from its bottom to the coordinate limit of %g",
                       c->reach);
    if (status != SCREE_OK || c->is_out_of_reach)
        return SCENE_ERROR(
            error, SCREE_LIMIT, at,
            " has no room for %u copies within the coordinate limit of %g; widen its area",
            def.count, c->reach);
    if (f->pieces > MAX_PIECES)
        return SCENE_ERROR(error, SCREE_LIMIT, at,
                           " takes the scene to %.0f convex pieces; the limit is %d",
                           (double)f->pieces, MAX_PIECES);
    return obstacles_add_box(
        &f->obstacles,
        (precise_box){{c->across.low, c->heights.low}, {c->across.high, c->heights.high}}, error);
}

scree_status filler_add_copies(filler *f, fill_def def, template_set *templates, const key_path *at,
                               scree_error *error)
{
    copier c = {.filler = f,
                .templates = templates,
                .cells = calloc(templates->description.body_count, sizeof *c.cells),
                .across = EMPTY_INTERVAL,
                .heights = EMPTY_INTERVAL};
    if (!c.cells)
        return NO_MEMORY(error);
    scree_status status = size_cells(&c, def.area.max.x - def.area.min.x, at, error);
    if (status == SCREE_OK && def.count)
        status = pack(&c, def, templates, at, error);
    free(c.cells);
    return status;
}
