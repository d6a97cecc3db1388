#include "scene/position.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* Powers of ten are exact up to the 22nd, so each quotient is the double that strtod would give. */
static double shortest_decimal(float value)
{
    double power = 1;
    for (int decimals = 0; decimals <= 22; decimals++) {
        double decimal = round((double)value * power) / power;
        if ((float)decimal == value)
            return decimal;
        power *= 10;
    }
    return (double)value;
}

scree_precise_point position_joined(scree_vec2 vector, scree_precise_point offset)
{
    return (scree_precise_point){shortest_decimal(vector.x) + offset.x,
                                 shortest_decimal(vector.y) + offset.y};
}

void position_split(scree_precise_point point, scree_vec2 *vector, scree_precise_point *offset)
{
    *vector = (scree_vec2){(float)point.x, (float)point.y};
    *offset = (scree_precise_point){point.x - shortest_decimal(vector->x),
                                    point.y - shortest_decimal(vector->y)};
}

/* The library forgives fixed shapes the rounding of the vector that placed them. Near the origin
 * that suits a file whose numbers were once floats. Far out it would hide real steps and gaps. */
void position_for_world(const scene_settings *settings, scree_vec2 *vector,
                        scree_precise_point *offset)
{
    static const double NEAR_IN_BODIES = 2000;
    scree_precise_point point = position_joined(*vector, *offset);
    bool is_near = fabs(point.x) + fabs(point.y) < NEAR_IN_BODIES * (double)settings->body_size;
    *vector = is_near ? (scree_vec2){(float)point.x, (float)point.y} : (scree_vec2){0, 0};
    *offset = (scree_precise_point){point.x - (double)vector->x, point.y - (double)vector->y};
}

scree_status read_position(const json_node *value, const key_path *at, scree_vec2 *vector,
                           scree_precise_point *offset, scree_error *error)
{
    scree_precise_point point;
    scree_status status = read_point(value, at, &point, error);
    if (status == SCREE_OK)
        position_split(point, vector, offset);
    return status;
}

static void write_coordinate(FILE *out, double value)
{
    char text[32];
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    fputs(text, out);
}

void write_position(FILE *out, scree_precise_point point)
{
    fputc('[', out);
    write_coordinate(out, point.x);
    fputc(',', out);
    write_coordinate(out, point.y);
    fputc(']', out);
}
