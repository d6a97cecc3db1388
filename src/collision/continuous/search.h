/* Finding the hits of the awake shapes, and offering them to the queue. */
#pragma once

#include "collision/continuous/probe.h"

/* On the paths that the solver gave. A hit of two awake shapes is offered for the later row. */
void search_all(hit_search *search, team *team);

/* Puts a shape's disc on the leg that its body has just begun. */
void search_follow(const hit_search *search, uint32_t row);

/* For one shape, on the leg that its body is on, with `serial` hits so far. The row `parted` is not
 * tested; it may be NO_SLOT. */
void search_again(hit_search *search, uint32_t row, uint32_t parted, uint32_t serial);
