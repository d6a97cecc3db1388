#include "draw/preview.h"

#include "draw/framing.h"
#include "draw/renderer.h"
#include "scene/error.h"

#include <stdlib.h>

/* Work is counted in awake bodies stepped, not timed, so that a film is the same on any machine. */
enum { WORK_ALLOWED = 3000000, WORK_OF_ANY_STEP = 100, IDLE_PER_AWAKE = 8, STEPS_PER_SAMPLE = 10 };

/* Which sample sets each scale. Loads peak in brief impacts, which would dim the rest of a film. */
static const float QUANTILES[] = {[SPEED] = 0.9F, [PRESSURE] = 0.6F, [FORCE] = 0.6F};

typedef struct survey {
    world_renderer renderer;
    scree_aabb frame;
    histogram tops[QUANTITY_COUNT];
} survey;

static scree_status take_sample(survey *s, scree_world *world, scree_error *error)
{
    float tops[QUANTITY_COUNT];
    scree_status status = renderer_measure(&s->renderer, world, NULL, tops, error);
    if (status != SCREE_OK)
        return status;
    for (int32_t quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        histogram_add(&s->tops[quantity], tops[quantity]);
    return frame_widen(world, &s->frame, error);
}

static uint64_t work_of_step(const scree_world *world)
{
    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    return (uint64_t)WORK_OF_ANY_STEP + stats.awake + stats.bodies / IDLE_PER_AWAKE;
}

static scree_status copy_world(const scree_world *world, scree_world **copy, scree_error *error)
{
    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    uint64_t size = 0;
    scree_status status = scree_world_create(&def, copy, error);
    if (status == SCREE_OK)
        status = scree_world_save(world, NULL, 0, &size, error);
    if (status != SCREE_OK)
        return status;
    void *snapshot = malloc(size);
    status = snapshot ? scree_world_save(world, snapshot, size, &size, error) : NO_MEMORY(error);
    if (status == SCREE_OK)
        status = scree_world_restore(*copy, snapshot, size, error);
    free(snapshot);
    return status;
}

static scree_status run_ahead(survey *s, const scree_world *world, const scene_settings *settings,
                              uint32_t *steps, scree_error *error)
{
    scree_world *copy = NULL;
    scree_status status = copy_world(world, &copy, error);
    for (uint64_t work = 0; status == SCREE_OK && *steps < settings->steps && work < WORK_ALLOWED;
         work += work_of_step(copy)) {
        if (scree_world_step(copy, settings->dt, NULL) != SCREE_OK)
            break;
        if (++*steps % STEPS_PER_SAMPLE == 0 || *steps == settings->steps)
            status = take_sample(s, copy, error);
    }
    scree_world_destroy(copy);
    return status;
}

scree_status preview_run(scree_world *world, const scene_settings *settings, world_style style,
                         preview *found, scree_error *error)
{
    *found = (preview){0};
    survey s = {.renderer.style = style};
    scree_status status = frame_world(world, &s.frame, error);
    /* A world too large to reach its first sample is not worth the memory of a copy. */
    if (status == SCREE_OK && STEPS_PER_SAMPLE * work_of_step(world) < WORK_ALLOWED)
        status = run_ahead(&s, world, settings, &found->steps, error);
    renderer_free(&s.renderer);
    found->frame = s.frame;
    for (int32_t quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        found->scales[quantity] =
            scale_for(histogram_quantile(&s.tops[quantity], QUANTILES[quantity]));
    return status;
}
