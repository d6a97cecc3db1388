/* Finding, for several characters at once, the pieces that their moves will probably need. The step
 * has left those out of the cache, and fetching them is most of a move's cost. No result depends on
 * a forecast: a character that strays beyond its own searches again. */
#pragma once

#include "collision/characters/surroundings.h"

/* Starts a character's list, with the awake pieces. */
void forecast_begin(const character_scene *scene, const figure *figure,
                    const scree_character *character, near_list *list);

/* Adds the idle pieces to a few lists, and starts to fetch their pieces and bodies. */
void forecast_finish(const character_scene *scene, near_list *lists, uint32_t count);
