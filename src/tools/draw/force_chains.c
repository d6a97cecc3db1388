#include "draw/force_chains.h"

enum { LEVELS = 8 }; /* of brightness */

/* In points, for the top force. Between these limits it is a share of a body. */
static const float LEAST_WIDTH = 1.5F, GREATEST_WIDTH = 10, WIDTH_SHARE = 0.4F;
/* A body that is far larger than its neighbours would be hidden under lines to its centre. */
static const float GREATEST_ARM_RATIO = 4;

static int level_of(float share)
{
    return (int)lesser(share * LEVELS, LEVELS - 1);
}

colour force_colour(float share)
{
    float brightness = (float)(level_of(share) + 1) / LEVELS;
    return colour_faded(colour_mix(0xffc85c, 0xfffdf0, brightness), 0.25F + 0.75F * brightness);
}

static void draw_link(canvas *c, const camera *camera, const force_link *link, float width,
                      colour colour)
{
    vec2 contact = camera_project(camera, link->point);
    for (int side = 0; side < 2; side++) {
        vec2 arm = link->arms[side];
        float longest = GREATEST_ARM_RATIO * vec2_length(link->arms[1 - side]);
        if (longest > 0 && vec2_length(arm) > longest)
            arm = vec2_with_length(arm, longest);
        vec2 end = camera_project(camera, vec2_add(link->point, arm));
        canvas_line(c, contact, end, width, colour);
        /* Round joins can be seen only on wide lines. */
        if (width > 2 * LEAST_WIDTH) {
            canvas_disc(c, end, width / 2, colour);
            canvas_disc(c, contact, width / 2, colour);
        }
    }
}

void draw_force_chains(canvas *c, const camera *camera, const force_link *links, uint32_t count,
                       const scale *forces, float body_size)
{
    float widest = lesser(larger(WIDTH_SHARE * body_size, LEAST_WIDTH), GREATEST_WIDTH);
    /* The strong are drawn over the weak. */
    for (int level = 0; level < LEVELS; level++) {
        for (uint32_t i = 0; i < count; i++) {
            float share = scale_share(forces, links[i].force);
            if (level_of(share) == level)
                draw_link(c, camera, &links[i], widest * (0.08F + 0.92F * share),
                          force_colour(share));
        }
    }
}
