/* The idle bodies that a restore moves. A renderer that redraws only what has moved would otherwise
 * leave them where they were before it. */
#pragma once

#include "collision/events/events.h"

/* Adds them to a list of moved_body, each once. A world that never had a body has drawn none.
 * False, with the list as it was, if there is no memory. */
bool list_moved_by_restore(list *moved, const bodies *before, const bodies *after, arena *arena);
