/* How the time to decompose an outline grows with its points, on shapes that are hard in
 * different ways. */
#include "model.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

typedef struct drawing {
    scree_vec2 *points;
    scree_ring *holes;
    uint32_t count, outer_count, hole_count;
} drawing;

static void add(drawing *d, double x, double y)
{
    d->points[d->count++] = (scree_vec2){(float)x, (float)y};
}

static void add_polar(drawing *d, double radius, double turns)
{
    add(d, radius * cos(2 * M_PI * turns), radius * sin(2 * M_PI * turns));
}

static void ellipse(drawing *d, uint32_t n)
{
    for (uint32_t i = 0; i < n; i++)
        add(d, 3 * cos(2 * M_PI * i / n), sin(2 * M_PI * i / n));
}

static void star(drawing *d, uint32_t n)
{
    for (uint32_t i = 0; i < n; i++)
        add_polar(d, i % 2 ? 1 : 2 + 8 * fmod(i * M_SQRT2, 1), (double)i / n);
}

static void spiral(drawing *d, uint32_t n)
{
    for (uint32_t i = 0; i < n; i++) {
        double turns = (i < n / 2 ? i : n - 1 - i) / sqrt(n);
        add_polar(d, turns + (i < n / 2 ? 1.5 : 1), turns);
    }
}

/* Its teeth lie along the sweep, so that half of all the edges are on the line at once. */
static void comb(drawing *d, uint32_t n)
{
    for (uint32_t i = 0; i < n - 2; i++)
        add(d, i & 2 ? 1 : 100 + i % 7, i);
    add(d, 0, n);
    add(d, 0, 0);
}

/* Two curves that bulge towards each other: the worst case for flipping diagonals. */
static void waist(drawing *d, uint32_t n)
{
    for (uint32_t i = 0; i < n; i++) {
        double x = 4.0 * (i % (n / 2)) / n - 1, side = i < n / 2 ? 1 : -1;
        add(d, side * x, -side * (2 + x * x));
    }
}

static void add_square(drawing *d, double x, double y, double side)
{
    add(d, x, y);
    add(d, x + side, y + side / 64);
    add(d, x + side, y + side);
    add(d, x, y + side);
}

static void sieve(drawing *d, uint32_t n)
{
    uint32_t columns = (uint32_t)ceil(sqrt(n / 4.0));
    add_square(d, columns / -8.0, columns / -8.0, 1.25 * columns);
    d->outer_count = d->count;
    for (uint32_t i = 0; d->count < n; i++) {
        uint32_t row = i / columns;
        d->holes[d->hole_count++] = (scree_ring){d->points + d->count, 4};
        add_square(d, i % columns + 0.3 * fmod(i * M_SQRT2, 1), row, 0.6);
    }
}

/* The least of three runs. */
static double time_ms(void (*draw)(drawing *, uint32_t), uint32_t n, uint32_t *pieces)
{
    drawing d = {allocate(n, sizeof *d.points), allocate(n, sizeof *d.holes), .outer_count = n};
    draw(&d, n);
    scree_outline_def def;
    scree_outline_def_init(&def, sizeof def);
    def.points = d.points;
    def.point_count = d.outer_count;
    def.holes = d.holes;
    def.hole_count = d.hole_count;
    double least = HUGE_VAL;
    for (int run = 0; run < 3; run++) {
        scree_outline_info info;
        scree_error error;
        double start = now_ms();
        require(scree_outline_decompose(&def, NULL, 0, &info, sizeof info, &error), &error);
        least = fmin(least, now_ms() - start);
        *pieces = info.piece_count;
    }
    free(d.points);
    free(d.holes);
    return least;
}

int main(void)
{
    static const struct {
        const char *name;
        void (*draw)(drawing *, uint32_t);
    } shapes[] = {{"ellipse", ellipse}, {"star", star},   {"spiral", spiral},
                  {"comb", comb},       {"waist", waist}, {"sieve", sieve}};
    puts("| Outline | 10,000 points, ms | Pieces | 100,000 points, ms | Ratio |\n"
         "|---|---|---|---|---|");
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        uint32_t pieces = 0;
        double large = time_ms(shapes[i].draw, 100000, &pieces);
        double small = time_ms(shapes[i].draw, 10000, &pieces);
        printf("| %s | %.1f | %u | %.0f | %.0f |\n", shapes[i].name, small, pieces, large,
               large / small);
    }
    return 0;
}
