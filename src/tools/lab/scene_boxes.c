/* The boxes of a scene's bodies, as it runs. */
#include "lab/boxes.h"
#include "scene/error.h"

#include <stdlib.h>

typedef struct running {
    lab_boxes base;
    scene_instance instance;
    float dt;
    scree_aabb *boxes;
    scree_filter *filters;
    uint8_t *is_static;
} running;

static scree_status read_bounds(running *r, scree_error *error)
{
    return scree_bodies_get_bounds(r->instance.world, r->instance.bodies, sizeof(scree_body),
                                   r->base.frame.count, r->boxes, sizeof *r->boxes, error);
}

static scree_status advance(lab_boxes *self, scree_error *error)
{
    running *r = (running *)self;
    scree_status status = scree_world_step(r->instance.world, r->dt, error);
    return status == SCREE_OK ? read_bounds(r, error) : status;
}

static void close_running(lab_boxes *self)
{
    running *r = (running *)self;
    if (r->instance.world)
        scene_instance_destroy(&r->instance);
    free(r->boxes);
    free(r->filters);
    free(r->is_static);
    free(r);
}

/* A body passes a filter if any of its shapes might. Arrays that hold only defaults are left out.
 */
static void describe_bodies(running *r, const scene *s)
{
    scree_frame_def *frame = &r->base.frame;
    scree_frame_def_init(frame, sizeof *frame);
    frame->count = s->body_count;
    frame->boxes = r->boxes;
    frame->flags = SCREE_FRAME_SAME_STATIC;
    for (uint32_t i = 0; i < s->body_count; i++) {
        const scene_body *body = &s->bodies[i];
        scree_filter *filter = &r->filters[i];
        for (uint32_t k = 0; k < body->def.shape_count; k++) {
            filter->category |= s->shapes[body->first_shape + k].def.category;
            filter->mask |= s->shapes[body->first_shape + k].def.mask;
        }
        if (!filter->category || filter->mask != UINT64_MAX)
            frame->filters = r->filters;
        r->is_static[i] = body->def.type == SCREE_BODY_STATIC;
        if (r->is_static[i])
            frame->is_static = r->is_static;
    }
}

static scree_status start(running *r, const scene *s, const scree_world_def *base,
                          scree_error *error)
{
    size_t room = (size_t)s->body_count + 1;
    *r = (running){
        .base = {.frame_count = s->settings.steps + 1,
                 .most_boxes = s->body_count,
                 .advance = advance,
                 .close = close_running},
        .dt = s->settings.dt,
        .boxes = calloc(room, sizeof *r->boxes),
        .filters = calloc(room, sizeof *r->filters),
        .is_static = calloc(room, sizeof *r->is_static),
    };
    if (!r->boxes || !r->filters || !r->is_static)
        return NO_MEMORY(error);
    describe_bodies(r, s);
    scene_instance instance;
    scree_status status = scene_instantiate(s, base, &instance, error);
    if (status != SCREE_OK)
        return status;
    r->instance = instance;
    return read_bounds(r, error);
}

scree_status lab_boxes_of_scene(scene *s, const scree_world_def *base, lab_boxes **out,
                                scree_error *error)
{
    running *r = malloc(sizeof *r);
    scree_status status = r ? start(r, s, base, error) : NO_MEMORY(error);
    scene_free(s);
    if (status == SCREE_OK)
        *out = &r->base;
    else if (r)
        close_running(&r->base);
    return status;
}
