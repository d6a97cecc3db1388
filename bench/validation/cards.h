/* A house of cards of four storeys. Statics says that every variant stands. */
#pragma once

#include "simulator.h"

enum { HOUSE_CARDS = 26, HOUSE_VARIANTS = 27 };

typedef struct house {
    double lean;  /* of a card from the vertical, in degrees */
    double pitch; /* from one pair of leaning cards to the next */
    double gap;   /* between the tops of a pair */
} house;

house house_variant(uint32_t index);

/* Sets the house down, and counts the cards that have fallen ten seconds later. */
uint32_t cards_fallen(const simulator *sim, house h);
