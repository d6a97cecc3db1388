#pragma once

#include "model.h"

#include <box2d/box2d.h>

/* Whether Box2D should have a chain for this shape, in place of scree's pieces. Its manual advises
 * one for static ground, since separate segments and polygons have ghost collisions there. */
bool box2d_wants_chain(const scene_body *body, const scree_geometry_def *geometry,
                       uint32_t piece_count);

/* The link runs from the second point to the third, and the others are its ghosts. */
void box2d_add_link(b2BodyId body, const b2ShapeDef *def, const b2Vec2 points[4]);

void box2d_add_chain(b2BodyId body, const b2ShapeDef *def, const scree_geometry_def *geometry);
