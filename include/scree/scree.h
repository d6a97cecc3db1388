/* scree: 2D rigid-body physics for very large scenes. This header includes all the others. */
#ifndef SCREE_H
#define SCREE_H

#include <scree/base.h>
#include <scree/batch.h>
#include <scree/body.h>
#include <scree/broadphase.h>
#include <scree/character.h>
#include <scree/collide.h>
#include <scree/convex_set.h>
#include <scree/draw.h>
#include <scree/events.h>
#include <scree/explosion.h>
#include <scree/geometry.h>
#include <scree/ignore.h>
#include <scree/joint.h>
#include <scree/outline.h>
#include <scree/query.h>
#include <scree/shape.h>
#include <scree/snapshot.h>
#include <scree/stats.h>
#include <scree/world.h>

#endif
