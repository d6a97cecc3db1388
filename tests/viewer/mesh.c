#include "viewer/mesh.h"
#include "draw/renderer.h"

#include <criterion/criterion.h>
#include <string.h>

static const double PI = 3.14159265358979;

/* The area, in square points, of the triangles of a scene's bodies in a window of 800 by 600. */
static double drawn_area(const char *bodies, vec2 center, float scale)
{
    char text[512];
    (void)snprintf(text, sizeof text, "{\"bodies\": [%s]}", bodies);
    scene s;
    scene_instance instance;
    cr_assert_eq(scene_parse(&s, text, strlen(text), NULL, NULL), SCREE_OK);
    cr_assert_eq(scene_instantiate(&s, NULL, &instance, NULL), SCREE_OK);
    camera c = {.size = {800, 600}, .center = center, .scale = scale};
    world_renderer renderer = {0};
    mesh m = {0};
    mesh_begin(&m, c.size);
    cr_assert_eq(render_world(&renderer, instance.world, &c, &m.canvas, NULL), SCREE_OK);

    double area = 0;
    for (int i = 0; i < m.index_count; i += 3) {
        vec2 corner[3];
        for (int k = 0; k < 3; k++)
            memcpy(&corner[k], &m.vertices[m.indices[i + k]].position, sizeof *corner);
        vec2 u = vec2_sub(corner[1], corner[0]), v = vec2_sub(corner[2], corner[0]);
        area += fabs((double)vec2_cross(u, v)) / 2;
    }
    mesh_free(&m);
    renderer_free(&renderer);
    scene_instance_destroy(&instance);
    scene_free(&s);
    return area;
}

Test(mesh, a_shape_covers_its_area_and_an_outline_two_points_wide)
{
    const struct {
        const char *body;
        double area, perimeter;
    } cases[] = {
        {"{\"angle\": 1, \"shapes\": [{\"box\": [2, 1]}]}", 2, 6},
        {"{\"shapes\": [{\"circle\": 1}]}", PI, 2 * PI + 0.5}, /* a spoke is half as wide */
        {"{\"angle\": 2, \"shapes\": [{\"capsule\": [2, 0.5]}]}", 2 + PI / 4, 4 + PI},
        {"{\"shapes\": [{\"box\": [1, 1], \"round\": 0.5}]}", 3 + PI / 4, 4 + PI},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        double expected = cases[i].area * 100 * 100 + cases[i].perimeter * 100 * 2;
        cr_expect_float_eq(drawn_area(cases[i].body, (vec2){0, 0}, 100), expected, 0.005 * expected,
                           "%s", cases[i].body);
    }
}

Test(mesh, a_body_off_screen_has_no_triangles)
{
    const char *box = "{\"shapes\": [{\"box\": [1, 1]}]}";
    cr_expect_gt(drawn_area(box, (vec2){4.4F, 0}, 100), 0);
    cr_expect_eq(drawn_area(box, (vec2){4.6F, 0}, 100), 0);
}

Test(mesh, a_huge_body_is_cut_to_the_window)
{
    const char *box = "{\"angle\": 0.3, \"shapes\": [{\"box\": [500, 500]}]}";
    cr_expect_float_eq(drawn_area(box, (vec2){0, 0}, 100), 800 * 600, 10);
}
