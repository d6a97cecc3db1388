/* Finding, for several characters at once, the pieces that their moves will probably need. The step
 * has left those out of the cache, and fetching them is most of a move's cost. No result depends on
 * a forecast: a character that strays beyond its own searches again. */
#pragma once

#include "collision/characters/surroundings.h"

/* Sets the box and the mask of a character's list. */
void forecast_begin(const character_scene *scene, const figure *figure,
                    const scree_character *character, near_list *list);

/* Fills in up to MOST_NEAR_LISTS, and starts to fetch their pieces and bodies. */
void forecast_finish(const character_scene *scene, near_list *lists, uint32_t count);
