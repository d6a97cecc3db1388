/* The time to turn a world into the triangles of one frame, on one thread. */
#include "draw/renderer.h"
#include "model.h"
#include "support.h"
#include "viewer/mesh.h"

#include <stdlib.h>

enum { BODIES = 10000, STEPS = 60, FRAMES = 60 };

/* The part of the viewer's window that shows the world, and the part that a fit fills. */
static const vec2 WINDOW = {950, 800}, ROOM = {874, 608};

static scree_aabb dynamic_bounds(const scene *s, const scene_instance *instance)
{
    scree_aabb all = EMPTY_AABB;
    for (uint32_t i = 0; i < s->body_count; i++) {
        scree_aabb box;
        scree_error error;
        require(scree_bodies_get_bounds(instance->world, &instance->bodies[i], 0, 1, &box,
                                        sizeof box, &error),
                &error);
        if (s->bodies[i].def.type == SCREE_BODY_DYNAMIC)
            all = aabb_union(all, box);
    }
    return all;
}

static void time_frames(scree_world *world, const camera *c, int32_t colouring)
{
    world_renderer renderer = {.style.colouring = colouring};
    mesh m = {0};
    double ms[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        scree_error error;
        double start = now_ms();
        mesh_begin(&m, WINDOW);
        require(render_world(&renderer, world, c, &m.canvas, &error), &error);
        ms[i] = now_ms() - start;
    }
    printf("%9.2f (%6d)", quantile(ms, FRAMES, 0.5), m.vertex_count);
    mesh_free(&m);
    renderer_free(&renderer);
}

static void report_scene(const char *name)
{
    scene s;
    scene_instance instance;
    scree_error error;
    require(scene_load(&s, name, &(scene_choices){.bodies = BODIES, .seed = 1}, &error), &error);
    require(scene_instantiate(&s, NULL, &instance, &error), &error);
    for (int i = 0; i < STEPS; i++)
        require(scree_world_step(instance.world, s.settings.dt, &error), &error);

    camera c = {.size = WINDOW};
    camera_fit(&c, dynamic_bounds(&s, &instance), ROOM);
    printf("%-10s", name);
    time_frames(instance.world, &c, BY_SPEED);
    time_frames(instance.world, &c, BY_ISLAND);
    camera_zoom(&c, vec2_scale(WINDOW, 0.5F), 8);
    time_frames(instance.world, &c, BY_SPEED);
    putchar('\n');
    scene_instance_destroy(&instance);
    scene_free(&s);
}

static void report_vertices(void)
{
    printf("Median ms (vertices) for a frame of 10,000 bodies\n%-10s%18s%18s%18s\n", "",
           "all in view", "by island", "zoomed in 8 times");
    for (size_t i = 0; i < SCENE_SUITE_SIZE; i++)
        report_scene(scene_builtin_at(i)->name);
}

int main(int argc, char **argv)
{
    static const bench_part parts[] = {{"vertices", report_vertices}, {0}};
    return run_parts(parts, argc, argv);
}
