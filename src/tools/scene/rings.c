#include "scene/rings.h"

#include "scene/scene.h"
#include "scene/values.h"

#include <stdlib.h>
#include <string.h>

static scree_status read_ring(const json_node *list, const key_path *at, size_t fewest,
                              const double origin[2], scree_ring *ring, scree_error *error)
{
    size_t count = json_length(list);
    if (count < fewest)
        return expected(fewest == 2 ? "a list of two or more [x, y] points"
                                    : "a list of three or more [x, y] points",
                        list, at, error);
    if (count > SCENE_MAX_VERTICES)
        return SCENE_ERROR(error, SCREE_LIMIT, at, " has %zu vertices; the limit is %d", count,
                           SCENE_MAX_VERTICES);
    scree_vec2 *points = malloc(count * sizeof *points);
    if (!points)
        return NO_MEMORY(error);
    *ring = (scree_ring){points, count};
    const json_node *pair = json_first(list);
    for (size_t i = 0; i < count; i++, pair = json_next(list, pair)) {
        scree_precise_point point;
        scree_status status = read_point(pair, AT_INDEX(at, i), &point, error);
        if (status != SCREE_OK)
            return status;
        points[i] = (scree_vec2){(float)(point.x - origin[0]), (float)(point.y - origin[1])};
    }
    return SCREE_OK;
}

scree_status read_points(const json_node *list, const key_path *at, size_t fewest,
                         const double origin[2], scree_geometry_def *geometry, scree_error *error)
{
    scree_ring ring = {0};
    scree_status status = read_ring(list, at, fewest, origin, &ring, error);
    geometry->points = ring.points;
    geometry->point_count = (uint32_t)ring.count;
    return status;
}

scree_status read_holes(const json_node *list, const key_path *at, const double origin[2],
                        scree_geometry_def *geometry, scree_error *error)
{
    if (list && !json_is(list, IS_LIST))
        return expected("a list of rings", list, at, error);
    size_t count = json_length(list);
    if (count == 0)
        return SCREE_OK;
    scree_ring *holes = calloc(count, sizeof *holes);
    if (!holes)
        return NO_MEMORY(error);
    geometry->holes = holes;
    geometry->hole_count = (uint32_t)count;
    scree_status status = SCREE_OK;
    size_t total = geometry->point_count;
    const json_node *hole = json_first(list);
    for (size_t i = 0; i < count && status == SCREE_OK; i++, hole = json_next(list, hole)) {
        total += json_length(hole);
        if (total > SCENE_MAX_VERTICES)
            return SCENE_ERROR(error, SCREE_LIMIT, AT_INDEX(at, i),
                               " takes the outline past the limit of %d vertices",
                               SCENE_MAX_VERTICES);
        status = read_ring(hole, AT_INDEX(at, i), 3, origin, &holes[i], error);
    }
    return status;
}

scree_status restate_points_error(const char *text, scree_status status, const key_path *shape,
                                  const char *key, scree_error *error)
{
    static const char points[] = "points", of_hole[] = ".points";
    if (strncmp(text, points, strlen(points)) == 0) {
        const char *rest = text + strlen(points);
        return SCENE_ERROR(error, status, AT_KEY(shape, key), "%s%s",
                           *rest == ' ' ? ": the points" : "", rest);
    }
    /* A hole in a file is its list of points. */
    const char *member = strstr(text, of_hole);
    int length = (int)(member ? (size_t)(member - text) : strlen(text));
    return SCENE_ERROR(error, status, shape, "%s%.*s%s", shape ? "." : "", length, text,
                       member ? member + strlen(of_hole) : "");
}
