/* The kernels of the impulse solver. */
#pragma once

#include "base/team.h"
#include "data/batches.h"
#include "data/contacts.h"
#include "data/impacts.h"
#include "data/outcomes.h"
#include "data/shapes.h"
#include "isa.h"

/* The world's columns, by body row. */
typedef struct body_columns {
    body_pose *pose, *start;
    body_velocity *velocity;
    body_force *force;
    const body_traits *traits;
    body_activity *activity;
    pose_residue *residue, *start_residue;
    body_trend *trend;
} body_columns;

typedef struct pack_input {
    const manifold *manifolds;
    const uint32_t *order;       /* manifold numbers, with the colours in turn */
    const uint32_t *colour_size; /* how many each colour has */
    batch_extra *extras;         /* one for each batch; null if no material needs them */
    const pair_ends *ends;
    const impulse_cache *impulses;
    const float
        *rolling; /* the cached rolling impulses, by pair; null if nothing resists rolling */
    const material *material;             /* by shape row */
    const texture *texture;               /* by shape row */
    const body_velocity *velocity_before; /* by body row */
    const pose_residue *residue;          /* by body row */
    uint32_t sink;                        /* a solver row that nothing reads */
} pack_input;

typedef struct finish_output {
    const pair_ends *ends;
    const uint32_t *slot_of_row; /* of shapes */
    impulse_cache *impulses;     /* by pair */
    contact *contacts;           /* one for each contact, in the order of the batches */
    float *rolling;              /* beside those; null if nothing resists rolling */
} finish_output;

typedef struct impact_input {
    const step_settings *step;
    const pair_ends *ends;
    const shapes *shapes;
    const bodies *bodies; /* not yet committed */
} impact_input;

/* Passes over bodies; `rows` are body rows. */

/* Fills the solver's rows, and applies the first sub-step's gravity, forces and damping. */
typedef void begin_kernel(const step_settings *step, const body_columns *columns,
                          const solver_bodies *bodies, span rows);
/* Starts a later sub-step: gravity, forces and damping, and the warm start. */
typedef void velocity_kernel(const solver_bodies *bodies, span rows);
/* Moves at the present velocities for a sub-step. */
typedef void position_kernel(const step_settings *step, const solver_bodies *bodies, span rows);
/* Writes the new poses and velocities, clears the forces, times each body's rest and writes its
 * outcome. Returns the flags of them all. */
typedef uint32_t commit_kernel(const step_settings *step, const body_columns *columns,
                               const solver_bodies *bodies, span rows, body_outcomes out);

/* Passes over contacts. */

/* Turns manifolds into batches, and applies the impulses that are cached for them. */
typedef void pack_kernel(const step_settings *step, const pack_input *input,
                         const solver_bodies *bodies, batch_run run);
typedef void contact_kernel(const step_settings *step, const solver_bodies *bodies, batch_run run);
/* Gives one bounce to each contact that will close in this sub-step. False if there is none. */
typedef bool bounce_kernel(const step_settings *step, const solver_bodies *bodies, batch_run run);
/* Records each contact and its impulses. */
typedef void finish_kernel(const step_settings *step, batch_run run, finish_output out);
/* Marks the records of finished batches whose shapes ask for events, and writes an impact beside
 * each of those. */
typedef void impacts_kernel(const impact_input *input, batch_run run, contact *contacts,
                            impact *impacts);

begin_kernel KERNEL(begin_bodies);
velocity_kernel KERNEL(integrate_velocities);
position_kernel KERNEL(integrate_positions);
commit_kernel KERNEL(commit_bodies);
pack_kernel KERNEL(pack_contacts);
bounce_kernel KERNEL(bounce_contacts);
contact_kernel KERNEL(rebound_contacts);
contact_kernel KERNEL(land_contacts); /* part of the relax pass */
contact_kernel KERNEL(solve_contacts);
contact_kernel KERNEL(relax_contacts);
finish_kernel KERNEL(finish_contacts);
impacts_kernel KERNEL(record_impacts);
