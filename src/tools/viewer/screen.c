#include "viewer/screen.h"

#include <stdarg.h>
#include <stdio.h>

bool screen_begin(screen *s, vec2 size, float density)
{
    if (s->font.density != density) {
        if (s->font.atlas)
            SDL_DestroyTexture(s->font.atlas);
        if (!font_open(&s->font, s->renderer, density))
            return false;
    }
    s->size = size;
    mesh_begin(&s->figures, size);
    s->control_count = 0;
    SDL_SetRenderDrawBlendMode(s->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(s->renderer, COLOUR_BACKGROUND >> 16, COLOUR_BACKGROUND >> 8 & 255,
                           COLOUR_BACKGROUND & 255, 255);
    return SDL_RenderClear(s->renderer) == 0;
}

static bool render(SDL_Renderer *renderer, SDL_Texture *texture, mesh *m)
{
    if (m->out_of_memory) {
        SDL_OutOfMemory();
        return false;
    }
    bool done =
        !m->index_count || SDL_RenderGeometry(renderer, texture, m->vertices, m->vertex_count,
                                              m->indices, m->index_count) == 0;
    mesh_clear(m);
    return done;
}

bool screen_flush(screen *s)
{
    float density = s->font.density;
    for (int i = 0; density != 1 && i < s->figures.vertex_count; i++) {
        s->figures.vertices[i].position.x *= density;
        s->figures.vertices[i].position.y *= density;
    }
    return render(s->renderer, NULL, &s->figures) &&
           render(s->renderer, s->font.atlas, &s->letters);
}

float screen_text(screen *s, float x, float y, text_style style, const char *format, ...)
{
    char text[320];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    float width = font_measure(&s->font, style.face, text);
    font_write(&s->font, &s->letters, style.face, (vec2){x - style.anchor * width, y}, style.colour,
               text);
    return width;
}

void screen_add_control(screen *s, control c)
{
    if (s->control_count < MAX_CONTROLS)
        s->controls[s->control_count++] = c;
}

bool rect_holds(rect r, vec2 point)
{
    return point.x >= r.x && point.x <= r.x + r.width && point.y >= r.y &&
           point.y <= r.y + r.height;
}

const control *screen_control_at(const screen *s, vec2 point)
{
    for (const control *c = s->controls; c < s->controls + s->control_count; c++)
        if (rect_holds(c->area, point))
            return c;
    return NULL;
}

void screen_close(screen *s)
{
    mesh_free(&s->figures);
    mesh_free(&s->letters);
    if (s->renderer)
        SDL_DestroyRenderer(s->renderer);
}
