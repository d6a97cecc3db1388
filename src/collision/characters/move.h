/* The whole move of one character. It reads the world, and writes only its result. */
#pragma once

#include "collision/characters/pushes.h"

/* One thread's memory. The pushes of its characters follow one another. */
typedef struct character_room {
    surroundings_room near;
    character_push *pushes;
    uint32_t push_count, push_capacity;
} character_room;

typedef struct character_move {
    scree_character state;
    const character_push *pushes;
    uint32_t push_count;
    /* The rows of the dynamic bodies that it stood on and that it stands on, or NO_SLOT. */
    uint32_t old_bearer, bearer;
    vec2 bearer_lever;
    float least_load_speed;
    bool has_walked;
    uint32_t needed; /* if not 0, there was too little room for this many, and the rest is void */
} character_move;

/* How many steps of the world a character has yet to follow.  */
uint32_t character_steps_behind(const character_scene *scene, const scree_character *character);

void character_move_one(const character_scene *scene, const figure *figure,
                        const scree_character *character, const struct forecast *forecast,
                        character_room *room, character_move *out);
