#include "draw/picture.h"

#include "draw/framing.h"
#include "draw/legend.h"
#include "draw/page.h"

static const picture_size STILL = {{1000, 700}, 2};
static const float MARGIN_SHARE = 0.03F, FLATTEST = 0.25F;

/* In points. */
enum { LEGEND_HEIGHT = 28, LEGEND_MARGIN = 16, ENTRY_WIDTH = 310, BAR_WIDTH = 96, BAR_HEIGHT = 8 };

static scree_aabb with_margin(scree_aabb frame)
{
    return aabb_grown(frame, MARGIN_SHARE * aabb_longer_side(frame));
}

static bool has_legend(const world_style *style)
{
    return style_shows(style, SPEED) || style_shows(style, PRESSURE) || style_shows(style, FORCE);
}

void picture_aim(picture *p, scree_aabb frame)
{
    camera_fit(&p->camera, with_margin(frame), p->camera.size);
}

const char *picture_open(picture *p, world_style style, scree_aabb frame, picture_size size,
                         FILE *stream)
{
    vec2 span = vec2_sub(with_margin(frame).max, with_margin(frame).min);
    float width = size.largest.x, legend = has_legend(&style) ? LEGEND_HEIGHT : 0;
    float height = fminf(width * fmaxf(span.y / span.x, FLATTEST), size.largest.y - legend);
    *p = (picture){.renderer.style = style, .camera.size = {width, 2 * floorf(height / 2)}};
    picture_aim(p, frame);

    vec2 whole = {width, p->camera.size.y + legend};
    image_open(&p->image, stream ? IMAGE_PNG : IMAGE_PIXELS, whole, size.density, stream);
    bool opened = raster_open(&p->raster, image_pixels(&p->image), whole, size.density);
    return opened ? image_failure(&p->image) : "out of memory";
}

static void draw_legend(picture *p)
{
    const world_style *style = &p->renderer.style;
    const page_font font = {12, .colour = COLOUR_DIM};
    canvas *c = &p->image.canvas;
    canvas_rect(c, (rect){0, p->camera.size.y, c->size.x, LEGEND_HEIGHT}, COLOUR_BACKGROUND);
    double left = LEGEND_MARGIN, y = (double)p->camera.size.y + LEGEND_HEIGHT / 2.0 - 2;
    for (int32_t quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
        if (!style_shows(style, quantity))
            continue;
        legend_entry entry = legend_describe(style, quantity);
        double x = left + page_text(image_cairo(&p->image), font, left, y, entry.name) + 12;
        x += page_text(image_cairo(&p->image), font, x, y, "0") + 6;
        draw_legend_bar(c, (rect){(float)x, (float)y - BAR_HEIGHT / 2.0F, BAR_WIDTH, BAR_HEIGHT},
                        style, quantity);
        page_text(image_cairo(&p->image), font, x + BAR_WIDTH + 6, y, entry.top);
        left += ENTRY_WIDTH;
    }
}

const char *picture_draw(picture *p, scree_world *world, scree_error *error)
{
    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    p->camera.y_down = def.y_down;
    cairo_t *cairo = image_cairo(&p->image);
    set_source_colour(cairo, COLOUR_BACKGROUND);
    cairo_paint(cairo);
    cairo_surface_flush(cairo_get_target(cairo));
    scree_status status = render_world(&p->renderer, world, &p->camera, &p->raster.canvas, error);
    raster_flush(&p->raster);
    cairo_surface_mark_dirty(cairo_get_target(cairo));
    draw_legend(p);
    return status == SCREE_OK ? image_failure(&p->image) : error->message;
}

const char *picture_close(picture *p)
{
    renderer_free(&p->renderer);
    raster_close(&p->raster);
    return image_close(&p->image);
}

const char *picture_write(scree_world *world, world_style style, FILE *stream, scree_error *error)
{
    scree_aabb frame;
    if (frame_world(world, &frame, error) != SCREE_OK)
        return error->message;
    picture p;
    const char *failure = picture_open(&p, style, frame, STILL, stream);
    if (!failure)
        failure = picture_draw(&p, world, error);
    const char *closing = picture_close(&p);
    return failure ? failure : closing;
}
