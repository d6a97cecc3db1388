#include "scene/outline_file.h"

#include "scene/file.h"
#include "scene/json.h"
#include "scene/rings.h"
#include "scene/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* An outline that is this many times its size from zero is measured from a round number near it. */
enum { FAR_OUT = 16 };

static void choose_origin(json_t *points, double origin[2])
{
    double low[2] = {HUGE_VAL, HUGE_VAL}, high[2] = {-HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < json_array_size(points); i++) {
        for (size_t axis = 0; axis < 2; axis++) {
            double value = json_number_value(json_array_get(json_array_get(points, i), axis));
            low[axis] = fmin(low[axis], value);
            high[axis] = fmax(high[axis], value);
        }
    }
    double size = fmax(high[0] - low[0], high[1] - low[1]);
    if (!isnormal(size))
        return;
    double unit = exp2(floor(log2(size)));
    for (size_t axis = 0; axis < 2; axis++)
        if (fabs(low[axis]) > FAR_OUT * size)
            origin[axis] = unit * round(low[axis] / unit);
}

/* Unknown keys are ignored, so a misspelling such as "Holes" would otherwise pass unnoticed. */
static scree_status check_spelling(json_t *root, scree_error *error)
{
    static const char *const known[] = {"outline", "holes"};
    for (void *it = json_object_iter(root); it; it = json_object_iter_next(root, it)) {
        const char *key = json_object_iter_key(it);
        for (size_t i = 0; i < 2; i++)
            if (strcasecmp(key, known[i]) == 0 && strcmp(key, known[i]) != 0)
                return INVALID(error, NULL, "%s must be spelled \"%s\"", key, known[i]);
    }
    return SCREE_OK;
}

static scree_status read_rings(outline_file *out, json_t *root, scree_error *error)
{
    scree_status status = check_spelling(root, error);
    if (status != SCREE_OK)
        return status;
    json_t *points = json_object_get(root, "outline");
    if (!points)
        return INVALID(error, NULL,
                       "outline is missing; the file must be {\"outline\": [[x, y], ...]}");
    choose_origin(points, out->origin);
    status = read_points(points, AT_KEY(NULL, "outline"), 3, out->origin, &out->rings, error);
    if (status != SCREE_OK)
        return status;
    return read_holes(json_object_get(root, "holes"), AT_KEY(NULL, "holes"), out->origin,
                      &out->rings, error);
}

static scree_status cut(outline_file *out, scree_error *error)
{
    scree_outline_def def;
    scree_outline_def_init(&def, sizeof def);
    def.points = out->rings.points;
    def.point_count = out->point_count = out->rings.point_count;
    def.holes = out->rings.holes;
    def.hole_count = out->rings.hole_count;
    for (uint32_t i = 0; i < def.hole_count; i++)
        out->point_count += (uint32_t)def.holes[i].count;
    uint32_t capacity = 2 * out->point_count;
    out->pieces = calloc(capacity, sizeof *out->pieces);
    if (!out->pieces)
        return NO_MEMORY(error);

    scree_error refusal;
    scree_status status = scree_outline_decompose(&def, out->pieces, capacity, &out->info,
                                                  sizeof out->info, &refusal);
    if (status == SCREE_OK)
        return status;
    size_t used = strlen(refusal.message);
    if ((out->origin[0] != 0 || out->origin[1] != 0) && strstr(refusal.message, " at ("))
        (void)snprintf(refusal.message + used, sizeof refusal.message - used,
                       ", measured from (%.15g, %.15g)", out->origin[0], out->origin[1]);
    return restate_points_error(refusal.message, status, NULL, "outline", error);
}

scree_status outline_file_load(outline_file *out, const char *path, scree_error *error)
{
    *out = (outline_file){0};
    char *text = NULL;
    size_t length = 0;
    json_t *root = NULL;
    scree_status status = scene_read_file(path, &text, &length, error);
    if (status == SCREE_OK)
        status = scene_parse_json(text, length, &root, error);
    if (status == SCREE_OK)
        status = read_rings(out, root, error);
    free(text);
    json_decref(root);
    return status == SCREE_OK ? cut(out, error) : status;
}

void outline_file_free(outline_file *file)
{
    scene_free_points(&file->rings);
    free(file->pieces);
}
