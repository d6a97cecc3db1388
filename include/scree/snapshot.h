/* Snapshots: a whole world as bytes, for rollback, replay and saved games. */
#ifndef SCREE_SNAPSHOT_H
#define SCREE_SNAPSHOT_H

#include <scree/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Writes a snapshot into your buffer, which needs no alignment, and sets `size` to its length. If
 * that is more than `capacity` the result is SCREE_LIMIT, and `size` says what is needed; a null
 * buffer with capacity 0 only asks, and succeeds. It never allocates. */
SCREE_API scree_status scree_world_save(const scree_world *world, void *buffer, uint64_t capacity,
                                        uint64_t *size, scree_error *error);

/* Makes any world into the one that was saved, whatever has been created or destroyed in it. It
 * goes on with the same bits on any thread count or CPU. Every handle and tag means what it did at
 * the save, so handles made since are void, and the same calls will give them out again.
 *
 * Touches and contacts read as they did at the save. The last step's events are cleared, and the
 * bodies that the restore moves are listed by scree_world_get_moved_bodies.
 *
 * The physical settings come from the snapshot. Those of the machine (threads, instruction set,
 * broad phase, limits, allocator and executor) stay as they are.
 *
 * A damaged or truncated snapshot gives SCREE_INVALID, and one from a newer format
 * SCREE_UNSUPPORTED, with the world untouched. To that end a world that restores keeps a second
 * copy of its bodies and shapes. After two restores of a given size it allocates no more. */
SCREE_API scree_status scree_world_restore(scree_world *world, const void *snapshot, uint64_t size,
                                           scree_error *error);

#ifdef __cplusplus
}
#endif

#endif
