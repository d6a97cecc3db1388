/* Finding, for several characters at once, the pieces that their moves will probably need. The step
 * has left those out of the cache, and fetching them is most of a move's cost. No result depends on
 * a forecast: a character that strays beyond its own searches again. */
#pragma once

#include "collision/characters/surroundings.h"

enum { MOST_FORECASTS = 32 };

/* Starts a character's list, with the awake pieces. */
void forecast_begin(const character_scene *scene, const figure *figure,
                    const scree_character *character, forecast *list);

/* Adds the idle pieces to up to MOST_FORECASTS lists, and starts to fetch their pieces and bodies.
 */
void forecast_finish(const character_scene *scene, forecast *lists, uint32_t count);
