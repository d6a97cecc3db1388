#include "collision/query/query_shape.h"

#include "geometry/convex.h"

static vec2 clamped(vec2 point, float limit)
{
    return (vec2){larger(lesser(point.x, limit), -limit), larger(lesser(point.y, limit), -limit)};
}

/* The origin is the box's point nearest the world's origin, since a side may be very far away. */
void query_set_box(query_request *query, scree_aabb box, float limit)
{
    vec2 low = clamped(box.min, limit);
    vec2 high = clamped(box.max, limit);
    query->origin = (vec2){larger(lesser(0, high.x), low.x), larger(lesser(0, high.y), low.y)};
    low = vec2_sub(low, query->origin);
    high = vec2_sub(high, query->origin);
    query->is_box = true;
    query->convex = (scree_convex){4, 0, {low, {high.x, low.y}, high, {low.x, high.y}}};
}

void query_set_convex(query_request *query, const scree_convex *convex, scree_transform at)
{
    query->origin = at.position;
    at.position = (vec2){0, 0};
    convex_place(convex, at, at.position, &query->convex);
}
