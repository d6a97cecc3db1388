/* The memory and snapshot of a large world, and of one that was large. */
#include "contacts.h"
#include "reader.h"

static uint64_t snapshot_bytes(const scree_world *world)
{
    uint64_t size;
    check(scree_world_save(world, NULL, 0, &size, &error));
    return size;
}

void report_memory(void)
{
    enum { BODIES = 100000, STEPS_PER_SAVE = 20 };
    scene description;
    check(
        scene_load(&description, "rubble", &(scene_choices){.bodies = BODIES, .seed = 1}, &error));
    uint32_t steps = description.settings.steps;
    scene_free(&description);

    scree_world *world = load_world("rubble", BODIES);
    uint64_t largest = 0;
    for (uint32_t done = 0; done < steps; done += STEPS_PER_SAVE) {
        run_steps(world, STEPS_PER_SAVE);
        uint64_t size = snapshot_bytes(world);
        largest = size > largest ? size : largest;
    }
    scree_stats unread = stats_of(world);
    uint32_t count;
    scree_body *bodies = dynamic_bodies(world, &count);
    reader r = reader_open(world, bodies, count);
    read_in_one_call(&r);
    run_steps(world, 1);
    printf("Bytes for each body, over %u steps:\n\n"
           "| Scene | Bodies | Peak memory | Once touches are read | Largest snapshot |\n"
           "|---|--:|--:|--:|--:|\n| `rubble` | %u | %.0f | %.0f | %.0f |\n",
           steps, count, (double)unread.peak_memory_bytes / count,
           (double)stats_of(world).peak_memory_bytes / count, (double)largest / count);
    reader_close(&r);
    scree_world_destroy(world);
}

enum { KEPT = 10 };

/* Makes and steps `count` bodies, and destroys all but the last of each `period`, ten times. */
static void report_shrunk(const char *name, uint32_t count, uint32_t period)
{
    scree_world *world = empty_world();
    scree_shape_def box = box_of(world, 1, 1, 0);
    scree_body *doomed = allocate(count, sizeof *doomed);
    uint32_t doomed_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / 1000;
        scree_body body = add_at(world, body_of(SCREE_BODY_DYNAMIC, &box), i % 1000 * 2, row * 2);
        if ((i + 1) % period != 0 || i >= KEPT * period)
            doomed[doomed_count++] = body;
    }
    run_steps(world, 1);
    check(scree_bodies_destroy(world, doomed, sizeof *doomed, doomed_count, &error));
    free(doomed);
    run_steps(world, 1);
    uint64_t snapshot = snapshot_bytes(world), held = stats_of(world).memory_bytes;
    double start = now_ms();
    check(scree_world_trim(world, &error));
    double ms = now_ms() - start;
    printf("| %s | %.1f | %.0f | %.0f | %.2f |\n", name, (double)snapshot / 1e3, (double)held / 1e3,
           (double)stats_of(world).memory_bytes / 1e3, ms);
    scree_world_destroy(world);
}

void report_shrinking(void)
{
    enum { BODIES = 500000 };
    puts("A world of ten bodies, in KB:\n\n"
         "| History | Snapshot | Memory | After a trim | The trim, ms |\n|---|--:|--:|--:|--:|");
    report_shrunk("It never had more", KEPT, 1);
    report_shrunk("The first ten of 500,000", BODIES, 1);
    report_shrunk("Every 50,000th of 500,000", BODIES, BODIES / KEPT);
}
