/* Worlds: creating, configuring and stepping them. */
#ifndef SCREE_WORLD_H
#define SCREE_WORLD_H

#include <scree/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The instruction set of the kernels. Every choice gives the same bits. */
typedef int32_t scree_isa;
enum {
    SCREE_ISA_AUTO = 0,     /* the best that this CPU has */
    SCREE_ISA_BASELINE = 1, /* SSE2 or NEON */
    SCREE_ISA_AVX2 = 2,
    SCREE_ISA_AVX512 = 3 /* with its DQ, BW and VL parts */
};

/* How overlapping boxes are found. Every choice gives the same bits. */
typedef int32_t scree_strategy;
enum {
    SCREE_STRATEGY_HYBRID = 0,   /* sort-and-sweep, with a quadtree for idle and oversized boxes */
    SCREE_STRATEGY_SWEEP = 1,    /* sort-and-sweep */
    SCREE_STRATEGY_QUADTREE = 2, /* a quadtree of bounded depth */
    SCREE_STRATEGY_GRID = 3,     /* a spatial hash */
    SCREE_STRATEGY_BRUTE = 4     /* every box against every other */
};

/* How the coefficients a and b of two shapes make that of their contact. */
typedef int32_t scree_combine_rule;
enum {
    SCREE_COMBINE_GEOMETRIC_MEAN = 0, /* sqrt(a b) */
    SCREE_COMBINE_MEAN = 1,           /* (a + b) / 2 */
    SCREE_COMBINE_MIN = 2,
    SCREE_COMBINE_MAX = 3,
    SCREE_COMBINE_PRODUCT = 4
};

/* Static lower-case names, such as "avx2", "hybrid" and "geometric_mean". Values count up from 0,
 * and the first one past the last gives null. */
SCREE_API const char *scree_isa_name(scree_isa isa);
SCREE_API const char *scree_strategy_name(scree_strategy strategy);
SCREE_API const char *scree_combine_rule_name(scree_combine_rule rule);

/* Where memory comes from. Leave both functions null for the C library's heap. A world never
 * calls them from two threads at once, and `context` must outlive what it allocates for. */
typedef struct scree_allocator {
    void *(*allocate)(void *context, size_t bytes); /* aligned to 64 bytes, or null to refuse */
    void (*release)(void *context, void *block, size_t bytes);
    void *context;
} scree_allocator;

/* Lends scree your own threads, in place of OpenMP's. `run` must call work(job, i) once for each i
 * below `count`, and return when all those calls have. It may make them on any threads, at once or
 * one after another: the first to start does whatever the others do not arrive in time for. */
typedef struct scree_executor {
    void (*run)(void *context, uint32_t count, void (*work)(void *job, uint32_t index), void *job);
    void *context;
} scree_executor;

/* Lengths in this struct, and only here, are metres whatever the world's units, so that setting
 * `units_per_meter` alone scales every default.
 *
 * Likewise, setting `body_size` alone suits a world to sand or to icebergs. The fields marked (*)
 * are stated for bodies of 1 m. With a `body_size` of L, the world multiplies those that are
 * lengths by L, speeds and times by sqrt(L), and frequencies by 1 / sqrt(L). Its own tolerances
 * follow in the same way. The other fields mean themselves, and so does a step's `dt`, which you
 * should multiply by sqrt(L) yourself. */
