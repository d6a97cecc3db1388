#include "scene/templates.h"

#include "scene/bodies.h"
#include "scene/values.h"

#include <stdlib.h>
#include <string.h>

uint32_t count_pieces(const scene_body *body, const scene_instance *made)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < body->def.shape_count; i++) {
        uint32_t count = 0;
        (void)scree_geometry_get_pieces(made->world, made->geometries[body->first_shape + i], NULL,
                                        0, &count, NULL);
        total += count;
    }
    return total;
}

static scree_status measure(template_set *set, const key_path *at, scree_error *error)
{
    static const char LIST[] = "bodies";
    const scene *s = &set->description;
    scene_instance made;
    scree_error refusal;
    if (scene_instantiate(s, NULL, &made, &refusal) != SCREE_OK) {
        bool names_body = strncmp(refusal.message, LIST, strlen(LIST)) == 0;
        return SCENE_ERROR(error, refusal.status, at, "%s%s", names_body ? "" : ": ",
                           refusal.message + (names_body ? strlen(LIST) : 0));
    }
    for (uint32_t i = 0; i < s->body_count; i++)
        set->pieces[i] = count_pieces(&s->bodies[i], &made);
    scree_status status =
        scree_bodies_get_bounds(made.world, made.bodies, sizeof *made.bodies, s->body_count,
                                set->bounds, sizeof *set->bounds, error);
    scene_instance_destroy(&made);
    return status;
}

scree_status templates_read(template_set *set, const scene_settings *settings,
                            const json_node *list, const key_path *at, scree_error *error)
{
    *set = (template_set){.description.settings = *settings};
    scene *s = &set->description;
    size_t count = json_length(list);
    if (count == 0)
        return expected("a list of one or more bodies", list, at, error);
    scree_status status = read_list(s, list, at, read_body, error);
    if (status != SCREE_OK)
        return status;
    for (uint32_t i = 0; i < s->body_count; i++) {
        s->bodies[i].def.position = (scree_vec2){0, 0};
        s->bodies[i].def.offset = (scree_precise_point){0, 0};
    }
    set->bounds = calloc(count, sizeof *set->bounds);
    set->pieces = calloc(count, sizeof *set->pieces);
    return set->bounds && set->pieces ? measure(set, at, error) : NO_MEMORY(error);
}

void templates_free(template_set *set)
{
    scene_free(&set->description);
    free(set->bounds);
    free(set->pieces);
}

scree_status templates_move_shapes(template_set *set, scene *s, scree_error *error)
{
    scene *from = &set->description;
    uint32_t count = s->shape_count + from->shape_count;
    scene_shape *shapes = realloc(s->shapes, ((size_t)count + 1) * sizeof *shapes);
    if (!shapes)
        return NO_MEMORY(error);
    for (uint32_t i = 0; i < from->shape_count; i++)
        shapes[s->shape_count + i] = from->shapes[i];
    for (uint32_t i = 0; i < from->body_count; i++)
        from->bodies[i].first_shape += s->shape_count;
    from->shape_count = 0;
    s->shapes = shapes;
    s->shape_count = s->shape_capacity = count;
    return SCREE_OK;
}
