#include "draw/surfaces.h"

#include <scree/shape.h>

/* In points. */
static const float LEAST_MARKED = 12, LINE_WIDTH = 2, CHEVRON = 3, CHEVRON_PITCH = 14;

/* The cosine of the steepest face that counts as a top. */
static const float LEAST_UPWARD = 0.5F;

enum { MOST_CHEVRONS = 200 };

/* Points of a canvas, with `from` on the left as the body sees it. */
typedef struct top_face {
    vec2 from, to, outwards;
} top_face;

static void draw_chevrons(canvas *c, top_face face, float speed)
{
    vec2 span = vec2_sub(face.to, face.from), side = vec2_scale(face.outwards, CHEVRON);
    vec2 ahead = vec2_scale(vec2_with_length(span, CHEVRON), speed > 0 ? 1 : -1);
    int count = (int)lesser(vec2_length(span) / CHEVRON_PITCH + 1, MOST_CHEVRONS);
    for (int i = 0; i < count; i++) {
        vec2 on_face = vec2_mix(face.from, face.to, ((float)i + 0.5F) / (float)count);
        vec2 middle = vec2_sub(on_face, vec2_scale(side, 2)), back = vec2_sub(middle, ahead);
        canvas_fill(c,
                    (vec2[]){vec2_add(middle, ahead), vec2_add(back, side), vec2_sub(back, side)},
                    3, COLOUR_YELLOW);
    }
}

static void mark_piece(canvas *c, const camera *camera, const scree_drawn_piece *piece,
                       const scree_shape_state *state)
{
    scree_convex shown = camera_project_convex(camera, &piece->convex);
    vec2 right = camera_orient(camera, piece->rotation);
    /* A link's second edge is its back. */
    uint32_t edges = piece->flags & SCREE_PIECE_LINK ? 1 : shown.count;
    for (uint32_t i = 0; i < edges; i++) {
        /* Clockwise on the canvas, so that a top edge runs to the right. */
        vec2 from = shown.vertices[(i + !camera->y_down) % shown.count];
        vec2 edge = vec2_sub(shown.vertices[(i + camera->y_down) % shown.count], from);
        if (vec2_dot(edge, right) <= LEAST_UPWARD * vec2_length(edge))
            continue;
        top_face face = {.outwards = vec2_scale(vec2_perp(edge), -1 / vec2_length(edge))};
        face.from = vec2_add(from, vec2_scale(face.outwards, shown.radius));
        face.to = vec2_add(face.from, edge);
        if (state->flags & SCREE_SHAPE_ONE_WAY)
            canvas_line(c, face.from, face.to, LINE_WIDTH, COLOUR_TEAL);
        if (state->material.surface_speed != 0)
            draw_chevrons(c, face, state->material.surface_speed);
    }
}

static bool can_be_marked(const camera *camera, const scree_drawn_piece *piece)
{
    /* The edges between the pieces of an outline cannot be told from its own. */
    bool is_whole = !(piece->flags & SCREE_PIECE_PART) || piece->flags & SCREE_PIECE_LINK;
    if (piece->type == SCREE_BODY_DYNAMIC || !is_whole)
        return false;
    scree_aabb box = EMPTY_AABB;
    for (uint32_t i = 0; i < piece->convex.count; i++)
        box = aabb_including(box, piece->convex.vertices[i]);
    return aabb_longer_side(box) * camera->scale >= LEAST_MARKED;
}

void draw_surface_marks(canvas *c, const camera *camera, const scree_world *world,
                        const scree_drawn_piece *pieces, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const scree_drawn_piece *piece = &pieces[i];
        scree_shape_state state;
        if (can_be_marked(camera, piece) &&
            !scree_shapes_get_states(world, &piece->shape, 0, 1, &state, sizeof state, NULL) &&
            (state.flags & SCREE_SHAPE_ONE_WAY || state.material.surface_speed != 0))
            mark_piece(c, camera, piece, &state);
    }
}
