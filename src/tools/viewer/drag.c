#include "viewer/drag.h"

/* In points. */
static const float REACH = 4;

/* In points per second squared: enough to plough through a pile. */
static const float MAX_ACCELERATION = 100000;

static scree_body body_near(const scree_world *world, vec2 point, float reach)
{
    scree_query_filter filter = {.category = UINT64_MAX,
                                 .mask = UINT64_MAX,
                                 .flags = SCREE_QUERY_SKIP_STATIC | SCREE_QUERY_SKIP_KINEMATIC};
    scree_aabb box = {{point.x - reach, point.y - reach}, {point.x + reach, point.y + reach}};
    scree_query_hit hit = {0};
    (void)scree_world_overlap_box(world, box, &filter, &hit, 1, NULL, NULL);
    return hit.body;
}

bool drag_begin(body_drag *drag, scree_world *world, const camera *c, vec2 pointer, float pace)
{
    scree_body body = body_near(world, pointer, 0);
    if (!body.id)
        body = body_near(world, pointer, REACH / c->scale);
    scree_body_state state;
    if (scree_body_get_state(world, body, &state, sizeof state, NULL) != SCREE_OK)
        return false;

    scree_joint_def def;
    scree_joint_def_init(&def, sizeof def);
    def.type = SCREE_JOINT_TARGET;
    def.flags = SCREE_JOINT_IN_WORLD;
    def.body_b = body;
    def.anchor_a = def.anchor_b = pointer;
    def.linear.hertz = 6 / pace;
    def.linear.damping_ratio = 0.8F;
    def.linear.spring_force = state.mass * MAX_ACCELERATION / c->scale / (pace * pace);
    /* So that it does not swing for ever. */
    def.angular.motor_force = 10 * state.inertia / (pace * pace);
    if (scree_joint_create(world, &def, &drag->joint, NULL) != SCREE_OK)
        return false;
    drag->body = body;
    return true;
}

/* A target past the world's range is refused, and the last one stays in force. */
void drag_move(const body_drag *drag, scree_world *world, vec2 pointer, bool paused)
{
    scree_joint_state joint;
    scree_pose target = {pointer, 0}, pose;
    if (scree_joints_set_targets(world, &drag->joint, 0, 1, &target, 0, NULL) != SCREE_OK ||
        !paused ||
        scree_joints_get_states(world, &drag->joint, 0, 1, &joint, sizeof joint, NULL) !=
            SCREE_OK ||
        scree_body_get_pose(world, drag->body, &pose, NULL) != SCREE_OK)
        return;
    pose.position = vec2_add(pose.position, vec2_sub(pointer, joint.anchor_b));
    (void)scree_body_set_pose(world, drag->body, pose, NULL);
}

void drag_end(body_drag *drag, scree_world *world)
{
    if (drag->joint.id)
        (void)scree_joint_destroy(world, drag->joint, NULL);
    *drag = (body_drag){0};
}
