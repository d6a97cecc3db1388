/* More awake bodies than one tile holds, at rest. */
#include "builder.h"

enum { BASE = 32, TOWERS = 3, TOWER_HEIGHT = 4 };

builder build_pyramid(void)
{
    scree_world_def settings = default_settings();
    settings.sleep = 0;
    builder b = start_world(settings, 1.0F / 60);
    leave_free_slots(&b);
    add_body(&b, body_at(SCREE_BODY_STATIC, 0, -1), shape_of(&b, box(100, 2)));
    scree_shape_def crate = shape_of(&b, box(1, 1));
    for (int row = 0; row < BASE; row++) {
        for (int i = 0; i < BASE - row; i++) {
            float x = 1.125F * ((float)i + 0.5F * (float)(row - BASE));
            crate.flags = i == 0 && row % 8 == 0 ? SCREE_SHAPE_CONTACT_EVENTS : 0;
            scree_body_def def = body_at(SCREE_BODY_DYNAMIC, x, 0.5F + (float)row);
            note(&b, "steady", add_body(&b, def, crate).id);
        }
    }
    for (int i = 0; i < TOWERS * TOWER_HEIGHT; i++) {
        int tower = i / TOWER_HEIGHT, level = i % TOWER_HEIGHT;
        scree_body_def def =
            body_at(SCREE_BODY_DYNAMIC, 30 + 3 * (float)tower, 0.5F + (float)level);
        note(&b, "steady", add_body(&b, def, crate).id);
    }
    run(&b, 900);
    return b;
}
