#include "peer.h"

#include "support.h"

#include <box2d/box2d.h>
#include <stdlib.h>
#include <string.h>

enum { MOVING = 1, STATIC = 2 };

struct peer {
    b2WorldId world;
};

peer *peer_open(const scree_drawn_piece *pieces, uint32_t count)
{
    peer *made = allocate(1, sizeof *made);
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = (b2Vec2){0, 0};
    made->world = b2CreateWorld(&def);
    b2ShapeDef shape = b2DefaultShapeDef();
    for (const scree_drawn_piece *piece = pieces; piece < pieces + count; piece++) {
        b2BodyDef body_def = b2DefaultBodyDef();
        body_def.type = piece->type == SCREE_BODY_STATIC ? b2_staticBody : b2_dynamicBody;
        shape.filter.categoryBits = piece->type == SCREE_BODY_STATIC ? STATIC : MOVING;
        b2BodyId body = b2CreateBody(made->world, &body_def);
        b2Vec2 points[B2_MAX_POLYGON_VERTICES];
        memcpy(points, piece->convex.vertices, sizeof points);
        if (piece->convex.count == 1) {
            b2CreateCircleShape(body, &shape, &(b2Circle){points[0], piece->convex.radius});
        } else {
            b2Hull hull = b2ComputeHull(points, (int)piece->convex.count);
            b2Polygon polygon = b2MakePolygon(&hull, 0);
            b2CreatePolygonShape(body, &shape, &polygon);
        }
    }
    /* These leave its trees at their best. Only what overlaps moves. */
    b2World_Step(made->world, 1.0F / 60, 4);
    b2World_RebuildStaticTree(made->world);
    return made;
}

double peer_cast(const peer *peer, const scree_ray *rays, uint32_t count)
{
    const b2QueryFilter filter = b2DefaultQueryFilter();
    double sum = 0;
    for (const scree_ray *ray = rays; ray < rays + count; ray++) {
        b2RayResult result =
            b2World_CastRayClosest(peer->world, (b2Pos){ray->origin.x, ray->origin.y},
                                   (b2Vec2){ray->translation.x, ray->translation.y}, filter);
        sum += result.hit ? (double)result.fraction : 1;
    }
    return sum;
}

typedef struct handle_list {
    uint64_t *handles;
    uint32_t capacity, count;
} handle_list;

static bool store_handle(b2ShapeId shape, void *context)
{
    handle_list *list = context;
    if (list->count < list->capacity)
        list->handles[list->count] = b2StoreShapeId(shape);
    list->count++;
    return true;
}

uint32_t peer_overlap(const peer *peer, scree_aabb box, bool with_static, uint64_t *found,
                      uint32_t capacity)
{
    b2QueryFilter filter = b2DefaultQueryFilter();
    filter.maskBits = with_static ? MOVING | STATIC : MOVING;
    handle_list list = {.capacity = capacity};
    list.handles = found;
    b2AABB bounds = {{box.min.x, box.min.y}, {box.max.x, box.max.y}};
    b2World_OverlapAABB(peer->world, (b2Pos){0, 0}, bounds, filter, store_handle, &list);
    return list.count;
}

void peer_close(peer *peer)
{
    b2DestroyWorld(peer->world);
    free(peer);
}
