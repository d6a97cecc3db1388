/* What the engine sees, drawn over the bodies. */
#include "viewer/painter.h"

typedef struct sheet {
    painter *painter;
    scree_world *world;
    const camera *camera;
    scree_aabb seen;
    mesh *mesh;
    scree_error *error;
} sheet;

const char *overlay_name(int32_t overlay)
{
    static const char *const names[] = {"boxes", "cells", "contacts", "joints"};
    return overlay < OVERLAY_COUNT ? names[overlay] : NULL;
}

static void outline_box(const sheet *s, scree_aabb box, float width, ink colour)
{
    vec2 low = camera_project(s->camera, box.min), high = camera_project(s->camera, box.max);
    pen_outline(s->mesh, (vec2[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4, width, colour);
}

static scree_status paint_boxes(const sheet *s, uint32_t room, uint32_t *count)
{
    scree_aabb *boxes = s->painter->records;
    scree_status status =
        scree_world_draw_boxes(s->world, &s->seen, boxes, sizeof *boxes, room, count, s->error);
    for (uint32_t i = 0; *count <= room && i < *count; i++)
        outline_box(s, boxes[i], 1, ink_faded(INK_GREEN, 0.55F));
    return status;
}

static scree_status paint_cells(const sheet *s, uint32_t room, uint32_t *count)
{
    static const ink BY_KIND[] = {[SCREE_CELL_STRIP] = INK_BLUE,
                                  [SCREE_CELL_GRID] = INK_TEAL,
                                  [SCREE_CELL_QUADRANT] = INK_YELLOW,
                                  [SCREE_CELL_IDLE] = INK_VIOLET};
    scree_drawn_cell *cells = s->painter->records;
    scree_status status =
        scree_world_draw_cells(s->world, &s->seen, cells, sizeof *cells, room, count, s->error);
    for (uint32_t i = 0; *count <= room && i < *count; i++)
        outline_box(s, cells[i].box, 1,
                    ink_faded(BY_KIND[cells[i].kind], 0.9F / (1 + 0.2F * (float)cells[i].depth)));
    return status;
}

/* The denser the contacts, the smaller their marks, so that these do not run together. */
static float mark_length(const sheet *s, const scree_drawn_contact *contacts, uint32_t count)
{
    enum { SIDE = 16, LONGEST = 16 };
    bool occupied[SIDE][SIDE] = {{false}};
    vec2 cell = vec2_scale(s->camera->size, 1.0F / SIDE);
    float area = 0;
    for (uint32_t i = 0; i < count; i++) {
        vec2 at = camera_project(s->camera, contacts[i].point);
        bool *here = &occupied[(int)lesser(larger(at.y / cell.y, 0), SIDE - 1)]
                              [(int)lesser(larger(at.x / cell.x, 0), SIDE - 1)];
        area += *here ? 0 : cell.x * cell.y;
        *here = true;
    }
    return lesser(0.45F * sqrtf(area / larger((float)count, 1)), LONGEST);
}

static scree_status paint_contacts(const sheet *s, uint32_t room, uint32_t *count)
{
    scree_drawn_contact *contacts = s->painter->records;
    scree_status status = scree_world_draw_contacts(s->world, &s->seen, contacts, sizeof *contacts,
                                                    room, count, s->error);
    if (*count > room)
        return status;
    float length = mark_length(s, contacts, *count), dot = larger(length / 5, 0.7F);
    for (uint32_t i = 0; i < *count; i++) {
        vec2 at = camera_project(s->camera, contacts[i].point);
        vec2 normal = {contacts[i].normal.x * length, -contacts[i].normal.y * length};
        if (length > 3)
            pen_line(s->mesh, at, vec2_add(at, normal), 1, INK_TEXT);
        pen_rect(s->mesh, (rect){at.x - dot, at.y - dot, 2 * dot, 2 * dot},
                 contacts[i].awake ? INK_RED : INK_BLUE);
    }
    return status;
}

static scree_status paint_joints(const sheet *s, uint32_t room, uint32_t *count)
{
    scree_joint *joints = s->painter->records;
    (void)scree_world_get_joints(s->world, joints, sizeof *joints, room, count, NULL);
    float dot = lesser(larger(s->camera->scale / 10, 1), 3.5F);
    for (uint32_t i = 0; *count <= room && i < *count; i++) {
        scree_joint_state state;
        scree_status status =
            scree_joints_get_states(s->world, &joints[i], 0, 1, &state, sizeof state, s->error);
        if (status != SCREE_OK)
            return status;
        vec2 a = state.anchor_a, b = state.anchor_b;
        if (!scree_aabbs_overlap(aabb_joined((scree_aabb){a, a}, (scree_aabb){b, b}), s->seen))
            continue;
        a = camera_project(s->camera, a);
        b = camera_project(s->camera, b);
        if (vec2_length(vec2_sub(a, b)) > dot) {
            pen_line(s->mesh, a, b, 1.5F, INK_TEXT);
            pen_disc(s->mesh, a, dot, INK_TEXT);
        }
        pen_disc(s->mesh, b, dot, INK_TEXT);
    }
    return SCREE_OK;
}

/* Each counts its records, and draws them only if there was room for all. */
static const struct {
    scree_status (*paint)(const sheet *s, uint32_t room, uint32_t *count);
    size_t size;
} OVERLAYS[OVERLAY_COUNT] = {
    [SHOW_BOXES] = {paint_boxes, sizeof(scree_aabb)},
    [SHOW_CELLS] = {paint_cells, sizeof(scree_drawn_cell)},
    [SHOW_CONTACTS] = {paint_contacts, sizeof(scree_drawn_contact)},
    [SHOW_JOINTS] = {paint_joints, sizeof(scree_joint)},
};

scree_status paint_overlays(painter *p, scree_world *world, const camera *c, mesh *m,
                            scree_error *error)
{
    sheet s = {p, world, c, camera_bounds(c), m, error};
    for (uint32_t i = 0; i < OVERLAY_COUNT; i++) {
        for (bool again = p->overlays >> i & 1; again;) {
            uint32_t count = 0;
            scree_status status =
                OVERLAYS[i].paint(&s, painter_capacity(p, OVERLAYS[i].size), &count);
            if (status != SCREE_OK)
                return status;
            again = painter_outgrown(p, &count, OVERLAYS[i].size);
        }
    }
    return SCREE_OK;
}
