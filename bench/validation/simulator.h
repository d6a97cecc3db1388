/* The little that an experiment asks of an engine. */
#pragma once

#include <scree/scree.h>

#include <stdbool.h>

/* A disc if it has a radius, or else a box. Its density is 1. */
typedef struct solid {
    float radius;
    scree_vec2 size;
    bool fixed;
    scree_vec2 position, velocity;
    float angle;
    float friction, restitution;
} solid;

/* A distance joint from the origin to the centre of the first solid. */
typedef struct tether {
    float length;               /* 0 for none */
    float hertz, damping_ratio; /* 0 Hz for a rod */
} tether;

typedef struct setup {
    scree_world_def world; /* a peer takes its settings from here too */
    const solid *solids;
    uint32_t count;
    tether tether;
} setup;

typedef struct reading {
    double x, y, angle;
    double vx, vy, spin;
} reading;

/* A call that fails ends the program. */
typedef struct simulator {
    const char *name;
    void *(*create)(const setup *s);
    void (*step)(void *simulation, float dt);
    reading (*read)(const void *simulation, uint32_t index);
    void (*destroy)(void *simulation);
} simulator;

extern const simulator scree_simulator, box2d_simulator;

#define TIME_STEP (1.0 / 60)
#define GRAVITY 10.0

/* scree's defaults, but that nothing sleeps, since sleep would hide a slow creep. */
static inline scree_world_def wakeful_world(void)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.gravity = (scree_vec2){0, (float)-GRAVITY};
    def.sleep = 0;
    return def;
}

static inline scree_vec2 point_at(double x, double y)
{
    return (scree_vec2){(float)x, (float)y};
}

static inline solid wall_between(double left, double bottom, double right, double top)
{
    return (solid){.size = point_at(right - left, top - bottom),
                   .fixed = true,
                   .position = point_at((left + right) / 2, (bottom + top) / 2)};
}

static inline void advance(const simulator *sim, void *simulation, uint32_t steps)
{
    for (uint32_t i = 0; i < steps; i++)
        sim->step(simulation, (float)TIME_STEP);
}
