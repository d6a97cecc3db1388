#include "scene/outline_file.h"

#include "scene/rings.h"
#include "scene/scene.h"
#include "scene/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* An outline that is this many times its size from zero is measured from a round number near it. */
enum { FAR_OUT = 16 };

static void choose_origin(const json_node *points, double origin[2])
{
    double low[2] = {HUGE_VAL, HUGE_VAL}, high[2] = {-HUGE_VAL, -HUGE_VAL};
    for (const json_node *p = json_first(points); p; p = json_next(points, p)) {
        for (size_t axis = 0; axis < 2; axis++) {
            double value = json_number(json_element(p, axis));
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
static scree_status check_keys(const json_node *root, scree_error *error)
{
    static const char *const known[] = {"outline", "holes"};
    for (const json_node *key = json_first_key(root); key; key = json_next_key(root, key)) {
        const char *name = json_text(key);
        for (size_t i = 0; i < 2; i++) {
            if (strcasecmp(name, known[i]) != 0)
                continue;
            if (strcmp(name, known[i]) != 0)
                return INVALID(error, NULL, "%s must be spelled \"%s\"", name, known[i]);
            if (json_member(root, name) != json_next(root, key))
                return repeated_key(AT_KEY(NULL, name), error);
        }
    }
    return SCREE_OK;
}

static scree_status read_rings(outline_file *out, const json_node *root, scree_error *error)
{
    scree_status status = check_keys(root, error);
    if (status != SCREE_OK)
        return status;
    const json_node *points = json_member(root, "outline");
    if (!points)
        return INVALID(error, NULL,
                       "outline is missing; the file must be {\"outline\": [[x, y], ...]}");
    choose_origin(points, out->origin);
    status = read_points(points, AT_KEY(NULL, "outline"), 3, out->origin, &out->rings, error);
    if (status != SCREE_OK)
        return status;
    return read_holes(json_member(root, "holes"), AT_KEY(NULL, "holes"), out->origin, &out->rings,
                      error);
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
    json_node *root;
    scree_status status = json_parse_file(path, &root, error);
    if (status == SCREE_OK)
        status = read_rings(out, root, error);
    free(root);
    return status == SCREE_OK ? cut(out, error) : status;
}

void outline_file_free(outline_file *file)
{
    scene_free_points(&file->rings);
    free(file->pieces);
}
