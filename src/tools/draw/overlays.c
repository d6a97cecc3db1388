#include "draw/overlays.h"

#include <stdbool.h>

static void outline_box(canvas *c, const camera *camera, scree_aabb box, colour colour)
{
    vec2 low = camera_project(camera, box.min), high = camera_project(camera, box.max);
    canvas_stroke(c, (vec2[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4, 1, colour);
}

void draw_boxes(canvas *c, const camera *camera, const scree_aabb *boxes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        outline_box(c, camera, boxes[i], colour_faded(COLOUR_GREEN, 0.55F));
}

void draw_cells(canvas *c, const camera *camera, const scree_drawn_cell *cells, uint32_t count)
{
    static const colour BY_KIND[] = {[SCREE_CELL_STRIP] = COLOUR_BLUE,
                                     [SCREE_CELL_GRID] = COLOUR_TEAL,
                                     [SCREE_CELL_QUADRANT] = COLOUR_YELLOW,
                                     [SCREE_CELL_IDLE] = COLOUR_VIOLET};
    for (uint32_t i = 0; i < count; i++) {
        float opacity = 0.9F / (1 + 0.2F * (float)cells[i].depth);
        outline_box(c, camera, cells[i].box, colour_faded(BY_KIND[cells[i].kind], opacity));
    }
}

/* The denser the contacts, the shorter their normals are drawn, so that they do not run together.
 */
static float normal_length(const camera *camera, const scree_drawn_contact *contacts,
                           uint32_t count)
{
    enum { SIDE = 16, LONGEST = 16 };
    bool occupied[SIDE][SIDE] = {{false}};
    vec2 cell = vec2_scale(camera->size, 1.0F / SIDE);
    float area = 0;
    for (uint32_t i = 0; i < count; i++) {
        vec2 at = camera_project(camera, contacts[i].point);
        bool *here = &occupied[(int)lesser(larger(at.y / cell.y, 0), SIDE - 1)]
                              [(int)lesser(larger(at.x / cell.x, 0), SIDE - 1)];
        area += *here ? 0 : cell.x * cell.y;
        *here = true;
    }
    return lesser(0.45F * sqrtf(area / larger((float)count, 1)), LONGEST);
}

void draw_contacts(canvas *c, const camera *camera, const scree_drawn_contact *contacts,
                   uint32_t count)
{
    float length = normal_length(camera, contacts, count), dot = larger(length / 5, 0.7F);
    for (uint32_t i = 0; i < count; i++) {
        vec2 at = camera_project(camera, contacts[i].point);
        vec2 normal = vec2_scale(camera_orient(camera, contacts[i].normal), length);
        if (length > 3)
            canvas_line(c, at, vec2_add(at, normal), 1, COLOUR_TEXT);
        canvas_rect(c, (rect){at.x - dot, at.y - dot, 2 * dot, 2 * dot},
                    contacts[i].awake ? COLOUR_RED : COLOUR_BLUE);
    }
}

/* A dot on each anchor, and a line between two that are apart. Dots are small beside the bodies, so
 * that in a crowd the joints do not hide what they join. */
void draw_joints(canvas *c, const camera *camera, const scree_drawn_joint *joints, uint32_t count,
                 float body_size)
{
    const float least = 0.25F, most = 3;
    float radius = body_size > 0 ? lesser(larger(body_size / 10, least), most) : most;
    for (uint32_t i = 0; i < count; i++) {
        vec2 a = camera_project(camera, joints[i].anchor_a);
        vec2 b = camera_project(camera, joints[i].anchor_b);
        if (vec2_length(vec2_sub(a, b)) > radius) {
            canvas_line(c, a, b, larger(radius / 2, 0.75F), COLOUR_TEXT);
            canvas_disc(c, a, radius, COLOUR_TEXT);
        }
        canvas_disc(c, b, radius, COLOUR_TEXT);
    }
}
