#include "viewer/window.h"

#include "cli/host.h"
#include "viewer/frame.h"
#include "viewer/input.h"

#include <SDL.h>

enum { WIDTH = 1280, HEIGHT = 800, LEAST_WIDTH = 1000, LEAST_HEIGHT = 700, SAMPLES = 4 };

typedef struct window {
    SDL_Window *handle;
    screen screen;
    input input;
    vec2 size;
    char title[256];
    double next_frame_ms;
} window;

static bool is_headless(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "dummy") == 0 || strcmp(driver, "offscreen") == 0;
}

/* With no display SDL falls back on a headless driver. Accept that only if the user asked for it.
 */
static bool find_display(void)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    return SDL_Init(SDL_INIT_VIDEO) == 0 && (!is_headless() || (asked && *asked));
}

static bool open_with_samples(window *w, int samples)
{
    if (w->handle)
        SDL_DestroyWindow(w->handle);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
    w->handle = SDL_CreateWindow("scree", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                                 HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!w->handle)
        return false;
    SDL_SetWindowMinimumSize(w->handle, LEAST_WIDTH, LEAST_HEIGHT);
    Uint32 flags = samples ? SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC : 0;
    w->screen.renderer = SDL_CreateRenderer(w->handle, -1, flags);
    return w->screen.renderer;
}

static void measure(window *w, view *v)
{
    int width, height;
    SDL_GetWindowSize(w->handle, &width, &height);
    w->size = (vec2){(float)width, (float)height};
    v->camera.size = (vec2){larger(w->size.x - PANEL_WIDTH, 1), w->size.y};
}

static bool present(window *w, view *v)
{
    int pixels;
    if (SDL_GetRendererOutputSize(w->screen.renderer, &pixels, NULL) != 0 ||
        !frame_draw(v, &w->screen, w->size, roundf(4 * (float)pixels / w->size.x) / 4))
        return false;
    SDL_RenderPresent(w->screen.renderer);

    char title[sizeof w->title];
    v->methods->describe(v, title, sizeof title);
    if (strcmp(title, w->title) != 0)
        SDL_SetWindowTitle(w->handle, memcpy(w->title, title, sizeof title));
    return true;
}

/* A late frame is not made up for: a scene that is too heavy runs in slow motion. */
static void keep_pace(window *w)
{
    double now = (double)SDL_GetTicks64();
    w->next_frame_ms = fmax(w->next_frame_ms + 1000.0 / FRAMES_PER_SECOND, now);
    SDL_Delay((Uint32)(w->next_frame_ms - now));
}

static outcome run_frames(window *w, view *v, optional_number frames)
{
    bool skip_drawing = frames.given && is_headless();
    measure(w, v);
    v->methods->fit(v);
    v->pointer = v->camera.center;
    for (uint64_t frame = 1; !frames.given || frame <= frames.value; frame++) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            input_handle(&w->input, &event, v, &w->screen);
        if (was_interrupted())
            return COMPLAIN(FAILED, "interrupted");
        if (w->input.quit)
            break;
        measure(w, v);
        v->methods->advance(v);
        if (skip_drawing && frame < frames.value)
            continue;
        if (!present(w, v))
            return COMPLAIN(FAILED, "cannot draw in the window: %s", SDL_GetError());
        keep_pace(w);
    }
    return DONE;
}

outcome window_show(view *v, optional_number frames, const output *screenshot)
{
    window w = {0};
    outcome result;
    if (!find_display())
        result = COMPLAIN(FAILED, "there is no display to open a window on; "
                                  "'scree run SCENE --png FILE' draws a scene without one");
    else if (!open_with_samples(&w, SAMPLES) && !open_with_samples(&w, 0))
        result = COMPLAIN(FAILED, "cannot open a window: %s", SDL_GetError());
    else
        result = run_frames(&w, v, frames);
    if (result == DONE && screenshot->stream)
        result = frame_write(v, w.size, screenshot);
    screen_close(&w.screen);
    if (w.handle)
        SDL_DestroyWindow(w.handle);
    SDL_Quit();
    return result;
}
