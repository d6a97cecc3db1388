#include "cli/digests.h"

#include "scene/position.h"

#include <stdlib.h>
#include <string.h>

static const uint64_t MARK = 0xd1ULL << 56;

/* The finaliser is that of SplitMix64. Adding zero makes one number of -0 and 0. */
static uint64_t mix(uint64_t digest, double number)
{
    uint64_t bits;
    memcpy(&bits, &(double){number + 0.0}, sizeof bits);
    digest = (digest ^ bits) + 0x9e3779b97f4a7c15;
    digest = (digest ^ digest >> 30) * 0xbf58476d1ce4e5b9;
    digest = (digest ^ digest >> 27) * 0x94d049bb133111eb;
    return digest ^ digest >> 31;
}

static uint64_t mix_vector(uint64_t digest, scree_vec2 vector)
{
    return mix(mix(digest, (double)vector.x), (double)vector.y);
}

static uint64_t mix_ring(uint64_t digest, scree_ring ring)
{
    for (uint64_t i = 0; i < ring.count; i++)
        digest = mix_vector(digest, ring.points[i]);
    return mix(digest, (double)ring.count);
}

static uint64_t shape_tag(const scree_geometry_def *g)
{
    const float sizes[] = {g->radius, g->width, g->height, g->length, g->angle, g->round};
    uint64_t digest = mix_vector(mix(mix(mix(0, g->type), g->sides), g->flags), g->offset);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        digest = mix(digest, (double)sizes[i]);
    digest = mix_ring(digest, (scree_ring){g->points, g->points ? g->point_count : 0});
    for (uint32_t i = 0; i < g->hole_count; i++)
        digest = mix_ring(digest, g->holes[i]);
    return MARK | (digest & DIGEST_OUTLINE);
}

static uint64_t body_tag(const scree_body_def *def, uint32_t joint_count)
{
    scree_precise_point at = position_joined(def->position, def->offset);
    return MARK | (mix(mix(mix(0, at.x), at.y), (double)def->angle) & DIGEST_POSE) |
           (mix(mix_vector(0, def->velocity), (double)def->angular_velocity) & DIGEST_VELOCITY) |
           (mix(0, joint_count) & DIGEST_JOINTS);
}

/* The handles are the scene's own, so no call here can fail. */
outcome digests_attach(const live_scene *live)
{
    const scene *s = &live->description;
    scree_world *world = live->instance.world;
    scree_shape *shapes = calloc((size_t)s->shape_count + 1, sizeof *shapes);
    if (!shapes)
        return COMPLAIN(FAILED, "out of memory");
    for (uint32_t i = 0; i < s->body_count; i++) {
        const scene_body *body = &s->bodies[i];
        scree_body handle = live->instance.bodies[i];
        uint32_t joint_count = 0, shape_count = 0;
        (void)scree_body_get_joints(world, handle, NULL, 0, &joint_count, NULL);
        (void)scree_bodies_set_tags(world, &handle, 0, 1,
                                    &(uint64_t){body_tag(&body->def, joint_count)}, 0, NULL);
        (void)scree_body_get_shapes(world, handle, shapes, s->shape_count, &shape_count, NULL);
        for (uint32_t k = 0; k < shape_count; k++) {
            uint64_t tag = shape_tag(&s->shapes[body->first_shape + k].geometry);
            (void)scree_shapes_set_tags(world, &shapes[k], 0, 1, &tag, 0, NULL);
        }
    }
    free(shapes);
    return DONE;
}

bool digests_differ(uint64_t saved, uint64_t fresh, uint64_t part)
{
    return (saved & ~DIGEST_OUTLINE) == MARK && (saved ^ fresh) & part;
}
