#include "viewer/scene_view.h"

#include "cli/advice.h"
#include "draw/framing.h"
#include "viewer/game_display.h"
#include "viewer/spawn.h"

#include <SDL_keycode.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS_PER_FRAME = 16 };

/* The share of the way to the player that the camera goes in each step. */
static const float FOLLOW_SHARE = 0.12F;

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
    s->has_game = strcmp(s->source.name, "platformer") == 0;
    if (s->has_game)
        s->game = game_begin(&s->live.description, &s->live.instance);
    s->gamepad.tapped = 0;
    s->view.keys = scene_view_keys(s->has_game);
    s->graph.steps = 0;
    s->view.camera.y_down = s->live.description.settings.y_down;
    s->paused |= is_at_last_step(s);
    memset(s->renderer.style.scales, 0, sizeof s->renderer.style.scales);
    style_set_scene(&s->renderer.style, &s->live.description, &s->live.instance);
}

static void follow(scene_view *s, float share)
{
    if (!s->has_game)
        return;
    game_follow(&s->game, &s->view, share);
    if (s->drag.joint.id)
        drag_move(&s->drag, s->live.instance.world, s->view.pointer, false);
}

static void fit(view *v)
{
    scene_view *s = (scene_view *)v;
    if (s->has_game) {
        v->camera.scale = 1;
        follow(s, 1);
        return;
    }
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
    follow(s, 1);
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
        history_record(&s->history, world, &s->game);
    float dt = s->live.description.settings.dt;
    scree_status status = s->has_game ? game_step(&s->game, &s->live.instance,
                                                  gamepad_read(&s->gamepad), dt, &s->error)
                                      : scree_world_step(world, dt, &s->error);
    if (status != SCREE_OK) {
        s->paused = true;
        return;
    }
    follow(s, FOLLOW_SHARE);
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

/* The game takes the viewer's Space, arrows and S. Every scene follows them, since one may go down
 * before a change of scene and come up after it. */
static bool hold(view *v, int32_t key, bool is_down)
{
    scene_view *s = (scene_view *)v;
    return gamepad_set(&s->gamepad, key, is_down) && s->has_game;
}

static void press(view *v, int32_t key)
{
    scene_view *s = (scene_view *)v;
    scree_world *world = s->live.instance.world;
    s->error.status = SCREE_OK;
    switch (key) {
    case SDLK_SPACE:
    case SDLK_RETURN:
        s->paused = !s->paused;
        break;
    case SDLK_RIGHT:
    case SDLK_TAB:
        s->paused = true;
        step(s);
        break;
    case SDLK_LEFT:
    case SDLK_BACKSPACE:
        s->paused = true;
        release(v);
        (void)history_rewind(&s->history, world, &s->game, &s->error);
        follow(s, 1);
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
    case SDLK_e:
        if (s->has_game)
            (void)game_explode(&s->game, world, s->game.player.position, &s->error);
        break;
    default:
        change_setting(s, key);
    }
}

static bool grab(view *v)
{
    scene_view *s = (scene_view *)v;
    scree_world *world = s->live.instance.world;
    if (drag_begin(&s->drag, world, &v->camera, v->pointer, pace_of(s)))
        return true;
    if (s->has_game)
        (void)game_explode(&s->game, world, v->pointer, &s->error);
    return s->has_game;
}

static void drag(view *v)
{
    scene_view *s = (scene_view *)v;
    drag_move(&s->drag, s->live.instance.world, v->pointer, s->paused);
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
    static const view_methods METHODS = {
        hold, press,  grab, drag, release, advance, scene_view_draw, scene_view_describe,
        fit,  destroy};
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
