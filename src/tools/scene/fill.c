#include "scene/fill.h"

#include "scene/copies.h"
#include "scene/values.h"

#include <stdlib.h>

static const field fill_fields[] = {
    {"area", .kind = FIELD_STRUCTURE},
    {"count", FIELD_COUNT, offsetof(fill_def, count), .max = SCENE_MAX_BODIES},
    {"of", .kind = FIELD_STRUCTURE},
    {0},
};

static scree_status read_area(const json_node *corners, const key_path *at, precise_box *area,
                              scree_error *error)
{
    if (json_length(corners) != 2)
        return expected("[[x0, y0], [x1, y1]]", corners, at, error);
    scree_status status = read_point(json_element(corners, 0), AT_INDEX(at, 0), &area->min, error);
    if (status == SCREE_OK)
        status = read_point(json_element(corners, 1), AT_INDEX(at, 1), &area->max, error);
    if (status == SCREE_OK && (area->min.x >= area->max.x || area->min.y > area->max.y))
        return INVALID(error, at, " must be [[x0, y0], [x1, y1]] with x0 < x1 and y0 <= y1");
    return status;
}

static scree_status read_def(const json_node *object, const key_path *at, fill_def *def,
                             scree_error *error)
{
    scree_status status = read_record(fill_fields, object, at, def, error);
    if (status != SCREE_OK)
        return status;
    if (!json_member(object, "count"))
        return expected("the number of copies", NULL, AT_KEY(at, "count"), error);
    return read_area(json_member(object, "area"), AT_KEY(at, "area"), &def->area, error);
}

/* Rounding the running total gives each fill its share to within one, and an exact sum. */
static void share_out(fill_def *defs, size_t count, uint32_t bodies)
{
    uint64_t total = 0, before = 0, given = 0;
    for (size_t i = 0; i < count; i++)
        total += defs[i].count;
    for (size_t i = 0; i < count && total; i++) {
        before += defs[i].count;
        defs[i].count = (uint32_t)((before * bodies + total / 2) / total - given);
        given += defs[i].count;
    }
}

/* Reads all but the templates, so that too many copies are refused before any is made. */
static scree_status read_defs(scene *s, const json_node *list, const key_path *at, uint32_t bodies,
                              fill_def *defs, scree_error *error)
{
    size_t count = 0;
    for (const json_node *fill = json_first(list); fill; fill = json_next(list, fill), count++) {
        scree_status status = read_def(fill, AT_INDEX(at, count), &defs[count], error);
        if (status != SCREE_OK)
            return status;
    }
    /* Any count past the limit is refused below, and this one cannot overflow a share. */
    if (bodies)
        share_out(defs, count, bodies > SCENE_MAX_BODIES ? SCENE_MAX_BODIES + 1 : bodies);
    for (size_t i = 0; i < count; i++) {
        s->size += defs[i].count;
        if (s->body_count + s->size > SCENE_MAX_BODIES)
            return SCENE_ERROR(error, SCREE_LIMIT, AT_KEY(AT_INDEX(at, i), "count"),
                               " takes the scene to %u bodies; the limit is %d",
                               s->body_count + s->size, SCENE_MAX_BODIES);
    }
    return SCREE_OK;
}

static scree_status make_copies(scene *s, const json_node *list, const key_path *at,
                                const fill_def *defs, uint64_t seed, scree_error *error)
{
    filler f;
    scree_status status = filler_begin(&f, s, seed, error);
    const json_node *fill = json_first(list);
    for (size_t i = 0; fill && status == SCREE_OK; fill = json_next(list, fill), i++) {
        const key_path *here = AT_INDEX(at, i);
        template_set templates;
        status = templates_read(&templates, &s->settings, json_member(fill, "of"),
                                AT_KEY(here, "of"), error);
        if (status == SCREE_OK)
            status = filler_add_copies(&f, defs[i], &templates, here, error);
        templates_free(&templates);
    }
    filler_end(&f);
    return status;
}

scree_status read_fills(scene *s, const json_node *list, const key_path *at,
                        const scene_choices *choices, scree_error *error)
{
    if (!json_is(list, IS_LIST))
        return expected("a list", list, at, error);
    size_t count = json_length(list);
    if (count > SCENE_MAX_FILLS)
        return SCENE_ERROR(error, SCREE_LIMIT, at, " is a list of %zu; the limit is %d", count,
                           SCENE_MAX_FILLS);
    fill_def *defs = calloc(count + 1, sizeof *defs);
    if (!defs)
        return NO_MEMORY(error);
    scree_status status = read_defs(s, list, at, choices->bodies, defs, error);
    if (status == SCREE_OK)
        status = make_copies(s, list, at, defs, choices->seed, error);
    free(defs);
    return status;
}
