/* Says what the colours of a picture or of the window stand for. */
#pragma once

#include "draw/canvas.h"
#include "draw/style.h"

#include <stdbool.h>

typedef struct legend_entry {
    const char *name;
    char top[64]; /* the value at the right end of the bar, with its unit; the left end is 0 */
} legend_entry;

legend_entry legend_describe(const world_style *style, int32_t quantity);

void draw_legend_bar(canvas *c, rect area, const world_style *style, int32_t quantity);
