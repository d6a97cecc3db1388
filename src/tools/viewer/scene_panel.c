/* A frame of the scene view: the world, the panel beside it, the title and the list of keys. */
#include "viewer/scene_view.h"

#include "draw/legend.h"
#include "viewer/game_display.h"

#include <SDL_keycode.h>
#include <inttypes.h>

/* clang-format off */
#define KEYS_OF_EVERY_SCENE                                           \
    {"R", "Restart"},                                                 \
    {"N, P", "Next or previous built-in scene"},                      \
    {"B", "Fire a bullet at the pointer"},                            \
    {"1 to 5", "Choose the broad phase"},                             \
    {"-, +", "Fewer or more threads"},                                \
    {"X, G, C, J", "Show boxes, broad-phase cells, contacts, joints"}, \
    {"L", "Show the force chains"},                                   \
    {"6 to 9, 0", "Colour by order, speed, island, sleep, pressure"}
/* clang-format on */

const key_help *scene_view_keys(bool has_game)
{
    static const key_help watching[] = {
        {"Space, Enter", "Pause or run"},
        {"Right, Tab", "Take one step"},
        {"Left, Backspace", "Rewind to the snapshot before"},
        {"Drag", "Pull a body, or pan by the background"},
        {"S", "Spawn bodies at the pointer"},
        KEYS_OF_EVERY_SCENE,
        {"Up, Down", "Zoom"},
        {0},
    };
    static const key_help playing[] = {
        {"Left, Right, A, D", "Run"},
        {"Space, Up, W", "Jump; hold to go higher"},
        {"Down, S", "Drop through a one-way platform"},
        {"E, click", "Explode at the player, or at the pointer"},
        {"Drag", "Pull a body"},
        {"Enter", "Pause or run"},
        {"Tab, Backspace", "Take one step, or rewind"},
        KEYS_OF_EVERY_SCENE,
        {0},
    };
    return has_game ? playing : watching;
}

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

static void draw_tools(const scene_view *shown, screen *s)
{
    static const struct {
        const char *pause, *run, *rewind, *step;
    } LABELS[] = {{"Pause (Space)", "Run (Space)", "Rewind (Left)", "Step (Right)"},
                  {"Pause (Enter)", "Run (Enter)", "Rewind (Bksp)", "Step (Tab)"}};
    bool mode = shown->has_game;
    const button tools[] = {
        {shown->paused ? LABELS[mode].run : LABELS[mode].pause, SDLK_RETURN, shown->paused},
        {LABELS[mode].rewind, SDLK_BACKSPACE, false},
        {LABELS[mode].step, SDLK_TAB, false},
        {"Restart (R)", SDLK_r, false},
        {"Next scene (N)", SDLK_n, false},
        {"Fit (F)", SDLK_f, false},
        {"All keys (H)", SDLK_h, shown->view.shows_help},
    };
    draw_toolbar(s, tools, SDL_arraysize(tools));
}

void scene_view_draw(view *v, screen *s)
{
    scene_view *shown = (scene_view *)v;
    scree_world *world = shown->live.instance.world;
    shown->renderer.style.highlighted = shown->drag.body;
    (void)render_world(&shown->renderer, world, &v->camera, &s->figures.canvas, &shown->error);
    if (shown->has_game)
        game_draw_figures(&shown->game, &v->camera, &s->figures.canvas);

    const scene_builtin *builtin = scene_builtin_named(shown->source.name);
    if (shown->error.status != SCREE_OK)
        draw_caption(s, COLOUR_RED, shown->live.name, shown->error.message);
    else
        draw_caption(s, COLOUR_TEXT, shown->live.name, builtin ? builtin->summary : "a scene file");
    if (shown->has_game)
        game_draw_notes(&shown->game, &v->camera, s);
    draw_tools(shown, s);

    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    panel p = panel_begin(s);
    graph_draw(&shown->graph, world, &p);
    draw_counts(&stats, &p);
    draw_execution_settings(world, &stats, &p);
    draw_style_settings(&shown->renderer.style, &p);
}

void scene_view_describe(const view *v, char *text, size_t size)
{
    const scene_view *s = (const scene_view *)v;
    scree_stats stats;
    scree_world_get_stats(s->live.instance.world, &stats, sizeof stats);
    scree_world_def def;
    scree_world_get_def(s->live.instance.world, &def, sizeof def);
    float rate = scene_time_scale(&s->live.description.settings);
    char pace[48] = "running", held[128] = "", state[128] = "", player[192] = "";
    if (s->paused)
        (void)snprintf(pace, sizeof pace, "paused at step %" PRIu64, stats.steps);
    else if (rate != 1)
        (void)snprintf(pace, sizeof pace, "running at %.2g times real time", (double)rate);
    int decimals = decimals_for(s->live.description.settings.body_size);
    scree_pose pose;
    if (scree_body_get_pose(s->live.instance.world, s->drag.body, &pose, NULL) == SCREE_OK)
        (void)snprintf(held, sizeof held, ", holding one at (%.*f, %.*f)", decimals,
                       (double)pose.position.x, decimals, (double)pose.position.y);
    if (s->has_game) {
        game_describe(&s->game, state, sizeof state);
        (void)snprintf(player, sizeof player, ", player at (%.0f, %.0f) %s",
                       (double)s->game.player.position.x, (double)s->game.player.position.y, state);
    }
    (void)snprintf(text, size, "scree: %.80s, %s, %s on %u, %u bodies%s%s", s->live.name, pace,
                   scree_strategy_name(stats.broadphase), def.threads, stats.bodies, held, player);
}
