#include "draw/renderer.h"

#include "draw/bodies.h"
#include "draw/force_chains.h"
#include "draw/overlays.h"
#include "draw/surfaces.h"

#include <stdlib.h>

/* The few largest values go off the top of a scale, so that one of them cannot dim the rest. */
static const float TOP_QUANTILE = 0.985F;

/* Bodies that only tremble should look still, so there is a floor: 1 m/s for bodies of 1 m. */
static float top_speed(const scree_world *world, const listing *pieces)
{
    histogram speeds = {0};
    const scree_drawn_piece *piece = pieces->records;
    for (uint32_t i = 0; i < pieces->count; i++)
        if (piece[i].type == SCREE_BODY_DYNAMIC)
            histogram_add(&speeds, piece[i].speed);
    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    return larger(histogram_quantile(&speeds, TOP_QUANTILE),
                  def.units_per_meter * sqrtf(def.body_size));
}

static void find_top_loads(const world_loads *loads, float tops[QUANTITY_COUNT])
{
    histogram pressures = {0}, forces = {0};
    const body_load *bodies = loads->bodies.records;
    const force_link *links = loads->links.records;
    for (uint32_t i = 0; i < loads->bodies.count; i++)
        histogram_add(&pressures, bodies[i].pressure);
    for (uint32_t i = 0; i < loads->links.count; i++)
        histogram_add(&forces, links[i].force);
    tops[PRESSURE] = histogram_quantile(&pressures, TOP_QUANTILE);
    tops[FORCE] = histogram_quantile(&forces, TOP_QUANTILE);
}

/* Leaves the loads measured, and the pieces in view listed, for render_world. */
scree_status renderer_measure(world_renderer *r, scree_world *world, const scree_aabb *view,
                              float tops[QUANTITY_COUNT], scree_error *error)
{
    tops[SPEED] = tops[PRESSURE] = tops[FORCE] = 0;
    if (style_shows(&r->style, PRESSURE) || style_shows(&r->style, FORCE)) {
        scree_status status = loads_measure(&r->loads, world, &r->listed, error);
        if (status != SCREE_OK)
            return status;
        find_top_loads(&r->loads, tops);
    }
    scree_status status = listing_read(&r->listed, LIST_PIECES, world, view, error);
    if (status == SCREE_OK && style_shows(&r->style, SPEED))
        tops[SPEED] = top_speed(world, &r->listed);
    return status;
}

static scree_status draw_overlay(world_renderer *r, scree_world *world, const camera *camera,
                                 canvas *c, int32_t overlay, float body_size, scree_error *error)
{
    static const list_kind LISTS[] = {[SHOW_BOXES] = LIST_BOXES,
                                      [SHOW_CELLS] = LIST_CELLS,
                                      [SHOW_CONTACTS] = LIST_CONTACT_POINTS,
                                      [SHOW_JOINTS] = LIST_JOINTS};
    if (overlay == SHOW_FORCES) {
        draw_force_chains(c, camera, r->loads.links.records, r->loads.links.count,
                          &r->style.scales[FORCE], body_size);
        return SCREE_OK;
    }
    scree_aabb view = camera_bounds(camera);
    listing *l = &r->listed;
    scree_status status = listing_read(l, LISTS[overlay], world, &view, error);
    if (status != SCREE_OK)
        return status;
    if (overlay == SHOW_BOXES)
        draw_boxes(c, camera, l->records, l->count);
    else if (overlay == SHOW_CELLS)
        draw_cells(c, camera, l->records, l->count);
    else if (overlay == SHOW_CONTACTS)
        draw_contacts(c, camera, l->records, l->count);
    else
        draw_joints(c, camera, l->records, l->count, body_size);
    return SCREE_OK;
}

scree_status render_world(world_renderer *r, scree_world *world, const camera *camera, canvas *c,
                          scree_error *error)
{
    world_style *style = &r->style;
    scree_aabb view = camera_bounds(camera);
    float tops[QUANTITY_COUNT];
    scree_status status =
        style->colouring == BY_ISLAND ? scree_world_label_islands(world, error) : SCREE_OK;
    if (status == SCREE_OK)
        status = renderer_measure(r, world, &view, tops, error);
    if (status != SCREE_OK)
        return status;
    for (int32_t quantity = 0; quantity < QUANTITY_COUNT && !r->holds_scales; quantity++)
        scale_follow(&style->scales[quantity], tops[quantity]);

    float body_size = draw_bodies(c, camera, style, &r->loads, r->listed.records, r->listed.count);
    draw_surface_marks(c, camera, world, r->listed.records, r->listed.count);
    for (int32_t overlay = 0; overlay < OVERLAY_COUNT && status == SCREE_OK; overlay++)
        if (style->overlays >> overlay & 1)
            status = draw_overlay(r, world, camera, c, overlay, body_size, error);
    return status;
}

void renderer_free(world_renderer *r)
{
    free(r->listed.records);
    loads_free(&r->loads);
}
