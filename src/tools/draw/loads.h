/* What the contact forces do to a world's bodies, awake or asleep. */
#pragma once

#include "draw/listing.h"
#include "draw/vec2.h"

#include <glib.h>

typedef struct body_load {
    scree_body body;
    vec2 center; /* of mass */
    float area;
    /* Half the trace of the Love-Weber stress: the sum over its contacts of f . (center - point),
     * over twice its area. That is a force per length, and positive in compression. */
    float pressure;
} body_load;

/* One contact of a force chain. */
typedef struct force_link {
    vec2 point;   /* where the resultant of its normal forces acts */
    vec2 arms[2]; /* from there to each body's centre; zero for one that is not dynamic */
    float force;  /* along the normal, and above zero */
} force_link;

/* Start from zero. */
typedef struct world_loads {
    listing bodies; /* a body_load for each dynamic body that has a solid shape */
    listing links;  /* of force_link */
    GHashTable *by_id;
} world_loads;

/* Overwrites `scratch`. */
scree_status loads_measure(world_loads *loads, scree_world *world, listing *scratch,
                           scree_error *error);

/* As last measured, and 0 for a body that was not. */
float loads_pressure(const world_loads *loads, scree_body body);

void loads_free(world_loads *loads);
