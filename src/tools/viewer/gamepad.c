#include "viewer/gamepad.h"

#include "viewer/game.h"

#include <SDL_keycode.h>

static const struct {
    int32_t key;
    uint32_t button;
} BINDINGS[] = {{SDLK_LEFT, RUN_LEFT}, {SDLK_a, RUN_LEFT}, {SDLK_RIGHT, RUN_RIGHT},
                {SDLK_d, RUN_RIGHT},   {SDLK_SPACE, JUMP}, {SDLK_UP, JUMP},
                {SDLK_w, JUMP},        {SDLK_DOWN, DROP},  {SDLK_s, DROP}};

bool gamepad_set(gamepad *pad, int32_t key, bool is_down)
{
    for (uint32_t i = 0; i < SDL_arraysize(BINDINGS); i++) {
        if (BINDINGS[i].key != key)
            continue;
        uint32_t bit = 1U << i;
        if (is_down)
            pad->tapped |= bit & ~pad->held;
        pad->held = is_down ? pad->held | bit : pad->held & ~bit;
        return true;
    }
    return false;
}

uint32_t gamepad_read(gamepad *pad)
{
    uint32_t buttons = 0;
    for (uint32_t i = 0; i < SDL_arraysize(BINDINGS); i++)
        if ((pad->held | pad->tapped) >> i & 1)
            buttons |= BINDINGS[i].button;
    pad->tapped = 0;
    return buttons;
}
