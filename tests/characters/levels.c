#include "levels.h"

enum { MOST_POINTS = 256, HEADROOM = 5 };

typedef enum build { TILES, CHAIN, OUTLINE, ONE_WAY_TILES, BUILD_COUNT } build;

static scree_vec2 framed(frame frame, scree_vec2 a)
{
    return (scree_vec2){a.x * frame.scale, a.y * frame.scale * frame.up};
}

static float time_scale(frame frame)
{
    return frame.is_sand ? sqrtf(frame.scale) : 1;
}

static scree_body add_planned(level *level, scree_geometry_def outline, body_spec spec,
                              bool is_one_way)
{
    const frame frame = level->frame;
    scree_vec2 points[MOST_POINTS];
    for (uint32_t i = 0; i < outline.point_count; i++)
        points[i] = framed(frame, outline.points[i]);
    outline.points = points;
    outline.radius *= frame.scale;
    outline.width *= frame.scale;
    outline.height *= frame.scale;
    outline.length *= frame.scale;
    outline.round *= frame.scale;
    spec.at = framed(frame, spec.at);
    spec.offset.x = (double)frame.offset * (double)frame.scale;
    spec.angle *= frame.up;
    bool is_solid =
        spec.type == SCREE_BODY_STATIC && !is_one_way && outline.type != SCREE_GEOMETRY_CHAIN;
    spec.category = is_solid ? SOLID : 2;
    scree_body body = add_compound(level->world, &outline, 1, spec);
    if (is_one_way)
        set_shape_flags(level->world, body, SCREE_SHAPE_ONE_WAY);
    return body;
}

static void add_static(level *level, scree_geometry_def outline, bool is_one_way)
{
    add_planned(level, outline, SPEC(.type = SCREE_BODY_STATIC), is_one_way);
}

/* From left to right: flats, slopes of up to 48 degrees, and steps that are far enough apart for
 * a character to take one at a time. */
static uint32_t plan_ground(dice *d, bool has_steps, scree_vec2 *points)
{
    uint32_t count = 0;
    float last_step = 0;
    float slope = 0;
    scree_vec2 at = {-1, 0};
    while (at.x < LEVEL_WIDTH + 1) {
        points[count++] = at;
        if (has_steps && at.x > last_step + 1.2F && at.x < LEVEL_WIDTH - 1 && fabsf(at.y) < 1 &&
            one_in(d, 3)) {
            at.y += between(d, 0.002F, 0.25F) * (at.y > 0 ? -1.0F : 1.0F);
            points[count++] = at;
            last_step = at.x;
        }
        if (one_in(d, 2))
            slope = one_in(d, 3) ? 0 : between(d, -1.1F, 1.1F);
        const float run = between(d, 0.1F, 1);
        slope = fabsf(at.y + slope * run) > LEVEL_DEPTH - 0.2F ? -slope : slope;
        at = (scree_vec2){at.x + run, at.y + slope * run};
    }
    points[count++] = at;
    return count;
}

static void add_ground_of(level *level, build build)
{
    scree_vec2 points[MOST_POINTS];
    uint32_t count = plan_ground(&level->play.dice, build != ONE_WAY_TILES, points);
    if (build == CHAIN) {
        add_static(level, chain(points, count, 0), false);
    } else if (build == OUTLINE) {
        points[count] = (scree_vec2){points[count - 1].x, -LEVEL_DEPTH};
        points[count + 1] = (scree_vec2){points[0].x, -LEVEL_DEPTH};
        add_static(level, polygon(points, count + 2), false);
    } else {
        for (const scree_vec2 *p = points; p + 1 < points + count; p++) {
            const scree_vec2 tile[] = {p[1], p[0], {p[0].x, -LEVEL_DEPTH}, {p[1].x, -LEVEL_DEPTH}};
            if (p[1].x > p[0].x)
                add_static(level, polygon(tile, 4), build == ONE_WAY_TILES);
        }
    }
}

/* Thin tiles on the left and above, and a chain on the right. */
static void add_bounds(level *level)
{
    const scree_vec2 right[] = {
        {LEVEL_WIDTH, -LEVEL_DEPTH}, {LEVEL_WIDTH, 1}, {LEVEL_WIDTH, 3}, {LEVEL_WIDTH, LEVEL_ROOF}};
    add_static(level, chain(right, COUNT(right), 0), false);
    for (int i = -(int)LEVEL_DEPTH; i < (int)LEVEL_ROOF; i++)
        add_planned(level, box(0.02F, 1),
                    SPEC(.type = SCREE_BODY_STATIC, .at = {-0.01F, (float)i + 0.5F}), false);
    for (int i = 0; i < (int)LEVEL_WIDTH; i += 2)
        add_planned(level, box(2, 0.02F),
                    SPEC(.type = SCREE_BODY_STATIC, .at = {(float)i + 1, LEVEL_ROOF + 0.01F}),
                    false);
}

static scree_geometry_def random_outline(dice *d, float size)
{
    const float a = between(d, 0.3F, 1) * size;
    const float b = between(d, 0.05F, 1) * size;
    switch (below(d, 6)) {
    case 0:
        return circle(a / 2);
    case 1:
        return capsule(a, b / 4);
    case 2:
        return regular(3 + below(d, 6), a / 2);
    case 3:
        return rounded(box(a, b), b / 8);
    default:
        return box(a, b);
    }
}

