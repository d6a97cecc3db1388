/* Colours. */
#pragma once

#include <stdint.h>

/* 0xTTRRGGBB. The top byte is transparency, so that a plain 0xRRGGBB is opaque. */
typedef uint32_t ink;

enum {
    INK_SKY = 0x10151f,
    INK_PANEL = 0x1a2130,
    INK_RAISED = 0x2a3448,
    INK_GROUND = 0x394456,
    INK_DIM = 0x93a0b6,
    INK_TEXT = 0xe9eef6,
    INK_BLUE = 0x5cb8f0,
    INK_TEAL = 0x45c4b5,
    INK_GREEN = 0x8ee08a,
    INK_YELLOW = 0xffdd70,
    INK_ORANGE = 0xf5a050,
    INK_RED = 0xff6470,
    INK_VIOLET = 0xc49bff
};

static inline ink ink_faded(ink opaque, float opacity)
{
    return opaque | (uint32_t)(255 * (1 - opacity)) << 24;
}

static inline ink ink_mix(ink a, ink b, float share_of_b)
{
    uint32_t of_b = (uint32_t)(256 * share_of_b), of_a = 256 - of_b;
    return (((a & 0xff00ff) * of_a + (b & 0xff00ff) * of_b) >> 8 & 0xff00ff) |
           (((a & 0x00ff00) * of_a + (b & 0x00ff00) * of_b) >> 8 & 0x00ff00);
}
