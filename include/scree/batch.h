/* Batches: many copies of a small world, stepped together in full lanes and across threads.
 *
 * A copy moves as its world would by itself, bit for bit. So nothing outside it matters: not the
 * other copies, their number, their resets or the threads.
 *
 * Handles are those of the world that was copied, and name the same thing in every copy. Nothing
 * can be added to a batch or taken from it, and it reports no events.
 *
 * Calls that take a `mask` act on the copies whose byte in it is not 0, or on all if it is null.
 * Their arrays have a place for every copy all the same. Otherwise each follows the rules of its
 * namesake for one world. An error's `index` is the copy at fault. */
#ifndef SCREE_BATCH_H
#define SCREE_BATCH_H

#include <scree/body.h>
#include <scree/events.h>
#include <scree/joint.h>
#include <scree/query.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct scree_batch scree_batch;

/* Makes copies of a world as it stands, which is their start. The batch takes the world's threads,
 * allocator and other settings, and keeps no pointer to it. All the copies together may have as
 * many bodies, pieces and joints as one world. */
SCREE_API scree_status scree_batch_create(const scree_world *world, uint32_t copies,
                                          scree_batch **batch, scree_error *error);

/* Null is allowed. */
SCREE_API void scree_batch_destroy(scree_batch *batch);

/* A step, a reset or a restore that fails has changed each copy whole or not at all. */
SCREE_API scree_status scree_batch_step(scree_batch *batch, float dt, scree_error *error);

/* Takes copies back to the start. Masses and materials that differ from the start's are then set
 * again, so they last. */
SCREE_API scree_status scree_batch_reset(scree_batch *batch, const uint8_t *mask,
                                         scree_error *error);

/* Writes scree_world_hash for each copy. */
SCREE_API scree_status scree_batch_get_hashes(const scree_batch *batch, uint64_t *hashes,
                                              scree_error *error);

/* Writes one copy as scree_world_save would. Restore that into a world to draw it or look closer.
 */
SCREE_API scree_status scree_batch_save(scree_batch *batch, uint32_t copy, void *buffer,
                                        uint64_t capacity, uint64_t *size, scree_error *error);

/* Makes copies into the world of a snapshot, masses and materials too. It must have the settings,
 * bodies, shapes and joints of the start, but for joints that have broken. Their state and
 * properties may differ, but not a body's type or a shape's geometry. */
SCREE_API scree_status scree_batch_restore(scree_batch *batch, const uint8_t *mask,
                                           const void *snapshot, uint64_t size, scree_error *error);

/* The value for handle i in copy c lies `c * copy + i * item` bytes from the first. For input,
 * either may be 0. For a record that may grow, `item` is also its size. The layout is final. */
typedef struct scree_strides {
    uint32_t copy, item;
} scree_strides;

/* Reading bodies. */
SCREE_API scree_status scree_batch_get_poses(const scree_batch *batch, const scree_body *bodies,
                                             uint32_t count, scree_pose *poses,
                                             scree_strides strides, scree_error *error);
SCREE_API scree_status scree_batch_get_transforms(const scree_batch *batch,
                                                  const scree_body *bodies, uint32_t count,
                                                  scree_transform *transforms,
                                                  scree_strides strides, scree_error *error);
SCREE_API scree_status scree_batch_get_velocities(const scree_batch *batch,
                                                  const scree_body *bodies, uint32_t count,
                                                  scree_velocity *velocities, scree_strides strides,
                                                  scree_error *error);
SCREE_API scree_status scree_batch_get_body_states(const scree_batch *batch,
                                                   const scree_body *bodies, uint32_t count,
                                                   scree_body_state *states, scree_strides strides,
                                                   scree_error *error);

/* Writing bodies. */
SCREE_API scree_status scree_batch_set_poses(scree_batch *batch, const uint8_t *mask,
                                             const scree_body *bodies, uint32_t count,
                                             const scree_pose *poses, scree_strides strides,
                                             scree_error *error);
SCREE_API scree_status scree_batch_set_velocities(scree_batch *batch, const uint8_t *mask,
                                                  const scree_body *bodies, uint32_t count,
                                                  const scree_velocity *velocities,
                                                  scree_strides strides, scree_error *error);
