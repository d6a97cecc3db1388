#include "viewer/graph.h"

#include "viewer/view.h"

#include <stdio.h>

enum { AVERAGED_STEPS = 30 };

static const float BUDGET_MS = 1000.0F / FRAMES_PER_SECOND;

static const colour STAGE_COLOURS[GRAPH_STAGES] = {
    0x7a88a3,      0x3f7fd0,   COLOUR_BLUE,   0xb5e3f5, COLOUR_TEAL,  COLOUR_YELLOW,
    COLOUR_ORANGE, COLOUR_RED, COLOUR_VIOLET, 0xf0a0c8, COLOUR_GREEN, 0xc8b090,
    0x9060d0,      0x60a060,   0xd0d0d0,      0xb05050};

static uint32_t read_stages(const scree_world *world, scree_stage *stages)
{
    uint32_t count = scree_world_get_stages(world, stages, sizeof *stages, GRAPH_STAGES);
    return SDL_min(count, GRAPH_STAGES);
}

void graph_add(graph *g, const scree_world *world)
{
    g->stage_count = read_stages(world, g->stages[g->steps++ % GRAPH_STEPS]);
}

/* The last step has age 0. */
static float stage_ms(const graph *g, uint32_t age, uint32_t stage)
{
    return age < g->steps ? (float)g->stages[(g->steps - 1 - age) % GRAPH_STEPS][stage].ms : 0;
}

static float mean_ms(const graph *g, uint32_t stage)
{
    float sum = 0;
    for (uint32_t age = 0; age < AVERAGED_STEPS; age++)
        sum += stage_ms(g, age, stage);
    return sum / lesser(larger((float)g->steps, 1), AVERAGED_STEPS);
}

/* The height of the graph: the frame budget times the least power of two that fits all but a few
 * spikes. */
static float ceiling_ms(const graph *g)
{
    for (float top = BUDGET_MS / 64;;) {
        uint32_t above = 0;
        for (uint32_t age = 0; age < GRAPH_STEPS; age++) {
            float total = 0;
            for (uint32_t stage = 0; stage < g->stage_count; stage++)
                total += stage_ms(g, age, stage);
            above += total > top;
        }
        if (above <= SDL_min(g->steps, GRAPH_STEPS) / 16)
            return top;
        top *= 2;
    }
}

static void draw_budget(const graph *g, panel *p)
{
    screen *s = p->screen;
    rect headline = panel_row(p, 24), bar = panel_row(p, 10);
    canvas_rect(&s->figures.canvas, bar, COLOUR_RAISED);
    float total = 0;
    for (uint32_t stage = 0; stage < g->stage_count; stage++) {
        float from = lesser(total / BUDGET_MS, 1) * bar.width;
        total += mean_ms(g, stage);
        float to = lesser(total / BUDGET_MS, 1) * bar.width;
        canvas_rect(&s->figures.canvas, (rect){bar.x + from, bar.y, to - from, bar.height},
                    STAGE_COLOURS[stage]);
    }
    float y = headline.y + 17;
    screen_text(s, bar.x, y,
                (text_style){FACE_TITLE, total > BUDGET_MS ? COLOUR_RED : COLOUR_TEXT, 0},
                "%.*f ms", total < 10 ? 2 : 1, (double)total);
    screen_text(s, bar.x + bar.width, y, (text_style){FACE_SMALL, COLOUR_DIM, 1},
                "%.0f%% of a 60 Hz frame", (double)(100 * total / BUDGET_MS));
}

static void draw_columns(const graph *g, screen *s, rect area)
{
    canvas_rect(&s->figures.canvas, area, COLOUR_BACKGROUND);
    float top_ms = ceiling_ms(g), scale = (area.height - 20) / top_ms;
    float width = area.width / GRAPH_STEPS, floor = area.y + area.height;
    for (uint32_t age = 0; age < GRAPH_STEPS; age++) {
        float x = area.x + area.width - width * (float)(age + 1), y = floor;
        for (uint32_t stage = 0; stage < g->stage_count; stage++) {
            float top = larger(y - stage_ms(g, age, stage) * scale, area.y);
            canvas_rect(&s->figures.canvas, (rect){x, roundf(top), width, roundf(y) - roundf(top)},
                        STAGE_COLOURS[stage]);
            y = top;
        }
    }
    bool at_budget = top_ms >= BUDGET_MS;
    float mark_ms = lesser(top_ms, BUDGET_MS), y = roundf(floor - mark_ms * scale) + 0.5F;
    colour colour = at_budget ? COLOUR_TEXT : COLOUR_DIM;
    canvas_dashes(&s->figures.canvas, (vec2){area.x, y}, (vec2){area.x + area.width, y}, 1, colour);
    float label = screen_text(s, area.x + 5, y - 6, (text_style){FACE_SMALL, colour, 0},
                              "%.1f ms%s", (double)mark_ms, at_budget ? ", 60 Hz" : "");
    canvas_rect(&s->figures.canvas, (rect){area.x, y - 19.5F, label + 10, 18},
                colour_faded(COLOUR_BACKGROUND, 0.85F));
}

void graph_draw(const graph *g, const scree_world *world, panel *p)
{
    draw_budget(g, p);
    p->y += 6;
    draw_columns(g, p->screen, panel_row(p, 140));
    p->y += 4;
    scree_stage stages[GRAPH_STAGES];
    uint32_t count = read_stages(world, stages), rows = (count + 1) / 2;
    for (uint32_t row = 0; row < rows; row++) {
        rect line = panel_row(p, 13);
        for (uint32_t stage = row; stage < count; stage += rows) {
            rect cell = {line.x + (stage < rows ? 0 : line.width / 2 + 10), line.y,
                         line.width / 2 - 10, line.height};
            canvas_rect(&p->screen->figures.canvas, (rect){cell.x, cell.y + 2, 9, 9},
                        STAGE_COLOURS[stage]);
            char value[16];
            (void)snprintf(value, sizeof value, "%.2f", (double)mean_ms(g, stage));
            draw_reading(p->screen, (rect){cell.x + 15, cell.y, cell.width - 15, cell.height},
                         COLOUR_TEXT, stages[stage].name, value);
        }
    }
}
