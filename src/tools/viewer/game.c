#include "viewer/game.h"

#include "draw/vec2.h"

#include <scree/explosion.h>

/* In pixels and seconds. */
static const float RUN_ACCELERATION = 2400, CUT_JUMP_SPEED = 160, BLAST_IMPULSE = 4500;

/* A jump still counts if it is pressed this long before landing, or after leaving a ledge. */
static const float JUMP_GRACE = 0.1F;

static void respawn(game *g)
{
    g->player = (scree_character){.position = g->start, .body = g->player.body};
    g->since_jump_press = g->since_ground = INFINITY;
    g->run_speed = 0;
    g->is_jumping = false;
}

game game_begin(const scene *s, const scene_instance *made)
{
    game g = {.player.body = made->bodies[PLAYER_BODY],
              .start = s->bodies[PLAYER_BODY].def.position,
              .since_crush = INFINITY,
              .since_blast = INFINITY};
    respawn(&g);
    return g;
}

/* A lift's place follows from the count of steps, so a restored world needs nothing more. */
static scree_status drive_lifts(const scene_instance *made, float dt, scree_error *error)
{
    scree_stats stats;
    scree_world_get_stats(made->world, &stats, sizeof stats);
    double time = (double)(stats.steps + 1) * (double)dt;
    scree_status status = SCREE_OK;
    for (int i = 0; i < LIFT_COUNT && status == SCREE_OK; i++) {
        const platformer_lift *lift = &PLATFORMER_LIFTS[i];
        scree_body body = made->bodies[FIRST_LIFT_BODY + i];
        float share = (float)(1 - cos(2 * M_PI * time / (double)lift->period)) / 2;
        vec2 goal =
            vec2_scale(vec2_add(lift->home, vec2_scale(lift->travel, share)), PLATFORMER_TILE);
        scree_pose pose = {0};
        status = scree_body_get_pose(made->world, body, &pose, error);
        scree_velocity velocity = {.linear = vec2_scale(vec2_sub(goal, pose.position), 1 / dt)};
        if (status == SCREE_OK)
            status = scree_body_set_velocity(made->world, body, velocity, error);
    }
    return status;
}

static void run(game *g, uint32_t buttons, float dt)
{
    int direction = !!(buttons & RUN_RIGHT) - !!(buttons & RUN_LEFT);
    float change = (float)(direction * RUN_SPEED) - g->run_speed;
    g->run_speed += copysignf(lesser(fabsf(change), RUN_ACCELERATION * dt), change);
    g->player.velocity.x = g->run_speed;
    if (direction)
        g->faces_left = direction < 0;
}

static void jump(game *g, uint32_t buttons, float dt)
{
    float *fall_speed = &g->player.velocity.y;
    g->since_jump_press = buttons & ~g->buttons & JUMP ? 0 : g->since_jump_press + dt;
    g->since_ground = g->player.flags & SCREE_CHARACTER_GROUNDED ? 0 : g->since_ground + dt;
    if (g->since_jump_press < JUMP_GRACE && g->since_ground < JUMP_GRACE) {
        *fall_speed = -JUMP_SPEED;
        g->since_jump_press = g->since_ground = INFINITY;
        g->is_jumping = true;
    }
    g->is_jumping &= *fall_speed < 0;
    if (g->is_jumping && !(buttons & JUMP))
        *fall_speed = larger(*fall_speed, -CUT_JUMP_SPEED);
}

static scree_status move_player(game *g, scree_world *world, float dt, scree_error *error)
{
    scree_character_def def;
    scree_character_def_init(&def, sizeof def);
    def.width = PLAYER_WIDTH;
    def.height = PLAYER_HEIGHT;
    def.gravity_scale = PLAYER_GRAVITY_SCALE;
    def.strength = 6; /* the level has twice the gravity of Earth */
    return scree_world_move_characters(world, &def, 1, &g->player, sizeof g->player, 1, dt, error);
}

scree_status game_step(game *g, const scene_instance *made, uint32_t buttons, float dt,
                       scree_error *error)
{
    scree_status status = drive_lifts(made, dt, error);
    if (status == SCREE_OK)
        status = scree_world_step(made->world, dt, error);
    if (status != SCREE_OK)
        return status;
    run(g, buttons, dt);
    jump(g, buttons, dt);
    g->player.drop = !!(buttons & DROP);
    g->buttons = buttons;
    g->since_crush += dt;
    g->since_blast += dt;
    status = move_player(g, made->world, dt, error);

    if (g->player.flags & SCREE_CHARACTER_CRUSHED)
        g->since_crush = 0;
    /* A heap of debris can be high enough to lead over the walls. */
    if (g->since_crush == 0 || g->player.position.y > 2 * PLATFORMER_ROWS * PLATFORMER_TILE)
        respawn(g);
    return status;
}

scree_status game_explode(game *g, scree_world *world, scree_vec2 at, scree_error *error)
{
    scree_explosion_def def;
    scree_explosion_def_init(&def, sizeof def);
    def.position = at;
    def.radius = BLAST_REACH / 4.0F;
    def.falloff = BLAST_REACH - def.radius;
    def.impulse = BLAST_IMPULSE;
    g->blast = at;
    g->since_blast = 0;
    return scree_world_explode(world, &def, 1, error);
}
