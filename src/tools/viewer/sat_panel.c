/* A frame of the collision test: the figure, and the panel beside it. */
#include "viewer/sat_view.h"

#include <SDL_keycode.h>
#include <stdio.h>

static void draw_presets(const sat_body *body, int index, panel *p)
{
    screen *s = p->screen;
    rect row = panel_row(p, 30);
    screen_text(s, row.x + 10, row.y + 20, (text_style){FACE_BOLD, SAT_THEME.shapes[index], 0},
                "%c", 'A' + index);
    for (int32_t preset = 0; preset < PRESET_COUNT; preset++) {
        rect cell = row_cell(row, preset + 1, PRESET_COUNT + 1);
        draw_button(s, cell, (button){"", FIRST_PRESET_KEY + PRESET_COUNT * index + preset, false});
        camera icon = {.size = {2 * cell.x + cell.width, 2 * cell.y + cell.height}, .scale = 8};
        scree_convex shape = preset_shape(preset);
        shape = camera_project_convex(&icon, &shape);
        canvas_fill_convex(&s->figures.canvas, &shape,
                           preset == body->preset ? SAT_THEME.shapes[index]
                                                  : colour_mix(COLOUR_RAISED, COLOUR_DIM, 0.4F));
    }
}

static void draw_settings(sat_pair *pair, panel *p)
{
    panel_heading(p, "Shapes", "1, 2");
    draw_presets(&pair->bodies[0], 0, p);
    draw_presets(&pair->bodies[1], 1, p);
    p->y += 6;
    panel_slider(p, "restitution", "", (control){.value = &pair->restitution, .most = 1});
    panel_slider(p, "friction", "", (control){.value = &pair->friction, .most = 1.5F});
    for (int i = 0; i < 2; i++)
        panel_slider(p, i ? "mass of B" : "mass of A", " kg",
                     (control){.value = &pair->bodies[i].mass, .least = 0.1F, .most = 10});
}

static void draw_axes(const sat_view *t, panel *p)
{
    const sat_result *v = &t->result;
    uint32_t least = 0;
    float widest = 0;
    for (uint32_t i = 0; i < v->axis_count; i++) {
        least = v->axes[i].overlap < v->axes[least].overlap ? i : least;
        widest = larger(widest, fabsf(v->axes[i].overlap));
    }
    panel_heading(p, "Axes", "overlap, m");
    for (uint32_t i = 0; i < v->axis_count; i++) {
        const scree_axis *axis = &v->axes[i];
        rect row = panel_row(p, 14);
        bool reached = t->phase != ARRANGING && i <= t->axis;
        bool active = reached && i == (t->phase == AT_AXIS ? t->axis : least);
        colour colour = axis->overlap <= 0   ? COLOUR_GREEN
                        : t->phase > AT_AXIS ? COLOUR_YELLOW
                                             : COLOUR_RED;
        if (active)
            canvas_rounded_rect(&p->screen->figures.canvas,
                                (rect){row.x - 6, row.y - 2, row.width + 12, row.height + 4}, 4,
                                COLOUR_RAISED);
        char label[48], value[32] = "";
        (void)snprintf(label, sizeof label, "%u   %s", i + 1, axis_source_name(axis->source));
        if (reached) {
            (void)snprintf(value, sizeof value, "%.3f", (double)axis->overlap);
            float width = 110 * fabsf(axis->overlap) / larger(widest, 1);
            canvas_rect(&p->screen->figures.canvas, (rect){row.x + 126, row.y + 4, width, 6},
                        active ? colour : colour_mix(COLOUR_RAISED, COLOUR_DIM, 0.4F));
        }
        draw_reading(p->screen, row, active ? colour : COLOUR_TEXT, label, value);
    }
}

static void draw_pair(panel *p, colour colour, const char *label, vec2 pair)
{
    char value[64];
    (void)snprintf(value, sizeof value, "%.3f, %.3f", (double)pair.x, (double)pair.y);
    draw_reading(p->screen, panel_row(p, 14), colour, label, value);
}

static void draw_results(const sat_result *v, phase reached, panel *p)
{
    if (reached < AT_MTV)
        return;
    panel_heading(p, "Result", "");
    draw_pair(p, COLOUR_YELLOW, "MTV, m", v->collision.mtv);
    if (reached >= AT_CONTACT)
        draw_pair(p, COLOUR_RED, "contact, m", v->point);
    if (reached < AT_IMPULSE)
        return;
    const scree_impact *impact = &v->impact;
    draw_pair(p, COLOUR_YELLOW, "normal impulse, N·s", impact->normal_impulse);
    draw_pair(p, COLOUR_VIOLET, "friction impulse, N·s", impact->friction_impulse);
    draw_pair(p, SAT_THEME.shapes[0], "A afterwards, m/s", impact->velocity_a.linear);
    draw_pair(p, SAT_THEME.shapes[1], "B afterwards, m/s", impact->velocity_b.linear);
    draw_pair(p, COLOUR_TEXT, "their spins, rad/s",
              (vec2){impact->velocity_a.angular, impact->velocity_b.angular});
}

void sat_view_draw(view *v, screen *s)
{
    sat_view *t = (sat_view *)v;
    sat_draw_figure(t, s);
    caption c = sat_caption(t);
    draw_caption(s, c.colour, c.title, c.detail);
    const button tools[] = {{"Back (Left)", SDLK_LEFT, false},
                            {"Reset (R)", SDLK_r, false},
                            {"Fit (F)", SDLK_f, false},
                            {"All keys (H)", SDLK_h, v->shows_help}};
    draw_toolbar(s, tools, SDL_arraysize(tools));

    panel p = panel_begin(s);
    draw_button(s, panel_row(&p, 40), (button){"Step collision test (Space)", SDLK_SPACE, true});
    draw_settings(&t->pair, &p);
    draw_axes(t, &p);
    draw_results(&t->result, t->phase, &p);
}