typedef struct scree_world_def {
    uint32_t size;
    float units_per_meter;       /* 1; 100 suits a game in pixels. 0.001 to 10,000 */
    scree_vec2 gravity;          /* 10 m/s^2 downwards: (0, -10), but see `default_gravity` */
    uint32_t substeps;           /* 4; 1 to 256 */
    float contact_hertz;         /* 30 (*); stiffness, held to an eighth of the sub-step rate */
    float contact_damping_ratio; /* 10 */
    float contact_slop;          /* 0 m (*); the overlap that is left uncorrected */
    float max_push_speed;        /* 3 m/s (*); how fast overlap is corrected */
    float bounce_threshold;      /* 1 m/s (*); slower impacts do not bounce */
    float max_speed;             /* INFINITY m/s; a cap on the speed of dynamic bodies */
    uint32_t sleep;            /* 1; an island that has rested for long enough stops costing time */
    float sleep_speed;         /* 0.05 m/s (*); a body rests while no point of it is faster */
    float sleep_time;          /* 0.5 s (*) */
    uint32_t continuous;       /* 1; fast bodies are swept, so that they pass through nothing */
    float hit_speed;           /* 1 m/s (*); slower impacts make no hit event */
    uint32_t sleep_events;     /* 0; 1 reports the bodies that fall asleep and wake */
    float joint_hertz;         /* 60 (*); stiffness, held to a quarter of the sub-step rate */
    float joint_damping_ratio; /* 2 */
    uint32_t threads;          /* 1; 1 to 256, honoured even past the number of cores */
    scree_isa isa;             /* SCREE_ISA_AUTO */
    scree_strategy broadphase; /* SCREE_STRATEGY_HYBRID */
    uint32_t quadtree_capacity; /* 8; see scree_broadphase_def */
    float grid_cell_size;       /* 0 m, which chooses one from the boxes */
    /* 10 million, which fit in 4 GB. A step gives SCREE_LIMIT if more pairs of pieces that could
     * collide have tight boxes that meet. */
    uint64_t max_pairs;
    scree_allocator allocator;
    scree_executor executor; /* none: OpenMP */
    /* 1 m; how far it is across a typical moving body. 1e-6 to 10,000, and at least 1e-6 units. */
    float body_size;
    /* 0; 1 makes up -y, as on a screen: for the default gravity, one-way shapes, a chain's solid
     * side and a conveyor's top. Angles still turn +x towards +y. */
    uint32_t y_down;
    /* 1, and 0 from scree_world_get_def. While it is 1, a `gravity` that is still as
     * scree_world_def_init wrote it, (-0.0, -10), becomes (0, 10) if `y_down` is set. One that you
     * have assigned means itself, even (0, -10). */
    uint32_t default_gravity;
    scree_combine_rule friction_rule;    /* SCREE_COMBINE_GEOMETRIC_MEAN; static friction too */
    scree_combine_rule restitution_rule; /* SCREE_COMBINE_MAX */
    uint32_t reserved;                   /* 0 */
} scree_world_def;

SCREE_API void scree_world_def_init(scree_world_def *def, uint32_t size);

/* Makes an empty world, which you destroy. A null `def` means the defaults. SCREE_UNSUPPORTED
 * means that the CPU lacks `isa`, or that `threads` is above 1 with no OpenMP or executor. */
SCREE_API scree_status scree_world_create(const scree_world_def *def, scree_world **world,
                                          scree_error *error);

/* Frees the world and all that is in it. Null is allowed. */
SCREE_API void scree_world_destroy(scree_world *world);

/* Read and change the settings between steps. `units_per_meter`, `body_size`, `y_down` and
 * `allocator` cannot change. */
SCREE_API void scree_world_get_def(const scree_world *world, scree_world_def *def, uint32_t size);
SCREE_API scree_status scree_world_set_def(scree_world *world, const scree_world_def *def,
                                           scree_error *error);

/* Advances the world by `dt` seconds (1e-9 to 1,000) and clears the applied forces. A `dt` of 0
 * does nothing. Once the scene has stopped growing, a step allocates nothing. */
SCREE_API scree_status scree_world_step(scree_world *world, float dt, scree_error *error);

/* Steps each of `count` different worlds on one thread, whatever its own setting, and spreads them
 * over `threads` threads of `executor`, or of OpenMP if that is null. An allocator that they share
 * must be thread-safe. Each world is stepped whole or not at all, whatever becomes of the others;
 * the result is that of the first to fail. */
SCREE_API scree_status scree_worlds_step(scree_world *const *worlds, uint32_t count, float dt,
                                         uint32_t threads, const scree_executor *executor,
                                         scree_error *error);

/* Gives back the memory that a world no longer needs, as after most of its bodies are destroyed. It
 * changes no result. It costs a save and a restore, and holds a second copy of what is left
 * meanwhile. The next step allocates its working memory again. */
SCREE_API scree_status scree_world_trim(scree_world *world, scree_error *error);

/* A hash of the pose and velocity of every body. The same calls give the same hash on every
 * thread count, instruction set, broad phase and compiler. */
SCREE_API uint64_t scree_world_hash(const scree_world *world);

#ifdef __cplusplus
}
#endif

#endif
