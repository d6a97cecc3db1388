/* What the window shows. A view is the first member of the struct that implements it. */
#pragma once

#include "draw/camera.h"
#include "viewer/widgets.h"

typedef struct view view;

typedef struct view_methods {
    /* Told first of every key that goes down or up. True if that is all, with no press to follow.
     * May be null. */
    bool (*hold)(view *v, int32_t key, bool is_down);
    void (*press)(view *v, int32_t key);
    /* Starts to drag what is under the pointer. False if there is nothing. */
    bool (*grab)(view *v);
    void (*drag)(view *v);
    void (*release)(view *v);
    /* Advances by one frame. */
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
    const key_help *keys;
    camera camera;
    vec2 pointer;    /* in the world: where the mouse last was, away from any control */
    bool shows_help; /* the list of keys is open */
};

enum { FRAMES_PER_SECOND = 60 };

/* Fits a box in the window, with room left for the heading and the toolbar. */
static inline void view_fit_box(view *v, scree_aabb box)
{
    camera_fit(&v->camera, box, (vec2){0.92F * v->camera.size.x, 0.76F * v->camera.size.y});
}
