#include "viewer/sat_view.h"

#include <SDL_keycode.h>
#include <stdio.h>
#include <stdlib.h>

static const float KNOB_DISTANCE = 1.75F, ARROW_SECONDS = 0.4F, FARTHEST = 100;
static const float GRIP_POINTS = 12, TURN_STEP = 3.14159265F / 36;
static const float BOUNCE_RATE = 0.5F; /* of real time */

enum { BOUNCE_FRAMES = 120 };

static const sat_pair INITIAL_PAIR = {
    .bodies = {{BOX, {{-1.05F, -0.3F}, 0.3F}, {{1.5F, -0.8F}, 0}, 2},
               {PENTAGON, {{0.9F, 0.55F}, 0.75F}, {{-1.5F, 0.8F}, 0}, 1}},
    .restitution = 0.6F,
    .friction = 0.4F,
};

static const key_help KEYS[] = {
    {"Space, Right", "Step the collision test"},
    {"Left", "Go back a step"},
    {"R", "Put everything back"},
    {"1, 2", "Change shape A, shape B"},
    {"Drag a shape", "Move it"},
    {"Drag its knob", "Turn it; so do A and D"},
    {"Drag its arrow", "Set its velocity"},
    {"Drag elsewhere", "Pan"},
    {"Up, Down", "Zoom"},
    {0},
};

vec2 sat_knob(const sat_body *body)
{
    vec2 up = vec2_perp(scree_pose_to_transform(body->pose).rotation);
    return vec2_add(body->pose.position, vec2_scale(up, KNOB_DISTANCE));
}

vec2 sat_arrow_tip(vec2 center, vec2 velocity)
{
    return vec2_add(center, vec2_scale(velocity, ARROW_SECONDS));
}

static void step_forwards(sat_view *t)
{
    if (t->phase == ARRANGING)
        t->axis = 0;
    if (t->phase == AT_AXIS && t->axis + 1 < t->result.tested)
        t->axis++;
    else if (t->phase == ARRANGING || (t->phase < BOUNCING && t->result.collision.point_count))
        t->phase++;
    else if (t->phase == BOUNCING)
        t->phase = ARRANGING;
    t->frames = 0;
}

static void step_back(sat_view *t)
{
    if (t->phase == AT_AXIS && t->axis > 0)
        t->axis--;
    else if (t->phase > ARRANGING)
        t->phase--;
}

/* When the shapes change, the display stays at the same step if the new result has that step. */
static void run_test(sat_view *t)
{
    t->result = sat_pair_test(&t->pair);
    if (t->phase > AT_AXIS || t->axis >= t->result.tested)
        t->axis = t->result.tested ? t->result.tested - 1 : 0;
    if (t->phase > AT_AXIS && !t->result.collision.point_count)
        t->phase = AT_AXIS;
}

static void press(view *v, int32_t key)
{
    sat_view *t = (sat_view *)v;
    sat_body *bodies = t->pair.bodies;
    if (key == SDLK_SPACE || key == SDLK_RIGHT) {
        step_forwards(t);
    } else if (key == SDLK_LEFT) {
        step_back(t);
    } else if (key == SDLK_r) {
        t->pair = INITIAL_PAIR;
        t->phase = ARRANGING;
    } else if (key == SDLK_a || key == SDLK_d) {
        bodies[t->chosen].pose.angle += key == SDLK_a ? TURN_STEP : -TURN_STEP;
    } else if (key == SDLK_1 || key == SDLK_2) {
        t->chosen = key - SDLK_1;
        bodies[t->chosen].preset = (bodies[t->chosen].preset + 1) % PRESET_COUNT;
    } else if (key >= FIRST_PRESET_KEY && key < FIRST_PRESET_KEY + 2 * PRESET_COUNT) {
        t->chosen = (key - FIRST_PRESET_KEY) / PRESET_COUNT;
        bodies[t->chosen].preset = (key - FIRST_PRESET_KEY) % PRESET_COUNT;
    }
    run_test(t);
}

