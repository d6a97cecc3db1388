/* What it costs to change one tile among many, and to sweep bodies beside long slanted walls. */
#include "stress.h"
#include "support.h"

enum { ROWS = 10, RIDERS = 200, CHANGES = 200 };

static scene_shape box_of(float width, float height)
{
    scene_shape shape = scene_default_shape();
    shape.geometry.type = SCREE_GEOMETRY_BOX;
    shape.geometry.width = width;
    shape.geometry.height = height;
    return shape;
}

static scree_vec2 tile_position(uint32_t tile)
{
    uint32_t column = tile / ROWS;
    return (scree_vec2){(float)column + 0.5F, -(float)(tile % ROWS) - 0.5F};
}

/* A flush floor of unit tiles. Its first columns carry boxes that never sleep, each across a joint.
 */
static scene_instance make_floor(uint32_t tiles)
{
    scene s = scene_empty();
    s.settings.sleep = false;
    for (uint32_t i = 0; i < tiles + RIDERS; i++) {
        scene_body body = scene_default_body();
        body.def.type = i < tiles ? SCREE_BODY_STATIC : SCREE_BODY_DYNAMIC;
        body.def.position =
            i < tiles ? tile_position(i) : (scree_vec2){2 * (float)(i - tiles) + 1, 0.25F};
        scene_add_body(&s, body);
        scene_add_shape(&s, i < tiles ? box_of(1, 1) : box_of(1.5F, 0.5F));
    }
    scene_instance floor;
    scree_error error;
    require(scene_instantiate(&s, NULL, &floor, &error), &error);
    scene_free(&s);
    return floor;
}

static void step(const scene_instance *instance)
{
    scree_error error;
    require(scree_world_step(instance->world, 1.0F / 60, &error), &error);
}

static void leave_tile(scene_instance *floor, uint32_t tile)
{
    (void)floor;
    (void)tile;
}

static void replace_tile(scene_instance *floor, uint32_t tile)
{
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    shape.geometry = floor->geometries[tile];
    scree_body_def def = scene_default_body().def;
    def.type = SCREE_BODY_STATIC;
    def.position = tile_position(tile);
    def.shapes = &shape;
    def.shape_count = 1;
    scree_error error;
    require(scree_body_destroy(floor->world, floor->bodies[tile], &error), &error);
    require(scree_body_create(floor->world, &def, &floor->bodies[tile], &error), &error);
}

/* It sinks by a centimetre, which lays bare the sides of its neighbours. */
static void move_tile(scene_instance *floor, uint32_t tile)
{
    scree_pose pose = {tile_position(tile), 0};
    pose.position.y -= 0.01F;
    scree_error error;
    require(scree_body_set_pose(floor->world, floor->bodies[tile], pose, &error), &error);
}

static void refilter_tile(scene_instance *floor, uint32_t tile)
{
    scree_shape shape;
    scree_filter filter = {2, UINT64_MAX};
    scree_error error;
    require(scree_body_get_shapes(floor->world, floor->bodies[tile], &shape, 1, NULL, &error),
            &error);
    require(scree_shapes_set_filters(floor->world, &shape, 0, 1, &filter, 0, &error), &error);
}

void report_tiles(void)
{
    static const struct {
        const char *name;
        void (*apply)(scene_instance *floor, uint32_t tile);
    } changes[] = {{"none", leave_tile},
                   {"replace", replace_tile},
                   {"refilter", refilter_tile},
                   {"move", move_tile}};
    printf("a step in which one tile changes under %d awake boxes, in ms\n%-10s%10s%10s%10s%10s\n",
           RIDERS, "change", "tiles", "median", "mean", "worst");
    for (uint32_t tiles = 5000; tiles <= 500000; tiles *= 100) {
        scene_instance floor = make_floor(tiles);
        for (int i = 0; i < 32; i++)
            step(&floor);
        for (size_t c = 0; c < sizeof changes / sizeof *changes; c++) {
            double ms[CHANGES];
            for (uint32_t i = 0; i < CHANGES; i++) {
                double start = now_ms();
                changes[c].apply(&floor, 2 * ROWS * (i * 37 % RIDERS));
                step(&floor);
                ms[i] = now_ms() - start;
            }
            double median = quantile(ms, CHANGES, 0.5), worst = quantile(ms, CHANGES, 1);
            printf("%-10s%10u%10.3f%10.3f%10.3f\n", changes[c].name, tiles, median,
                   mean(ms, CHANGES), worst);
        }
        scene_instance_destroy(&floor);
    }
}

/* The ramps are the hopper's only static bodies that are turned. */
static scene_instance make_hopper(uint32_t parts)
{
    scene whole, cut = scene_empty();
    scree_error error;
    require(scene_load(&whole, "hopper", &(scene_choices){.bodies = 20000, .seed = 1}, &error),
            &error);
    cut.settings = whole.settings;
    for (uint32_t i = 0; i < whole.body_count; i++) {
        const scene_body *source = &whole.bodies[i];
        bool is_ramp = source->def.type == SCREE_BODY_STATIC && source->def.angle != 0;
        for (uint32_t k = 0; k < (is_ramp ? parts : 1); k++) {
            scene_shape shape = whole.shapes[source->first_shape];
            if (is_ramp) {
                shape.geometry.width /= (float)parts;
                shape.geometry.offset.x =
                    shape.geometry.width * ((float)k - (float)(parts - 1) / 2);
            }
            scene_add_body(&cut, *source);
            scene_add_shape(&cut, shape);
        }
    }
    scene_instance hopper;
    require(scene_instantiate(&cut, NULL, &hopper, &error), &error);
    scene_free(&whole);
    scene_free(&cut);
    return hopper;
}

void report_ramps(void)
{
    enum { STEPS = 400 };
    scene_instance hoppers[] = {make_hopper(1), make_hopper(40)};
    double all[2] = {0}, sweeping[2] = {0};
    for (int i = 0; i < 2 * STEPS; i++) {
        double start = now_ms();
        step(&hoppers[i % 2]);
        all[i % 2] += (now_ms() - start) / STEPS;
        sweeping[i % 2] += stage_ms(hoppers[i % 2].world, "continuous") / STEPS;
    }
    for (int i = 0; i < 2; i++) {
        printf("%-18s`continuous` takes %.3f ms of a step of %.3f\n",
               i ? "ramps cut in 40" : "whole ramps", sweeping[i], all[i]);
        scene_instance_destroy(&hoppers[i]);
    }
    printf("whole over cut: %.2f\n", sweeping[0] / sweeping[1]);
}
