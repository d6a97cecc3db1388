#include "cli/advice.h"

#include "draw/vec2.h"

#include <stdlib.h>

/* A median needs no more than a sample. */
enum { MOST_SAMPLES = 1000 };

/* Ten, and what rounding may do to the bounds of a small body far out. */
static const float FAR_RATIO = 10.5F;

static int ascending(const void *a, const void *b)
{
    const float *x = a, *y = b;
    return (*x > *y) - (*x < *y);
}

static bool is_sized(const scene_body *body)
{
    return body->def.type == SCREE_BODY_DYNAMIC && body->def.shape_count;
}

/* The longer side of a body's bounds. 0 if no dynamic body has a shape. */
static float median_size(const live_scene *live)
{
    const scene *s = &live->description;
    uint32_t sized = 0, count = 0;
    for (uint32_t i = 0; i < s->body_count; i++)
        sized += is_sized(&s->bodies[i]);
    float sizes[MOST_SAMPLES] = {0};
    for (uint32_t i = 0, seen = 0; i < s->body_count && count < MOST_SAMPLES; i++) {
        if (!is_sized(&s->bodies[i]))
            continue;
        /* Steps of the golden ratio do not alias with any pattern among the bodies. */
        uint32_t fraction = seen++ * 0x9E3779B9U;
        scree_aabb box;
        if (((uint64_t)fraction * sized >> 32) < MOST_SAMPLES &&
            scree_bodies_get_bounds(live->instance.world, &live->instance.bodies[i], 0, 1, &box,
                                    sizeof box, NULL) == SCREE_OK)
            sizes[count++] = aabb_longer_side(box);
    }
    qsort(sizes, count, sizeof *sizes, ascending);
    return sizes[count / 2];
}

void advise_on_scale(const live_scene *live)
{
    if (scene_builtin_named(live->name))
        return;
    const scene_settings *settings = &live->description.settings;
    float size = median_size(live), ratio = size / settings->body_size;
    if (size == 0 || (ratio < FAR_RATIO && ratio * FAR_RATIO > 1))
        return;
    char text[16];
    (void)snprintf(text, sizeof text, "%.2g", (double)size);
    double rounded = strtod(text, NULL);
    print_message("%s: a typical body is %g across, but body_size is %g; set \"body_size\": %g so "
                  "that the tolerances and the default time step suit it%s",
                  live->name, rounded, (double)settings->body_size, rounded,
                  settings->units_per_meter == 1
                      ? ", and \"units_per_meter\" if its lengths are not metres"
                      : "");
}
