/* A scene, running live. */
#pragma once

#include "cli/source.h"
#include "viewer/graph.h"
#include "viewer/hand.h"
#include "viewer/history.h"
#include "viewer/painter.h"
#include "viewer/view.h"

typedef struct scene_view {
    view view;
    scene_source source;
    live_scene live;
    bool paused;
    float owed;        /* seconds that the world lags behind the frames */
    scree_error fault; /* of the last action, shown until the next */
    painter painter;
    history history;
    graph graph;
    hand hand;
} scene_view;

/* The key of each overlay, and those of the first broad phase and the first colouring. */
#define OVERLAY_KEYS "xgcj"
enum { FIRST_STRATEGY_KEY = '1', FIRST_COLOURING_KEY = '6' };

/* `look` gives the colouring and the overlays. */
outcome scene_view_open(const scene_source *source, const scree_world_def *base, painter look,
                        view **opened);

void scene_view_draw(view *v, screen *s);

/* A box around the moving bodies, but for strays, and the scenery near them. */
scree_aabb world_subject(const scree_world *world);
