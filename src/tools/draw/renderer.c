#include "draw/renderer.h"

#include "draw/bodies.h"
#include "draw/overlays.h"
#include "scene/error.h"

#include <stdlib.h>

/* A world is drawn as its pieces, and then each overlay. */
enum { PIECES = OVERLAY_COUNT };

static const uint32_t RECORD_SIZES[] = {[SHOW_BOXES] = sizeof(scree_aabb),
                                        [SHOW_CELLS] = sizeof(scree_drawn_cell),
                                        [SHOW_CONTACTS] = sizeof(scree_drawn_contact),
                                        [SHOW_JOINTS] = sizeof(scree_drawn_joint),
                                        [PIECES] = sizeof(scree_drawn_piece)};

static scree_status list_once(const world_renderer *r, scree_world *world, const scree_aabb *view,
                              int32_t layer, uint32_t *count, scree_error *error)
{
    uint32_t size = RECORD_SIZES[layer], capacity = (uint32_t)(r->bytes / size);
    switch (layer) {
    case SHOW_BOXES:
        return scree_world_draw_boxes(world, view, r->records, size, capacity, count, error);
    case SHOW_CELLS:
        return scree_world_draw_cells(world, view, r->records, size, capacity, count, error);
    case SHOW_CONTACTS:
        return scree_world_draw_contacts(world, view, r->records, size, capacity, count, error);
    case SHOW_JOINTS:
        return scree_world_draw_joints(world, view, r->records, size, capacity, count, error);
    default:
        return scree_world_draw_pieces(world, view, r->records, size, capacity, count, error);
    }
}

/* Fills `records` with what a layer has in view, and grows it if that does not fit. */
static scree_status list(world_renderer *r, scree_world *world, const camera *camera, int32_t layer,
                         uint32_t *count, scree_error *error)
{
    scree_aabb view = camera_bounds(camera);
    scree_status status = list_once(r, world, &view, layer, count, error);
    size_t needed = (size_t)*count * RECORD_SIZES[layer];
    if (status != SCREE_OK || needed <= r->bytes)
        return status;
    free(r->records);
    r->records = malloc(needed + needed / 2);
    r->bytes = r->records ? needed + needed / 2 : 0;
    return r->records ? list_once(r, world, &view, layer, count, error) : NO_MEMORY(error);
}

static void draw_overlay(canvas *c, const camera *camera, int32_t overlay, const void *records,
                         uint32_t count, float body_size)
{
    if (overlay == SHOW_BOXES)
        draw_boxes(c, camera, records, count);
    else if (overlay == SHOW_CELLS)
        draw_cells(c, camera, records, count);
    else if (overlay == SHOW_CONTACTS)
        draw_contacts(c, camera, records, count);
    else
        draw_joints(c, camera, records, count, body_size);
}

scree_status render_world(world_renderer *r, scree_world *world, const camera *camera, canvas *c,
                          scree_error *error)
{
    world_style *style = &r->style;
    uint32_t count = 0;
    scree_status status =
        style->colouring == BY_ISLAND ? scree_world_label_islands(world, error) : SCREE_OK;
    if (status == SCREE_OK)
        status = list(r, world, camera, PIECES, &count, error);
    if (status != SCREE_OK)
        return status;
    if (style->colouring == BY_SPEED) {
        scree_world_def def;
        scree_world_get_def(world, &def, sizeof def);
        style_follow_speeds(style, r->records, count, def.units_per_meter * sqrtf(def.body_size));
    }
    float body_size = draw_bodies(c, camera, style, r->records, count);

    for (int32_t overlay = 0; overlay < OVERLAY_COUNT; overlay++) {
        if (!(style->overlays >> overlay & 1))
            continue;
        status = list(r, world, camera, overlay, &count, error);
        if (status != SCREE_OK)
            return status;
        draw_overlay(c, camera, overlay, r->records, count, body_size);
    }
    return SCREE_OK;
}

void renderer_free(world_renderer *r)
{
    free(r->records);
}
