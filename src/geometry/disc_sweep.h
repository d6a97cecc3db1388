/* The commonest hits, which have a closed form: a disc that is centred on its body, against another
 * or against a face of a piece that does not turn. */
#pragma once

#include "geometry/impact.h"

typedef enum disc_verdict { DISC_MISSES, DISC_HITS, DISC_UNDECIDED } disc_verdict;

/* A point that moves by `shift` against one `apart` from it. It hits if it comes within `deep`, and
 * does so at the time that it is within `touch`. It must start further off than that. */
static inline disc_verdict sweep_discs(vec2 apart, vec2 shift, float touch, float deep, float *time)
{
    float along = vec2_dot(apart, shift);
    float across = vec2_cross(apart, shift);
    float squared = vec2_dot(shift, shift);
    float room = deep * deep * squared - across * across;
    if (!(along > 0 && room > 0 && along - sqrtf(room) < squared))
        return DISC_MISSES;
    *time = larger((along - sqrtf(touch * touch * squared - across * across)) / squared, 0);
    return DISC_HITS;
}

/* The same for a point and a piece's core, if the point stays over one face from `touch` to `deep`.
 * That face is the last whose line it comes so near to. */
static inline disc_verdict sweep_disc_at_faces(vec2 point, vec2 shift, const placed *piece,
                                               float touch, float deep, approach *at)
{
    uint32_t entered = 0;
    float latest = 0;
    for (uint32_t face = 0; face < piece->count; face++) {
        float height = above_face(piece, face, point);
        float end = height + vec2_dot(piece->normal[face], shift);
        if (height > deep && end > deep)
            return DISC_MISSES;
        float time = height > touch ? (height - touch) / (height - end) : 0;
        entered = time > latest ? face : entered;
        latest = larger(time, latest);
    }
    vec2 normal = piece->normal[entered];
    vec2 start = vec2_unrotate(normal, vec2_sub(point, piece->vertex[entered]));
    vec2 rate = vec2_unrotate(normal, shift);
    float length = vec2_cross(normal, vec2_sub(face_end(piece, entered), piece->vertex[entered]));
    if (latest == 0)
        return DISC_UNDECIDED;
    float first = start.y + rate.y * latest;
    float last = start.y + rate.y * (deep - start.x) / rate.x;
    if (!(lesser(first, last) >= 0 && larger(first, last) <= length))
        return DISC_UNDECIDED;
    *at = (approach){
        latest,
        {.normal = vec2_scale(normal, -1), .point = vec2_add(point, vec2_scale(shift, latest))}};
    return DISC_HITS;
}
