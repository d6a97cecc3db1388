/* Explosions: a sudden push on every dynamic body near a point. */
#ifndef SCREE_EXPLOSION_H
#define SCREE_EXPLOSION_H

#include <scree/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A blast pushes each shape away along the line to its nearest point, in proportion to its width
 * across that line. So a plank takes more side on than end on, and spins if only one end is within
 * reach. Nothing shields anything else. A shape that holds the centre is pushed less the deeper
 * that lies, so a grenade does not throw itself. */
typedef struct scree_explosion_def {
    uint32_t size;
    scree_vec2 position;
    float radius;  /* 0; the blast has its full strength this far out */
    float falloff; /* 0; and then falls evenly to nothing over this distance */
    /* 0; on each unit of width, so a square of side s and density 1 gains a speed of impulse / s.
     * A negative one pulls. */
    float impulse;
    scree_query_filter filter; /* every category and mask; it pushes what a query would find */
} scree_explosion_def;

SCREE_API void scree_explosion_def_init(scree_explosion_def *def, uint32_t size);

/* Sets off `count` explosions. Velocities change at once, and what is pushed wakes. */
SCREE_API scree_status scree_world_explode(scree_world *world, const scree_explosion_def *defs,
                                           uint32_t count, scree_error *error);

#ifdef __cplusplus
}
#endif

#endif
