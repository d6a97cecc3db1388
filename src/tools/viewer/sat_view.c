#include "viewer/sat_view.h"

#include <SDL_keycode.h>
#include <stdio.h>
#include <stdlib.h>

static const float KNOB_DISTANCE = 1.75F, ARROW_SECONDS = 0.4F, FARTHEST = 100;
static const float GRIP_POINTS = 12, TURN_STEP = 3.14159265F / 36;
static const float BOUNCE_RATE = 0.5F; /* of real time */

enum { BOUNCE_FRAMES = 120 };

static const duel OPENING = {
    .sides = {{BOX, {{-1.05F, -0.3F}, 0.3F}, {{1.5F, -0.8F}, 0}, 2},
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
    {0},
};

vec2 sat_knob(const duellist *side)
{
    vec2 up = vec2_perp(scree_pose_to_transform(side->pose).rotation);
    return vec2_add(side->pose.position, vec2_scale(up, KNOB_DISTANCE));
}

vec2 sat_arrow_tip(vec2 center, vec2 velocity)
{
    return vec2_add(center, vec2_scale(velocity, ARROW_SECONDS));
}

static void step_forwards(sat_view *t)
{
    if (t->phase == ARRANGING)
        t->axis = 0;
    if (t->phase == AT_AXIS && t->axis + 1 < t->verdict.tested)
        t->axis++;
    else if (t->phase == ARRANGING || (t->phase < BOUNCING && t->verdict.collision.point_count))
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

/* The test keeps its place as the shapes change, as far as the new verdict goes. */
static void judge(sat_view *t)
{
    t->verdict = duel_judge(&t->duel);
    if (t->phase > AT_AXIS || t->axis >= t->verdict.tested)
        t->axis = t->verdict.tested ? t->verdict.tested - 1 : 0;
    if (t->phase > AT_AXIS && !t->verdict.collision.point_count)
        t->phase = AT_AXIS;
}

static void press(view *v, int32_t key)
{
    sat_view *t = (sat_view *)v;
    duellist *sides = t->duel.sides;
    if (key == SDLK_SPACE || key == SDLK_RIGHT) {
        step_forwards(t);
    } else if (key == SDLK_LEFT) {
        step_back(t);
    } else if (key == SDLK_r) {
        t->duel = OPENING;
        t->phase = ARRANGING;
    } else if (key == SDLK_a || key == SDLK_d) {
        sides[t->chosen].pose.angle += key == SDLK_a ? TURN_STEP : -TURN_STEP;
    } else if (key == SDLK_1 || key == SDLK_2) {
        t->chosen = key - SDLK_1;
        sides[t->chosen].form = (sides[t->chosen].form + 1) % FORM_COUNT;
    } else if (key >= FIRST_FORM_KEY && key < FIRST_FORM_KEY + 2 * FORM_COUNT) {
        t->chosen = (key - FIRST_FORM_KEY) / FORM_COUNT;
        sides[t->chosen].form = (key - FIRST_FORM_KEY) % FORM_COUNT;
    }
    judge(t);
}

static bool is_gripped(const sat_view *t, const duellist *side, grip by)
{
    vec2 pointer = t->view.pointer;
    if (by != BY_BODY) {
        vec2 at = by == BY_KNOB ? sat_knob(side)
                                : sat_arrow_tip(side->pose.position, side->velocity.linear);
        return (by == BY_KNOB || t->phase == ARRANGING) &&
               vec2_length(vec2_sub(at, pointer)) * t->view.camera.scale < GRIP_POINTS;
    }
    scree_convex shape = form_at(side->form, side->pose), point = {1, 0, {pointer}};
    scree_transform origin = {.rotation = {1, 0}};
    scree_closest closest;
    return scree_convex_distance(&shape, origin, &point, origin, &closest, NULL) == SCREE_OK &&
           closest.distance == 0;
}

static bool grab(view *v)
{
    sat_view *t = (sat_view *)v;
    if (t->phase == BOUNCING)
        t->phase = ARRANGING;
    for (int by = BY_ARROW; by >= BY_BODY; by--) {
        for (int side = 1; side >= 0; side--) {
            if (is_gripped(t, &t->duel.sides[side], (grip)by)) {
                t->chosen = side;
                t->grip = (grip)by;
                t->offset = vec2_sub(t->duel.sides[side].pose.position, v->pointer);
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
    duellist *side = &t->duel.sides[t->chosen];
    vec2 arm = vec2_sub(v->pointer, side->pose.position);
    if (t->grip == BY_BODY)
        side->pose.position = vec2_add(v->pointer, t->offset);
    else if (t->grip == BY_KNOB)
        side->pose.angle = atan2f(-arm.x, arm.y);
    else
        side->velocity.linear = vec2_scale(arm, 1 / ARROW_SECONDS);
    judge(t);
}

static void release(view *v)
{
    (void)v;
}

static void advance(view *v)
{
    sat_view *t = (sat_view *)v;
    judge(t); /* a slider may have moved */
    if (t->phase != BOUNCING)
        return;
    if (t->frames++ % BOUNCE_FRAMES == 0)
        t->flight = t->duel;
    duel_advance(&t->flight, BOUNCE_RATE / FRAMES_PER_SECOND);
}

static void describe(const view *v, char *text, size_t size)
{
    (void)snprintf(text, size, "scree: %s", sat_caption((const sat_view *)v).title);
}

static void fit(view *v)
{
    const duellist *sides = ((sat_view *)v)->duel.sides;
    vec2 apart = vec2_sub(sides[1].pose.position, sides[0].pose.position);
    vec2 middle = vec2_add(sides[0].pose.position, vec2_scale(apart, 0.5F));
    vec2 half = {fabsf(apart.x) / 2 + 2.5F, fabsf(apart.y) / 2 + 2.9F};
    middle.y -= 0.4F; /* the axes are drawn below */
    camera_fit(&v->camera, (scree_aabb){vec2_sub(middle, half), vec2_add(middle, half)});
}

static void destroy(view *v)
{
    free(v);
}

outcome sat_view_open(view **opened)
{
    static const view_methods METHODS = {KEYS,    press,         grab,     drag, release,
                                         advance, sat_view_draw, describe, fit,  destroy};
    sat_view *t = malloc(sizeof *t);
    if (!t)
        return COMPLAIN(FAILED, "out of memory");
    *t = (sat_view){.view.methods = &METHODS, .duel = OPENING};
    judge(t);
    *opened = &t->view;
    return DONE;
}
