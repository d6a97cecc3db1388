#include "horde.h"
#include "support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 142, VOLLEYS = SHOTS / VOLLEY, FRAMES = 120, TURN = 10 };
static const float SPACING = 1.2F, ENEMY_SPEED = 2, SHOT_SPEED = 25;

typedef struct player {
    const horde_engine *engine;
    void *game;
    unsigned short seed[3];
    actor actors[ACTORS];
    double ms[FRAMES];
} player;

static scree_vec2 scatter(player *p, float reach)
{
    float x = reach * (float)(2 * erand48(p->seed) - 1);
    return (scree_vec2){x, reach * (float)(2 * erand48(p->seed) - 1)};
}

static void fire(player *p, uint32_t first, uint32_t count)
{
    for (uint32_t i = first; i < first + count; i++) {
        p->actors[i].at.position = scatter(p, SPACING * SIDE / 2);
        p->actors[i].velocity.linear = scatter(p, SHOT_SPEED);
    }
    p->engine->spawn(p->game, p->actors, first, count);
}

static void start(player *p, const horde_engine *engine, uint32_t threads)
{
    p->engine = engine;
    p->game = engine->open(threads);
    for (int i = 0; i < ENEMIES; i++) {
        div_t cell = div(i, SIDE);
        scree_vec2 jitter = scatter(p, 0.1F);
        p->actors[i].at.position =
            (scree_vec2){SPACING * ((float)cell.rem - SIDE / 2.0F) + jitter.x,
                         SPACING * ((float)cell.quot - SIDE / 2.0F) + jitter.y};
    }
    engine->spawn(p->game, p->actors, 0, ENEMIES);
    fire(p, ENEMIES, SHOTS);
}

static void play_frame(player *p, uint32_t frame)
{
    double began = now_ms();
    uint32_t oldest = ENEMIES + frame % VOLLEYS * VOLLEY;
    p->engine->remove(p->game, p->actors, oldest, VOLLEY);
    fire(p, oldest, VOLLEY);
    for (actor *a = p->actors; a < p->actors + ENEMIES; a++) {
        scree_vec2 at = a->at.position;
        float pace = -ENEMY_SPEED / sqrtf(at.x * at.x + at.y * at.y + 1);
        a->velocity.linear = (scree_vec2){pace * at.x, pace * at.y};
    }
    p->engine->advance(p->game, p->actors);
    p->ms[frame] = now_ms() - began;
}

static double hits_per_frame(const player *p)
{
    double hits = 0;
    for (int i = 0; i < ENEMIES; i++)
        hits += p->actors[i].hits;
    return hits / FRAMES;
}

void bench_horde(void)
{
    const horde_engine *const engines[] = {
        &scree_horde,
#ifdef HAVE_BOX2D
        &box2d_horde,
#endif
    };
    const size_t count = sizeof engines / sizeof(const horde_engine *);
    puts("horde    threads  ms/frame  hits/frame  over scree's time");
    for (uint32_t threads = 1; threads <= 2; threads++) {
        player *players = allocate(count, sizeof *players);
        for (size_t e = 0; e < count; e++)
            start(&players[e], engines[e], threads);
        /* In turns, so that a busy machine slows all alike. */
        for (uint32_t first = 0; first < FRAMES; first += TURN)
            for (player *p = players; p < players + count; p++)
                for (uint32_t frame = first; frame < first + TURN; frame++)
                    play_frame(p, frame);
        for (player *p = players; p < players + count; p++) {
            double ms = quantile(p->ms, FRAMES, 0.5);
            printf("%-8s %7u %9.2f %11.0f %18.2f\n", p->engine->name, threads, ms,
                   hits_per_frame(p), ms / quantile(players->ms, FRAMES, 0.5));
            p->engine->close(p->game);
        }
        free(players);
    }
}
