#include "frame.h"

frame frame_of(const scree_world *world)
{
    frame drawn = {0};
    drawn.bodies = all_bodies(world, &drawn.count);
    drawn.transforms = zeroed(drawn.count, sizeof *drawn.transforms);
    assert_ok(scree_bodies_get_transforms(world, drawn.bodies, sizeof *drawn.bodies, drawn.count,
                                          drawn.transforms, sizeof *drawn.transforms, NULL));
    return drawn;
}

bool is_listed(const scree_moved_body *moved, uint32_t count, scree_body body)
{
    for (uint32_t i = 0; i < count; i++)
        if (moved[i].body.id == body.id)
            return true;
    return false;
}

static bool shows(const frame *drawn, scree_body body, scree_transform now)
{
    for (uint32_t i = 0; i < drawn->count; i++) {
        scree_transform then = drawn->transforms[i];
        if (drawn->bodies[i].id == body.id)
            return then.position.x == now.position.x && then.position.y == now.position.y &&
                   then.rotation.x == now.rotation.x && then.rotation.y == now.rotation.y;
    }
    return false;
}

void assert_changes_listed(frame drawn, const scree_world *world, const char *when)
{
    frame now = frame_of(world);
    uint32_t count = scree_world_get_moved_bodies(world, NULL, 0, 0);
    scree_moved_body *moved = zeroed(count, sizeof *moved);
    scree_world_get_moved_bodies(world, moved, sizeof *moved, count);
    for (uint32_t i = 0; i < now.count; i++)
        if (!shows(&drawn, now.bodies[i], now.transforms[i]) &&
            !is_listed(moved, count, now.bodies[i]) &&
            !(state_of(world, now.bodies[i]).flags & SCREE_BODY_DISABLED))
            cr_assert_fail("%s: body %#llx has moved, and is not listed", when,
                           (unsigned long long)now.bodies[i].id);
    free(moved);
    free(now.bodies);
    free(now.transforms);
    free(drawn.bodies);
    free(drawn.transforms);
}
