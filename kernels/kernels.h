/* The vector kernels, compiled once for each instruction set. They do arithmetic on the arrays
 * that they are given: no allocation, no threads and no world. */
#pragma once

#include "broad_kernels.h"
#include "edge_kernels.h"
#include "joint_kernels.h"
#include "narrow_kernels.h"
#include "pair_kernels.h"
#include "region_kernels.h"
#include "set_kernels.h"
#include "solve_kernels.h"
#include "sweep_kernels.h"
#include "trace.h"
#include "tree_kernels.h"

#include <scree/world.h>

typedef struct kernels {
    scree_isa isa;
    const struct kernels *eight_lanes; /* this table, or a narrower one with the same bits */
    batch_format batches;
    const broad_kernels *broad;
    const tree_kernels *tree;
    const set_kernels *sets;
    const sweep_kernels *sweep;
    const region_kernels *region;
    trace_kernel *trace;
    bundle_kernel *trace_bundle;
    refit_kernel *refit;
    refit_items_kernel *refit_items;
    match_kernel *match_pairs;
    split_kernel *split_pairs;
    collide_kernel *collide;
    check_edges_kernel *check_edges;
    collide_edges_kernel *collide_edges;
    near_miss_kernel *drop_near_misses;
    begin_kernel *begin_bodies;
    velocity_kernel *integrate_velocities;
    position_kernel *integrate_positions;
    commit_kernel *commit_bodies;
    pack_kernel *pack_contacts;
    bounce_kernel *bounce_contacts;
    contact_kernel *solve_contacts;
    contact_kernel *rebound_contacts;
    contact_kernel *relax_contacts;
    finish_kernel *finish_contacts;
    impacts_kernel *record_impacts;
    pack_joints_kernel *pack_joints;
    joint_kernel *solve_joints;
    joint_kernel *relax_joints;
    finish_joints_kernel *finish_joints;
} kernels;

extern const kernels kernels_baseline, kernels_avx2, kernels_avx512;

/* Null if this CPU or this build lacks the instruction set. */
const kernels *kernels_for(scree_isa isa);
