/* Large scenes that each stress one mechanism: continuous collision, sleep, the index of idle
 * shapes, and overflow contacts.
 */
#include "scene/builtin.h"

#include <math.h>

enum { AWAKE_BODIES = 2000, BULLETS_ACROSS = 10, STACK_HEIGHT = 4 };

static const double ROOM = 20, WALL = 0.02;
/* The awake bodies' drum turns inside this radius. */
static const double CLEARING = 32;

static uint32_t side_for(double count)
{
    uint32_t side = (uint32_t)ceil(sqrt(count));
    return side ? side : 1;
}

bool scene_in_one_room(scree_vec2 a, scree_vec2 b)
{
    return floor((double)a.x / ROOM) == floor((double)b.x / ROOM) &&
           floor((double)a.y / ROOM) == floor((double)b.y / ROOM);
}

/* A grid of square rooms, with one corner at the origin. */
void build_bullets(scene *s, uint32_t bodies, scene_random *random)
{
    s->settings.steps = 200;
    s->settings.sleep = false;
    s->settings.gravity = (scree_vec2){0, 0};
    uint32_t per_room = BULLETS_ACROSS * BULLETS_ACROSS;
    uint32_t rooms = side_for((double)bodies / per_room);
    double length = rooms * ROOM;
    for (uint32_t i = 0; i <= rooms; i++) {
        add_slab(s, length / 2, i * ROOM, length, WALL);
        add_slab(s, i * ROOM, length / 2, WALL, length);
    }

    scene_shape ball = circle_shape(0.05);
    ball.def.restitution = 1;
    ball.def.friction = 0;
    uint32_t across = rooms * BULLETS_ACROSS;
    double pitch = ROOM / BULLETS_ACROSS;
    for (uint32_t i = 0; i < bodies && across > 0; i++) {
        uint32_t row = i / across;
        scene_body bullet = body_at((i % across + 0.5) * pitch, (row + 0.5) * pitch);
        bullet.def.flags |= SCREE_BODY_BULLET;
        bullet.def.velocity.x = (float)rounded(random_gauss(random, 0, 100), 1);
        bullet.def.velocity.y = (float)rounded(random_gauss(random, 0, 100), 1);
        add_simple_body(s, bullet, ball);
    }
}

/* Lays out `count` idle bodies on square plots around a drum of awake ones. The drum is the same
 * for every count, so the cost of the idle bodies is the difference of two timings. */
static void surround_drum(scene *s, uint32_t count, double plot, scene_random *random,
                          uint32_t (*fill)(scene *s, double x, double y, uint32_t most))
{
    for (int ring = 1; count > 0; ring++)
        for (int i = 0; i < 8 * ring && count > 0; i++) {
            int along = i % (2 * ring) - ring;
            const int sides[4][2] = {
                {along, -ring}, {ring, along}, {-along, ring}, {-ring, -along}};
            const int *site = sides[i / (2 * ring)];
            if (hypot(site[0], site[1]) * plot > CLEARING + plot)
                count -= fill(s, site[0] * plot, site[1] * plot, count);
        }
    build_drum(s, AWAKE_BODIES, random);
    s->settings.sleep = true;
}

/* A shelf with ten stacks on it. */
static uint32_t fill_with_stacks(scene *s, double x, double y, uint32_t most)
{
    uint32_t count = most < 10 * STACK_HEIGHT ? most : 10 * STACK_HEIGHT;
    add_slab(s, x, y - 0.25, 6, 0.5);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t stack = i / STACK_HEIGHT;
        add_simple_body(s, body_at(x + (stack - 4.5) * 0.6, y + (i % STACK_HEIGHT + 0.5) * 0.5),
                        box_shape(0.5, 0.5));
    }
    return count;
}

static uint32_t fill_with_tile(scene *s, double x, double y, uint32_t most)
{
    (void)most;
    add_slab(s, x, y, 1, 1);
    return 1;
}

void build_sleepers(scene *s, uint32_t bodies, scene_random *random)
{
    surround_drum(s, bodies, 6, random, fill_with_stacks);
}

void build_tiles(scene *s, uint32_t bodies, scene_random *random)
{
    surround_drum(s, bodies, 1, random, fill_with_tile);
}

/* The plank is the first body. It lies on two trestles, and half of the boxes touch it. */
void build_plank(scene *s, uint32_t bodies, scene_random *random)
{
    (void)random;
    s->settings.steps = 300;
    s->settings.sleep = false;
    uint32_t columns = (bodies + 1) / 2;
    double length = columns * 0.3 + 1;
    add_simple_body(s, body_at(0, -0.25), box_shape(rounded(length, 1), 0.5));
    add_slab(s, -length / 3, -1.5, 2, 2);
    add_slab(s, length / 3, -1.5, 2, 2);
    for (uint32_t i = 0; i < bodies; i++) {
        uint32_t row = i / columns;
        add_simple_body(s, body_at((i % columns - (columns - 1) / 2.0) * 0.3, (row + 0.5) * 0.25),
                        box_shape(0.25, 0.25));
    }
}
