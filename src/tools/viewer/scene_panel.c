/* A frame of the scene view: the world, and the panel beside it. */
#include "viewer/scene_view.h"

#include "draw/legend.h"

#include <SDL_keycode.h>

typedef struct number_label {
    char text[32];
} number_label;

static number_label with_commas(uint64_t number)
{
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%llu", (unsigned long long)number);
    number_label f = {""};
    for (int i = 0, used = 0; i < count; i++) {
        if (i && (count - i) % 3 == 0)
            f.text[used++] = ',';
        f.text[used++] = digits[i];
    }
    return f;
}

static void draw_counts(const scree_stats *stats, panel *p)
{
    const struct {
        const char *label;
        uint64_t value;
    } counts[][2] = {{{"bodies", stats->bodies}, {"pairs", stats->pairs}},
                     {{"awake", stats->awake}, {"contacts", stats->contacts}},
                     {{"asleep", stats->asleep}, {"memory, kB", stats->memory_bytes / 1000}}};
    char step[48];
    (void)snprintf(step, sizeof step, "step %s", with_commas(stats->steps).text);
    panel_heading(p, "World", step);
    for (size_t i = 0; i < SDL_arraysize(counts); i++) {
        rect cell = panel_row(p, 13);
        cell.width = cell.width / 2 - 10;
        for (int side = 0; side < 2; side++) {
            draw_reading(p->screen, cell, COLOUR_TEXT, counts[i][side].label,
                         with_commas(counts[i][side].value).text);
            cell.x += cell.width + 20;
        }
    }
}

static void draw_execution_settings(const scree_world *world, const scree_stats *stats, panel *p)
{
    button strategies[SCREE_STRATEGY_BRUTE + 1];
    for (int32_t i = 0; i <= SCREE_STRATEGY_BRUTE; i++)
        strategies[i] =
            (button){scree_strategy_name(i), FIRST_STRATEGY_KEY + i, i == stats->broadphase};
    panel_heading(p, "Broad phase", "1 to 5");
    panel_buttons(p, strategies, SDL_arraysize(strategies));

    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    panel_heading(p, "Threads", scree_isa_name(stats->isa));
    rect row = panel_row(p, 26);
    draw_button(p->screen, row_cell(row, 0, 5), (button){"-", SDLK_MINUS, false});
    draw_button(p->screen, row_cell(row, 4, 5), (button){"+", SDLK_PLUS, false});
    screen_text(p->screen, row.x + row.width / 2, row.y + 18,
                (text_style){FACE_PLAIN, COLOUR_TEXT, 0.5F}, "%u, with %u at work", def.threads,
                stats->workers);
}

static void draw_scale(const world_style *style, int32_t quantity, panel *p)
{
    legend_entry entry = legend_describe(style, quantity);
    rect row = panel_row(p, 13);
    draw_reading(p->screen, (rect){row.x, row.y, 100, row.height}, COLOUR_DIM, entry.name, "0");
    draw_legend_bar(&p->screen->figures.canvas, (rect){row.x + 105, row.y + 3, 70, 7}, style,
                    quantity);
    screen_text(p->screen, row.x + 180, row.y + row.height / 2 + 4,
                (text_style){FACE_SMALL, COLOUR_DIM, 0}, "%s", entry.top);
}

static void draw_style_settings(const world_style *style, panel *p)
{
    button overlays[OVERLAY_COUNT], colourings[COLOURING_COUNT];
    for (int32_t i = 0; i < OVERLAY_COUNT; i++)
        overlays[i] = (button){overlay_name(i), OVERLAY_KEYS[i], style->overlays >> i & 1};
    for (int32_t i = 0; i < COLOURING_COUNT; i++)
        colourings[i] = (button){colouring_name(i), COLOURING_KEYS[i], i == style->colouring};
    panel_heading(p, "Overlays", "X, G, C, J, L");
    panel_buttons(p, overlays, OVERLAY_COUNT);
    panel_heading(p, "Colour by", "6 to 9, 0");
    panel_buttons(p, colourings, COLOURING_COUNT);
    p->y += 2;
    for (int32_t quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        if (style_shows(style, quantity))
            draw_scale(style, quantity, p);
}

void scene_view_draw(view *v, screen *s)
{
    scene_view *shown = (scene_view *)v;
    scree_world *world = shown->live.instance.world;
    shown->renderer.style.highlighted = shown->drag.body;
    (void)render_world(&shown->renderer, world, &v->camera, &s->figures.canvas, &shown->error);

    const scene_builtin *builtin = scene_builtin_named(shown->source.name);
    if (shown->error.status != SCREE_OK)
        draw_caption(s, COLOUR_RED, shown->live.name, shown->error.message);
    else
        draw_caption(s, COLOUR_TEXT, shown->live.name, builtin ? builtin->summary : "a scene file");
    const button tools[] = {
        {shown->paused ? "Run (Space)" : "Pause (Space)", SDLK_SPACE, shown->paused},
        {"Rewind (Left)", SDLK_LEFT, false},
        {"Step (Right)", SDLK_RIGHT, false},
        {"Restart (R)", SDLK_r, false},
        {"Next scene (N)", SDLK_n, false},
        {"Fit (F)", SDLK_f, false},
        {"All keys (H)", SDLK_h, v->shows_help},
    };
    draw_toolbar(s, tools, SDL_arraysize(tools));

    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    panel p = panel_begin(s);
    graph_draw(&shown->graph, world, &p);
    draw_counts(&stats, &p);
    draw_execution_settings(world, &stats, &p);
    draw_style_settings(&shown->renderer.style, &p);
}
