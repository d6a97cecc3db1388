#include "geometry/blast.h"

#include "base/sort.h"

enum { STRIPS = 8 }; /* of the midpoint rule, for each stretch in which the strength falls */

/* By the nearest face, so that a blast just under the surface is like one just over it. Faces that
 * are equally near share the direction, which keeps a mirror image the same. */
static blast_front front_from_inside(const placed *piece)
{
    const vec2 origin = {0, 0};
    float height = -INFINITY;
    for (uint32_t face = 0; face < piece->count; face++)
        height = larger(height, above_face(piece, face, origin));
    vec2 inward = {0, 0};
    for (uint32_t face = 0; face < piece->count; face++)
        if (above_face(piece, face, origin) == height)
            inward = vec2_sub(inward, piece->normal[face]);
    float length = vec2_length(inward);
    return (blast_front){vec2_scale(inward, length > 0 ? 1 / length : 0), height - piece->radius,
                         1};
}

blast_front blast_front_at(const placed *piece)
{
    closest_points nearest =
        view_distance((convex_view){&(vec2){0, 0}, 1, 0}, placed_viewed(piece));
    blast_front front = nearest.cores_overlap && piece->count > 2
                            ? front_from_inside(piece)
                            : (blast_front){nearest.normal, nearest.distance, 1};
    if (front.distance < 0)
        front.share = larger(0, 1 + front.distance / placed_thickness(piece));
    return front;
}

uint64_t blast_projection(blast_front front, const placed *piece)
{
    vec2 across = vec2_perp(front.direction);
    float low = vec2_dot(across, placed_support(piece, vec2_scale(across, -1)));
    float high = vec2_dot(across, placed_support(piece, across));
    return (uint64_t)ascending_bits(low) << 32 | ascending_bits(high);
}

/* A width weighted by the blast's strength, and its first moment. */
typedef struct loading {
    float width, moment;
} loading;

static void add_strip(loading *sum, float middle, float width)
{
    sum->width += width;
    sum->moment += width * middle;
}

static void add_fading(loading *sum, blast blast, float distance, float low, float high)
{
    float width = (high - low) / STRIPS;
    for (uint32_t i = 0; width > 0 && blast.falloff > 0 && i < STRIPS; i++) {
        float middle = low + ((float)i + 0.5F) * width;
        float beyond = vec2_length((vec2){distance, middle}) - blast.radius;
        add_strip(sum, middle, width * lesser(1, larger(0, 1 - beyond / blast.falloff)));
    }
}

static float half_chord(float radius, float distance)
{
    return sqrtf(larger(0, (radius - distance) * (radius + distance)));
}

scree_push blast_impulse(blast blast, blast_front front, const uint64_t *projections,
                         uint32_t count)
{
    float distance = larger(front.distance, 0);
    float full = half_chord(blast.radius, distance);
    float reach = half_chord(blast.radius + blast.falloff, distance);
    loading sum = {0, 0};
    float covered = -reach;
    for (uint32_t i = 0; i < count; i++) {
        float low = larger(covered, float_of_ascending((uint32_t)(projections[i] >> 32)));
        float high = lesser(reach, float_of_ascending((uint32_t)projections[i]));
        float full_low = larger(low, -full);
        float full_high = lesser(high, full);
        add_fading(&sum, blast, distance, low, lesser(high, -full));
        add_strip(&sum, (full_low + full_high) / 2, larger(0, full_high - full_low));
        add_fading(&sum, blast, distance, larger(low, full), high);
        covered = larger(covered, high);
    }
    float impulse = blast.impulse * front.share;
    return (scree_push){vec2_scale(front.direction, impulse * sum.width), -impulse * sum.moment};
}
