/* What a world holds, its energy, and where its last step spent its time. */
#ifndef SCREE_STATS_H
#define SCREE_STATS_H

#include <scree/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct scree_stats {
    uint64_t steps;
    uint64_t memory_bytes;      /* held from the allocator now */
    uint64_t peak_memory_bytes; /* the most ever held */
    double step_ms;             /* wall time of the last step */
    double serial_ms;           /* the part of it that more threads could not have shared */
    uint32_t bodies;
    uint32_t awake; /* dynamic and kinematic bodies that are being stepped */
    uint32_t asleep;
    uint32_t lost; /* set aside for leaving the coordinate range or turning non-finite */
    uint32_t shapes;
    uint32_t joints;
    uint32_t pairs;    /* of convex pieces, in the broad phase's list; a restore changes it */
    uint32_t contacts; /* pairs that touch, or nearly, and went to the solver */
    uint32_t seams;    /* contacts between two tiles */
    uint32_t tiles;    /* the solver's units of parallel work */
    uint32_t
        workers;   /* threads that the last step ran on; fewer if it is small or cores are busy */
    scree_isa isa; /* the one in use, never SCREE_ISA_AUTO */
    scree_strategy broadphase;
    uint32_t reserved;    /* 0 */
    scree_vec2 grid_cell; /* in world units; see scree_broadphase_get_grid_cell */
} scree_stats;

/* Writes at most `size` bytes: pass sizeof *stats. */
SCREE_API void scree_world_get_stats(const scree_world *world, scree_stats *stats, uint32_t size);

typedef struct scree_stage {
    const char *name; /* static */
    double ms;        /* its share of the last step's wall time */
} scree_stage;

/* Writes up to `capacity` stages of `size` bytes each, in the order that they run, and returns how
 * many there are. Later versions may have other stages. */
SCREE_API uint32_t scree_world_get_stages(const scree_world *world, scree_stage *stages,
                                          uint32_t size, uint32_t capacity);

/* In the world's units, over the dynamic bodies that are in play, awake or asleep. */
typedef struct scree_measures {
    double kinetic_energy;   /* of travel and of spin */
    double potential_energy; /* in gravity, with 0 at the origin */
    float max_overlap;       /* the deepest in scree_world_get_contacts, or 0 */
    uint32_t reserved;       /* 0 */
} scree_measures;

/* Writes at most `size` bytes: pass sizeof *measures. It makes one pass over every body and
 * contact, on the threads of the last step, and neither allocates nor changes a result. */
SCREE_API void scree_world_measure(scree_world *world, scree_measures *measures, uint32_t size);

#ifdef __cplusplus
}
#endif

#endif
