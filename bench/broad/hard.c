#include "hard.h"

#include "model.h"
#include "scene/builtin.h"
#include "support.h"
#include "timing.h"

#include <stdlib.h>

enum { MOST = 10000 };

typedef struct layout {
    const char *name;
    scree_vec2 (*corner)(uint32_t i);
    uint32_t count;
    bool ignore_each_other;
} layout;

/* Each has about one pair for each box, like the lines below. */
static scree_vec2 scattered(uint32_t i)
{
    return (scree_vec2){(float)(i * 2654435761U >> 16) / 65536 * 140,
                        (float)(i * i * 2246822519U >> 16) / 65536 * 140};
}

/* In shuffled order: 7,919 is prime. */
static float along_line(uint32_t i)
{
    return 0.9F * (float)(i * 7919 % MOST);
}

static scree_vec2 in_column(uint32_t i)
{
    return (scree_vec2){0, along_line(i)};
}

static scree_vec2 in_row(uint32_t i)
{
    return (scree_vec2){along_line(i), 0};
}

static scree_vec2 in_cross(uint32_t i)
{
    float at = along_line(i) / 2 - MOST * 0.225F;
    return i % 2 ? (scree_vec2){at, 0} : (scree_vec2){0, at};
}

static scree_vec2 at_one_point(uint32_t i)
{
    (void)i;
    return (scree_vec2){3, 4};
}

static scree_status stay(lab_boxes *self, scree_error *error)
{
    (void)self;
    (void)error;
    return SCREE_OK;
}

static void keep(lab_boxes *self)
{
    (void)self;
}

static void report_layout(layout layout)
{
    static const scree_filter ghost = {.category = 2, .mask = 1};
    static scree_aabb boxes[MOST];
    for (uint32_t i = 0; i < layout.count; i++) {
        scree_vec2 at = layout.corner(i);
        boxes[i] = (scree_aabb){at, {at.x + 1, at.y + 1}};
    }
    lab_boxes still = {.advance = stay, .close = keep};
    scree_frame_def_init(&still.frame, sizeof still.frame);
    still.frame.count = layout.count;
    still.frame.boxes = boxes;
    still.frame.filters = layout.ignore_each_other ? &ghost : NULL;
    still.frame.filter_stride = 0;

    candidate candidates[SCREE_STRATEGY_BRUTE];
    for (scree_strategy s = 0; s < SCREE_STRATEGY_BRUTE; s++)
        candidates[s] = (candidate){.finder = scree_finder(s, 1), .boxes = &still};
    time_candidates(candidates, SCREE_STRATEGY_BRUTE);
    printf("%-24s%8u%9llu", layout.name, layout.count, (unsigned long long)candidates[0].pairs);
    for (scree_strategy s = 0; s < SCREE_STRATEGY_BRUTE; s++)
        printf("%10.2f", candidates[s].ms);
    putchar('\n');
}

void report_hard_layouts(void)
{
    static const layout layouts[] = {
        {"scattered", scattered, MOST, false},    {"one column", in_column, MOST, false},
        {"one row", in_row, MOST, false},         {"a cross", in_cross, MOST, false},
        {"one point", at_one_point, 1000, false}, {"one point, filtered", at_one_point, 5000, true},
    };
    printf("%-24s%8s%9s", "ms a frame", "boxes", "pairs");
    for (scree_strategy s = 0; s < SCREE_STRATEGY_BRUTE; s++)
        printf("%10s", scree_strategy_name(s));
    putchar('\n');
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++)
        report_layout(layouts[i]);
}

static void report_ground(scree_strategy strategy, float size)
{
    scene s = scene_empty();
    add_slab(&s, 0, (double)-size / 2, (double)size, (double)size);
    for (int i = 0; i < 1000; i++)
        add_simple_body(&s, body_at(1.5 * i - 750, 0.5), box_shape(1, 1));
    s.settings.sleep = false;
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.broadphase = strategy;
    scene_instance instance;
    scree_error error;
    require(scene_instantiate(&s, &def, &instance, &error), &error);
    double ms[5] = {0};
    for (int i = 0; i < 500; i++) {
        double start = now_ms();
        require(scree_world_step(instance.world, s.settings.dt, &error), &error);
        ms[i / 100] += (now_ms() - start) / 100;
    }
    scree_stats stats;
    scree_world_get_stats(instance.world, &stats, sizeof stats);
    printf("%10.3f ms%6.2f MB", quantile(ms, 5, 0.5), (double)stats.peak_memory_bytes / 1e6);
    scene_instance_destroy(&instance);
    scene_free(&s);
}

void report_huge_ground(void)
{
    printf("\n%-24s%22s%22s\n", "1,000 resting boxes", "2 km of ground", "2,000 km");
    for (scree_strategy s = 0; s < SCREE_STRATEGY_BRUTE; s++) {
        printf("%-24s", scree_strategy_name(s));
        report_ground(s, 2e3F);
        report_ground(s, 2e6F);
        putchar('\n');
    }
}
