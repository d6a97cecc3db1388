#include "cli/collision_test.h"

#include <stdlib.h>

enum { MAX_AXES = 2 * SCREE_MAX_RING_VERTICES + 1 };

static outcome read_shape(tested_shape *shape, const live_scene *live, uint32_t index)
{
    const scene_body *body = &live->description.bodies[index];
    if (!body->def.shape_count)
        return COMPLAIN(BAD_INPUT, "%s: bodies[%u] has no shape to test", live->name, index);
    shape->at = scree_pose_to_transform((scree_pose){body->def.position, body->def.angle});
    const scree_world *world = live->instance.world;
    scree_geometry geometry = live->instance.geometries[body->first_shape];
    scree_error error;
    if (scree_geometry_get_pieces(world, geometry, NULL, 0, &shape->count, &error))
        return complain_of(live->name, &error);
    shape->pieces = calloc(shape->count, sizeof *shape->pieces);
    if (!shape->pieces)
        return COMPLAIN(FAILED, "out of memory");
    return scree_geometry_get_pieces(world, geometry, shape->pieces, shape->count, NULL, &error)
               ? complain_of(live->name, &error)
               : DONE;
}

outcome collision_test_run(collision_test *test, const live_scene *live)
{
    *test = (collision_test){.y_down = live->description.settings.y_down};
    if (live->description.body_count < 2)
        return COMPLAIN(BAD_INPUT, "%s: bodies has %u; a collision needs two", live->name,
                        live->description.body_count);
    for (uint32_t i = 0; i < 2; i++) {
        outcome read = read_shape(&test->shapes[i], live, i);
        if (read != DONE)
            return read;
    }
    test->axes = calloc(MAX_AXES, sizeof *test->axes);
    if (!test->axes)
        return COMPLAIN(FAILED, "out of memory");

    scree_pieces_def def;
    scree_pieces_def_init(&def, sizeof def);
    def.a = test->shapes[0].pieces;
    def.count_a = test->shapes[0].count;
    def.at_a = test->shapes[0].at;
    def.b = test->shapes[1].pieces;
    def.count_b = test->shapes[1].count;
    def.at_b = test->shapes[1].at;
    scree_error error;
    if (scree_pieces_explain(&def, &test->result, sizeof test->result, test->axes, MAX_AXES,
                             &error))
        return complain_of(live->name, &error);
    for (uint32_t i = 0; i < test->result.axis_count; i++)
        if (test->axes[i].overlap < test->axes[test->least].overlap)
            test->least = i;
    return DONE;
}

void collision_test_free(collision_test *test)
{
    free(test->shapes[0].pieces);
    free(test->shapes[1].pieces);
    free(test->axes);
}

sentence collision_test_summary(const collision_test *test)
{
    sentence s = {"Not colliding: the shapes only touch"};
    const scree_collision *hit = &test->result.collision;
    if (hit->point_count)
        (void)snprintf(s.text, sizeof s.text,
                       "Colliding: B clears A by moving %.6g along (%.4g, %.4g)",
                       (double)hit->depth, (double)hit->normal.x + 0, (double)hit->normal.y + 0);
    else if (test->axes[test->least].overlap < 0)
        (void)snprintf(s.text, sizeof s.text, "Not colliding: the shapes are %.6g apart",
                       (double)test->result.distance);
    return s;
}
