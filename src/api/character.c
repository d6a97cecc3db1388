/* Characters: checked whole, then moved. */
#include "api/check.h"

#include "world/characters.h"

#define EARTH_GRAVITY 10.0F

enum {
    CHARACTER_FLAGS = SCREE_CHARACTER_GROUNDED | SCREE_CHARACTER_AT_WALL |
                      SCREE_CHARACTER_AT_CEILING | SCREE_CHARACTER_CRUSHED | SCREE_CHARACTER_BURIED
};

static const scree_character_def DEFAULTS = {.size = sizeof DEFAULTS,
                                             .shape = SCREE_CHARACTER_CAPSULE,
                                             .max_slope = 0.87F,
                                             .step_ratio = 0.25F,
                                             .snap_ratio = 0.25F,
                                             .gravity_scale = 1,
                                             .density = 1,
                                             .strength = 3,
                                             .debris_ratio = 0.1F,
                                             .category = 1,
                                             .mask = UINT64_MAX};

void scree_character_def_init(scree_character_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

static scree_status check_outline(const scree_world *world, const scree_character_def *def,
                                  scree_error *error)
{
    const float least = scaled_length(world, 1e-3F);
    const float most = scaled_length(world, 1e3F);
    TRY(check_count(error, "shape", def->shape, SCREE_CHARACTER_CAPSULE, SCREE_CHARACTER_BOX));
    TRY(check_range(error, "width", def->width, least, most));
    TRY(check_range(error, "height", def->height, least, most));
    if (def->shape == SCREE_CHARACTER_CAPSULE && def->height < def->width)
        return FAIL(error, SCREE_INVALID,
                    "height is %g; a capsule's must be at least its width, %g", (double)def->height,
                    (double)def->width);
    return SCREE_OK;
}

static scree_status check_ratios(const scree_character_def *def, scree_error *error)
{
    TRY(check_range(error, "max_slope", def->max_slope, 0, 1.5F));
    TRY(check_range(error, "step_ratio", def->step_ratio, 0, 1));
    TRY(check_range(error, "snap_ratio", def->snap_ratio, 0, 1));
    TRY(check_size(error, "gravity_scale", def->gravity_scale, 1e3F));
    TRY(check_range(error, "strength", def->strength, 0, 1e6F));
    return check_range(error, "debris_ratio", def->debris_ratio, 0, 1e6F);
}

static scree_status read_figure(const scree_world *world, const scree_character_def *defs,
                                uint32_t i, figure *out, scree_error *error)
{
    scree_character_def def = DEFAULTS;
    TRY(def_read(&def, sizeof def, defs, i, error));
    TRY(check_outline(world, &def, error));
    TRY(check_ratios(&def, error));
    const double area = (double)def.width * (double)def.height;
    TRY(check_range(error, "density", def.density, narrowed(LEAST_MASS / area),
                    narrowed(MOST_MASS / area)));
    vec2 gravity = {world_units(world, world->def.gravity.x),
                    world_units(world, world->def.gravity.y) * world_up(world)};
    *out = figure_of(&def, gravity, world_units(world, EARTH_GRAVITY));
    return SCREE_OK;
}

/* What the last move wrote, which a caller may have left uninitialised or damaged. */
static scree_status check_memory(const scree_world *world, const scree_character *character,
                                 scree_error *error)
{
    const float speed = world_units(world, MAX_SPEED);
    TRY(check_flags(error, character->flags, CHARACTER_FLAGS));
    TRY(check_vector(error, "ground.point", character->ground.point, FLT_MAX));
    TRY(check_vector(error, "carried", character->carried, speed));
    TRY(check_vector(error, "residue", character->residue, FLT_MAX));
    TRY(check_vector(error, "last_position", character->last_position, FLT_MAX));
    TRY(check_range(error, "resistance", character->resistance, 0, FLT_MAX));
    TRY(check_size(error, "push_speed", character->push_speed, FLT_MAX));
    return check_size(error, "load_speed", character->load_speed, FLT_MAX);
}

static scree_status check_character(const scree_world *world, const scree_character *character,
                                    uint32_t def_count, scree_error *error)
{
    TRY(check_vector(error, "position", character->position, world_units(world, MAX_COORDINATE)));
    TRY(check_vector(error, "velocity", character->velocity, world_units(world, MAX_SPEED)));
    TRY(check_count(error, "def", character->def, 0, (int64_t)def_count - 1));
    TRY(check_count(error, "drop", character->drop, 0, 1));
    TRY(check_memory(world, character, error));
    return character->body.id
               ? check_handle(error, "body", &world->bodies.table, character->body.id)
               : SCREE_OK;
}

static scree_status check_and_move(scree_world *world, const scree_character_def *defs,
                                   uint32_t def_count, character_batch batch, scree_error *error)
{
    figure *figures = ARENA_ARRAY(&world->arena, figure, def_count);
    if (!figures)
        return fail_no_memory(error);
    for (uint32_t i = 0; i < def_count; i++) {
        scree_status status = read_figure(world, defs, i, &figures[i], error);
        if (status != SCREE_OK)
            return fail_within(error, status, "defs", i);
    }
    for (uint32_t i = 0; i < batch.count; i++) {
        scree_character character;
        read_element(&character, sizeof character, batch.characters, batch.stride, i);
        scree_status status = check_character(world, &character, def_count, error);
        if (status != SCREE_OK)
            return fail_within(error, status, "characters", i);
    }
    batch.figures = figures;
    return !batch.count || world_move_characters(world, &batch) ? SCREE_OK : fail_no_memory(error);
}

scree_status scree_world_move_characters(scree_world *world, const scree_character_def *defs,
                                         uint32_t def_count, scree_character *characters,
                                         uint32_t stride, uint32_t count, float dt,
                                         scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_input(error, "defs", defs, def_count));
    TRY(check_output(error, "characters", characters, count, stride, sizeof *characters));
    TRY(check_dt(error, dt));
    const size_t mark = world->arena.used;
    character_batch batch = {
        .characters = (char *)characters, .stride = stride, .count = count, .dt = dt};
    scree_status status = check_and_move(world, defs, def_count, batch, error);
    arena_rewind(&world->arena, mark);
    return status;
}
