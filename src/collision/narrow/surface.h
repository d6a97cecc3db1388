/* A convex piece as part of a larger surface: a decomposed outline, a chain, or flush tiles.
 *
 * A piece alone can be touched from any side. Among its neighbours, some of those sides are inside
 * the whole, and a contact there would catch a body that is only sliding past. */
#pragma once

#include "data/pairs.h"
#include "geometry/placed.h"

/* Among the contacts of a body that has very many, neighbours are sought this far each way. */
enum { WINDOW = 32, MOST_NEIGHBOURS = 2 * WINDOW + 8 };

typedef struct surface {
    placed piece;
    placed neighbour[MOST_NEIGHBOURS];
    uint32_t neighbours;
    float side;  /* 1 if a manifold's normal points out of it, else -1 */
    float slack; /* pieces this close are flush */
    float hair;  /* and this close, the same but for rounding */
} surface;

/* Whether the whole can be touched where and how the manifold says that the piece is. */
bool surface_admits(const surface *surface, const manifold *contact);

/* The contact of `other` with one face of the piece, whatever else is nearer. False if no part of
 * it is over that face. */
bool surface_face_contact(const surface *surface, uint32_t face, const placed *other,
                          manifold *contact);
