#include "outline.h"

#include "base/trig.h"
#include "geometry/convex.h"

shape_view view_of(const shape_set *set)
{
    return (shape_view){set->core, set->kind, set->hull, set->pose, set->residue};
}

static void store(shape_set *set, uint32_t row, form form, scree_convex convex)
{
    set->convex[row] = convex;
    set->form[row] = form;
    if (form == BOX) {
        set->kind[row] = KIND_BOX;
        set->core[row] = (piece_core){.half = convex.vertices[0]};
    } else if (form == CIRCLE) {
        set->kind[row] = KIND_CIRCLE;
        set->core[row] = (piece_core){.radius = convex.radius};
    } else {
        uint32_t slot = (row + 5) % SHAPES;
        set->kind[row] = form >= OCT ? KIND_OCT : KIND_QUAD;
        set->core[row] = (piece_core){.radius = convex.radius, .hull = slot};
        set->hull[slot] = hull_of(&convex);
    }
}

static bool is_round(form form)
{
    return form != BOX && form != QUAD && form != OCT;
}

static scree_convex rectangle(vec2 half)
{
    return (scree_convex){
        .count = 4, .vertices = {half, {-half.x, half.y}, {-half.x, -half.y}, {half.x, -half.y}}};
}

void set_any_shape(shape_set *set, uint32_t row, form form, point center)
{
    vec2 half;
    half.x = uniform_float(0.05, 0.7);
    half.y = uniform_float(0.05, 0.7);
    scree_convex convex = {.count = 1};
    if (form == BOX) {
        convex = rectangle(half);
    } else if (form != CIRCLE) {
        convex.count = form == CAPSULE ? 2 : (uint32_t)(form < OCT ? uniform(3, 5) : uniform(5, 9));
        for (uint32_t i = 0; i < convex.count; i++) {
            double angle = 2 * PI * (i + uniform(0, 0.7)) / convex.count;
            convex.vertices[i] = (vec2){half.x * (float)cos(angle), half.y * (float)sin(angle)};
        }
    }
    convex.radius = is_round(form) ? uniform_float(0.01, 0.4) : 0;
    store(set, row, form, convex);
    set->core[row].origin = vec2_of(one_in(2) ? any_point(0.3) : 0);
    set->pose[body_of(row)] = (body_pose){vec2_of(center), vec2_of(any_direction())};
}

void set_slab(shape_set *set, uint32_t row, form form, vec2 half, point center)
{
    float radius = is_round(form) ? half.y / (form == CAPSULE ? 1.0F : 2.0F) : 0;
    scree_convex convex = rectangle((vec2){half.x, half.y - radius});
    convex.radius = radius;
    if (form == CAPSULE)
        convex.count = 2;
    if (form >= OCT)
        convex.vertices[convex.count++] = (vec2){half.x + half.y, 0};
    store(set, row, form, convex);
    set->pose[body_of(row)] = (body_pose){vec2_of(center), {1, 0}};
}

outline outline_of(const shape_set *set, uint32_t row, point origin)
{
    const scree_convex *convex = &set->convex[row];
    body_pose pose = set->pose[body_of(row)];
    outline shape = {.count = convex->count, .radius = (double)convex->radius};
    for (uint32_t i = 0; i < shape.count; i++) {
        point local = point_of(set->core[row].origin) + point_of(convex->vertices[i]);
        shape.vertex[i] = point_of(pose.center) - origin + point_of(pose.rotation) * local;
    }
    return shape;
}

double support(const outline *shape, point direction)
{
    double most = -HUGE_VAL;
    for (uint32_t i = 0; i < shape->count; i++)
        most = fmax(most, dot(shape->vertex[i], direction));
    return most + shape->radius;
}

double gap_along(const outline *a, const outline *b, point axis)
{
    axis = cabs(axis) > 0 ? axis / cabs(axis) : 1;
    return -support(b, -axis) - support(a, axis);
}

static point outward(const outline *shape, uint32_t face)
{
    return (shape->vertex[face] - shape->vertex[(face + 1) % shape->count]) * QUARTER_TURN;
}

double face_separation(const outline *a, const outline *b)
{
    double widest = -HUGE_VAL;
    for (uint32_t i = 0; i < a->count; i++)
        widest = fmax(widest, gap_along(a, b, outward(a, i)));
    return widest;
}

/* The separation is greatest across a face, or else from a corner to a corner. */
double distance(const outline *a, const outline *b)
{
    double widest = fmax(face_separation(a, b), face_separation(b, a));
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t j = 0; j < b->count; j++)
            widest = fmax(widest, gap_along(a, b, b->vertex[j] - a->vertex[i]));
    return widest;
}
