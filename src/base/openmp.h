/* Keeps OpenMP's runtime from harming the host. It hangs in the child of a fork, ends the process
 * if it cannot start a thread, and leaves its threads running in its code when it is unloaded. */
#pragma once

#include <stdint.h>

/* How many of the threads that are wanted may safely be asked of OpenMP, by this thread. */
uint32_t openmp_safe_threads(uint32_t wanted);
