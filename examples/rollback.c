/* Rollback: a client learns late that the other player jumped. It rewinds, replays with the
 * jump, and ends with the same bits as the server, which knew at once. */
#include "common.h"

#include <stdbool.h>

enum { BOXES = 100, FRAMES = 120, JUMP_FRAME = 50, DELAY = 8, SNAPSHOT_ROOM = 1 << 17 };

typedef struct game {
    scree_world *world;
    scree_body player;
    int jump_frame; /* -1 while no jump is known */
} game;

static struct snapshot {
    uint64_t size;
    char bytes[SNAPSHOT_ROOM];
} history[DELAY + 1];

static game start(int jump_frame)
{
    game g = {.jump_frame = jump_frame};
    check(scree_world_create(NULL, &g.world, &error));
    add_box(g.world, SCREE_BODY_STATIC, (scree_vec2){0, -1}, (scree_vec2){100, 2});
    for (int i = 0; i < BOXES; i++) {
        div_t place = div(i, 10);
        scree_vec2 at = {1.1F * (float)place.rem, 0.5F + (float)place.quot};
        add_box(g.world, SCREE_BODY_DYNAMIC, at, (scree_vec2){1, 1});
    }
    g.player = add_box(g.world, SCREE_BODY_DYNAMIC, (scree_vec2){-3, 1}, (scree_vec2){2, 2});
    return g;
}

/* Touches are restored with the rest, so the first frame of a replay sees the ground too. */
static bool is_grounded(const game *g)
{
    scree_touch touches[16];
    uint32_t count;
    check(
        scree_body_get_touches(g->world, g->player, touches, sizeof *touches, 16, &count, &error));
    bool grounded = false;
    for (uint32_t i = 0; i < count && i < 16; i++)
        grounded |= touches[i].touching && touches[i].normal.y < -0.7F;
    return grounded;
}

static void advance(game *g, int frame)
{
    if (frame == g->jump_frame && is_grounded(g))
        check(scree_body_apply_impulse(g->world, g->player, (scree_push){{100, 20}, 0}, &error));
    check(scree_world_step(g->world, DT, &error));
}

static void save_and_advance(game *g, int frame)
{
    struct snapshot *slot = &history[frame % (DELAY + 1)];
    check(scree_world_save(g->world, slot->bytes, sizeof slot->bytes, &slot->size, &error));
    advance(g, frame);
}

static void replay(game *g, int from, int to)
{
    const struct snapshot *slot = &history[from % (DELAY + 1)];
    check(scree_world_restore(g->world, slot->bytes, slot->size, &error));
    for (int frame = from; frame < to; frame++)
        save_and_advance(g, frame);
}

int main(void)
{
    game server = start(JUMP_FRAME), client = start(-1);
    int frames_apart = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == JUMP_FRAME + DELAY) {
            client.jump_frame = JUMP_FRAME;
            replay(&client, JUMP_FRAME, frame);
        }
        advance(&server, frame);
        save_and_advance(&client, frame);
        frames_apart += scree_world_hash(client.world) != scree_world_hash(server.world);
    }
    printf("the client was wrong for %d of %d frames\n", frames_apart, FRAMES);
    scree_world_destroy(client.world);
    scree_world_destroy(server.world);
    return frames_apart == DELAY ? EXIT_SUCCESS : EXIT_FAILURE;
}
