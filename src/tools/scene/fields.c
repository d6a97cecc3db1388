#include "scene/fields.h"

#include <ctype.h>
#include <string.h>

#define SETTING(member) .offset = offsetof(scene_settings, member)
#define BODY(member) .offset = offsetof(scene_body, member)
#define SHAPE(member) .offset = offsetof(scene_shape, member)
#define GEOMETRY(member) .offset = offsetof(scree_geometry_def, member)

static const char *body_type_name(scree_body_type type)
{
    static const char *const names[] = {"dynamic", "static", "kinematic", NULL};
    return names[type];
}

const field settings_fields[] = {
    {"scree", .kind = FIELD_STRUCTURE},
    {"units_per_meter", FIELD_NUMBER, SETTING(units_per_meter), .min = 0.001, .max = 10000},
    {"body_size", FIELD_NUMBER, SETTING(body_size)},
    {"y_down", FIELD_BOOLEAN, SETTING(y_down)},
    {"gravity", FIELD_VECTOR, SETTING(gravity)},
    {"dt", FIELD_NUMBER, SETTING(dt), .min = 1e-9, .max = 1000},
    {"substeps", FIELD_COUNT, SETTING(substeps), .min = 1, .max = 256},
    {"steps", FIELD_COUNT, SETTING(steps), .max = SCENE_MAX_STEPS},
    {"sleep", FIELD_BOOLEAN, SETTING(sleep)},
    {"continuous", FIELD_BOOLEAN, SETTING(continuous)},
    {"friction_rule", FIELD_CHOICE, SETTING(friction_rule), .name_of = scree_combine_rule_name},
    {"restitution_rule", FIELD_CHOICE, SETTING(restitution_rule),
     .name_of = scree_combine_rule_name},
    {"bounce_threshold", FIELD_NUMBER, SETTING(bounce_threshold)},
    {"max_speed", FIELD_NUMBER, SETTING(max_speed)},
    {"contact_hertz", FIELD_NUMBER, SETTING(contact_hertz)},
    {"contact_damping_ratio", FIELD_NUMBER, SETTING(contact_damping_ratio)},
    {"contact_slop", FIELD_NUMBER, SETTING(contact_slop)},
    {"max_push_speed", FIELD_NUMBER, SETTING(max_push_speed)},
    {"joint_hertz", FIELD_NUMBER, SETTING(joint_hertz)},
    {"joint_damping_ratio", FIELD_NUMBER, SETTING(joint_damping_ratio)},
    {"sleep_speed", FIELD_NUMBER, SETTING(sleep_speed)},
    {"sleep_time", FIELD_NUMBER, SETTING(sleep_time)},
    {"hit_speed", FIELD_NUMBER, SETTING(hit_speed)},
    {"sleep_events", FIELD_BOOLEAN, SETTING(sleep_events)},
    {"bodies", .kind = FIELD_STRUCTURE},
    {"joints", .kind = FIELD_STRUCTURE},
    {"ignore", .kind = FIELD_STRUCTURE},
    {"fill", .kind = FIELD_STRUCTURE},
    {0},
};

const field body_fields[] = {
    {"type", FIELD_CHOICE, BODY(def.type), .name_of = body_type_name},
    {"position", FIELD_POSITION, BODY(def)},
    {"angle", FIELD_NUMBER, BODY(def.angle)},
    {"velocity", FIELD_VECTOR, BODY(def.velocity)},
    {"angular_velocity", FIELD_NUMBER, BODY(def.angular_velocity)},
    {"linear_damping", FIELD_NUMBER, BODY(def.linear_damping)},
    {"angular_damping", FIELD_NUMBER, BODY(def.angular_damping)},
    {"gravity_scale", FIELD_NUMBER, BODY(def.gravity_scale)},
    {"fixed_rotation", FIELD_FLAG, BODY(def.flags), .flag = SCREE_BODY_FIXED_ROTATION},
    {"bullet", FIELD_FLAG, BODY(def.flags), .flag = SCREE_BODY_BULLET},
    {"shapes", .kind = FIELD_STRUCTURE},
    {0},
};

