/* A model's joints in Box2D, at scree's stiffness. */
#pragma once

#include "model.h"

#include <box2d/box2d.h>

bool box2d_has_joint(const scree_joint_def *def);
void box2d_add_joints(const model *m, b2WorldId world, const b2BodyId *bodies);
