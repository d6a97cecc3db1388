#include "viewer/scene_view.h"

#include "cli/advice.h"
#include "draw/framing.h"
#include "viewer/spawn.h"

#include <SDL_keycode.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS_PER_FRAME = 16 };

static const key_help KEYS[] = {
    {"Space", "Pause or run"},
    {"Right", "Take one step"},
    {"Left", "Rewind to the snapshot before"},
    {"R", "Restart"},
    {"N, P", "Next or previous built-in scene"},
    {"Drag", "Pull a body"},
    {"S", "Spawn bodies at the pointer"},
    {"B", "Fire a bullet at the pointer"},
    {"1 to 5", "Choose the broad phase"},
    {"-, +", "Fewer or more threads"},
    {"X, G, C, J", "Show boxes, broad-phase cells, contacts, joints"},
    {"L", "Show the force chains"},
    {"6 to 9, 0", "Colour by order, speed, island, sleep, pressure"},
    {0},
};

static scree_stats stats_of(const scene_view *s)
{
    scree_stats stats;
    scree_world_get_stats(s->live.instance.world, &stats, sizeof stats);
    return stats;
}

static scree_world_def def_of(const scene_view *s)
{
    scree_world_def def;
    scree_world_get_def(s->live.instance.world, &def, sizeof def);
    return def;
}

static bool is_at_last_step(const scene_view *s)
{
    return s->source.steps.given && stats_of(s).steps == s->source.steps.value;
}

static void reset_for_new_world(scene_view *s)
{
    history_clear(&s->history);
    s->drag = (body_drag){0};
    s->graph.steps = 0;
    s->view.camera.y_down = s->live.description.settings.y_down;
    s->paused |= is_at_last_step(s);
    memset(s->renderer.style.scales, 0, sizeof s->renderer.style.scales);
    style_set_scene(&s->renderer.style, &s->live.description, &s->live.instance);
}

static void fit(view *v)
{
    scene_view *s = (scene_view *)v;
    scree_aabb frame;
    (void)frame_world(s->live.instance.world, &frame, &s->error);
    view_fit_box(v, frame);
}

static void restart(scene_view *s)
{
    scree_world_def base = def_of(s);
    scene_instance fresh;
    if (scene_instantiate(&s->live.description, &base, &fresh, &s->error) != SCREE_OK)
        return;
    scene_instance_destroy(&s->live.instance);
    s->live.instance = fresh;
    reset_for_new_world(s);
}

/* A scene file counts as lying between the last built-in scene and the first. */
static void change_scene(scene_view *s, bool forwards)
{
    size_t count = 0, present = SIZE_MAX;
    for (; scene_builtin_at(count); count++)
        if (strcmp(scene_builtin_at(count)->name, s->source.name) == 0)
            present = count;
    size_t before = present == 0 || present == SIZE_MAX ? count - 1 : present - 1;
    size_t after = present + 1 < count ? present + 1 : 0;
    scene_source source = {.name = scene_builtin_at(forwards ? after : before)->name,
                           .seed = s->source.seed,
                           .settings = s->source.settings,
                           .no_sleep = s->source.no_sleep};
    scree_world_def base = def_of(s);
    base.grid_cell_size = 0; /* one that was given suits only its own scene */
    live_scene next;
    if (live_scene_open(&next, &source, &base) != DONE)
        return;
    live_scene_close(&s->live);
    s->live = next;
    s->source = source;
    reset_for_new_world(s);
    fit(&s->view);
}

static void step(scene_view *s)
{
    scree_world *world = s->live.instance.world;
    /* Restoring a snapshot taken during a drag would bring back a joint that nothing destroys. */
    if (!s->drag.joint.id)
        history_record(&s->history, world);
    if (scree_world_step(world, s->live.description.settings.dt, &s->error) != SCREE_OK) {
        s->paused = true;
        return;
    }
    graph_add(&s->graph, world);
    s->paused |= is_at_last_step(s);
}

/* Simulated seconds to each one on the clock. Sand in real time would be a blur, and icebergs would
 * seem to stand still, so every scene is shown at the pace of bodies of 1 m. */
static float pace_of(const scene_view *s)
{
    return scene_time_scale(&s->live.description.settings);
}

static void advance(view *v)
{
    scene_view *s = (scene_view *)v;
    float dt = s->live.description.settings.dt;
    s->lag =
        s->paused ? 0 : lesser(s->lag + pace_of(s) / FRAMES_PER_SECOND, MAX_STEPS_PER_FRAME * dt);
    while (!s->paused && s->lag > dt / 2) {
        step(s);
        s->lag -= dt;
    }
}

