/* Colours, and the palette of the dark theme that worlds are drawn in. */
#pragma once

#include <stdint.h>

/* 0xTTRRGGBB. The top byte is transparency, so that a plain 0xRRGGBB is opaque. */
typedef uint32_t colour;

enum {
    COLOUR_BACKGROUND = 0x10151f,
    COLOUR_PANEL = 0x1a2130,
    COLOUR_RAISED = 0x2a3448,
    COLOUR_DIM = 0x93a0b6,
    COLOUR_TEXT = 0xe9eef6,
    COLOUR_BLUE = 0x5cb8f0,
    COLOUR_TEAL = 0x45c4b5,
    COLOUR_GREEN = 0x8ee08a,
    COLOUR_YELLOW = 0xffdd70,
    COLOUR_ORANGE = 0xf5a050,
    COLOUR_RED = 0xff6470,
    COLOUR_VIOLET = 0xc49bff
};

static inline colour colour_faded(colour opaque, float opacity)
{
    return opaque | (uint32_t)(255 * (1 - opacity)) << 24;
}

/* The result is opaque. */
static inline colour colour_mix(colour a, colour b, float share_of_b)
{
    uint32_t of_b = (uint32_t)(256 * share_of_b), of_a = 256 - of_b;
    return (((a & 0xff00ff) * of_a + (b & 0xff00ff) * of_b) >> 8 & 0xff00ff) |
           (((a & 0x00ff00) * of_a + (b & 0x00ff00) * of_b) >> 8 & 0x00ff00);
}
