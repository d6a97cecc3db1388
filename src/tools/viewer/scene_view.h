/* A scene, running live. */
#pragma once

#include "cli/source.h"
#include "draw/renderer.h"
#include "viewer/drag.h"
#include "viewer/gamepad.h"
#include "viewer/graph.h"
#include "viewer/history.h"
#include "viewer/view.h"

typedef struct scene_view {
    view view;
    scene_source source;
    live_scene live;
    bool paused;
    float lag;         /* seconds that the world lags behind the frames */
    scree_error error; /* of the last action, shown until the next */
    world_renderer renderer;
    history history;
    graph graph;
    body_drag drag;
    bool has_game;
    game game;
    gamepad gamepad;
} scene_view;

/* The key of each overlay, of each colouring, and of the first broad phase. */
#define OVERLAY_KEYS "xgcjl"
#define COLOURING_KEYS "67890"
enum { FIRST_STRATEGY_KEY = '1' };

outcome scene_view_open(const scene_source *source, const scree_world_def *base, world_style style,
                        view **opened);

void scene_view_draw(view *v, screen *s);
void scene_view_describe(const view *v, char *text, size_t size);
const key_help *scene_view_keys(bool has_game);
