/* Every impulse is found and checked before any is applied. */
#include "world/explosion.h"

#include "api/query_forms.h"
#include "api/write.h"
#include "world/motion.h"

static const scree_explosion_def DEFAULTS = {
    .size = sizeof DEFAULTS, .filter = {.category = UINT64_MAX, .mask = UINT64_MAX}};

void scree_explosion_def_init(scree_explosion_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

static scree_status read_explosion(const scree_world *world, const scree_explosion_def *defs,
                                   uint32_t i, scree_explosion_def *def, scree_error *error)
{
    float range = world_units(world, MAX_COORDINATE);
    *def = DEFAULTS;
    TRY(def_read(def, sizeof *def, defs, i, error));
    TRY(check_vector(error, "position", def->position, range));
    TRY(check_range(error, "radius", def->radius, 0, range));
    TRY(check_range(error, "falloff", def->falloff, 0, range));
    TRY(check_size(error, "impulse", def->impulse, FLT_MAX));
    scree_error inner;
    if (check_filter(def->filter, &inner))
        return FAIL(error, SCREE_INVALID, "filter.%s", inner.message);
    def->filter.flags |= SCREE_QUERY_SKIP_STATIC | SCREE_QUERY_SKIP_KINEMATIC;
    return SCREE_OK;
}

/* Lists the shapes in the square around an explosion, in an order that a restore keeps. */
static scree_status find_shapes(const scree_world *world, const scree_explosion_def *def,
                                uint64_t *found, uint32_t capacity, uint32_t *count,
                                scree_error *error)
{
    vec2 reach = {def->radius + def->falloff, def->radius + def->falloff};
    scree_aabb box = {vec2_sub(def->position, reach), vec2_add(def->position, reach)};
    return scree_world_overlap_box_bounds(world, box, &def->filter, SCREE_BOUNDS_SHAPES, found,
                                          capacity, count, error);
}

static scree_status find_targets(scree_world *world, const scree_explosion_def *explosions,
                                 uint32_t count, blast_target **targets, uint32_t *total,
                                 scree_error *error)
{
    enum { MOST_TARGETS = 1 << 26 };
    uint32_t room = 0;
    for (uint32_t i = 0, found = 0; i < count; i++, room += found) {
        TRY(find_shapes(world, &explosions[i], NULL, 0, &found, error));
        if (found > MOST_TARGETS - room)
            return FAIL(error, SCREE_LIMIT, "defs reach more than %d shapes in all", MOST_TARGETS);
    }
    uint64_t *shapes = ARENA_ARRAY(&world->arena, uint64_t, room);
    *targets = ARENA_ARRAY(&world->arena, blast_target, room);
    if (world->arena.failed)
        return fail_no_memory(error);
    for (uint32_t i = 0, found = 0; i < count; i++) {
        TRY(find_shapes(world, &explosions[i], shapes, room, &found, error));
        for (uint32_t k = 0; k < found; k++)
            (*targets)[(*total)++] = (blast_target){
                .explosion = i,
                .shape_row = row_at(&world->shapes.table, shapes, sizeof *shapes, k)};
    }
    return SCREE_OK;
}

static uint32_t body_of(const scree_world *world, blast_target target)
{
    return shape_body_row(&world->shapes, &world->bodies, target.shape_row);
}

static scree_status explode(scree_world *world, const scree_explosion_def *defs, uint32_t count,
                            scree_error *error)
{
    scree_explosion_def *explosions = ARENA_ARRAY(&world->arena, scree_explosion_def, count);
    if (!explosions)
        return fail_no_memory(error);
    for (uint32_t i = 0; i < count; i++)
        if (read_explosion(world, defs, i, &explosions[i], error))
            return fail_within(error, SCREE_INVALID, "defs", i);

    blast_target *targets = NULL;
    uint32_t total = 0;
    TRY(find_targets(world, explosions, count, &targets, &total, error));
    if (!world_find_blast_impulses(world, explosions, targets, total))
        return fail_no_memory(error);
    for (const blast_target *target = targets; target < targets + total; target++)
        if (check_push(world, body_of(world, *target), (written_value){.push = target->impulse},
                       NULL)) {
            error_describe(error, SCREE_INVALID, "impulse is %g, too much for a body within reach",
                           (double)explosions[target->explosion].impulse);
            return fail_within(error, SCREE_INVALID, "defs", target->explosion);
        }
    for (const blast_target *target = targets; target < targets + total; target++)
        world_add_impulse(world, body_of(world, *target), target->impulse);
    return SCREE_OK;
}

scree_status scree_world_explode(scree_world *world, const scree_explosion_def *defs,
                                 uint32_t count, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_input(error, "defs", defs, count));
    size_t mark = world->arena.used;
    scree_status status = explode(world, defs, count, error);
    arena_rewind(&world->arena, mark);
    return status;
}
