/* scree decompose: an outline's convex pieces, as a summary, as JSON, or as a drawing. */
#include "cli/commands.h"
#include "cli/output.h"
#include "draw/decomposition.h"
#include "scene/outline_file.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct point {
    double x, y;
} point;

/* The shortest decimal that is the same float, so that 0.8 comes back as it was written. */
static double as_written(float value)
{
    char text[24];
    for (int digits = FLT_DIG; digits < FLT_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, (double)value);
        if ((float)strtod(text, NULL) == value)
            return strtod(text, NULL);
    }
    (void)snprintf(text, sizeof text, "%.*g", FLT_DECIMAL_DIG, (double)value);
    return strtod(text, NULL);
}

static point in_file(const outline_file *file, scree_vec2 at)
{
    return (point){file->origin[0] + as_written(at.x), file->origin[1] + as_written(at.y)};
}

/* Rounding to decimals can flatten or dent a corner that is all but straight. */
static bool convex_as_written(const outline_file *file, const scree_convex *piece)
{
    point a = in_file(file, piece->vertices[piece->count - 2]);
    point b = in_file(file, piece->vertices[piece->count - 1]);
    for (uint32_t i = 0; i < piece->count; i++) {
        point c = in_file(file, piece->vertices[i]);
        double left = (b.x - a.x) * (c.y - a.y), right = (b.y - a.y) * (c.x - a.x);
        if (left - right <= 1e-9 * (fabs(left) + fabs(right)))
            return false;
        a = b;
        b = c;
    }
    return true;
}

static void print_piece(FILE *stream, const outline_file *file, const scree_convex *piece,
                        bool in_full)
{
    for (uint32_t i = 0; i < piece->count; i++) {
        scree_vec2 vertex = piece->vertices[i];
        point at = in_full ? (point){file->origin[0] + (double)vertex.x,
                                     file->origin[1] + (double)vertex.y}
                           : in_file(file, vertex);
        int digits = in_full ? DBL_DECIMAL_DIG : DBL_DIG;
        fprintf(stream, "%s[%.*g, %.*g]", i ? ", " : "[", digits, at.x, digits, at.y);
    }
    fputc(']', stream);
}

/* All numbers, and up to a million pieces, so it is printed as it goes. */
static void print_json(FILE *stream, const outline_file *file)
{
    point centroid = in_file(file, file->info.centroid);
    fprintf(stream,
            "{\n  \"area\": %.9g,\n  \"centroid\": [%.15g, %.15g],\n  \"inertia\": %.8g,\n"
            "  \"pieces\": [",
            as_written(file->info.area), centroid.x, centroid.y, file->info.inertia);
    bool in_full = false;
    for (uint32_t i = 0; i < file->info.piece_count && !in_full; i++)
        in_full = !convex_as_written(file, &file->pieces[i]);
    for (uint32_t i = 0; i < file->info.piece_count && !ferror(stream); i++) {
        fputs(i ? ",\n    " : "\n    ", stream);
        print_piece(stream, file, &file->pieces[i], in_full);
    }
    fputs("\n  ]\n}\n", stream);
}

static void print_summary(FILE *stream, const outline_file *file)
{
    point centroid = in_file(file, file->info.centroid);
    fprintf(stream,
            "points    %u\nholes     %u\npieces    %u\narea      %.7g\ncentroid  (%.12g, %.12g)\n"
            "inertia   %.7g about the centroid, at density 1\n",
            file->point_count, file->rings.hole_count, file->info.piece_count,
            (double)file->info.area, centroid.x, centroid.y, file->info.inertia);
}

static outcome present(const outline_file *file, const char *input, output *svg, bool json)
{
    FILE *report = stdout;
    outcome result = outputs_open(svg, 1, input);
    if (result == DONE)
        result = outputs_place_report(svg, 1, json, &report);
    if (result == DONE && svg->stream)
        result = output_check_drawing(svg, decomposition_write_svg(file, svg->stream));
    result = outputs_finish(svg, 1, result);
    if (result == DONE)
        (json ? print_json : print_summary)(report, file);
    return result;
}

static outcome decompose(const command *self, int argc, char **argv)
{
    const char *path = NULL;
    bool json = false;
    output svg = {0};
    const command_option options[] = {
        {"json", "print the pieces and mass properties as one JSON object", .flag = &json},
        {"svg", "draw the pieces", .path = &svg.path},
        {0},
    };
    outcome result;
    if (!options_parse(self, options, argc, argv, &path, &result))
        return result;

    outline_file file;
    scree_error error;
    if (outline_file_load(&file, path, &error) == SCREE_OK)
        result = present(&file, path, &svg, json);
    else
        result = complain_of(input_title(path), &error);
    outline_file_free(&file);
    return result;
}

const command decompose_command = {
    .name = "decompose",
    .operand = "OUTLINE",
    .summary = "Split an outline into convex pieces",
    .details = "OUTLINE is a JSON file, or - for standard input, whose holes are optional:\n"
               "  {\"outline\": [[x, y], ...], \"holes\": [[[x, y], ...], ...]}\n",
    .run = decompose,
};
