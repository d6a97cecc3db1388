/* What each step of the collision test means, in words. */
#include "viewer/sat_view.h"

#include <stdio.h>

#define WRITE(text, ...) ((void)snprintf(text, sizeof(text), __VA_ARGS__))

static caption axis_caption(const sat_result *result, uint32_t index)
{
    const scree_axis *axis = &result->axes[index];
    bool apart =
        axis->overlap <= 0 || (index + 1 == result->tested && !result->collision.point_count);
    caption c = {.colour = apart ? COLOUR_GREEN : COLOUR_TEXT};
    WRITE(c.title, "Axis %u of %u%s", index + 1, result->axis_count,
          apart ? " separates them" : ": the projections overlap");
    WRITE(c.detail, "From %s %s. A covers %.2f to %.2f, and B %.2f to %.2f. %s",
          axis->source == SCREE_AXIS_NEAREST ? "the" : "a", axis_source_name(axis->source),
          (double)axis->a[0], (double)axis->a[1], (double)axis->b[0], (double)axis->b[1],
          apart ? "One gap is proof, so the test stops." : "");
    return c;
}

caption sat_caption(const sat_view *t)
{
    const sat_result *result = &t->result;
    caption c = {.colour = COLOUR_TEXT};
    switch (t->phase) {
    case ARRANGING:
        WRITE(c.title, "Do the %s and the %s collide?", preset_name(t->pair.bodies[0].preset),
              preset_name(t->pair.bodies[1].preset));
        WRITE(c.detail, "Drag a shape to move it, its knob to turn it, or its arrow to aim it. "
                        "Then step the test.");
        break;
    case AT_AXIS:
        return axis_caption(result, t->axis);
    case AT_MTV:
        WRITE(c.title, "They collide, %.3f m deep", (double)result->collision.depth);
        WRITE(c.detail, "No axis has a gap. The least overlap is the minimum translation vector "
                        "(MTV), which moves B clear.");
        break;
    case AT_CONTACT:
        WRITE(c.title,
              result->collision.point_count == 1 ? "One contact point" : "Two contact points");
        WRITE(c.detail, "The contact lies halfway through the overlap, and its normal points from "
                        "A to B.");
        break;
    case AT_IMPULSE:
        WRITE(c.title, "An impulse of %.2f N·s",
              (double)vec2_length(result->impact.normal_impulse));
        WRITE(c.detail, "%s",
              vec2_length(result->impact.normal_impulse) == 0 ? "They are already parting."
              : result->impact.sliding
                  ? "B gets these, and A their opposites. Friction is at its "
                    "limit, so the surfaces slide."
                  : "B gets these, and A their opposites. Friction stops the slip.");
        break;
    case BOUNCING:
        WRITE(c.title, "The bounce");
        WRITE(c.detail, "At half speed, over and over. Try the sliders.");
    }
    return c;
}
