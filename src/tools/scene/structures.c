/* The quality scenes: small structures that a perfect solver would leave exactly as they are. */
#include "scene/builtin.h"

#include <math.h>

/* Runs for a minute. Sleep is off, because it would hide a slow creep. */
static void set_up(scene *s)
{
    s->settings.steps = 3600;
    s->settings.sleep = false;
}

void build_tower(scene *s, uint32_t bodies, scene_random *random)
{
    set_up(s);
    add_slab(s, 0, -1, 2.0 * bodies + 20, 2);
    /* The boxes are slightly offset, because symmetry alone would hold a perfect stack up. */
    for (uint32_t i = 0; i < bodies; i++)
        add_simple_body(s, body_at(random_uniform(random, -0.01, 0.01), i + 0.5), box_shape(1, 1));
}

/* A half circle of wedges. It needs a thickness of about a ninth of its radius, and has a quarter.
 */
void build_arch(scene *s, uint32_t bodies, scene_random *random)
{
    (void)random;
    set_up(s);
    uint32_t stones = bodies < 3 ? 3 : bodies;
    double radius = stones * 0.3, half_depth = radius / 8, half_angle = M_PI / stones / 2;
    add_slab(s, 0, -1, 4 * radius + 20, 2);
    for (uint32_t i = 0; i < stones; i++) {
        scree_vec2 *corners = take(s, 4, sizeof *corners);
        if (!corners)
            return;
        double middle = (2 * i + 1) * half_angle;
        double x = rounded(radius * cos(middle), 4), y = rounded(radius * sin(middle), 4);
        for (int k = 0; k < 4; k++) {
            double reach = radius + (k == 1 || k == 2 ? half_depth : -half_depth);
            double angle = middle + (k < 2 ? -half_angle : half_angle);
            corners[k] = point_at(reach * cos(angle) - x, reach * sin(angle) - y);
        }
        add_simple_body(s, body_at(x, y), traced(SCREE_GEOMETRY_POLYGON, corners, 4));
    }
}

static const double CARD_LENGTH = 2, CARD_THICKNESS = 0.04, CARD_LEAN = 0.4;

static void add_card(scene *s, double x, double y, double lean)
{
    scene_body card = body_at(x, y);
    card.def.angle = (float)rounded(lean, 6);
    scene_shape shape = box_shape(CARD_THICKNESS, CARD_LENGTH);
    shape.def.friction = 0.7F;
    add_simple_body(s, card, shape);
}

/* Storeys of leaning pairs, with flat cards between that overlap like roof tiles. */
void build_cards(scene *s, uint32_t bodies, scene_random *random)
{
    (void)random;
    set_up(s);
    uint32_t storeys = (uint32_t)ceil((sqrt(24.0 * bodies + 1) - 1) / 6);
    double width = CARD_LENGTH * sin(CARD_LEAN) + CARD_THICKNESS * cos(CARD_LEAN);
    double height = CARD_LENGTH * cos(CARD_LEAN) + CARD_THICKNESS * sin(CARD_LEAN);
    double pitch = 0.875 * CARD_LENGTH;
    add_slab(s, 0, -1, 2 * storeys * pitch + 20, 2);
    for (uint32_t storey = 0; storey < storeys; storey++) {
        uint32_t pairs = storeys - storey;
        double floor = storey * (height + 2 * CARD_THICKNESS);
        for (uint32_t i = 0; i < pairs; i++) {
            double x = (i - (pairs - 1) / 2.0) * pitch;
            add_card(s, x - width / 2, floor + height / 2, -CARD_LEAN);
            add_card(s, x + width / 2, floor + height / 2, CARD_LEAN);
            if (i + 1 < pairs)
                add_card(s, x + pitch / 2, floor + height + (i % 2 + 0.5) * CARD_THICKNESS, M_PI_2);
        }
    }
}

/* A pyramid whose top box is as heavy as a hundred of the others. */
void build_masses(scene *s, uint32_t bodies, scene_random *random)
{
    build_pyramid(s, bodies, random);
    set_up(s);
    if (!s->out_of_memory)
        s->shapes[s->shape_count - 1].def.density = 100;
}

/* Circles and boxes in a closed room that is 4% too narrow and too low for their rows. */
void build_crammed(scene *s, uint32_t bodies, scene_random *random)
{
    set_up(s);
    uint32_t across = (uint32_t)ceil(sqrt(bodies));
    double pitch = 0.96, side = across * pitch;
    add_bin(s, side, side);
    add_slab(s, 0, side + 1, side + 4, 2);
    for (uint32_t i = 0; i < bodies; i++) {
        uint32_t row = i / across;
        scene_body body = body_at((i % across + 0.5) * pitch - side / 2, (row + 0.5) * pitch);
        add_simple_body(s, body, random_below(random, 2) ? circle_shape(0.5) : box_shape(1, 1));
    }
}

void build_far(scene *s, uint32_t bodies, scene_random *random)
{
    build_pyramid(s, bodies, random);
    set_up(s);
    for (uint32_t i = 0; i < s->body_count; i++) {
        s->bodies[i].def.position.x += 8000;
        s->bodies[i].def.position.y += 6000;
    }
}
