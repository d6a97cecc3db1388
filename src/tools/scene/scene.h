/* A scene: a plain description of bodies, joints and settings, from which a world is built.
 *
 * Lengths are in the scene's own units throughout. An error's message names the place within the
 * scene, such as "bodies[17].shapes[0].circle", and leaves naming the file to the caller. */
#pragma once

#include <scree/scree.h>

#include <stdbool.h>
#include <stdio.h>

#define SCENE_MAX_FILE_BYTES (2048U << 20)

enum {
    SCENE_MAX_BODIES = 4000000,
    SCENE_MAX_VERTICES = 1000000, /* of one polygon */
    SCENE_MAX_FILLS = 10000,
    SCENE_MAX_STEPS = 100000000
};

/* Named as in scree_world_def, but each means itself: none is scaled by the first two. */
typedef struct scene_settings {
    float units_per_meter;
    float body_size;
    scree_vec2 gravity;
    float dt;
    uint32_t substeps;
    uint32_t steps;
    float bounce_threshold;
    float max_speed; /* INFINITY for none */
    float contact_hertz, contact_damping_ratio, contact_slop, max_push_speed;
    float joint_hertz, joint_damping_ratio;
    float sleep_speed, sleep_time;
    float hit_speed;
    scree_combine_rule friction_rule, restitution_rule;
    bool y_down;
    bool sleep;
    bool continuous;
    bool sleep_events;
} scene_settings;

/* `body_size` is in the scene's units. */
scene_settings scene_default_settings(float units_per_meter, float body_size, bool y_down);
/* What each setting would be if a file with these settings left that one key out. */
scene_settings scene_implied_settings(const scene_settings *settings);
/* How many times as long things take as among bodies of 1 m. */
float scene_time_scale(const scene_settings *settings);
/* Sets every physics field of `def`, or says which setting is out of range. */
scree_status scene_apply_settings(const scene_settings *settings, scree_world_def *def,
                                  scree_error *error);

typedef struct scene_shape {
    scree_geometry_def geometry; /* the scene owns `points` and `holes` */
    scree_shape_def def;         /* all but `geometry` */
} scene_shape;

typedef struct scene_body {
    scree_body_def def; /* all but `shapes`; position.h says how its offset counts */
    /* It has def.shape_count of the scene's shapes, from this one. A fill's copies share theirs. */
    uint32_t first_shape;
} scene_body;

#define SCENE_WORLD UINT32_MAX

typedef struct scene_joint {
    scree_joint_def def;           /* all but the bodies, in world coordinates */
    uint32_t a, b;                 /* indices of bodies; `a` may be SCENE_WORLD */
    scree_precise_point offset[2]; /* of each anchor, in place of the definition's */
} scene_joint;

/* Two bodies that pass through each other. */
typedef struct scene_ignored_pair {
    uint32_t a, b; /* indices of bodies */
    bool until_parted;
} scene_ignored_pair;

typedef struct scene {
    scene_settings settings;
    scene_body *bodies;
    scene_shape *shapes;
    scene_joint *joints;
    scene_ignored_pair *ignored;
    uint32_t body_count, body_capacity;
    uint32_t shape_count, shape_capacity;
    uint32_t joint_count, joint_capacity;
    uint32_t ignored_count, ignored_capacity;
    /* What scene_choices.bodies came to: the count asked of a built-in scene, or the total of a
     * file's fills. It is 0 for a file that has no fill, and so cannot be resized. */
    uint32_t size;
    bool out_of_memory; /* something that was added is missing */
} scene;

/* Loading. After a failure there is nothing to free. */

/* What a scene leaves to its user. A null pointer means its own size and settings, and seed 1. */
typedef struct scene_choices {
    uint32_t bodies; /* 0: the scene's own */
    uint64_t seed;
    const char *const *settings; /* each KEY=VALUE, in place of that top-level key */
    size_t setting_count;
} scene_choices;

/* `source` is a built-in name, a file, or "-" for standard input. */
scree_status scene_load(scene *out, const char *source, const scene_choices *choices,
                        scree_error *error);
scree_status scene_parse(scene *out, const char *text, size_t length, const scene_choices *choices,
                         scree_error *error);
void scene_free(scene *s);
/* Frees an outline's points and holes. */
void scene_free_points(const scree_geometry_def *geometry);

/* Writes a scene file that reads back exactly. The caller checks the stream for errors. */
void scene_write(const scene *s, FILE *stream);

/* Built-in scenes. */

typedef struct scene_random scene_random;

typedef struct scene_builtin {
    const char *name;
    const char *summary;
    uint32_t bodies; /* the usual size */
    void (*build)(scene *s, uint32_t bodies, scene_random *random);
} scene_builtin;

/* The first of them are the speed suite, and the next are machines that are timed beside it. */
enum { SCENE_SUITE_SIZE = 9, SCENE_MACHINES = 3 };

/* Null past the last one, and for an unknown name. */
const scene_builtin *scene_builtin_at(size_t index);
const scene_builtin *scene_builtin_named(const char *name);

/* Whether no wall of the `bullets` scene lies between two points. */
bool scene_in_one_room(scree_vec2 a, scree_vec2 b);

/* Building in code: start from an empty scene, and give each body its shapes before the next. */

scene scene_empty(void);
scene_body scene_default_body(void);
scene_shape scene_default_shape(void);
scene_joint scene_default_joint(void);
void scene_add_body(scene *s, scene_body body);
/* Adds to the last body, and takes over the shape's points and holes, which come from malloc. */
void scene_add_shape(scene *s, scene_shape shape);
/* Adds a body that keeps the shapes that it names. */
void scene_add_copy(scene *s, scene_body body);
void scene_add_joint(scene *s, scene_joint joint);
void scene_add_ignored_pair(scene *s, scene_ignored_pair pair);

/* A scene in a world. */

typedef struct scene_instance {
    scree_world *world;
    scree_body *bodies;         /* one for each of the scene's bodies */
    scree_geometry *geometries; /* one for each of its shapes; equal outlines share a handle */
    scree_joint *joints;        /* one for each of its joints, which is stale if that has broken */
} scene_instance;

/* Makes a world that holds the scene. `base` gives what a scene leaves open, such as the threads;
 * null means the defaults. After a failure there is nothing to destroy. */
scree_status scene_instantiate(const scene *s, const scree_world_def *base, scene_instance *out,
                               scree_error *error);
void scene_instance_destroy(scene_instance *instance);