SCREE_API scree_status scree_batch_set_masses(scree_batch *batch, const uint8_t *mask,
                                              const scree_body *bodies, uint32_t count,
                                              const scree_body_mass *masses, scree_strides strides,
                                              scree_error *error);
SCREE_API scree_status scree_batch_apply_forces(scree_batch *batch, const uint8_t *mask,
                                                const scree_body *bodies, uint32_t count,
                                                const scree_push *forces, scree_strides strides,
                                                scree_error *error);
SCREE_API scree_status scree_batch_apply_forces_at(scree_batch *batch, const uint8_t *mask,
                                                   const scree_body *bodies, uint32_t count,
                                                   const scree_push_at *forces,
                                                   scree_strides strides, scree_error *error);
SCREE_API scree_status scree_batch_apply_impulses(scree_batch *batch, const uint8_t *mask,
                                                  const scree_body *bodies, uint32_t count,
                                                  const scree_push *impulses, scree_strides strides,
                                                  scree_error *error);
SCREE_API scree_status scree_batch_apply_impulses_at(scree_batch *batch, const uint8_t *mask,
                                                     const scree_body *bodies, uint32_t count,
                                                     const scree_push_at *impulses,
                                                     scree_strides strides, scree_error *error);

/* Shapes. */
SCREE_API scree_status scree_batch_get_materials(const scree_batch *batch,
                                                 const scree_shape *shapes, uint32_t count,
                                                 scree_material *materials, scree_strides strides,
                                                 scree_error *error);
SCREE_API scree_status scree_batch_set_materials(scree_batch *batch, const uint8_t *mask,
                                                 const scree_shape *shapes, uint32_t count,
                                                 const scree_material *materials,
                                                 scree_strides strides, scree_error *error);

/* `motor_speed`, `motor_force` and `rest` of the motion that drives a joint: `linear` for a
 * prismatic or distance joint, and `angular` for the others. The layout is final. */
typedef struct scree_motor {
    float speed, force;
    float rest; /* where its spring pulls to, which makes it a servo */
} scree_motor;

/* Joints. Where one has broken, it ignores a motor and reads as all zero, but for this flag in its
 * state. */
enum { SCREE_JOINT_BROKEN = 4 };

SCREE_API scree_status scree_batch_get_joint_states(const scree_batch *batch,
                                                    const scree_joint *joints, uint32_t count,
                                                    scree_joint_state *states,
                                                    scree_strides strides, scree_error *error);
SCREE_API scree_status scree_batch_get_motors(const scree_batch *batch, const scree_joint *joints,
                                              uint32_t count, scree_motor *motors,
                                              scree_strides strides, scree_error *error);
SCREE_API scree_status scree_batch_set_motors(scree_batch *batch, const uint8_t *mask,
                                              const scree_joint *joints, uint32_t count,
                                              const scree_motor *motors, scree_strides strides,
                                              scree_error *error);

/* The sum of a body's touches; see scree_touch. The layout is final. */
typedef struct scree_contact_total {
    scree_vec2 force;  /* on the body, with friction */
    uint32_t touching; /* how many of them press or are within 0.5 mm */
} scree_contact_total;

SCREE_API scree_status scree_batch_get_contact_totals(const scree_batch *batch,
                                                      const scree_body *bodies, uint32_t count,
                                                      scree_contact_total *totals,
                                                      scree_strides strides, scree_error *error);

/* Every touch, copy after copy. Writes up to `capacity` of `size` bytes. `starts` has an entry for
 * each copy and one more: those of copy c run from starts[c] up to starts[c + 1], even past the
 * capacity. */
SCREE_API scree_status scree_batch_get_contacts(const scree_batch *batch, scree_contact *contacts,
                                                uint32_t size, uint32_t capacity, uint32_t *starts,
                                                scree_error *error);

/* The closest hit of `count` rays in each copy, on the batch's threads. `filter` may be null. */
SCREE_API scree_status scree_batch_cast_rays(const scree_batch *batch,
                                             const scree_query_filter *filter,
                                             const scree_ray *rays, uint32_t count,
                                             scree_strides ray_strides, scree_query_hit *hits,
                                             scree_strides hit_strides, scree_error *error);

#ifdef __cplusplus
}
#endif

#endif
