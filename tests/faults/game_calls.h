/* The calls of a game's server, for CALLS. */
#pragma once

#include "calls.h"

scree_status change_groups(host *h);
scree_status change_pair_modes(host *h);
scree_status read_ignored_pairs(host *h);
scree_status explode(host *h);
scree_status overlap_bounds(host *h);
scree_status move_characters(host *h);
