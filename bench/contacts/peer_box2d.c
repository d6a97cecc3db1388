#include "peer.h"

#include "reader.h"
#include "support.h"

#include <box2d/box2d.h>
#include <stdlib.h>

struct peer {
    b2WorldId world;
    b2BodyId *watched;
    uint32_t count;
    b2ContactData *contacts;
};

static b2BodyId add_piece(b2WorldId world, const scree_drawn_piece *piece)
{
    const scree_convex *convex = &piece->convex;
    b2BodyDef def = b2DefaultBodyDef();
    def.type = piece->type == SCREE_BODY_DYNAMIC ? b2_dynamicBody : b2_staticBody;
    scree_vec2 origin = convex->vertices[0];
    def.position = (b2Pos){origin.x, origin.y};
    b2BodyId body = b2CreateBody(world, &def);
    b2Vec2 points[B2_MAX_POLYGON_VERTICES] = {0};
    for (uint32_t i = 0; i < convex->count; i++)
        points[i] = (b2Vec2){convex->vertices[i].x - origin.x, convex->vertices[i].y - origin.y};
    const b2ShapeDef shape = b2DefaultShapeDef();
    if (convex->count == 1) {
        b2CreateCircleShape(body, &shape, &(b2Circle){points[0], convex->radius});
    } else {
        b2Hull hull = b2ComputeHull(points, (int)convex->count);
        b2Polygon polygon = b2MakePolygon(&hull, convex->radius);
        b2CreatePolygonShape(body, &shape, &polygon);
    }
    return body;
}

peer *peer_open(const scree_drawn_piece *pieces, uint32_t piece_count, const scree_body *watched,
                uint32_t count)
{
    peer *made = allocate(1, sizeof *made);
    b2WorldDef def = b2DefaultWorldDef();
    def.enableSleep = false;
    made->world = b2CreateWorld(&def);
    made->watched = allocate(count, sizeof *made->watched);
    made->count = count;
    made->contacts = allocate((size_t)count * TOUCHES_PER_BODY, sizeof *made->contacts);
    for (const scree_drawn_piece *piece = pieces; piece < pieces + piece_count; piece++) {
        b2BodyId body = add_piece(made->world, piece);
        for (uint32_t i = 0; i < count; i++)
            if (watched[i].id == piece->body.id)
                made->watched[i] = body;
    }
    return made;
}

void peer_step(peer *peer)
{
    b2World_Step(peer->world, 1.0F / 60, 4);
}

uint32_t peer_read(peer *peer)
{
    int total = 0, room = (int)peer->count * TOUCHES_PER_BODY;
    for (uint32_t i = 0; i < peer->count; i++)
        total += b2Body_GetContactData(peer->watched[i], peer->contacts + total, room - total);
    return (uint32_t)total;
}

void peer_close(peer *peer)
{
    b2DestroyWorld(peer->world);
    free(peer->watched);
    free(peer->contacts);
    free(peer);
}
