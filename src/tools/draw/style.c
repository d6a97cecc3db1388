#include "draw/style.h"

#include "draw/vec2.h"

enum { STATIC_COLOUR = 0x394456, KINEMATIC_COLOUR = 0x566685, ASLEEP_COLOUR = 0x4a6a9c };
enum { STOPS = 7 };

/* Dimming the bodies lets an overlay stand out. Those that show a value are dimmed less. */
static const float DIMMING = 0.5F, RAMP_DIMMING = 0.2F;

const char *colouring_name(int32_t colouring)
{
    static const char *const names[] = {"order", "speed", "island", "sleep", "pressure"};
    return colouring < COLOURING_COUNT ? names[colouring] : NULL;
}

const char *overlay_name(int32_t overlay)
{
    static const char *const names[] = {"boxes", "cells", "contacts", "joints", "forces"};
    return overlay < OVERLAY_COUNT ? names[overlay] : NULL;
}

world_style style_default(void)
{
    return (world_style){.colouring = BY_ORDER, .overlays = 1U << SHOW_JOINTS};
}

void style_set_scene(world_style *style, const scene *s, const scene_instance *instance)
{
    style->first = s->body_count ? instance->bodies[0] : (scree_body){0};
    style->last = s->body_count ? instance->bodies[s->body_count - 1] : (scree_body){0};
    style->is_in_metres = s->settings.units_per_meter == 1;
}

bool style_shows(const world_style *style, int32_t quantity)
{
    return quantity == FORCE ? style->overlays >> SHOW_FORCES & 1
                             : style->colouring == (quantity == SPEED ? BY_SPEED : BY_PRESSURE);
}

static colour gradient_at(const colour stops[STOPS], float share)
{
    float position = lesser(share, 0.9999F) * (STOPS - 1);
    int stop = (int)position;
    return colour_mix(stops[stop], stops[stop + 1], position - (float)stop);
}

static bool is_overlaid(const world_style *style)
{
    return style->overlays & ~(1U << SHOW_JOINTS);
}

/* Both grow lighter all the way, so that they can be read without telling hues apart. */
colour ramp_colour(const world_style *style, int32_t quantity, float share)
{
    static const colour RAMPS[][STOPS] = {
        [SPEED] = {0x34508c, 0x6a55b0, 0xb055a8, 0xe8607c, 0xfa9055, 0xffc85c, 0xfff6c0},
        [PRESSURE] = {0x36427e, 0x2f68a0, 0x2790a4, 0x2fb58f, 0x78d365, 0xcfe54e, 0xfff8b0}};
    return colour_mix(gradient_at(RAMPS[quantity], share), COLOUR_BACKGROUND,
                      is_overlaid(style) ? RAMP_DIMMING : 0);
}

/* From 0 to 1. */
static float hash_fraction(uint64_t number)
{
    number *= 0x9e3779b97f4a7c15U;
    return (float)((number ^ number >> 32) * 0xd6e8feb86659fd93U >> 48) / 65536;
}

/* Bands of colour show how the bodies have mixed. This relies on a new world giving out rising
 * ids, which the library does not promise; only the colours would suffer otherwise. */
static colour order_colour(const world_style *style, scree_body body)
{
    static const colour BANDS[STOPS] = {0x2f7fa5, 0x3fa7a0, 0xa8d0b0, 0xf2dfa7,
                                        0xf2b05e, 0xe8784d, 0xc24a55};
    uint64_t rank = body.id - style->first.id, span = style->last.id - style->first.id;
    return rank <= span ? gradient_at(BANDS, (float)rank / ((float)span + 1)) : COLOUR_VIOLET;
}

static colour dynamic_colour(const world_style *style, const world_loads *loads,
                             const scree_drawn_piece *piece)
{
    static const colour HUES[STOPS] = {COLOUR_RED,  COLOUR_ORANGE, COLOUR_YELLOW, COLOUR_GREEN,
                                       COLOUR_TEAL, COLOUR_BLUE,   COLOUR_VIOLET};
    switch (style->colouring) {
    case BY_SPEED:
        return ramp_colour(style, SPEED, scale_share(&style->scales[SPEED], piece->speed));
    case BY_PRESSURE:
        return ramp_colour(
            style, PRESSURE,
            scale_share(&style->scales[PRESSURE], loads_pressure(loads, piece->body)));
    case BY_ISLAND:
        return gradient_at(HUES, hash_fraction(piece->island));
    case BY_SLEEP:
        return piece->flags & SCREE_PIECE_ASLEEP ? ASLEEP_COLOUR : COLOUR_ORANGE;
    default:
        return order_colour(style, piece->body);
    }
}

colour style_body_colour(const world_style *style, const world_loads *loads,
                         const scree_drawn_piece *piece)
{
    if (piece->type != SCREE_BODY_DYNAMIC)
        return piece->type == SCREE_BODY_STATIC ? STATIC_COLOUR : KINEMATIC_COLOUR;
    if (piece->body.id == style->highlighted.id)
        return 0xffffff;
    colour plain = dynamic_colour(style, loads, piece);
    if (style_shows(style, SPEED) || style_shows(style, PRESSURE))
        return plain;
    /* A random shade tells neighbours apart, where it cannot be taken for a value. */
    float shade = hash_fraction(piece->body.id);
    return colour_mix(plain, COLOUR_BACKGROUND,
                      is_overlaid(style) ? DIMMING + 0.1F * shade : 0.2F * shade);
}
