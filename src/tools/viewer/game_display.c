#include "viewer/game_display.h"

/* In seconds. */
static const float BLAST_SHOWN = 0.3F, CRUSH_SHOWN = 1.5F;

/* In points: the heading and the toolbar cover this much of the window's top and bottom. */
enum { COVERED = 90, NORMAL_LENGTH = 24 };

/* The middle of a window that is `shown` long, as near `wanted` as keeps it within a level. */
static float kept_within(float wanted, float shown, float level)
{
    return shown < level ? lesser(larger(wanted, shown / 2), level - shown / 2) : level / 2;
}

void game_follow(const game *g, view *v, float share)
{
    camera *c = &v->camera;
    vec2 shown = vec2_scale((vec2){c->size.x, c->size.y - 2 * COVERED}, 1 / c->scale);
    vec2 goal = {kept_within(g->player.position.x, shown.x, PLATFORMER_COLUMNS * PLATFORMER_TILE),
                 kept_within(g->player.position.y, shown.y, PLATFORMER_ROWS * PLATFORMER_TILE)};
    vec2 shift = vec2_scale(vec2_sub(goal, c->center), share);
    c->center = vec2_add(c->center, shift);
    v->pointer = vec2_add(v->pointer, shift);
}

static void draw_normal(canvas *c, const camera *camera, const scree_character_contact *contact,
                        colour colour)
{
    if (!contact->shape.id)
        return;
    vec2 at = camera_project(camera, contact->point);
    vec2 normal = vec2_scale(camera_orient(camera, contact->normal), NORMAL_LENGTH);
    canvas_arrow(c, vec2_sub(at, normal), at, 1.5F, colour);
}

void game_draw_figures(const game *g, const camera *camera, canvas *c)
{
    const float radius = PLAYER_WIDTH / 2.0F;
    vec2 middle = g->player.position, half = {0, PLAYER_HEIGHT / 2.0F - radius};
    vec2 head = vec2_sub(middle, half), eye = {g->faces_left ? -radius / 2 : radius / 2, 0};
    scree_convex body =
        camera_project_convex(camera, &(scree_convex){2, radius, {head, vec2_add(middle, half)}});
    canvas_fill_convex(c, &body, COLOUR_TEXT);
    canvas_disc(c, camera_project(camera, vec2_add(head, eye)), body.radius / 4, COLOUR_BACKGROUND);
    draw_normal(c, camera, &g->player.ground, COLOUR_GREEN);
    draw_normal(c, camera, &g->player.wall, COLOUR_ORANGE);
    draw_normal(c, camera, &g->player.ceiling, COLOUR_ORANGE);

    float age = g->since_blast / BLAST_SHOWN;
    if (age < 1)
        canvas_disc(c, camera_project(camera, g->blast),
                    (0.4F + 0.6F * age) * BLAST_REACH * camera->scale,
                    colour_faded(COLOUR_ORANGE, 0.5F * (1 - age)));
}

void game_describe(const game *g, char *text, size_t size)
{
    const scree_character *p = &g->player;
    char place[40] = "in the air", carried[64] = "";
    double degrees = asin(fabs((double)p->ground.normal.x)) * 180 / M_PI;
    if (degrees >= 0.5)
        (void)snprintf(place, sizeof place, "on a %.0f-degree slope", degrees);
    else if (p->flags & SCREE_CHARACTER_GROUNDED)
        (void)snprintf(place, sizeof place, "on the ground");
    if (vec2_length(p->ground.velocity) >= 1)
        (void)snprintf(carried, sizeof carried, ", moving at (%ld, %ld)",
                       lroundf(p->ground.velocity.x), lroundf(p->ground.velocity.y));
    (void)snprintf(text, size, "%s%s%s%s", place, carried,
                   p->flags & SCREE_CHARACTER_AT_WALL ? ", at a wall" : "",
                   p->flags & SCREE_CHARACTER_AT_CEILING ? ", at a ceiling" : "");
}

void game_draw_notes(const game *g, const camera *camera, screen *s)
{
    char state[160];
    game_describe(g, state, sizeof state);
    colour tint = g->player.flags & SCREE_CHARACTER_GROUNDED ? COLOUR_GREEN : COLOUR_BLUE;
    screen_text(s, camera->size.x - 18, 35, (text_style){FACE_BOLD, tint, 1}, "%s", state);
    draw_tag(
        s, (vec2){camera->size.x / 2, camera->size.y - 66}, COLOUR_TEXT,
        "Left, Right: run      Space, Up: jump      Down: drop through      E, click: explode");
    if (g->since_crush < CRUSH_SHOWN)
        draw_tag(s, (vec2){camera->size.x / 2, COVERED + 20}, COLOUR_RED,
                 "Crushed! Back to the start");
}
