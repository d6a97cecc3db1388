/* Both shapes are placed relative to a's position, which keeps the numbers small however far the
 * pair is from the origin. */
#include "geometry/convex_pair.h"

#include "geometry/convex.h"

scree_collision convex_pair_collide(const scree_convex *a, scree_transform at_a,
                                    const scree_convex *b, scree_transform at_b, axis_log *log)
{
    scree_convex placed[2];
    convex_place(a, at_a, at_a.position, &placed[0]);
    convex_place(b, at_b, at_a.position, &placed[1]);
    return sat_collide(&(sat_shape){convex_viewed(&placed[0]), a->vertices, at_a.rotation},
                       &(sat_shape){convex_viewed(&placed[1]), b->vertices, at_b.rotation},
                       at_a.position, log);
}

scree_closest convex_pair_closest(const scree_convex *a, scree_transform at_a,
                                  const scree_convex *b, scree_transform at_b)
{
    scree_convex placed[2];
    convex_place(a, at_a, at_a.position, &placed[0]);
    convex_place(b, at_b, at_a.position, &placed[1]);
    closest_points found = convex_distance(&placed[0], &placed[1]);
    if (found.distance <= 0) {
        /* Dividing the overlap in the ratio of the radii gives a point within both. */
        float share = a->radius > 0 ? a->radius / (a->radius + b->radius) : 0;
        vec2 shared = vec2_add(found.on_a, vec2_scale(found.normal, share * found.distance));
        found = (closest_points){.on_a = shared, .on_b = shared};
    }
    return (scree_closest){found.distance, found.normal, vec2_add(at_a.position, found.on_a),
                           vec2_add(at_a.position, found.on_b)};
}
