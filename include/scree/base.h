/* The types and rules that the whole API shares.
 *
 * Units. Lengths are in the world's units (metres unless `units_per_meter` says otherwise), times
 * in seconds, and angles in radians, anticlockwise when y is up. Mass is density times area, in any
 * unit that you keep to. Velocities, forces, torques, impulses and inertias are made of those four.
 * A tolerance that these headers give in centimetres or millimetres is for a `body_size` of 1 m,
 * and is in proportion to it.
 *
 * Errors. A call that can fail returns a status and, if `error` is not null, describes the failure
 * there. A failed call changes nothing: an array is checked first, then applied whole. The library
 * never aborts, exits or prints, but OpenMP's runtime does if it cannot start a thread. So a world
 * first checks that there is room for its threads, and uses fewer if not. That leaves Windows, a
 * large OMP_STACKSIZE, and room that runs out later: to be safe from those, use an executor.
 *
 * Definitions. A `scree_x_def` is filled with defaults by `scree_x_def_init(&def, sizeof def)`.
 * After that every number means itself. Its `size` lets a newer library supply the fields that
 * your header lacks, and is the distance between the elements of an array of definitions.
 *
 * Strides. Other arrays come with the distance in bytes between their elements, so they can be
 * fields of your own structs. An input stride of 0 repeats one value.
 *
 * Listings. A call that takes a `capacity` writes that many at most, and says how many there are.
 * The array may be null if the capacity is 0, and so may a `count` that you do not need.
 *
 * Ownership. The library copies what it needs and keeps none of your pointers, unless a
 * declaration says so. Results go into arrays that you own. Whatever has a handle belongs to its
 * world, and is freed with it.
 *
 * Threads. Calls that take a const world may overlap; any other call needs that world to itself.
 * The same goes for a broad phase and a convex set. They all share nothing, and calls that take
 * none of them are always safe. */
#ifndef SCREE_BASE_H
#define SCREE_BASE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SCREE_BUILDING_DLL)
#define SCREE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SCREE_API __attribute__((visibility("default")))
#else
#define SCREE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t scree_status;
enum {
    SCREE_OK = 0,
    SCREE_INVALID = 1,      /* an argument is missing, not finite or out of range */
    SCREE_STALE_HANDLE = 2, /* a handle is null or its object is gone */
    SCREE_NO_MEMORY = 3,    /* the allocator refused */
    SCREE_LIMIT = 4,        /* a stated limit on a count would be passed */
    SCREE_UNSUPPORTED = 5   /* this CPU or this build cannot do what was asked */
};

/* Written only by a call that fails. */
typedef struct scree_error {
    scree_status status;
    uint32_t index; /* the element at fault when an array was refused, else 0 */
    /* When an argument is at fault, the first word is its path:
     * "defs[17].radius is -1; it must be positive". */
    char message[248];
} scree_error;

typedef struct scree_vec2 {
    float x, y;
} scree_vec2;

typedef struct scree_pose {
    scree_vec2 position;
    float angle;
} scree_pose;

/* A body's position has 48 bits, which is 4 nm at 1,000 km. Floats are 6 cm apart there. */
typedef struct scree_precise_point {
    double x, y;
} scree_precise_point;

typedef struct scree_precise_pose {
    scree_precise_point position;
    double angle;
} scree_precise_pose;

/* A pose with its angle as the unit vector (cos, sin): what a renderer wants. */
typedef struct scree_transform {
    scree_vec2 position;
    scree_vec2 rotation;
} scree_transform;

/* An axis-aligned box. */
typedef struct scree_aabb {
    scree_vec2 min, max;
} scree_aabb;

/* Two things collide when each one's category has a bit in the other's mask. Between two
 * shapes, a `group` that they share comes first. */
typedef struct scree_filter {
    uint64_t category, mask;
} scree_filter;

typedef struct scree_world scree_world;

/* An id of 0 is null. Every call checks its handles, and the id of a destroyed object is not given
 * out again unless a snapshot is restored. Handles belong to the world that made them: one from
 * another world is not detected, and may name some object here.
 *
 * The ids that one call gives out ascend. Once the newest object of a kind has been destroyed, the
 * ids of later ones are above all before. */
typedef struct scree_body {
    uint64_t id;
} scree_body;

typedef struct scree_shape {
    uint64_t id;
} scree_shape;

typedef struct scree_geometry {
    uint64_t id;
} scree_geometry;

typedef struct scree_joint {
    uint64_t id;
} scree_joint;

/* The version of the library in use, such as "0.2.0". The string is static. */
SCREE_API const char *scree_version(void);

#ifdef __cplusplus
}
#endif

#endif
