/* A scene and its mirror image with `y_down`. */
#include "shell.h"

#include <cairo.h>
#include <criterion/criterion.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* A valley with a fill in it, a ball that jumps up through a platform, a box on a conveyor, and a
 * hinged bar. */
static const char LEVEL[] =
    "{\"steps\": 90, \"bodies\": ["
    "{\"type\": \"static\", \"shapes\": [{\"chain\": [[-9, 3], [-6, 0], [-3, 0], [0, 3]]}]},"
    "{\"type\": \"static\", \"position\": [3, 2], \"shapes\": [{\"box\": [3, 0.2], \"one_way\": "
    "true}]},"
    "{\"position\": [3, 1], \"velocity\": [0, 7], \"shapes\": [{\"circle\": 0.4}]},"
    "{\"type\": \"static\", \"position\": [8, 0], \"angle\": 0.1,"
    " \"shapes\": [{\"box\": [5, 0.5], \"surface_speed\": 1}]},"
    "{\"position\": [7, 0.7], \"angle\": 0.1, \"shapes\": [{\"box\": [1, 1]}]},"
    "{\"position\": [8, 6], \"angular_velocity\": 1, \"shapes\": [{\"box\": [3, 0.4]}]}],"
    "\"joints\": [{\"type\": \"revolute\", \"bodies\": [null, 5], \"anchor\": [7, 6]}],"
    "\"fill\": [{\"area\": [[-9, -1], [0, 3]], \"count\": 4, \"of\": [{\"shapes\": [{\"box\": [1, "
    "0.8]}]}]}]}";

static void write_levels(void)
{
    enter_folder();
    FILE *file = fopen("up.json", "w");
    cr_assert(file && fputs(LEVEL, file) >= 0 && fclose(file) == 0);
    expect(
        "jq '.y_down = true | (.. | objects | (.position, .velocity, .anchor, .chain[]?, .area[]?"
        " | values | .[1]), (.angle, .angular_velocity | values)) |= -. | .fill[0].area |="
        " [[.[0][0], .[1][1]], [.[1][0], .[0][1]]]' up.json >down.json",
        0, "");
}

/* Of the pixels that are not background in one picture or the other. */
static double share_that_differs(const char *first, const char *second)
{
    cairo_surface_t *a = cairo_image_surface_create_from_png(first);
    cairo_surface_t *b = cairo_image_surface_create_from_png(second);
    int bytes = cairo_image_surface_get_stride(a) * cairo_image_surface_get_height(a);
    cr_assert_gt(bytes, 0);
    cr_assert_eq(cairo_image_surface_get_stride(b) * cairo_image_surface_get_height(b), bytes);
    const uint8_t *p = cairo_image_surface_get_data(a), *q = cairo_image_surface_get_data(b);
    double drawn = 0, different = 0;
    for (int green = 1; green < bytes; green += 4) {
        drawn += p[green] != p[1] || q[green] != q[1];
        different += abs(p[green] - q[green]) > 16;
    }
    cairo_surface_destroy(a);
    cairo_surface_destroy(b);
    return different / drawn;
}

TestSuite(mirror, .init = write_levels, .fini = remove_folder);

Test(mirror, states_and_energies_are_mirrored)
{
    expect("for w in up down; do scree run $w.json --state $w.csv --series $w.log >/dev/null; done;"
           " paste -d, up.csv down.csv | awk -F, 'NR > 1 { for (i = 2; i < 8; i++)"
           " bad += ($i - (i == 2 || i == 5 ? 1 : -1) * $(i + 8)) ^ 2 > 1e-4 }"
           " END { print NR - 1 \" bodies, \" bad \" differ\" }'",
           0, "10 bodies, 0 differ");
    expect("tail -qn1 up.log down.log | awk -F, '{ e[NR] = $4 } END { exit !(e[1] > 0 &&"
           " (e[1] - e[2]) ^ 2 < 0.01) }'",
           0, "");
}

Test(mirror, pictures_are_the_same)
{
    expect("for w in up down; do scree run $w.json --show forces --png $w.png || exit; done", 0,
           "");
    cr_expect_lt(share_that_differs("up.png", "down.png"), 0.01);
}

Test(mirror, an_export_and_a_resumed_run_keep_y_down)
{
    expect("scree run down.json --state a --png a.png && scree export down.json |"
           " scree run - --state b && cmp a b && scree run down.json --steps 30 --save s &&"
           " scree run down.json --resume s --steps 60 --state c --png c.png && cmp a c &&"
           " cmp a.png c.png",
           0, "");
    expect("scree run down.json --set y_down=false --set 'fill=[]' --steps 1 --save s &&"
           " scree run down.json --set 'fill=[]' --resume s",
           2, "y_down");
}
