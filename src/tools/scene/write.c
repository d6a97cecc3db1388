/* Scene files with a body or joint on each line, no defaults, and the shortest numbers that read
 * back exactly. A JSON library would print a float's 17 digits as a double; no user's text is
 * written here. */
#include "scene/ignored.h"
#include "scene/joints.h"
#include "scene/position.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void write_number(FILE *out, float value)
{
    /* "-0" would be read as an integer, which has no sign at zero. */
    char text[24] = "-0.0";
    for (int digits = FLT_DIG; value != 0 || !signbit(value); digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, (double)value);
        if (digits == FLT_DECIMAL_DIG || (float)strtod(text, NULL) == value)
            break;
    }
    fputs(text, out);
}

static void write_vector(FILE *out, scree_vec2 vector)
{
    fputc('[', out);
    write_number(out, vector.x);
    fputc(',', out);
    write_number(out, vector.y);
    fputc(']', out);
}

static void write_value(FILE *out, const field *f, const void *record)
{
    const void *value = (const char *)record + f->offset;
    switch (f->kind) {
    case FIELD_NUMBER:
        write_number(out, *(const float *)value);
        break;
    case FIELD_VECTOR:
        write_vector(out, *(const scree_vec2 *)value);
        break;
    case FIELD_POSITION: {
        const scree_body_def *def = value;
        write_position(out, position_joined(def->position, def->offset));
        break;
    }
    case FIELD_COUNT:
        fprintf(out, "%" PRIu32, *(const uint32_t *)value);
        break;
    case FIELD_INTEGER:
        fprintf(out, "%" PRId32, *(const int32_t *)value);
        break;
    case FIELD_BOOLEAN:
        fputs(*(const bool *)value ? "true" : "false", out);
        break;
    case FIELD_FLAG:
        fputs(*(const uint32_t *)value & f->flag ? "true" : "false", out);
        break;
    case FIELD_FILTER: /* Many JSON readers round integers past 2^53. */
        fprintf(out, *(const uint64_t *)value >> 53 ? "\"0x%" PRIx64 "\"" : "%" PRIu64,
                *(const uint64_t *)value);
        break;
    case FIELD_CHOICE:
        fprintf(out, "\"%s\"", f->name_of(*(const int32_t *)value));
        break;
    case FIELD_STRUCTURE:
        break;
    }
}

void write_record(FILE *out, const field *fields, const void *record, const void *defaults,
                  const char *before, const char *after)
{
    for (const field *f = fields; f->name; f++) {
        if (!field_differs(f, record, defaults))
            continue;
        fprintf(out, "%s\"%s\":", before, f->name);
        write_value(out, f, record);
        fputs(after, out);
    }
}

static void write_ring(FILE *out, scree_ring ring)
{
    for (size_t i = 0; i < ring.count; i++) {
        fputc(i ? ',' : '[', out);
        write_vector(out, ring.points[i]);
    }
    fputc(']', out);
}

static void write_outline(FILE *out, const scree_geometry_def *geometry)
{
    const outline_form *form = &outline_forms[geometry->type];
    fprintf(out, "\"%s\":", form->key);
    if (form->number_count == 0) {
        write_ring(out, (scree_ring){geometry->points, geometry->point_count});
    } else if (form->number_count == 1) {
        write_value(out, form->numbers, geometry);
    } else {
        for (size_t i = 0; i < form->number_count; i++) {
            fputc(i ? ',' : '[', out);
            write_value(out, &form->numbers[i], geometry);
        }
        fputc(']', out);
    }
    for (uint32_t i = 0; i < geometry->hole_count; i++) {
        fputs(i ? "," : ",\"holes\":[", out);
        write_ring(out, geometry->holes[i]);
    }
    if (geometry->hole_count)
        fputc(']', out);
}

static void write_body(FILE *out, const scene *s, const scene_body *body)
{
    const scene_body plain_body = scene_default_body();
    const scene_shape plain_shape = scene_default_shape();
    fputc('{', out);
    write_record(out, body_fields, body, &plain_body, "", ",");
    fputs("\"shapes\":[", out);
    for (uint32_t i = 0; i < body->def.shape_count; i++) {
        const scene_shape *shape = &s->shapes[body->first_shape + i];
        fputs(i ? ",{" : "{", out);
        write_outline(out, &shape->geometry);
        write_record(out, shape_fields, shape, &plain_shape, ",", "");
        fputc('}', out);
    }
    fputs("]}", out);
}

void scene_write(const scene *s, FILE *stream)
{
    const scene_settings defaults = scene_implied_settings(&s->settings);
    fprintf(stream, "{\"scree\":%d,", SCENE_FILE_VERSION);
    write_record(stream, settings_fields, &s->settings, &defaults, "", ",");
    fputs("\"bodies\":[", stream);
    for (uint32_t i = 0; i < s->body_count && !ferror(stream); i++) {
        fputs(i ? ",\n" : "\n", stream);
        write_body(stream, s, &s->bodies[i]);
    }
    for (uint32_t i = 0; i < s->joint_count && !ferror(stream); i++) {
        fputs(i ? ",\n" : "\n],\"joints\":[\n", stream);
        write_joint(stream, &s->joints[i]);
    }
    for (uint32_t i = 0; i < s->ignored_count && !ferror(stream); i++) {
        fputs(i ? ",\n" : "\n],\"ignore\":[\n", stream);
        write_ignored_pair(stream, &s->ignored[i]);
    }
    fputs("\n]}\n", stream);
}
