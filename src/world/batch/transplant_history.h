/* The part of a transplant that is about pairs and past steps, rather than objects. */
#pragma once

#include "world/batch/site.h"

bool transplant_history_reserve(scree_world *to, const scree_world *from);

void transplant_step_count(const site *to, const site *from);

/* Contacts, ignored pairs, and who is passing through what. */
void transplant_history(const site *to, const site *from);
