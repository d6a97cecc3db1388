/* A scene's settings mean themselves, in its units. A world's definition states them in metres, and
 * most of them for bodies of 1 m. This file turns each into the other. */
#include "scene/error.h"
#include "scene/scene.h"

#include <math.h>

/* What a number of the definition is multiplied by, to give the scene's. */
typedef enum scaling { UNSCALED, UNITS_ONLY, AS_LENGTH, AS_SPEED, AS_TIME, AS_FREQUENCY } scaling;

typedef struct shared_number {
    const char *name;
    size_t in_settings, in_def;
    scaling scaling;
    float min, max; /* the library's, so that a refusal can be given in the scene's terms */
} shared_number;

#define SHARED(name) #name, offsetof(scene_settings, name), offsetof(scree_world_def, name)

static const shared_number NUMBERS[] = {
    {SHARED(bounce_threshold), AS_SPEED, 0, INFINITY},
    {SHARED(max_speed), UNITS_ONLY, 1e-6F, INFINITY},
    {SHARED(contact_hertz), AS_FREQUENCY, 1e-3F, 1e9F},
    {SHARED(contact_damping_ratio), UNSCALED, 0, 1e4F},
    {SHARED(contact_slop), AS_LENGTH, 0, 1},
    {SHARED(max_push_speed), AS_SPEED, 0, 1e7F},
    {SHARED(joint_hertz), AS_FREQUENCY, 1e-3F, 1e9F},
    {SHARED(joint_damping_ratio), UNSCALED, 0, 1e4F},
    {SHARED(sleep_speed), AS_SPEED, 1e-6F, 1e7F},
    {SHARED(sleep_time), AS_TIME, 1e-3F, 1e4F},
    {SHARED(hit_speed), AS_SPEED, 0, INFINITY},
    {0},
};

static float read_at(const void *record, size_t offset)
{
    return *(const float *)((const char *)record + offset);
}

static void write_at(void *record, size_t offset, float value)
{
    *(float *)((char *)record + offset) = value;
}

float scene_time_scale(const scene_settings *settings)
{
    return sqrtf(settings->body_size / settings->units_per_meter);
}

static float factor_of(const scene_settings *settings, scaling scaling)
{
    float units = settings->units_per_meter, time = scene_time_scale(settings);
    const float factors[] = {[UNSCALED] = 1,
                             [UNITS_ONLY] = units,
                             [AS_LENGTH] = settings->body_size,
                             [AS_SPEED] = units * time,
                             [AS_TIME] = time,
                             [AS_FREQUENCY] = 1 / time};
    return factors[scaling];
}

scene_settings scene_default_settings(float units_per_meter, float body_size, bool y_down)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    scene_settings settings = {
        .units_per_meter = units_per_meter,
        .body_size = body_size,
        .gravity = {0, (y_down ? -def.gravity.y : def.gravity.y) * units_per_meter},
        .substeps = def.substeps,
        .steps = 600,
        .friction_rule = def.friction_rule,
        .restitution_rule = def.restitution_rule,
        .y_down = y_down,
        .sleep = def.sleep,
        .continuous = def.continuous,
        .sleep_events = def.sleep_events,
    };
    settings.dt = scene_time_scale(&settings) / 60;
    for (const shared_number *n = NUMBERS; n->name; n++)
        write_at(&settings, n->in_settings,
                 read_at(&def, n->in_def) * factor_of(&settings, n->scaling));
    return settings;
}

scene_settings scene_implied_settings(const scene_settings *settings)
{
    scene_settings implied =
        scene_default_settings(settings->units_per_meter, settings->body_size, settings->y_down);
    implied.units_per_meter = 1;
    implied.body_size = settings->units_per_meter;
    implied.y_down = false;
    return implied;
}

static scree_status convert(const shared_number *n, const scene_settings *settings,
                            scree_world_def *def, scree_error *error)
{
    /* A limit is accepted as the message rounds it. */
    static const float ROUNDING = 1e-5F;
    float value = read_at(settings, n->in_settings), factor = factor_of(settings, n->scaling);
    float min = n->min * factor, max = n->max * factor;
    if (value >= min * (1 - ROUNDING) && value <= max * (1 + ROUNDING)) {
        write_at(def, n->in_def, fminf(fmaxf(value / factor, n->min), n->max));
        return SCREE_OK;
    }
    if (isinf(max))
        return INVALID(error, NULL, "%s is %g; it must be at least %g", n->name, (double)value,
                       (double)min);
    return INVALID(error, NULL, "%s is %g; it must be from %g to %g", n->name, (double)value,
                   (double)min, (double)max);
}

scree_status scene_apply_settings(const scene_settings *settings, scree_world_def *def,
                                  scree_error *error)
{
    float units = settings->units_per_meter;
    const shared_number size = {SHARED(body_size), UNITS_ONLY, 1e-6F / fminf(units, 1), 1e4F};
    scree_status status = convert(&size, settings, def, error);
    def->units_per_meter = units;
    def->gravity = (scree_vec2){settings->gravity.x / units, settings->gravity.y / units};
    def->default_gravity = false;
    def->y_down = settings->y_down;
    def->friction_rule = settings->friction_rule;
    def->restitution_rule = settings->restitution_rule;
    def->substeps = settings->substeps;
    def->sleep = settings->sleep;
    def->continuous = settings->continuous;
    def->sleep_events = settings->sleep_events;

    /* A default is the library's own number, which scaling there and back might round. */
    scree_world_def plain;
    scree_world_def_init(&plain, sizeof plain);
    const scene_settings defaults = scene_implied_settings(settings);
    for (const shared_number *n = NUMBERS; n->name && status == SCREE_OK; n++) {
        if (read_at(settings, n->in_settings) == read_at(&defaults, n->in_settings))
            write_at(def, n->in_def, read_at(&plain, n->in_def));
        else
            status = convert(n, settings, def, error);
    }
    return status;
}
