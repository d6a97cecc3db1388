/* A frame of the collision test: the figure, and the panel beside it. */
#include "viewer/sat_view.h"

#include "cli/encounter.h"

#include <SDL_keycode.h>
#include <stdio.h>

static void draw_forms(const duellist *side, int index, panel *p)
{
    screen *s = p->screen;
    rect row = panel_row(p, 30);
    screen_text(s, row.x + 10, row.y + 20, (text_style){FACE_BOLD, SIDE_INKS[index], 0}, "%c",
                'A' + index);
    for (int32_t form = 0; form < FORM_COUNT; form++) {
        rect cell = row_cell(row, form + 1, FORM_COUNT + 1);
        draw_button(s, cell, (button){"", FIRST_FORM_KEY + FORM_COUNT * index + form, false});
        camera icon = {.size = {2 * cell.x + cell.width, 2 * cell.y + cell.height}, .scale = 8};
        scree_convex shape = form_at(form, (scree_pose){.angle = 0});
        shape = camera_project_convex(&icon, &shape);
        vec2 corners[MAX_CORNERS];
        mesh_fill(&s->figures, corners, pen_trace(&shape, corners),
                  form == side->form ? SIDE_INKS[index] : ink_mix(INK_RAISED, INK_DIM, 0.4F));
    }
}

static void draw_settings(duel *d, panel *p)
{
    panel_heading(p, "Shapes", "1, 2");
    draw_forms(&d->sides[0], 0, p);
    draw_forms(&d->sides[1], 1, p);
    p->y += 6;
    panel_slider(p, "restitution", "", (control){.value = &d->restitution, .most = 1});
    panel_slider(p, "friction", "", (control){.value = &d->friction, .most = 1.5F});
    for (int i = 0; i < 2; i++)
        panel_slider(p, i ? "mass of B" : "mass of A", " kg",
                     (control){.value = &d->sides[i].mass, .least = 0.1F, .most = 10});
}

static void draw_axes(const sat_view *t, panel *p)
{
    const verdict *v = &t->verdict;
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
        bool lit = reached && i == (t->phase == AT_AXIS ? t->axis : least);
        ink colour = axis->overlap <= 0 ? INK_GREEN : t->phase > AT_AXIS ? INK_YELLOW : INK_RED;
        if (lit)
            pen_rounded_rect(&p->screen->figures,
                             (rect){row.x - 6, row.y - 2, row.width + 12, row.height + 4}, 4,
                             INK_RAISED);
        char label[48], value[32] = "";
        (void)snprintf(label, sizeof label, "%u   %s", i + 1, axis_source_name(axis->source));
        if (reached) {
            (void)snprintf(value, sizeof value, "%.3f", (double)axis->overlap);
            float width = 110 * fabsf(axis->overlap) / larger(widest, 1);
            pen_rect(&p->screen->figures, (rect){row.x + 126, row.y + 4, width, 6},
                     lit ? colour : ink_mix(INK_RAISED, INK_DIM, 0.4F));
        }
        draw_reading(p->screen, row, lit ? colour : INK_TEXT, label, value);
    }
}

static void draw_pair(panel *p, ink colour, const char *label, vec2 pair)
{
    char value[64];
    (void)snprintf(value, sizeof value, "%.3f, %.3f", (double)pair.x, (double)pair.y);
    draw_reading(p->screen, panel_row(p, 14), colour, label, value);
}

static void draw_results(const verdict *v, phase reached, panel *p)
{
    if (reached < AT_MTV)
        return;
    panel_heading(p, "Result", "");
    draw_pair(p, INK_YELLOW, "MTV, m", v->collision.mtv);
    if (reached >= AT_CONTACT)
        draw_pair(p, INK_RED, "contact, m", v->point);
    if (reached < AT_IMPULSE)
        return;
    const scree_impact *impact = &v->impact;
    draw_pair(p, INK_YELLOW, "normal impulse, N·s", impact->normal_impulse);
    draw_pair(p, INK_VIOLET, "friction impulse, N·s", impact->friction_impulse);
    draw_pair(p, SIDE_INKS[0], "A afterwards, m/s", impact->velocity_a.linear);
    draw_pair(p, SIDE_INKS[1], "B afterwards, m/s", impact->velocity_b.linear);
    draw_pair(p, INK_TEXT, "their spins, rad/s",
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
                            {"All keys (H)", SDLK_h, v->helping}};
    draw_toolbar(s, tools, SDL_arraysize(tools));

    panel p = panel_begin(s);
    draw_button(s, panel_row(&p, 40), (button){"Step collision test (Space)", SDLK_SPACE, true});
    draw_settings(&t->duel, &p);
    draw_axes(t, &p);
    draw_results(&t->verdict, t->phase, &p);
}