static void change_setting(scene_view *s, int32_t key)
{
    scree_world_def def = def_of(s);
    for (uint32_t i = 0; i < OVERLAY_COUNT; i++)
        if (key == OVERLAY_KEYS[i])
            s->renderer.style.overlays ^= 1U << i;
    for (int32_t i = 0; i < COLOURING_COUNT; i++)
        if (key == COLOURING_KEYS[i])
            s->renderer.style.colouring = i;

    if (key >= FIRST_STRATEGY_KEY && key <= FIRST_STRATEGY_KEY + SCREE_STRATEGY_BRUTE)
        def.broadphase = key - FIRST_STRATEGY_KEY;
    else if (key == SDLK_EQUALS || key == SDLK_PLUS || key == SDLK_KP_PLUS)
        def.threads++;
    else if ((key == SDLK_MINUS || key == SDLK_KP_MINUS) && def.threads > 1)
        def.threads--;
    else
        return;
    (void)scree_world_set_def(s->live.instance.world, &def, &s->error);
}

static void release(view *v)
{
    scene_view *s = (scene_view *)v;
    drag_end(&s->drag, s->live.instance.world);
}

static void press(view *v, int32_t key)
{
    scene_view *s = (scene_view *)v;
    scree_world *world = s->live.instance.world;
    s->error.status = SCREE_OK;
    switch (key) {
    case SDLK_SPACE:
        s->paused = !s->paused;
        break;
    case SDLK_RIGHT:
        s->paused = true;
        step(s);
        break;
    case SDLK_LEFT:
        s->paused = true;
        release(v);
        (void)history_rewind(&s->history, world, &s->error);
        break;
    case SDLK_r:
        restart(s);
        break;
    case SDLK_n:
    case SDLK_p:
        change_scene(s, key == SDLK_n);
        break;
    case SDLK_s:
        (void)spawn_bodies(world, &v->camera, v->pointer, &s->error);
        break;
    case SDLK_b:
        (void)fire_bullet(world, &v->camera, v->pointer, pace_of(s), &s->error);
        break;
    default:
        change_setting(s, key);
    }
}

static bool grab(view *v)
{
    scene_view *s = (scene_view *)v;
    return drag_begin(&s->drag, s->live.instance.world, &v->camera, v->pointer, pace_of(s));
}

static void drag(view *v)
{
    scene_view *s = (scene_view *)v;
    drag_move(&s->drag, s->live.instance.world, v->pointer, s->paused);
}

static void describe(const view *v, char *text, size_t size)
{
    const scene_view *s = (const scene_view *)v;
    scree_stats stats = stats_of(s);
    char pace[48] = "running", held[128] = "";
    if (s->paused)
        (void)snprintf(pace, sizeof pace, "paused at step %" PRIu64, stats.steps);
    else if (pace_of(s) != 1)
        (void)snprintf(pace, sizeof pace, "running at %.2g times real time", (double)pace_of(s));
    int decimals = decimals_for(s->live.description.settings.body_size);
    scree_pose pose;
    if (scree_body_get_pose(s->live.instance.world, s->drag.body, &pose, NULL) == SCREE_OK)
        (void)snprintf(held, sizeof held, ", holding one at (%.*f, %.*f)", decimals,
                       (double)pose.position.x, decimals, (double)pose.position.y);
    (void)snprintf(text, size, "scree: %.80s, %s, %s on %u, %u bodies%s", s->live.name, pace,
                   scree_strategy_name(stats.broadphase), def_of(s).threads, stats.bodies, held);
}

static void destroy(view *v)
{
    scene_view *s = (scene_view *)v;
    history_clear(&s->history);
    renderer_free(&s->renderer);
    live_scene_close(&s->live);
    free(s);
}

outcome scene_view_open(const scene_source *source, const scree_world_def *base, world_style style,
                        view **opened)
{
    static const view_methods METHODS = {KEYS,    press,           grab,     drag, release,
                                         advance, scene_view_draw, describe, fit,  destroy};
    scene_view *s = malloc(sizeof *s);
    if (!s)
        return COMPLAIN(FAILED, "out of memory");
    *s = (scene_view){.view.methods = &METHODS, .source = *source, .renderer.style = style};
    outcome result = live_scene_open(&s->live, source, base);
    if (result != DONE) {
        free(s);
        return result;
    }
    advise_on_scale(&s->live);
    reset_for_new_world(s);
    *opened = &s->view;
    return DONE;
}
