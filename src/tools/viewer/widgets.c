#include "viewer/widgets.h"

enum { MARGIN = 18, GAP = 4, BUTTON_HEIGHT = 26, CAPTION_HEIGHT = 72, TOOLBAR_HEIGHT = 50 };
enum { HELP_WIDTH = 580, HELP_LINE = 24 };

int decimals_for(float size)
{
    return size > 0 && size < 1 ? 1 - (int)floorf(log10f(size)) : 1;
}

panel panel_begin(screen *s)
{
    (void)screen_flush(s); /* the frame's last flush reports a failure */
    float left = s->size.x - PANEL_WIDTH;
    canvas_rect(&s->figures.canvas, (rect){left, 0, PANEL_WIDTH, s->size.y}, COLOUR_PANEL);
    return (panel){s, left + MARGIN, MARGIN, PANEL_WIDTH - 2 * MARGIN};
}

rect panel_row(panel *p, float height)
{
    rect row = {p->x, p->y, p->width, height};
    p->y += height + GAP;
    return row;
}

rect row_cell(rect row, int index, int count)
{
    float pitch = (row.width + GAP) / (float)count;
    return (rect){roundf(row.x + pitch * (float)index), row.y, floorf(pitch) - GAP, row.height};
}

void panel_heading(panel *p, const char *title, const char *hint)
{
    rect row = panel_row(p, 30);
    screen_text(p->screen, row.x, row.y + 25, (text_style){FACE_BOLD, COLOUR_TEXT, 0}, "%s", title);
    screen_text(p->screen, row.x + row.width, row.y + 25, (text_style){FACE_SMALL, COLOUR_DIM, 1},
                "%s", hint);
}

void panel_buttons(panel *p, const button *buttons, int count)
{
    rect row = panel_row(p, BUTTON_HEIGHT);
    const font *f = &p->screen->font;
    float spare = row.width - GAP * (float)(count - 1);
    for (int i = 0; i < count; i++)
        spare -= font_measure(f, FACE_SMALL, buttons[i].label);
    for (int i = 0; i < count; i++) {
        row.width = font_measure(f, FACE_SMALL, buttons[i].label) + spare / (float)count;
        draw_button(p->screen, row, buttons[i]);
        row.x += row.width + GAP;
    }
}

void panel_slider(panel *p, const char *label, const char *unit, control slider)
{
    screen *s = p->screen;
    rect row = panel_row(p, 20), track = {row.x + 84, row.y + 8, row.width - 152, 4};
    screen_text(s, row.x, row.y + 14, (text_style){FACE_SMALL, COLOUR_DIM, 0}, "%s", label);
    screen_text(s, row.x + row.width, row.y + 14, (text_style){FACE_SMALL, COLOUR_TEXT, 1},
                "%.2f%s", (double)*slider.value, unit);
    slider.area = (rect){track.x, row.y, track.width, row.height};
    screen_add_control(s, slider);
    canvas_rect(&s->figures.canvas, track, COLOUR_RAISED);
    track.width *= (*slider.value - slider.least) / (slider.most - slider.least);
    canvas_rect(&s->figures.canvas, track, COLOUR_TEAL);
    canvas_disc(&s->figures.canvas, (vec2){track.x + track.width, row.y + 10}, 6, COLOUR_TEXT);
}

void draw_button(screen *s, rect area, button b)
{
    colour plate = b.active ? COLOUR_TEAL : COLOUR_RAISED;
    if (rect_holds(area, s->pointer))
        plate = colour_mix(plate, COLOUR_TEXT, 0.15F);
    canvas_rounded_rect(&s->figures.canvas, area, 4, plate);
    bool large = area.height > 32;
    text_style style = {large ? FACE_BOLD : FACE_SMALL, b.active ? COLOUR_BACKGROUND : COLOUR_TEXT,
                        0.5F};
    screen_text(s, area.x + area.width / 2, area.y + area.height / 2 + (large ? 5 : 4), style, "%s",
                b.label);
    screen_add_control(s, (control){.area = area, .key = b.key});
}

void draw_reading(screen *s, rect area, colour colour, const char *label, const char *value)
{
    float y = area.y + area.height / 2 + 4;
    screen_text(s, area.x, y, (text_style){FACE_SMALL, COLOUR_DIM, 0}, "%s", label);
    screen_text(s, area.x + area.width, y, (text_style){FACE_SMALL, colour, 1}, "%s", value);
}

void draw_tag(screen *s, vec2 at, colour colour, const char *text)
{
    float width =
        screen_text(s, at.x, at.y + 5, (text_style){FACE_PLAIN, colour, 0.5F}, "%s", text);
    canvas_rounded_rect(&s->figures.canvas, (rect){at.x - width / 2 - 7, at.y - 12, width + 14, 24},
                        5, colour_faded(COLOUR_BACKGROUND, 0.85F));
}

void draw_caption(screen *s, colour colour, const char *title, const char *detail)
{
    (void)screen_flush(s);
    canvas_rect(&s->figures.canvas, (rect){0, 0, s->size.x, CAPTION_HEIGHT},
                colour_faded(COLOUR_BACKGROUND, 0.85F));
    screen_text(s, MARGIN, 35, (text_style){FACE_TITLE, colour, 0}, "%s", title);
    screen_text(s, MARGIN, 58, (text_style){FACE_PLAIN, COLOUR_DIM, 0}, "%s", detail);
}

void draw_toolbar(screen *s, const button *buttons, int count)
{
    float top = s->size.y - TOOLBAR_HEIGHT;
    canvas_rect(&s->figures.canvas, (rect){0, top, s->size.x, TOOLBAR_HEIGHT},
                colour_faded(COLOUR_BACKGROUND, 0.85F));
    float width = lesser(s->size.x - PANEL_WIDTH - 2 * MARGIN, 114 * (float)count);
    for (int i = 0; i < count; i++)
        draw_button(s, row_cell((rect){MARGIN, top + 12, width, BUTTON_HEIGHT}, i, count),
                    buttons[i]);
}

static float help_height(const key_help *list)
{
    float height = 0;
    for (; list->keys; list++)
        height += HELP_LINE;
    return height;
}

static void list_keys(screen *s, float x, float y, const key_help *list)
{
    for (; list->keys; list++) {
        screen_text(s, x, y, (text_style){FACE_BOLD, COLOUR_TEAL, 1}, "%s", list->keys);
        screen_text(s, x + MARGIN, y, (text_style){FACE_PLAIN, COLOUR_TEXT, 0}, "%s", list->effect);
        y += HELP_LINE;
    }
}

void draw_help(screen *s, const key_help *own, const key_help *common)
{
    (void)screen_flush(s);
    float height = help_height(own) + help_height(common) + 96;
    rect card = {(s->size.x - PANEL_WIDTH - HELP_WIDTH) / 2, (s->size.y - height) / 2, HELP_WIDTH,
                 height};
    canvas_rounded_rect(&s->figures.canvas, card, 10, COLOUR_RAISED);
    float column = card.x + 170;
    screen_text(s, column + MARGIN, card.y + 42, (text_style){FACE_TITLE, COLOUR_TEXT, 0}, "Keys");
    list_keys(s, column, card.y + 76, own);
    list_keys(s, column, card.y + 88 + help_height(own), common);
}
