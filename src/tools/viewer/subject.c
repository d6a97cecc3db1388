/* What a camera should frame. */
#include "viewer/scene_view.h"

#include <stdlib.h>

static const scree_aabb NOTHING = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

typedef struct sighting {
    scree_body body;
    scree_aabb box;
    bool dynamic, fixed;
} sighting;

static scree_aabb common(scree_aabb a, scree_aabb b)
{
    return (scree_aabb){{larger(a.min.x, b.min.x), larger(a.min.y, b.min.y)},
                        {lesser(a.max.x, b.max.x), lesser(a.max.y, b.max.y)}};
}

static scree_aabb grown(scree_aabb box, float share)
{
    float by = share * larger(box.max.x - box.min.x, box.max.y - box.min.y);
    return (scree_aabb){{box.min.x - by, box.min.y - by}, {box.max.x + by, box.max.y + by}};
}

/* The dynamic bodies within four standard deviations of their mean. */
static scree_aabb crowd_of(const sighting *seen, uint32_t count)
{
    vec2 mean = {0, 0};
    float members = 0, squares = 0;
    for (const sighting *s = seen; s < seen + count; s++) {
        if (!s->dynamic)
            continue;
        vec2 off = vec2_sub(s->box.min, mean); /* Welford's update */
        mean = vec2_add(mean, vec2_scale(off, 1 / ++members));
        squares += vec2_dot(off, vec2_sub(s->box.min, mean));
    }
    scree_aabb crowd = NOTHING;
    for (const sighting *s = seen; s < seen + count; s++) {
        vec2 off = vec2_sub(s->box.min, mean);
        if (members == 0 || (s->dynamic && vec2_dot(off, off) * members <= 16 * squares))
            crowd = aabb_joined(crowd, s->box);
    }
    return crowd;
}

static scree_aabb subject_of(const sighting *seen, uint32_t count)
{
    /* A few bodies need more of their surroundings than a crowd does. */
    scree_aabb crowd = crowd_of(seen, count), subject = grown(crowd, 2.0F / (float)count);
    scree_aabb near = grown(crowd, 0.25F + 12.0F / (float)count);
    for (const sighting *s = seen; s < seen + count; s++)
        if (scree_aabbs_overlap(s->box, near))
            subject = aabb_joined(subject, s->fixed ? common(s->box, near) : s->box);
    return subject;
}

scree_aabb world_subject(const scree_world *world)
{
    uint32_t count = 0;
    (void)scree_world_get_bodies(world, NULL, sizeof(scree_body), 0, &count, NULL);
    sighting *seen = count ? calloc(count, sizeof *seen) : NULL;
    scree_aabb subject = NOTHING;
    if (seen) {
        (void)scree_world_get_bodies(world, &seen->body, sizeof *seen, count, NULL, NULL);
        (void)scree_bodies_get_bounds(world, &seen->body, sizeof *seen, count, &seen->box,
                                      sizeof *seen, NULL);
        for (sighting *s = seen; s < seen + count; s++) {
            scree_body_state state = {0};
            (void)scree_body_get_state(world, s->body, &state, sizeof state, NULL);
            s->dynamic = state.type == SCREE_BODY_DYNAMIC && !state.lost;
            s->fixed = state.type == SCREE_BODY_STATIC;
        }
        subject = subject_of(seen, count);
    }
    free(seen);
    return subject.max.x > subject.min.x ? subject : (scree_aabb){{-10, -10}, {10, 10}};
}
