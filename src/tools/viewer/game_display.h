/* What the window shows of the game, over its world. */
#pragma once

#include "viewer/game.h"
#include "viewer/view.h"

/* Moves the camera a share of the way to the player, but not to beyond the level's edges. */
void game_follow(const game *g, view *v, float share);

/* The player, its contacts and the last explosion. */
void game_draw_figures(const game *g, const camera *camera, canvas *c);
/* The keys, and what the player stands on. */
void game_draw_notes(const game *g, const camera *camera, screen *s);

/* Such as "on a 27-degree slope, at a wall". */
void game_describe(const game *g, char *text, size_t size);
