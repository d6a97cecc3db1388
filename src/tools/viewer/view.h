/* What the window shows. A view is the first member of the struct that implements it. */
#pragma once

#include "viewer/camera.h"
#include "viewer/widgets.h"

typedef struct view view;

typedef struct view_methods {
    const key_help *keys;
    void (*press)(view *v, int32_t key);
    /* Takes hold of what is under the pointer. False if there is nothing. */
    bool (*grab)(view *v);
    void (*drag)(view *v);
    void (*release)(view *v);
    /* Moves on by one frame. */
    void (*advance)(view *v);
    void (*draw)(view *v, screen *s);
    /* The state in a line, for the window's title. */
    void (*describe)(const view *v, char *text, size_t size);
    /* Points the camera at what there is to see. */
    void (*fit)(view *v);
    void (*destroy)(view *v);
} view_methods;

struct view {
    const view_methods *methods;
    camera camera;
    vec2 pointer; /* in the world: where the mouse last was, away from any control */
    bool helping; /* the list of keys is up */
};

enum { FRAMES_PER_SECOND = 60 };
