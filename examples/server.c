/* A platformer's server: 200 players among 10,000 pieces of debris, in pixels with y down. When an
 * input is late it guesses, and rolls back once it knows better. It checks itself against a twin
 * whose inputs are never late.
 *
 * Usage: server [THREADS [TICKS]] */
#include "arena.h"
#include "common.h"

#include <string.h>

enum { LEVEL = 1, MOVING = 2 }; /* categories of shapes */
enum { DELAY = 8, LATE_EVERY = 30, SNAPSHOT_ROOM = 10 << 20 };

/* What changes outside the world. A rollback copies it back along with the snapshot. */
typedef struct game_state {
    scree_character players[PLAYERS];
    scree_body debris[DEBRIS];
} game_state;

typedef struct server {
    scree_world *world;
    scree_character_def hero;
    scree_shape_def debris_shapes[KINDS];
    scree_body platforms[PLATFORMS];
    game_state state;
    /* The bodies that each player can see: what a real server would send. */
    struct view {
        uint32_t count;
        uint64_t bodies[MAX_IN_VIEW];
    } views[PLAYERS];
    /* Each of the last ticks as it began, and the inputs that it was played with. */
    struct moment {
        game_state state;
        input inputs[PLAYERS];
        uint64_t size;
        char snapshot[SNAPSHOT_ROOM];
    } history[DELAY];
} server;

static scree_shape_def shape_of(scree_world *world, const outline *from, uint64_t category)
{
    scree_geometry_def geometry;
    scree_geometry_def_init(&geometry, sizeof geometry);
    geometry.type = from->count ? SCREE_GEOMETRY_POLYGON : SCREE_GEOMETRY_CIRCLE;
    geometry.radius = from->radius;
    geometry.points = from->points;
    geometry.point_count = from->count;
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    check(scree_geometry_create(world, &geometry, &shape.geometry, &error));
    shape.category = category;
    return shape;
}

static scree_body add_body(scree_world *world, scree_body_type type, scree_vec2 at,
                           const scree_shape_def *shape)
{
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.type = type;
    def.position = at;
    def.angular_damping = type == SCREE_BODY_DYNAMIC ? SPIN_DAMPING : 0;
    def.shapes = shape;
    def.shape_count = 1;
    scree_body body;
    check(scree_body_create(world, &def, &body, &error));
    return body;
}

/* A body for each tile. Flush tiles are one surface, so nothing catches on their seams. */
static void build_level(server *s)
{
    for (const struct tile_kind *kind = TILE_KINDS; kind->mark; kind++) {
        scree_shape_def shape = shape_of(s->world, &kind->outline, LEVEL);
        shape.flags = kind->mark == PLANK ? SCREE_SHAPE_ONE_WAY : 0;
        for (int row = -1; row < ROWS; row++)
            for (int column = 0; column < COLUMNS; column++)
                if (tile_at(column, row) == kind->mark)
                    add_body(s->world, SCREE_BODY_STATIC, tile_corner(column, row), &shape);
    }
    scree_shape_def slab = shape_of(s->world, &PLATFORM, MOVING);
    for (int i = 0; i < PLATFORMS; i++) {
        slab.flags = is_lift(i) ? SCREE_SHAPE_ONE_WAY : 0;
        s->platforms[i] = add_body(s->world, SCREE_BODY_KINEMATIC, platform_at(i, 0), &slab);
    }
}

static void spawn(server *s, int piece)
{
    s->state.debris[piece % DEBRIS] = add_body(s->world, SCREE_BODY_DYNAMIC, debris_start(piece),
                                               &s->debris_shapes[debris_kind(piece)]);
}

static server *start(uint32_t threads)
{
    server *s = calloc(1, sizeof *s);
    if (!s)
        exit(EXIT_FAILURE);
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.units_per_meter = METER;
    def.y_down = 1;
    def.gravity = (scree_vec2){0, GRAVITY}; /* in metres, unlike all that follows */
    def.threads = threads;
    check(scree_world_create(&def, &s->world, &error));
    build_level(s);

    for (int kind = 0; kind < KINDS; kind++)
        s->debris_shapes[kind] = shape_of(s->world, &DEBRIS_KINDS[kind], MOVING);
    for (int piece = 0; piece < DEBRIS; piece++)
        spawn(s, piece);

    scree_character_def_init(&s->hero, sizeof s->hero);
    s->hero.width = PLAYER_WIDTH;
    s->hero.height = PLAYER_HEIGHT;
    s->hero.density = PLAYER_DENSITY; /* heavy enough to wade through the debris */
    for (int i = 0; i < PLAYERS; i++)
        s->state.players[i].position = player_start(i);
    return s;
}

static void stop(server *s)
{
    scree_world_destroy(s->world);
    free(s);
}

static void steer_platforms(server *s, int tick)
{
    scree_pose targets[PLATFORMS];
    for (int i = 0; i < PLATFORMS; i++)
        targets[i] = (scree_pose){.position = platform_at(i, tick + 1)};
    check(scree_bodies_set_targets(s->world, s->platforms, sizeof *s->platforms, PLATFORMS, targets,
                                   sizeof *targets, DT, &error));
}

static void replace_debris(server *s, int tick)
{
    for (int piece = tick * SPAWNS_PER_TICK; piece < (tick + 1) * SPAWNS_PER_TICK; piece++) {
        check(scree_body_destroy(s->world, s->state.debris[piece % DEBRIS], &error));
        spawn(s, DEBRIS + piece);
    }
}

