#include "draw/axis.h"

axis axis_fit(bool linear, double low, double high, double start, double end)
{
    if (low > high)
        low = high = 0;
    /* Three quarters of a decade hold two numbers to read. On a linear axis, numbers of three
     * digits must still differ. */
    double magnitude = fmax(fabs(low), fabs(high));
    double least_span = linear && magnitude > 0 ? 0.1 * magnitude : 0.75;
    double pad = fmax(0.04 * (high - low), (least_span - (high - low)) / 2);
    axis a = {linear, low - pad, high + pad, start, end, 0};
    a.last = axis_place(a, linear ? high : pow(10, high));
    return a;
}

/* One axis, with the other's extent for its rules. */
typedef struct ruling {
    cairo_t *cairo;
    axis along, other;
    bool vertical, numbered;
} ruling;

static void draw_tick(const ruling *r, double value, bool named)
{
    colour colour = named ? PAGE_RULE : PAGE_FAINT_RULE;
    number_text number = page_number(value, NULL);
    /* Longer numbers would run into the axis's title. */
    if (r->vertical && fmax(-r->along.low, r->along.high) >= 1e7)
        (void)snprintf(number.text, sizeof number.text, "%.3g", value);
    const char *text = named && r->numbered ? number.text : NULL;
    double at = axis_place(r->along, value), from = r->other.start, to = r->other.end;
    if (r->vertical) {
        page_rule(r->cairo, colour, from, at, to, at);
        page_text(r->cairo, (page_font){11, PAGE_SOFT_TEXT, 1, false}, from - 8, at, text);
    } else {
        page_rule(r->cairo, colour, at, from, at, to);
        page_text(r->cairo, (page_font){11, PAGE_SOFT_TEXT, 0.5, false}, at, from + 15, text);
    }
}

static void draw_linear(const ruling *r)
{
    /* 1, 2 or 5 times a power of ten, with room for a number between two ticks. */
    axis a = r->along;
    double least = (a.high - a.low) * (r->vertical ? 22 : 50) / fabs(a.end - a.start);
    least = fmax(least, (a.high - a.low) / 10);
    double power = pow(10, floor(log10(least)));
    double pitch = power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    for (int64_t i = (int64_t)ceil(a.low / pitch); (double)i * pitch <= a.high; i++)
        draw_tick(r, (double)i * pitch, true);
}

static void draw_logarithmic(const ruling *r)
{
    axis a = r->along;
    double decades = a.high - a.low;
    int last_digit = decades < 4.5 ? 9 : 1;
    for (int decade = (int)floor(a.low); decade <= a.high; decade++) {
        for (int digit = 1; digit <= last_digit; digit++) {
            double value = digit * pow(10, decade);
            if (log10(value) >= a.low && log10(value) <= a.high)
                draw_tick(r, value, digit == 1 || (decades < 2.2 && (digit == 2 || digit == 5)));
        }
    }
}

void axes_draw(cairo_t *cairo, axis across, axis up, const char *x_label, const char *y_label)
{
    const ruling rulings[] = {{cairo, across, up, false, x_label}, {cairo, up, across, true, true}};
    for (const ruling *r = rulings; r < rulings + 2; r++)
        (r->along.linear ? draw_linear : draw_logarithmic)(r);
    page_rule(cairo, PAGE_SOFT_TEXT, across.start, up.start, across.end, up.start);
    const page_font caption = {12, PAGE_TEXT, 0.5, false};
    page_text(cairo, caption, (across.start + across.end) / 2, up.start + 38, x_label);
    cairo_save(cairo);
    cairo_rotate(cairo, -M_PI / 2);
    page_text(cairo, caption, -(up.start + up.end) / 2, PAGE_MARGIN + 4, y_label);
    cairo_restore(cairo);
}
