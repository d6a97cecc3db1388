/* The example itself, so that what is measured is what is shipped. */
#include "host.h"

int run_example(int argc, char **argv);
#define main run_example
#include "../../examples/server.c" // NOLINT(bugprone-suspicious-include)

static void *open_game(uint32_t threads)
{
    return start(threads);
}

static void edit(void *game, const input *inputs, int tick)
{
    steer_platforms(game, tick);
    replace_debris(game, tick);
    set_off_blasts(game, inputs);
}

static void step(void *game)
{
    check(scree_world_step(((server *)game)->world, DT, &error));
}

static void move(void *game, const input *inputs)
{
    move_players(game, inputs);
}

static void look(void *game)
{
    find_interests(game);
}

static void survey_game(void *game, survey *result)
{
    const server *s = game;
    scree_stats stats;
    scree_world_get_stats(s->world, &stats, sizeof stats);
    *result = (survey){.awake = stats.awake, .contacts = stats.contacts};
    for (int i = 0; i < PLAYERS; i++) {
        result->in_view += s->views[i].count;
        result->grounded += (s->state.players[i].flags & SCREE_CHARACTER_GROUNDED) != 0;
        result->players[i] = s->state.players[i].position;
    }
    static scree_transform placed[DEBRIS];
    check(scree_bodies_get_transforms(s->world, s->state.debris, sizeof(scree_body), DEBRIS, placed,
                                      sizeof *placed, &error));
    for (int i = 0; i < DEBRIS; i++)
        result->debris[i] = placed[i].position;
}

static void close_game(void *game)
{
    stop(game);
}

const host scree_host = {"scree", open_game, edit, step, move, look, survey_game, close_game};

bool serve_with_rollback(void *game, int tick)
{
    return serve(game, tick);
}
