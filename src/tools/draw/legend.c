#include "draw/legend.h"

#include "draw/force_chains.h"
#include "draw/page.h"

/* A pressure in the plane is a mass per second squared, so the unit of length does not enter. */
legend_entry legend_describe(const world_style *style, int32_t quantity)
{
    static const struct {
        const char *name, *in_metres, *in_units;
    } LABELS[] = {[SPEED] = {"speed", "m/s", "units/s"},
                  [PRESSURE] = {"pressure", "N/m", "N/m"},
                  [FORCE] = {"normal force", "N", "kg units/s^2"}};
    const char *unit = style->is_in_metres ? LABELS[quantity].in_metres : LABELS[quantity].in_units;
    legend_entry entry = {.name = LABELS[quantity].name};
    (void)snprintf(entry.top, sizeof entry.top, "%s",
                   page_number((double)style->scales[quantity].top, unit).text);
    return entry;
}

void draw_legend_bar(canvas *c, rect area, const world_style *style, int32_t quantity)
{
    enum { BANDS = 24 };
    for (int i = 0; i < BANDS; i++) {
        float share = ((float)i + 0.5F) / BANDS;
        float left = roundf(area.x + area.width * (float)i / BANDS);
        float right = roundf(area.x + area.width * (float)(i + 1) / BANDS);
        /* The bar of the forces widens as their lines do. */
        float height = quantity == FORCE ? share * area.height : area.height;
        canvas_rect(c, (rect){left, area.y + (area.height - height) / 2, right - left, height},
                    quantity == FORCE ? force_colour(share) : ramp_colour(style, quantity, share));
    }
}
