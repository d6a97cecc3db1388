#include "isa.h"
#include "kernels.h"

const kernels KERNEL(kernels) = {
    .isa = KERNEL_ISA,
    .broad = &KERNEL(broad_kernels),
    .tree = &KERNEL(tree_kernels),
    .sets = &KERNEL(set_kernels),
    .trace = KERNEL(trace),
    .trace_bundle = KERNEL(trace_bundle),
    .refit = KERNEL(refit),
    .match_pairs = KERNEL(match_pairs),
    .collide = KERNEL(collide),
    .check_edges = KERNEL(check_edges),
    .collide_edges = KERNEL(collide_edges),
    .begin_bodies = KERNEL(begin_bodies),
    .integrate_velocities = KERNEL(integrate_velocities),
    .integrate_positions = KERNEL(integrate_positions),
    .commit_bodies = KERNEL(commit_bodies),
    .pack_contacts = KERNEL(pack_contacts),
    .solve_contacts = KERNEL(solve_contacts),
    .relax_contacts = KERNEL(relax_contacts),
    .finish_contacts = KERNEL(finish_contacts),
    .pack_joints = KERNEL(pack_joints),
    .solve_joints = KERNEL(solve_joints),
    .relax_joints = KERNEL(relax_joints),
    .finish_joints = KERNEL(finish_joints),
};