static bool is_gripped(const sat_view *t, const sat_body *body, grip by)
{
    vec2 pointer = t->view.pointer;
    if (by != BY_BODY) {
        vec2 at = by == BY_KNOB ? sat_knob(body)
                                : sat_arrow_tip(body->pose.position, body->velocity.linear);
        return (by == BY_KNOB || t->phase == ARRANGING) &&
               vec2_length(vec2_sub(at, pointer)) * t->view.camera.scale < GRIP_POINTS;
    }
    scree_convex shape = preset_shape(body->preset), point = {1, 0, {pointer}};
    scree_transform origin = {.rotation = {1, 0}};
    scree_closest closest;
    return scree_convex_distance(&shape, scree_pose_to_transform(body->pose), &point, origin,
                                 &closest, NULL) == SCREE_OK &&
           closest.distance == 0;
}

static bool grab(view *v)
{
    sat_view *t = (sat_view *)v;
    if (t->phase == BOUNCING)
        t->phase = ARRANGING;
    for (int by = BY_ARROW; by >= BY_BODY; by--) {
        for (int side = 1; side >= 0; side--) {
            if (is_gripped(t, &t->pair.bodies[side], (grip)by)) {
                t->chosen = side;
                t->grip = (grip)by;
                t->offset = vec2_sub(t->pair.bodies[side].pose.position, v->pointer);
                return true;
            }
        }
    }
    return false;
}

static void drag(view *v)
{
    sat_view *t = (sat_view *)v;
    if (vec2_length(v->pointer) > FARTHEST)
        return;
    sat_body *body = &t->pair.bodies[t->chosen];
    vec2 offset = vec2_sub(v->pointer, body->pose.position);
    if (t->grip == BY_BODY)
        body->pose.position = vec2_add(v->pointer, t->offset);
    else if (t->grip == BY_KNOB)
        body->pose.angle = atan2f(-offset.x, offset.y);
    else
        body->velocity.linear = vec2_scale(offset, 1 / ARROW_SECONDS);
    run_test(t);
}

static void release(view *v)
{
    (void)v;
}

static void advance(view *v)
{
    sat_view *t = (sat_view *)v;
    run_test(t); /* a slider may have moved */
    if (t->phase != BOUNCING)
        return;
    if (t->frames++ % BOUNCE_FRAMES == 0)
        t->bouncing = t->pair;
    sat_pair_advance(&t->bouncing, BOUNCE_RATE / FRAMES_PER_SECOND);
}

static void describe(const view *v, char *text, size_t size)
{
    (void)snprintf(text, size, "scree: %s", sat_caption((const sat_view *)v).title);
}

static void fit(view *v)
{
    const sat_body *bodies = ((sat_view *)v)->pair.bodies;
    vec2 apart = vec2_sub(bodies[1].pose.position, bodies[0].pose.position);
    vec2 middle = vec2_add(bodies[0].pose.position, vec2_scale(apart, 0.5F));
    vec2 half = {fabsf(apart.x) / 2 + 2.5F, fabsf(apart.y) / 2 + 2.9F};
    middle.y -= 0.4F; /* the axes are drawn below */
    view_fit_box(v, (scree_aabb){vec2_sub(middle, half), vec2_add(middle, half)});
}

static void destroy(view *v)
{
    free(v);
}

outcome sat_view_open(view **opened)
{
    static const view_methods METHODS = {NULL,    press,         grab,     drag, release,
                                         advance, sat_view_draw, describe, fit,  destroy};
    sat_view *t = malloc(sizeof *t);
    if (!t)
        return COMPLAIN(FAILED, "out of memory");
    *t = (sat_view){.view.methods = &METHODS, .view.keys = KEYS, .pair = INITIAL_PAIR};
    run_test(t);
    *opened = &t->view;
    return DONE;
}
