/* The readers of one body that a batch has too. */
#pragma once

#include "world/world.h"

/* `size` matters only to a record that may grow. */
typedef void row_reader(const scree_world *world, uint32_t row, void *out, uint32_t size);

row_reader read_body_pose, read_body_velocity, read_body_state;
