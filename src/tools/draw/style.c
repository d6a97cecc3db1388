#include "draw/style.h"

#include "draw/vec2.h"

enum { STATIC_COLOUR = 0x394456, KINEMATIC_COLOUR = 0x566685, ASLEEP_COLOUR = 0x4a6a9c };
enum { STOPS = 7 };

const char *colouring_name(int32_t colouring)
{
    static const char *const names[] = {"order", "speed", "island", "sleep"};
    return colouring < COLOURING_COUNT ? names[colouring] : NULL;
}

const char *overlay_name(int32_t overlay)
{
    static const char *const names[] = {"boxes", "cells", "contacts", "joints"};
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
}

/* The target is a multiple of the mean, because one fast body would upset the maximum. */
void style_follow_speeds(world_style *style, const scree_drawn_piece *pieces, uint32_t count,
                         float least)
{
    float sum = 0, awake = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += pieces[i].speed;
        awake += pieces[i].flags & SCREE_PIECE_AWAKE ? 1.0F : 0.0F;
    }
    float target = larger(3 * sum / larger(awake, 1), least);
    style->top_speed = style->top_speed > 0 ? 0.95F * style->top_speed + 0.05F * target : target;
}

static colour gradient_at(const colour stops[STOPS], float share)
{
    float position = lesser(share, 0.9999F) * (STOPS - 1);
    int stop = (int)position;
    return colour_mix(stops[stop], stops[stop + 1], position - (float)stop);
}

colour speed_colour(float share)
{
    static const colour HEAT[STOPS] = {0x34508c, 0x6a55b0, 0xb055a8, 0xe8607c,
                                       0xfa9055, 0xffc85c, 0xfff6c0};
    return gradient_at(HEAT, share);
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

static colour dynamic_colour(const world_style *style, const scree_drawn_piece *piece)
{
    static const colour HUES[STOPS] = {COLOUR_RED,  COLOUR_ORANGE, COLOUR_YELLOW, COLOUR_GREEN,
                                       COLOUR_TEAL, COLOUR_BLUE,   COLOUR_VIOLET};
    switch (style->colouring) {
    case BY_SPEED:
        return speed_colour(piece->speed / style->top_speed);
    case BY_ISLAND:
        return gradient_at(HUES, hash_fraction(piece->island));
    case BY_SLEEP:
        return piece->flags & SCREE_PIECE_ASLEEP ? ASLEEP_COLOUR : COLOUR_ORANGE;
    default:
        return order_colour(style, piece->body);
    }
}

colour style_body_colour(const world_style *style, const scree_drawn_piece *piece)
{
    if (piece->type != SCREE_BODY_DYNAMIC)
        return piece->type == SCREE_BODY_STATIC ? STATIC_COLOUR : KINEMATIC_COLOUR;
    if (piece->body.id == style->highlighted.id)
        return 0xffffff;
    /* A random shade tells neighbours apart, and dimming lets an overlay stand out. */
    bool overlaid = style->overlays & ~(1U << SHOW_JOINTS);
    float shade = hash_fraction(piece->body.id);
    return colour_mix(dynamic_colour(style, piece), COLOUR_BACKGROUND,
                      overlaid ? 0.5F + 0.1F * shade : 0.2F * shade);
}
