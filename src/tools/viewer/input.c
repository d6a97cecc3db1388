#include "viewer/input.h"

static const float ZOOM_STEP = 1.2F;

const key_help COMMON_KEYS[] = {
    {"Right drag", "Pan"},           {"Wheel", "Zoom"},  {"F", "Reset the pan and the zoom"},
    {"H", "Show or hide this list"}, {"Q, Esc", "Quit"}, {0},
};

static void press(input *in, view *v, int32_t key)
{
    if (key == SDLK_h || key == SDLK_F1 || (key == SDLK_ESCAPE && v->shows_help))
        v->shows_help = !v->shows_help;
    else if (key == SDLK_q || key == SDLK_ESCAPE)
        in->quit = true;
    else if (key == SDLK_f)
        v->methods->fit(v);
    else if (key == SDLK_UP || key == SDLK_DOWN)
        camera_zoom(&v->camera, vec2_scale(v->camera.size, 0.5F),
                    key == SDLK_UP ? ZOOM_STEP : 1 / ZOOM_STEP);
    else
        v->methods->press(v, key);
}

/* Digits are matched by position, because some layouts need Shift to type one. So is a letter that
 * no key of the layout types, as in Russian or Greek: it is where an American keyboard has it. */
static int32_t key_of(SDL_Keysym key)
{
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0)
        return "1234567890"[key.scancode - SDL_SCANCODE_1];
    if (key.scancode < SDL_SCANCODE_A || key.scancode > SDL_SCANCODE_Z)
        return key.sym;
    int32_t letter = SDLK_a + (int32_t)(key.scancode - SDL_SCANCODE_A);
    return SDL_GetScancodeFromKey(letter) == SDL_SCANCODE_UNKNOWN ? letter : key.sym;
}

static void use_key(input *in, view *v, int32_t key, bool is_down)
{
    bool is_held = v->methods->hold && v->methods->hold(v, key, is_down);
    if (is_down && !is_held)
        press(in, v, key);
}

static bool is_over_world(const view *v, const screen *s)
{
    return s->pointer.x < v->camera.size.x && !screen_control_at(s, s->pointer);
}

static void move(input *in, view *v, screen *s, vec2 to)
{
    if (in->gesture == PANNING)
        camera_pan(&v->camera, vec2_sub(to, s->pointer));
    s->pointer = to;
    if (in->gesture == DRAGGING || is_over_world(v, s))
        v->pointer = camera_unproject(&v->camera, to);
    if (in->gesture == DRAGGING)
        v->methods->drag(v);
    if (in->gesture == SLIDING) {
        const control *c = &in->slider;
        float share = lesser(larger((to.x - c->area.x) / c->area.width, 0), 1);
        *c->value = c->least + share * (c->most - c->least);
    }
}

static void begin_gesture(input *in, view *v, screen *s, uint8_t pressed)
{
    const control *c = pressed == SDL_BUTTON_LEFT ? screen_control_at(s, s->pointer) : NULL;
    in->button = pressed;
    if (c && c->value) {
        in->gesture = SLIDING;
        in->slider = *c;
        move(in, v, s, s->pointer);
    } else if (c) {
        press(in, v, c->key);
    } else if (is_over_world(v, s)) {
        in->gesture = pressed == SDL_BUTTON_LEFT && v->methods->grab(v) ? DRAGGING : PANNING;
    }
}

void input_handle(input *in, const SDL_Event *event, view *v, screen *s)
{
    switch (event->type) {
    case SDL_QUIT:
        in->quit = true;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        use_key(in, v, key_of(event->key.keysym), event->type == SDL_KEYDOWN);
        break;
    case SDL_MOUSEMOTION:
        move(in, v, s, (vec2){(float)event->motion.x, (float)event->motion.y});
        break;
    case SDL_MOUSEWHEEL:
        if (is_over_world(v, s))
            camera_zoom(&v->camera, s->pointer, powf(ZOOM_STEP, (float)event->wheel.y));
        break;
    case SDL_MOUSEBUTTONDOWN:
        move(in, v, s, (vec2){(float)event->button.x, (float)event->button.y});
        if (in->gesture == NO_GESTURE)
            begin_gesture(in, v, s, event->button.button);
        break;
    case SDL_MOUSEBUTTONUP:
        if (event->button.button != in->button)
            break;
        if (in->gesture == DRAGGING)
            v->methods->release(v);
        in->gesture = NO_GESTURE;
        break;
    default:
        break;
    }
}
