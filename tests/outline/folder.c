/* Real outlines, from the folder that SCREE_OUTLINES names. Each file says whether it is `valid`,
 * and gives its `area` or `why_invalid`. */
#include "scene/outline_file.h"
#include "tiling.h"

#include <glob.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static void check_file(const char *path)
{
    json_t *facts = json_load_file(path, 0, NULL);
    outline_file file;
    scree_error error;
    scree_status status = outline_file_load(&file, path, &error);
    const char *why = json_string_value(json_object_get(facts, "why_invalid"));
    if (why) {
        cr_assert_eq(status, SCREE_INVALID, "%s was accepted", path);
        cr_expect(strstr(error.message, strstr(why, "cross") ? "crosses" : "no area"), "%s: %s",
                  path, error.message);
    } else {
        cr_assert_eq(status, SCREE_OK, "%s: %s", path, error.message);
        scree_outline_def def = outline_of((scree_ring){file.rings.points, file.rings.point_count},
                                           file.rings.holes, file.rings.hole_count);
        scree_outline_info info = assert_tiles(&def);
        expect_within(info.area, json_number_value(json_object_get(facts, "area")), 1e-5);
        if (strstr(path, "polypartition_input"))
            cr_expect_leq(info.piece_count, 24);
    }
    outline_file_free(&file);
    json_decref(facts);
}

Test(folder, every_outline_is_tiled_or_refused_for_its_reason)
{
    const char *folder = getenv("SCREE_OUTLINES");
    if (!folder)
        cr_skip_test("SCREE_OUTLINES is not set");
    char pattern[4096];
    (void)snprintf(pattern, sizeof pattern, "%s/*.json", folder);
    glob_t found;
    cr_assert_eq(glob(pattern, 0, NULL, &found), 0, "nothing matches %s", pattern);
    for (size_t i = 0; i < found.gl_pathc; i++)
        check_file(found.gl_pathv[i]);
    globfree(&found);
}
