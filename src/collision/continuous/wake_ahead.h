/* A sleeper cannot move in the step that wakes it by a hit, and a kinematic body cannot wait. So
 * the sleepers in a fast one's way wake beforehand. */
#pragma once

#include "collision/continuous/input.h"

/* Before the solver, once the rows are in order. It reads no outcomes. */
void wake_ahead_of_kinematic(const continuous_input *input, sleeper_waker waker);
