/* The scenes of the speed suite. The order in which each draws its random numbers is part of its
 * definition, so no expression draws two, whose order C would leave open. */
#include "scene/builtin.h"

#include <math.h>

/* Sleep is off, so that every step does the whole work. */
static void set_up(scene *s, uint32_t steps)
{
    s->settings.steps = steps;
    s->settings.sleep = false;
}

static uint32_t nearest_count(double value)
{
    return (uint32_t)fmax(1, nearbyint(value));
}

static double draw(scene_random *random, double low, double high)
{
    return rounded(random_uniform(random, low, high), 3);
}

static double jitter(scene_random *random)
{
    return random_uniform(random, -0.04, 0.04);
}

/* Rows of sites that are centred on x = 0 and rise from y = 0. */
typedef struct lattice {
    uint32_t columns;
    double pitch;
} lattice;

static double site_x(lattice sites, uint32_t i)
{
    return (i % sites.columns - (sites.columns - 1) / 2.0) * sites.pitch;
}

static double site_y(lattice sites, uint32_t i)
{
    uint32_t row = i / sites.columns;
    return (row + 0.5) * sites.pitch;
}

static void add_pyramid(scene *s, uint32_t base, double x, double y)
{
    for (uint32_t row = 0; row < base; row++)
        for (uint32_t i = 0; i < base - row; i++)
            add_simple_body(s, body_at(x + i + row / 2.0 - base / 2.0, y + row + 0.5),
                            box_shape(1, 1));
}

void build_pyramid(scene *s, uint32_t bodies, scene_random *random)
{
    (void)random;
    set_up(s, 300);
    uint32_t base = (uint32_t)ceil((sqrt(8.0 * bodies + 1) - 1) / 2);
    add_slab(s, 0, -1, base + 40, 2);
    add_pyramid(s, base, 0, 0);
}

void build_pyramids(scene *s, uint32_t bodies, scene_random *random)
{
    (void)random;
    set_up(s, 200);
    uint32_t side = nearest_count(sqrt(bodies / 55.0));
    for (uint32_t row = 0; row < side; row++)
        add_slab(s, side * 6, row * 14 - 0.5, side * 12 + 12, 1);
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++)
            add_pyramid(s, 10, column * 12 + 6, row * 14);
}

/* Fills a wide bin with bodies at random angles, whose shapes `add_shapes` draws. */
static void pour(scene *s, uint32_t bodies, double pitch, scene_random *random,
                 void (*add_shapes)(scene *, scene_random *))
{
    set_up(s, 600);
    lattice sites = {nearest_count(sqrt(6.0 * bodies)), pitch};
    uint32_t full_rows = bodies / sites.columns;
    add_bin(s, sites.columns * pitch + 1, (full_rows + 4) * pitch);
    for (uint32_t i = 0; i < bodies; i++) {
        scene_add_body(s, body_at(site_x(sites, i) + jitter(random), site_y(sites, i)));
        add_shapes(s, random);
        if (s->out_of_memory)
            return;
        s->bodies[s->body_count - 1].def.angle = (float)draw(random, -3, 3);
    }
}

static void add_any_box(scene *s, scene_random *random)
{
    double width = draw(random, 0.4, 0.8);
    double height = draw(random, 0.4, 0.8);
    scene_add_shape(s, box_shape(width, height));
}

void build_rubble(scene *s, uint32_t bodies, scene_random *random)
{
    pour(s, bodies, 1.25, random, add_any_box);
}

static void add_any_convex(scene *s, scene_random *random)
{
    double radius = draw(random, 0.3, 0.55);
    const scene_shape choices[] = {
        circle_shape(radius),
        box_shape(rounded(radius * 1.5, 3), rounded(radius * 1.2, 3)),
        regular_shape(3 + random_below(random, 6), radius),
    };
    scene_add_shape(s, choices[random_below(random, 3)]);
}

void build_pile(scene *s, uint32_t bodies, scene_random *random)
{
    pour(s, bodies, 1.25, random, add_any_convex);
}

static void add_any_compound(scene *s, scene_random *random)
{
    static const double stems[][2] = {{-0.35, 0.4}, {0, 0.4}, {0, 0}}; /* L, T, cross */
    const double *stem = stems[random_below(random, 3)];
    scene_add_shape(s, box_shape(1, 0.3));
    scene_add_shape(s, shifted(box_shape(0.3, 0.7), stem[0], stem[1]));
}

void build_compounds(scene *s, uint32_t bodies, scene_random *random)
{
    pour(s, bodies > 1 ? bodies / 2 : 1, 1.9, random, add_any_compound);
}

void build_drum(scene *s, uint32_t bodies, scene_random *random)
{
    set_up(s, 600);
    uint32_t across = nearest_count(sqrt(bodies));
    double half = across * 0.42, wall = 2 * half + 4;

    scene_body drum = body_at(0, 0);
    drum.def.type = SCREE_BODY_KINEMATIC;
    drum.def.angular_velocity = (float)rounded(8 / half, 4);
    scene_add_body(s, drum);
    scene_add_shape(s, shifted(box_shape(wall, 2), 0, half + 1));
    scene_add_shape(s, shifted(box_shape(wall, 2), 0, -(half + 1)));
    scene_add_shape(s, shifted(box_shape(2, wall), half + 1, 0));
    scene_add_shape(s, shifted(box_shape(2, wall), -(half + 1), 0));

    lattice sites = {nearest_count(across * 1.3), 0.62};
    for (uint32_t i = 0; i < bodies; i++)
        add_simple_body(s, body_at(site_x(sites, i) + jitter(random), site_y(sites, i) - half),
                        box_shape(0.5, 0.5));
}

void build_smash(scene *s, uint32_t bodies, scene_random *random)
{
    (void)random;
    set_up(s, 300);
    s->settings.gravity = (scree_vec2){0, 0};
    lattice sites = {nearest_count(sqrt(1.5 * bodies)), 0.4};
    for (uint32_t i = 0; i < bodies; i++)
        add_simple_body(s, body_at(site_x(sites, i), site_y(sites, i)), box_shape(0.4, 0.4));

    double columns = sites.columns;
    scene_body block = body_at(-columns * 0.2 - 10, bodies / columns * 0.2);
    block.def.velocity.x = 40;
    scene_shape heavy = box_shape(8, 8);
    heavy.def.density = 8;
    add_simple_body(s, block, heavy);
}

void build_gas(scene *s, uint32_t bodies, scene_random *random)
{
    set_up(s, 300);
    s->settings.gravity = (scree_vec2){0, 0};
    lattice sites = {nearest_count(sqrt(bodies)), 1.2};
    double side = sites.columns * 1.2 + 1;
    add_bin(s, side, side + 2);
    add_slab(s, 0, side + 3, side + 4, 2);

    scene_shape ball = circle_shape(0.3);
    ball.def.restitution = 1;
    ball.def.friction = 0;
    for (uint32_t i = 0; i < bodies; i++) {
        scene_body body = body_at(site_x(sites, i), site_y(sites, i));
        body.def.velocity.x = (float)rounded(random_gauss(random, 0, 4), 3);
        body.def.velocity.y = (float)rounded(random_gauss(random, 0, 4), 3);
        add_simple_body(s, body, ball);
    }
}
