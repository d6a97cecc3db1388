#include "scene/builtin.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const scene_builtin builtins[] = {
    {"pyramid", "one pyramid of boxes at rest", 10000, build_pyramid},
    {"pyramids", "many pyramids of 55 boxes at rest", 22000, build_pyramids},
    {"rubble", "boxes of many sizes collapse into a bin", 10000, build_rubble},
    {"pile", "circles, boxes and 3- to 8-gons collapse into a bin", 10000, build_pile},
    {"compounds", "L, T and cross shapes; each of their two boxes counts", 10000, build_compounds},
    {"drum", "boxes churn in a turning square drum", 10000, build_drum},
    {"smash", "a heavy block ploughs through a weightless wall", 10000, build_smash},
    {"gas", "bouncy circles in a closed room", 10000, build_gas},
    {"net", "a net of circles and hinges hangs from three points", 10000, build_net},
    {"washer", "small boxes tumble in a toothed tub", 8000, build_washer},
    {"spinner", "a motor drives a bar through small mixed shapes", 6000, build_spinner},
    {"junkyard", "a plough crosses a tiled yard of polygons", 8000, build_junkyard},
    {"ragdolls", "ragdolls of 11 bodies each fall in a heap", 11000, build_ragdolls},
    {"bridge", "rocks fall on spans of hinged planks", 120, build_bridge},
    {"cars", "cars with sprung, driven wheels cross hills", 150, build_cars},
    {"concave", "stars, L shapes, crescents and rings pile up on hills", 2000, build_concave},
    {"level", "mixed shapes roll down tracks of separate tiles", 5000, build_level},
    {"hopper", "mixed shapes drain between two long slanted walls", 10000, build_hopper},
    {"terrain", "mixed shapes fall on one outline of 2,000 points", 4800, build_terrain},
    {"bullets", "bullets ricochet in a grid of rooms with thin walls", 10000, build_bullets},
    {"sleepers", "stacks fall asleep around a drum of 2,000 more boxes", 100000, build_sleepers},
    {"tiles", "static tiles surround a drum of 2,000 boxes", 100000, build_tiles},
    {"plank", "one loose plank carries every box", 4000, build_plank},
    {"tower", "a single stack of boxes", 20, build_tower},
    {"arch", "a round arch held by friction", 21, build_arch},
    {"cards", "a house of cards", 40, build_cards},
    {"masses", "a pyramid whose top box is 100 times as heavy", 55, build_masses},
    {"crammed", "circles and boxes in a room too small for them", 100, build_crammed},
    {"far", "a pyramid 10 km from the origin", 210, build_far},
    {"platformer", "debris in a level of tiles that the viewer lets you play", 300,
     build_platformer},
};

const scene_builtin *scene_builtin_at(size_t index)
{
    return index < sizeof builtins / sizeof *builtins ? &builtins[index] : NULL;
}

const scene_builtin *scene_builtin_named(const char *name)
{
    for (size_t i = 0; scene_builtin_at(i); i++)
        if (strcmp(builtins[i].name, name) == 0)
            return &builtins[i];
    return NULL;
}

/* Rounds by printing and parsing, because scaling by a power of ten would round twice. */
double rounded(double value, int decimals)
{
    char text[48];
    (void)snprintf(text, sizeof text, "%.*f", decimals, value);
    return strtod(text, NULL);
}

scene_body body_at(double x, double y)
{
    scene_body body = scene_default_body();
    body.def.position = (scree_vec2){(float)rounded(x, 4), (float)rounded(y, 4)};
    return body;
}

scene_shape circle_shape(double radius)
{
    scene_shape shape = scene_default_shape();
    shape.geometry.type = SCREE_GEOMETRY_CIRCLE;
    shape.geometry.radius = (float)radius;
    return shape;
}

scene_shape box_shape(double width, double height)
{
    scene_shape shape = scene_default_shape();
    shape.geometry.type = SCREE_GEOMETRY_BOX;
    shape.geometry.width = (float)width;
    shape.geometry.height = (float)height;
    return shape;
}

scene_shape capsule_shape(double length, double radius)
{
    scene_shape shape = circle_shape(radius);
    shape.geometry.type = SCREE_GEOMETRY_CAPSULE;
    shape.geometry.length = (float)length;
    return shape;
}

scene_shape regular_shape(uint32_t sides, double radius)
{
    scene_shape shape = circle_shape(radius);
    shape.geometry.type = SCREE_GEOMETRY_REGULAR;
    shape.geometry.sides = sides;
    return shape;
}

scene_shape shifted(scene_shape shape, double x, double y)
{
    shape.geometry.offset = (scree_vec2){(float)x, (float)y};
    return shape;
}

void add_simple_body(scene *s, scene_body body, scene_shape shape)
{
    scene_add_body(s, body);
    scene_add_shape(s, shape);
}

void add_slab(scene *s, double x, double y, double width, double height)
{
    scene_body slab = body_at(x, y);
    slab.def.type = SCREE_BODY_STATIC;
    add_simple_body(s, slab, box_shape(width, height));
}

void add_bin(scene *s, double width, double height)
{
    add_slab(s, 0, -1, width + 4, 2);
    add_slab(s, -width / 2 - 1, height / 2, 2, height);
    add_slab(s, width / 2 + 1, height / 2, 2, height);
}

/* Returns null, and marks the scene, if there is no memory. */
void *take(scene *s, size_t count, size_t size)
{
    void *block = calloc(count, size);
    s->out_of_memory |= !block;
    return block;
}

scree_vec2 point_at(double x, double y)
{
    return (scree_vec2){(float)rounded(x, 3), (float)rounded(y, 3)};
}

scree_vec2 polar(double radius, double turns)
{
    return point_at(radius * cos(2 * M_PI * turns), radius * sin(2 * M_PI * turns));
}

scene_joint joint_at(scree_joint_type type, uint32_t a, uint32_t b, double x, double y)
{
    scene_joint joint = scene_default_joint();
    joint.a = a;
    joint.b = b;
    joint.def.type = type;
    joint.def.anchor_a = joint.def.anchor_b = point_at(x, y);
    return joint;
}

scene_shape traced(scree_geometry_type type, const scree_vec2 *points, uint32_t count)
{
    scene_shape shape = scene_default_shape();
    shape.geometry.type = type;
    shape.geometry.points = points;
    shape.geometry.point_count = count;
    return shape;
}
