#include "lab/lab_scene.h"

#include "scene/error.h"

/* For all the worlds that exist at once, as they are after one step. They grow as bodies meet. */
enum { MEMORY_BUDGET = 1 << 30 };

scree_status lab_scene_step(const lab_scene *s, scree_world *world, uint32_t step,
                            scree_error *error)
{
    scree_error cause;
    scree_status status = scree_world_step(world, s->scene->settings.dt, &cause);
    return status == SCREE_OK
               ? status
               : SCENE_ERROR(error, status, NULL, "step %u: %s", step + 1, cause.message);
}

scree_status lab_scene_measure(const scene *s, const scree_broadphase_def *machine, lab_scene *out,
                               scree_error *error)
{
    *out = (lab_scene){.scene = s};
    scree_world_def_init(&out->base, sizeof out->base);
    out->base.threads = machine->threads;
    out->base.isa = machine->isa;
    out->base.max_pairs = machine->max_pairs;
    scene_instance trial;
    scree_status status = scene_instantiate(s, &out->base, &trial, error);
    if (status != SCREE_OK)
        return status;
    status = scree_world_draw_pieces(trial.world, NULL, NULL, 0, 0, &out->pieces, error);
    if (status == SCREE_OK)
        status = lab_scene_step(out, trial.world, 0, error);
    scree_stats stats;
    scree_world_get_stats(trial.world, &stats, sizeof stats);
    uint64_t bytes = stats.peak_memory_bytes + 1;
    out->worlds_at_once = bytes < MEMORY_BUDGET ? (uint32_t)(MEMORY_BUDGET / bytes) : 1;
    scene_instance_destroy(&trial);
    return status;
}
