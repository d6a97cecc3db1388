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
    .recall_pairs = KERNEL(recall_pairs),
    .collide = KERNEL(collide),
    .begin_bodies = KERNEL(begin_bodies),
    .warm_bodies = KERNEL(warm_bodies),
    .drift_bodies = KERNEL(drift_bodies),
    .commit_bodies = KERNEL(commit_bodies),
    .pack_contacts = KERNEL(pack_contacts),
    .push_contacts = KERNEL(push_contacts),
    .relax_contacts = KERNEL(relax_contacts),
    .finish_contacts = KERNEL(finish_contacts),
    .pack_joints = KERNEL(pack_joints),
    .push_joints = KERNEL(push_joints),
    .relax_joints = KERNEL(relax_joints),
    .finish_joints = KERNEL(finish_joints),
};