static void set_off_blasts(server *s, const input *inputs)
{
    scree_explosion_def blast;
    scree_explosion_def_init(&blast, sizeof blast);
    blast.radius = BLAST_RADIUS;
    blast.falloff = BLAST_FALLOFF;
    blast.impulse = BLAST_IMPULSE;
    for (int i = 0; i < PLAYERS; i++) {
        blast.position = feet_of(s->state.players[i].position);
        if (inputs[i].blast)
            check(scree_world_explode(s->world, &blast, 1, &error));
    }
}

static void move_players(server *s, const input *inputs)
{
    for (int i = 0; i < PLAYERS; i++) {
        scree_character *player = &s->state.players[i];
        player->velocity.x = (float)(RUN_SPEED * inputs[i].run);
        if (inputs[i].jump && player->flags & SCREE_CHARACTER_GROUNDED)
            player->velocity.y = -JUMP_SPEED;
        player->drop = inputs[i].drop;
    }
    check(scree_world_move_characters(s->world, &s->hero, 1, s->state.players,
                                      sizeof *s->state.players, PLAYERS, DT, &error));
}

static void simulate(server *s, const input *inputs, int tick)
{
    steer_platforms(s, tick);
    replace_debris(s, tick);
    set_off_blasts(s, inputs);
    check(scree_world_step(s->world, DT, &error));
    move_players(s, inputs);
}

/* Clients have the level already, so the mask leaves it out. */
static void find_interests(server *s)
{
    scree_aabb screens[PLAYERS];
    for (int i = 0; i < PLAYERS; i++)
        screens[i] = screen_around(s->state.players[i].position);
    scree_bounds_def def;
    scree_bounds_def_init(&def, sizeof def);
    def.output = SCREE_BOUNDS_BODIES;
    def.filters = &(scree_query_filter){.category = UINT64_MAX, .mask = MOVING};
    def.found = s->views->bodies;
    def.counts = &s->views->count;
    def.found_stride = def.count_stride = sizeof *s->views;
    def.capacity = MAX_IN_VIEW;
    check(scree_world_overlap_bounds(s->world, &def, screens, sizeof *screens, PLAYERS, &error));
}

/* The network: the inputs for `tick`, as they are known at `now`. Twice a second it stalls, and
 * until DELAY ticks have passed one player in ten is taken to hold the same buttons as before. */
static void receive(input *inputs, int tick, int now)
{
    int stall = tick - tick % LATE_EVERY;
    for (int i = 0; i < PLAYERS; i++) {
        bool is_late = stall > 0 && now < stall + DELAY && (i + stall / LATE_EVERY) % 10 == 0;
        inputs[i] = script(i, is_late ? stall - 1 : tick);
    }
}

static void save_and_simulate(server *s, int tick, int now)
{
    struct moment *moment = &s->history[tick % DELAY];
    moment->state = s->state;
    check(scree_world_save(s->world, moment->snapshot, SNAPSHOT_ROOM, &moment->size, &error));
    receive(moment->inputs, tick, now);
    simulate(s, moment->inputs, tick);
}

static bool guessed_wrong(const server *s, int now)
{
    for (int tick = now - DELAY; tick >= 0 && tick < now; tick++) {
        input known[PLAYERS];
        receive(known, tick, now);
        if (memcmp(known, s->history[tick % DELAY].inputs, sizeof known) != 0)
            return true;
    }
    return false;
}

/* One tick. It says whether it had to play the last DELAY again first. */
static bool serve(server *s, int now)
{
    bool rolls_back = guessed_wrong(s, now);
    if (rolls_back) {
        const struct moment *oldest = &s->history[now % DELAY];
        s->state = oldest->state;
        check(scree_world_restore(s->world, oldest->snapshot, oldest->size, &error));
        for (int tick = now - DELAY; tick < now; tick++)
            save_and_simulate(s, tick, now);
    }
    save_and_simulate(s, now, now);
    find_interests(s);
    return rolls_back;
}

static bool same_bits(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static bool agree(const server *a, const server *b)
{
    bool same = scree_world_hash(a->world) == scree_world_hash(b->world) &&
                same_bits(&a->state, &b->state, sizeof a->state);
    for (const struct view *v = a->views, *w = b->views; same && v < a->views + PLAYERS; v++, w++) {
        size_t kept = v->count < MAX_IN_VIEW ? v->count : MAX_IN_VIEW;
        same = v->count == w->count && same_bits(v->bodies, w->bodies, kept * sizeof *v->bodies);
    }
    return same;
}

int main(int argc, char **argv)
{
    server *late = start(argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 1), *twin = start(1);
    int ticks = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 600;
    int rollbacks = 0, astray = 0, faults = 0;
    for (int now = 0; now < ticks; now++) {
        rollbacks += serve(late, now);
        input inputs[PLAYERS];
        receive(inputs, now, now + DELAY);
        simulate(twin, inputs, now);
        find_interests(twin);
        bool is_guessing = now >= LATE_EVERY && now % LATE_EVERY < DELAY;
        *(is_guessing ? &astray : &faults) += !agree(late, twin);
    }
    printf("%d rollbacks in %d ticks. The two differed on %d ticks with a guess, and %d without\n",
           rollbacks, ticks, astray, faults);
    stop(late);
    stop(twin);
    return rollbacks > 0 && astray > 0 && faults == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
