#include "worlds.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <string.h>

test_world world_after(const char *text, int steps)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    test_world w;
    scree_error error;
    scree_status status = scene_parse(&w.description, json, strlen(json), NULL, &error);
    if (status == SCREE_OK)
        status = scene_instantiate(&w.description, NULL, &w.instance, &error);
    for (int i = 0; i < steps && status == SCREE_OK; i++)
        status = scree_world_step(w.instance.world, w.description.settings.dt, &error);
    cr_assert_eq(status, SCREE_OK, "%s", error.message);
    return w;
}

void world_free(test_world *w)
{
    scene_instance_destroy(&w->instance);
    scene_free(&w->description);
}
