/* The textbook response to one contact. Nothing is checked. */
#pragma once

#include <scree/collide.h>

scree_impact impact_response(const scree_impact_def *def);