static scree_body add_random(level *level, scree_body_type type, float size, bool is_one_way)
{
    dice *d = &level->play.dice;
    body_spec spec = SPEC(.type = type);
    spec.at.x = between(d, 1, LEVEL_WIDTH - 1);
    spec.at.y = between(d, type == SCREE_BODY_DYNAMIC ? 2.5F : -1, HEADROOM - 1);
    spec.angle = one_in(d, 2) ? 0 : between(d, -1.5F, 1.5F);
    spec.density = one_in(d, 8) ? 30 : 1;
    return add_planned(level, random_outline(d, size), spec, is_one_way);
}

static void add_contents(level *level)
{
    dice *d = &level->play.dice;
    for (uint32_t i = 0; i < 20; i++)
        add_random(level, SCREE_BODY_STATIC, 2.5F, i % 3 == 0);
    for (uint32_t i = 0; i < MOST_PLATFORMS; i++) {
        level->platforms[level->platform_count++] =
            add_random(level, SCREE_BODY_KINEMATIC, 4, i % 3 == 0);
        const float speed = one_in(d, 4) ? 30 : 4;
        level->courses[i].linear = framed(level->frame, vector_within(d, speed));
        level->courses[i].angular =
            one_in(d, 2) ? 0 : between(d, -speed, speed) / 3 * level->frame.up;
    }
    for (uint32_t i = 0; level->contents == LOOSE_BODIES && i < 40; i++)
        add_random(level, SCREE_BODY_DYNAMIC, i % 4 ? 0.25F : 1.5F, false);
}

level make_level(uint32_t seed, frame frame, contents contents, uint32_t players)
{
    scree_world_def def = sleepy_world();
    *(frame.is_sand ? &def.body_size : &def.units_per_meter) = frame.scale;
    def.y_down = frame.up < 0;
    def.gravity = (scree_vec2){0, -(float)GRAVITY * frame.up};
    level made = {make_world(def), frame, contents, .player_count = players, .play.dice = {seed}};
    dice *d = &made.play.dice;
    add_ground_of(&made, below(d, contents == BARE ? BUILD_COUNT : ONE_WAY_TILES));
    add_bounds(&made);
    if (contents != BARE)
        add_contents(&made);
    for (scree_character_shape shape = 0; shape < 2; shape++) {
        scree_character_def_init(&made.defs[shape], sizeof *made.defs);
        made.defs[shape].shape = shape;
        made.defs[shape].width = between(d, 0.3F, 0.8F) * frame.scale;
        /* A step is higher to a wide character that stands on the slope below it. */
        if (contents == BARE)
            made.defs[shape].step_ratio = 0.4F;
        made.defs[shape].height = between(d, 1.6F, 2) * frame.scale;
    }
    for (uint32_t i = 0; i < players; i++) {
        scree_vec2 at = {frame.offset + between(d, 1, LEVEL_WIDTH - 1),
                         contents == BARE ? 3 : HEADROOM + 2};
        made.play.players[i] = (scree_character){.position = framed(frame, at), .def = i % 2};
    }
    return made;
}

static void steer_player(level *level, uint32_t i)
{
    static const float SPEEDS[] = {0, 0.003F, 0.05F, 0.15F, 0.15F, 0.8F};
    dice *d = &level->play.dice;
    scree_character *player = &level->play.players[i];
    const float unit = level->frame.scale / time_scale(level->frame);
    if (one_in(d, 20)) {
        float most = SPEEDS[below(d, COUNT(SPEEDS))];
        level->play.speeds[i] = between(d, -most, most);
    }
    player->velocity.x = level->play.speeds[i] / DT * unit;
    if (level->contents == BARE)
        return;
    if ((player->flags & SCREE_CHARACTER_GROUNDED) && one_in(d, 25))
        player->velocity.y = between(d, 1, 12) * unit * level->frame.up;
    player->drop = one_in(d, 60);
}

void level_tick(level *level)
{
    const float time = time_scale(level->frame);
    for (uint32_t i = 0; i < level->platform_count; i++) {
        const scree_velocity course = level->courses[i];
        const float way = (level->play.ticks / (20 + 13 * i) % 2 ? -1.0F : 1.0F) / time;
        const scree_velocity velocity = {{course.linear.x * way, course.linear.y * way},
                                         course.angular / time};
        assert_ok(scree_body_set_velocity(level->world, level->platforms[i], velocity, NULL));
    }
    for (uint32_t i = 0; i < level->player_count; i++)
        steer_player(level, i);
    level->play.ticks++;
    assert_ok(scree_world_step(level->world, DT * time, NULL));
    assert_ok(scree_world_move_characters(level->world, level->defs, 2, level->play.players,
                                          sizeof(scree_character), level->player_count, DT * time,
                                          NULL));
}

scree_vec2 planned_position(const level *level, uint32_t player)
{
    const scree_character *c = &level->play.players[player];
    const double scale = (double)level->frame.scale;
    double x = ((double)c->position.x + (double)c->residue.x) / scale - (double)level->frame.offset;
    return (scree_vec2){(float)x, c->position.y / level->frame.scale * level->frame.up};
}
