#include "edits.h"

typedef struct joint_batch {
    scree_joint at[BATCH];
    uint32_t count;
} joint_batch;

static joint_batch choose_joints(host *h)
{
    uint32_t total = 0;
    scree_joint *joints = all_joints(h->world, &total);
    joint_batch chosen = {0};
    uint32_t most = 1 + below(&h->dice, BATCH - 1);
    for (uint32_t i = below(&h->dice, total); i < total && chosen.count < most; i++)
        chosen.at[chosen.count++] = joints[i];
    if (h->flaw == STALE_HANDLE)
        chosen.at[chosen.count++] = h->gone_joint;
    free(joints);
    return chosen;
}

/* A string through some bodies, whose first may be tied to the world. */
static scree_status create(host *h)
{
    body_batch chosen = choose_bodies(h);
    scree_joint_def defs[BATCH];
    uint32_t count = 0;
    for (uint32_t i = chosen.count > 1 ? below(&h->dice, 2) : 0; i < chosen.count; i++) {
        scree_pose pose = {0};
        (void)scree_body_get_pose(h->world, chosen.at[i], &pose, NULL);
        defs[count] =
            some_joint(h, i ? chosen.at[i - 1] : (scree_body){0}, chosen.at[i], pose.position);
        spoil(h, &defs[count++].anchor_b.x);
    }
    return scree_joints_create(h->world, defs, count, NULL, 0, &h->error);
}

static scree_status destroy(host *h)
{
    joint_batch chosen = choose_joints(h);
    scree_status status = scree_joints_destroy(h->world, HANDLES(chosen), &h->error);
    if (status == SCREE_OK)
        h->gone_joint = chosen.at[0];
    return status;
}

static scree_status set_defs(host *h)
{
    joint_batch chosen = choose_joints(h);
    scree_joint_def defs[BATCH];
    scree_status status =
        scree_joints_get_defs(h->world, HANDLES(chosen), defs, sizeof *defs, &h->error);
    if (status != SCREE_OK)
        return status;
    for (uint32_t i = 0; i < chosen.count; i++) {
        if (!one_in(&h->dice, 4))
            vary_joint(h, &defs[i]);
        spoil(h, &defs[i].reference_angle);
    }
    return scree_joints_set_defs(h->world, HANDLES(chosen), defs, &h->error);
}

static scree_status set_targets(host *h)
{
    joint_batch chosen = choose_joints(h);
    scree_pose targets[BATCH];
    for (uint32_t i = 0; i < chosen.count; i++) {
        scree_joint_def def = {0};
        (void)scree_joints_get_defs(h->world, &chosen.at[i], 0, 1, &def, sizeof def, NULL);
        targets[i] = (scree_pose){def.anchor_a, def.angular.rest};
        targets[i].position.y += between(&h->dice, -0.3F, 0.3F);
        spoil(h, &targets[i].angle);
    }
    return scree_joints_set_targets(h->world, HANDLES(chosen), targets, sizeof *targets, &h->error);
}

const edit JOINT_EDITS[] = {
    {"create joints", create, 3},
    {"destroy joints", destroy, 1},
    {"set joints", set_defs, 2},
    {"set joint targets", set_targets, 1},
    {0},
};
