#include "cli/collision_picture.h"
#include "cli/commands.h"
#include "cli/json_report.h"
#include "cli/output.h"
#include "draw/sat_diagram.h"

enum { SVG, PNG, OUTPUT_COUNT };

/* Adding 0 turns -0 into 0. */
static double tidy(float value)
{
    return (double)value + 0;
}

static json_t *json_pair(float x, float y)
{
    return json_pack("[ff]", tidy(x), tidy(y));
}

static outcome print_test_json(FILE *out, const collision_test *test)
{
    const scree_collision *hit = &test->result.collision;
    json_t *points = json_array(), *axes = json_array();
    int failed = 0;
    for (uint32_t i = 0; i < hit->point_count; i++)
        failed |= json_array_append_new(points, json_pair(hit->points[i].x, hit->points[i].y));
    /* clang-format off */
    for (const scree_axis *x = test->axes; x < test->axes + test->result.axis_count; x++)
        failed |= json_array_append_new(axes, json_pack("{so so so sf ss}",
            "axis", json_pair(x->axis.x, x->axis.y),
            "a", json_pair(x->a[0], x->a[1]),
            "b", json_pair(x->b[0], x->b[1]),
            "overlap", tidy(x->overlap),
            "source", axis_source_name(x->source)));
    json_t *report = json_pack("{sb so sf so so sf sb so}",
        "colliding", hit->point_count > 0,
        "normal", json_pair(hit->normal.x, hit->normal.y),
        "depth", tidy(hit->depth),
        "mtv", json_pair(hit->mtv.x, hit->mtv.y),
        "points", points,
        "distance", tidy(test->result.distance),
        "convex", test->result.convex,
        "axes", axes);
    /* clang-format on */
    return print_json(out, report, !failed, FLOAT_DIGITS);
}

static outcome print_text(FILE *out, const collision_test *test)
{
    const scree_collision *hit = &test->result.collision;
    fprintf(out, "%s\n", collision_test_summary(test).text);
    if (!test->result.convex)
        fprintf(
            out,
            "  The shapes are not both convex. Below are piece %u of A's %u and %u of B's %u.\n",
            test->result.piece_a + 1, test->shapes[0].count, test->result.piece_b + 1,
            test->shapes[1].count);
    for (uint32_t i = 0; i < hit->point_count; i++)
        fprintf(out, "  Contact at (%g, %g), %g deep\n", tidy(hit->points[i].x),
                tidy(hit->points[i].y), tidy(hit->point_depths[i]));
    fprintf(out, "\n  %-15s%16s%22s%22s%11s\n", "From", "Axis", "Projection of A",
            "Projection of B", "Overlap");
    for (const scree_axis *x = test->axes; x < test->axes + test->result.axis_count; x++) {
        const char *note = x == &test->axes[test->least] ? "  least" : "";
        fprintf(out, "  %-15s%8.4f%8.4f %10.5g %10.5g %10.5g %10.5g %10.5g%s\n",
                axis_source_name(x->source), tidy(x->axis.x), tidy(x->axis.y), tidy(x->a[0]),
                tidy(x->a[1]), tidy(x->b[0]), tidy(x->b[1]), tidy(x->overlap),
                x->overlap > 0 ? note : "  separates");
    }
    return DONE;
}

static outcome present(const collision_test *test, output *outputs, const char *input, bool json)
{
    FILE *report = stdout;
    outcome result = outputs_open(outputs, OUTPUT_COUNT, input);
    if (result == DONE)
        result = outputs_place_report(outputs, OUTPUT_COUNT, json, &report);
    for (const output *out = outputs; out < outputs + OUTPUT_COUNT && result == DONE; out++) {
        image_format format = out == &outputs[PNG] ? IMAGE_PNG : IMAGE_SVG;
        if (out->stream)
            result = output_check_drawing(out, collision_picture_write(test, format, out->stream));
    }
    result = outputs_finish(outputs, OUTPUT_COUNT, result);
    if (result != DONE)
        return result;
    return json ? print_test_json(report, test) : print_text(report, test);
}

static outcome collide(const command *self, int argc, char **argv)
{
    scene_source source = {0};
    output outputs[OUTPUT_COUNT] = {{0}};
    bool json = false;
    const command_option options[] = {
        {"json", "report as one JSON object", .flag = &json},
        {"svg", "draw the shapes, their projections and the MTV", .path = &outputs[SVG].path},
        {"png", "the same picture as a PNG", .path = &outputs[PNG].path},
        {0}};
    outcome result;
    if (!options_parse(self, options, argc, argv, &source.name, &result))
        return result;
    live_scene live;
    result = live_scene_open(&live, &source, NULL);
    if (result != DONE)
        return result;
    collision_test test;
    result = collision_test_run(&test, &live);
    if (result == DONE)
        result = present(&test, outputs, scene_source_path(&source), json);
    collision_test_free(&test);
    live_scene_close(&live);
    return result;
}

const command collide_command = {
    .name = "collide",
    .operand = "SCENE",
    .summary = "Test two shapes for collision and explain the result",
    .details = SOURCE_DETAILS "A and B are the first shapes of its first two bodies.\n",
    .run = collide,
};
