/* The server's tick on Box2D 3. Its defaults for sub-steps, stiffness, sleep, friction and
 * continuous collision are scree's. */
#include "game_box2d.h"

#include "host.h"
#include "support.h"

typedef struct view {
    uint32_t count;
    b2ShapeId shapes[MAX_IN_VIEW];
} view;

typedef struct game {
    b2WorldId world;
    b2Polygon polygons[KINDS];
    b2BodyId platforms[PLATFORMS], debris[DEBRIS];
    mover players[PLAYERS];
    view views[PLAYERS];
} game;

static void spawn(game *g, int piece)
{
    b2BodyDef def = b2DefaultBodyDef();
    def.type = b2_dynamicBody;
    def.position = in_meters(debris_start(piece));
    def.angularDamping = SPIN_DAMPING;
    b2BodyId body = g->debris[piece % DEBRIS] = b2CreateBody(g->world, &def);
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.filter.categoryBits = LOOSE;
    int kind = debris_kind(piece);
    if (DEBRIS_KINDS[kind].count == 0)
        b2CreateCircleShape(body, &shape, &(b2Circle){.radius = meters(DEBRIS_KINDS[kind].radius)});
    else
        b2CreatePolygonShape(body, &shape, &g->polygons[kind]);
}

static void *open_game(uint32_t threads)
{
    game *g = allocate(1, sizeof *g);
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = (b2Vec2){0, GRAVITY};
    def.workerCount = (int)threads;
    g->world = b2CreateWorld(&def);
    box2d_build_level(g->world, g->platforms);
    for (int kind = 0; kind < KINDS; kind++)
        if (DEBRIS_KINDS[kind].count > 0)
            g->polygons[kind] = box2d_polygon(&DEBRIS_KINDS[kind]);
    for (int piece = 0; piece < DEBRIS; piece++)
        spawn(g, piece);
    for (int i = 0; i < PLAYERS; i++)
        g->players[i].position = in_meters(player_start(i));
    return g;
}

static void explode(b2WorldId world, const mover *player)
{
    b2ExplosionDef blast = b2DefaultExplosionDef();
    blast.maskBits = LOOSE;
    blast.position = in_meters(feet_of(in_pixels(player->position)));
    blast.radius = meters(BLAST_RADIUS);
    blast.falloff = meters(BLAST_FALLOFF);
    blast.impulsePerLength = meters(meters(BLAST_IMPULSE));
    b2World_Explode(world, &blast);
}

static void edit(void *context, const input *inputs, int tick)
{
    game *g = context;
    for (int i = 0; i < PLATFORMS; i++) {
        b2WorldTransform target = {in_meters(platform_at(i, tick + 1)), b2Rot_identity};
        b2Body_SetTargetTransform(g->platforms[i], target, DT, true);
    }
    for (int piece = tick * SPAWNS_PER_TICK; piece < (tick + 1) * SPAWNS_PER_TICK; piece++) {
        b2DestroyBody(g->debris[piece % DEBRIS]);
        spawn(g, DEBRIS + piece);
    }
    for (int i = 0; i < PLAYERS; i++)
        if (inputs[i].blast)
            explode(g->world, &g->players[i]);
}

static void step(void *context)
{
    b2World_Step(((game *)context)->world, DT, 4);
}

static void move_players(void *context, const input *inputs)
{
    game *g = context;
    for (int i = 0; i < PLAYERS; i++)
        box2d_move(g->world, &g->players[i], inputs[i]);
}

static bool see(b2ShapeId shape, void *context)
{
    view *v = context;
    v->shapes[v->count++] = shape;
    return v->count < MAX_IN_VIEW;
}

/* The lists are left in the order of the tree, and hold shapes: the least that would serve. */
static void find_interests(void *context)
{
    game *g = context;
    b2QueryFilter filter = b2DefaultQueryFilter();
    filter.maskBits = LOOSE | MOVING;
    for (int i = 0; i < PLAYERS; i++) {
        scree_aabb screen = screen_around(in_pixels(g->players[i].position));
        b2AABB box = {in_meters(screen.min), in_meters(screen.max)};
        g->views[i].count = 0;
        b2World_OverlapAABB(g->world, b2Pos_zero, box, filter, see, &g->views[i]);
    }
}

static void survey_game(void *context, survey *result)
{
    const game *g = context;
    *result = (survey){.awake = (uint32_t)b2World_GetAwakeBodyCount(g->world)};
    b2Counters counters = b2World_GetCounters(g->world);
    for (size_t i = 0; i < sizeof counters.colorCounts / sizeof *counters.colorCounts; i++)
        result->contacts += (uint32_t)counters.colorCounts[i];
    for (int i = 0; i < PLAYERS; i++) {
        result->in_view += g->views[i].count;
        result->grounded += g->players[i].is_grounded;
        result->players[i] = in_pixels(g->players[i].position);
    }
    for (int i = 0; i < DEBRIS; i++)
        result->debris[i] = in_pixels(b2Body_GetPosition(g->debris[i]));
}

static void close_game(void *context)
{
    b2DestroyWorld(((game *)context)->world);
    free(context);
}

const host box2d_host = {"Box2D",      open_game,      edit,        step,
                         move_players, find_interests, survey_game, close_game};