const field shape_fields[] = {
    {"circle", .kind = FIELD_STRUCTURE},
    {"box", .kind = FIELD_STRUCTURE},
    {"capsule", .kind = FIELD_STRUCTURE},
    {"regular", .kind = FIELD_STRUCTURE},
    {"polygon", .kind = FIELD_STRUCTURE},
    {"holes", .kind = FIELD_STRUCTURE},
    {"chain", .kind = FIELD_STRUCTURE},
    {"hull", .kind = FIELD_STRUCTURE},
    {"loop", FIELD_FLAG, SHAPE(geometry.flags), .flag = SCREE_GEOMETRY_LOOP},
    {"offset", FIELD_VECTOR, SHAPE(geometry.offset)},
    {"angle", FIELD_NUMBER, SHAPE(geometry.angle)},
    {"round", FIELD_NUMBER, SHAPE(geometry.round)},
    {"density", FIELD_NUMBER, SHAPE(def.density)},
    {"friction", FIELD_NUMBER, SHAPE(def.friction)},
    {"static_friction", FIELD_NUMBER, SHAPE(def.static_friction)},
    {"restitution", FIELD_NUMBER, SHAPE(def.restitution)},
    {"rolling_resistance", FIELD_NUMBER, SHAPE(def.rolling_resistance)},
    {"surface_speed", FIELD_NUMBER, SHAPE(def.surface_speed)},
    {"category", FIELD_FILTER, SHAPE(def.category)},
    {"mask", FIELD_FILTER, SHAPE(def.mask)},
    {"group", FIELD_INTEGER, SHAPE(def.group), .min = INT32_MIN, .max = INT32_MAX},
    {"sensor", FIELD_FLAG, SHAPE(def.flags), .flag = SCREE_SHAPE_SENSOR},
    {"one_way", FIELD_FLAG, SHAPE(def.flags), .flag = SCREE_SHAPE_ONE_WAY},
    {0},
};

_Static_assert(sizeof settings_fields / sizeof(field) <= MAX_FIELDS &&
                   sizeof shape_fields / sizeof(field) <= MAX_FIELDS,
               "the longest tables must fit");

const outline_form outline_forms[] = {
    {"circle", "a radius", 1, {{"radius", FIELD_NUMBER, GEOMETRY(radius)}}},
    {"box",
     "[width, height]",
     2,
     {{"width", FIELD_NUMBER, GEOMETRY(width)}, {"height", FIELD_NUMBER, GEOMETRY(height)}}},
    {"capsule",
     "[length, radius]",
     2,
     {{"length", FIELD_NUMBER, GEOMETRY(length)}, {"radius", FIELD_NUMBER, GEOMETRY(radius)}}},
    {"regular",
     "[sides, radius]",
     2,
     {{"sides", FIELD_COUNT, GEOMETRY(sides), .min = 3, .max = 1024},
      {"radius", FIELD_NUMBER, GEOMETRY(radius)}}},
    {"polygon", .number_count = 0},
    {"chain", .number_count = 0},
    {"hull", .number_count = 0},
    {0},
};

const field *field_named(const field *fields, const char *name)
{
    for (const field *f = fields; f->name; f++)
        if (strcmp(f->name, name) == 0)
            return f;
    return NULL;
}

static const size_t SIZES[FIELD_STRUCTURE + 1] = {
    [FIELD_NUMBER] = sizeof(float),    [FIELD_VECTOR] = sizeof(scree_vec2),
    [FIELD_COUNT] = sizeof(uint32_t),  [FIELD_BOOLEAN] = sizeof(bool),
    [FIELD_FILTER] = sizeof(uint64_t), [FIELD_CHOICE] = sizeof(int32_t),
    [FIELD_INTEGER] = sizeof(int32_t),
};

bool field_differs(const field *f, const void *record, const void *defaults)
{
    const void *a = (const char *)record + f->offset, *b = (const char *)defaults + f->offset;
    if (f->kind == FIELD_FLAG)
        return (*(const uint32_t *)a ^ *(const uint32_t *)b) & f->flag;
    if (f->kind == FIELD_POSITION) {
        const scree_body_def *def = a;
        return def->position.x != 0 || def->position.y != 0 || def->offset.x != 0 ||
               def->offset.y != 0;
    }
    return memcmp(a, b, SIZES[f->kind]) != 0;
}

void field_copy(const field *f, const void *from, void *to)
{
    memcpy((char *)to + f->offset, (const char *)from + f->offset, SIZES[f->kind]);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The edit distance between the starts of two words, ignoring case. A substitution counts twice,
 * which brings "pos" nearer to "position" than to "type". */
static size_t edit_distance(const char *a, const char *b)
{
    enum { LONGEST = 32 };
    size_t a_length = strnlen(a, LONGEST), b_length = strnlen(b, LONGEST);
    size_t row[LONGEST + 1] = {0};
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            bool same = tolower((unsigned char)a[i]) == tolower((unsigned char)b[j]);
            size_t best = least(diagonal + (same ? 0 : 2), least(row[j], row[j + 1]) + 1);
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    return row[b_length];
}

const field *field_nearest(const field *fields, const char *name)
{
    const field *nearest = fields;
    double least_share = 1;
    for (const field *f = fields; f->name; f++) {
        double share =
            (double)edit_distance(name, f->name) / (double)(strlen(name) + strlen(f->name));
        if (share < least_share) {
            least_share = share;
            nearest = f;
        }
    }
    return nearest;
}
