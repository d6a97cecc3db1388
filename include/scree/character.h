/* Characters: upright capsules and boxes that go where a game tells them, as far as the world
 * allows. They slide along walls, climb steps, keep to slopes, ride platforms and push bodies.
 *
 * A character is a struct of yours, and the world keeps nothing of it. To roll back, copy your
 * array along with the snapshot. A tick is:
 *
 *     hero.velocity.x = stick * run_speed;
 *     if (jump && (hero.flags & SCREE_CHARACTER_GROUNDED))
 *         hero.velocity.y = jump_speed;    (negative in a world with `y_down`)
 *     hero.drop = down;
 *     scree_world_step(world, dt, &error);
 *     scree_world_move_characters(world, &def, 1, &hero, sizeof hero, 1, dt, &error);
 *
 * Up is +y, or -y in a world with `y_down`. */
#ifndef SCREE_CHARACTER_H
#define SCREE_CHARACTER_H

#include <scree/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t scree_character_shape;
enum { SCREE_CHARACTER_CAPSULE = 0, SCREE_CHARACTER_BOX = 1 };

/* What characters of one kind share. All but the size is a ratio, and so suits any units. */
typedef struct scree_character_def {
    uint32_t size;
    scree_character_shape shape; /* SCREE_CHARACTER_CAPSULE */
    float width, height;         /* required; full sizes. A capsule is no wider than it is high */
    float max_slope;             /* 0.87, or 50 degrees; the steepest ground. 0 to 1.5 */
    float step_ratio;            /* 0.25 of its height; the highest step that it walks up. 0 to 1 */
    float snap_ratio;            /* 0.25 of its height; the deepest that it walks down. 0 to 1 */
    float gravity_scale;         /* 1; its share of the world's gravity, which the move adds */
    float density;               /* 1, as of a shape; with its area, this gives its mass */
    float strength;              /* 3; its hardest push, in multiples of its weight on Earth */
    /* 0.1 of its mass. A lighter body with no joint is debris, which it sweeps aside and wades
     * through. At 0, every body blocks it and bears it. */
    float debris_ratio;
    /* It meets the shapes that a shape with these would. */
    int32_t group;     /* 0 */
    uint64_t category; /* 1 */
    uint64_t mask;     /* all bits */
} scree_character_def;

SCREE_API void scree_character_def_init(scree_character_def *def, uint32_t size);

enum {
    SCREE_CHARACTER_GROUNDED = 1,   /* it stands on `ground` */
    SCREE_CHARACTER_AT_WALL = 2,    /* `wall`, or a slope that is too steep, stopped or shoved it */
    SCREE_CHARACTER_AT_CEILING = 4, /* `ceiling` did */
    SCREE_CHARACTER_CRUSHED = 8,    /* it overlaps something and has no room to get out */
    SCREE_CHARACTER_BURIED = 16 /* crushed, with its middle inside a fixed shape: it stays put */
};

/* All zero unless its flag is set. */
typedef struct scree_character_contact {
    scree_shape shape;
    scree_body body;
    scree_vec2 point;
    scree_vec2 normal;   /* unit, out of the shape */
    scree_vec2 velocity; /* of the surface there, a conveyor's included */
} scree_character_contact;

/* Begin with all zeros and a position. The layout is final. */
typedef struct scree_character {
    /* Yours to set at any time. The move updates the first two, and clears `drop`. */
    scree_vec2 position; /* of its middle */
    /* Its own, on top of `carried`. On the ground, x is its speed across the map whatever the
     * slope, y is 0, and an upward y is a jump. */
    scree_vec2 velocity;
    uint32_t def;  /* which of the call's definitions it has */
    uint32_t drop; /* 1 to pass down through one-way shapes in this move. Once is enough */
    /* Null, or a body of yours that stands for it in the world, so that queries, sensors and other
     * characters find it. The move ignores that body, and then sets its position. */
    scree_body body;

    /* What the last move found. The next one reads these, so leave them as they are. */
    scree_character_contact ground, wall, ceiling;
    scree_vec2 carried;       /* the velocity of its ground, which it keeps in the air */
    scree_vec2 residue;       /* what rounding has dropped from `position` */
    scree_vec2 last_position; /* if `position` is far from it, that is a teleport */
    float load_speed;         /* the upward speed of its mass, as it bears on a dynamic body */
    float resistance;         /* the force with which the body that it pushes has held back */
    float push_speed;         /* that body's speed after the next step, if it holds back no more */
    uint32_t flags;           /* SCREE_CHARACTER_ flags */
    uint64_t stamp;           /* of the last step that it has followed */
} scree_character;

/* Moves each character for `dt` seconds (1e-9 to 1,000). Call it after the step: characters first
 * follow what platforms and walls did in that step, and what they push moves in the next.
 *
 * It runs on the world's threads, with the same bits on any number. Each character sees the world
 * as it was before the call. */
SCREE_API scree_status scree_world_move_characters(scree_world *world,
                                                   const scree_character_def *defs,
                                                   uint32_t def_count, scree_character *characters,
                                                   uint32_t stride, uint32_t count, float dt,
                                                   scree_error *error);

#ifdef __cplusplus
}
#endif

#endif
