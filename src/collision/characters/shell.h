/* A convex piece grown by a character's shape: their Minkowski sum. The character touches the piece
 * when its middle is on the shell, so every test is one of a point or a ray. */
#pragma once

#include "geometry/placed.h"

typedef struct shell_face {
    vec2 start, normal;
    float length;       /* along the quarter turn of the normal; it may be 0 */
    uint16_t vertex;    /* of the piece, from which it starts */
    uint16_t is_corner; /* it is a side of the character, against that vertex */
} shell_face;

/* All points within `radius` of an anticlockwise polygon. */
typedef struct shell {
    uint32_t count;
    float radius;
    shell_face face[MAX_VERTICES + 4];
} shell;

/* Where a point or a ray meets a shell. */
typedef struct shell_hit {
    float distance;
    vec2 normal;     /* out of the shell */
    uint16_t vertex; /* of the piece: the one that is touched, or where the touched face starts */
    uint16_t is_corner;
} shell_hit;

/* The character is an upright box of half-sizes `core`, which may be 0, grown by `radius`. */
void shell_make(const placed *piece, vec2 core, float radius, shell *out);

/* The nearest part of its surface. The distance is negative inside. */
shell_hit shell_nearest(const shell *shell, vec2 point);

/* Where a ray first comes `depth` inside it, which is less than its radius. The direction is a unit
 * vector. A ray that starts so deep hits at once if it is going deeper, and otherwise never. The
 * distance is negative for such a hit, and infinite if there is none within `length`. */
shell_hit shell_cast(const shell *shell, float depth, vec2 from, vec2 direction, float length);
