/* The command where there is no display. */
#include "../cli/shell.h"

#include <cairo.h>
#include <criterion/criterion.h>
#include <stdint.h>

#define VIEW "SDL_VIDEODRIVER=dummy \"$SCREE\" view --threads 1 "

TestSuite(headless, .init = enter_folder, .fini = remove_folder);

/* The mean row of the bright pixels between the heading and the toolbar, left of the panel. */
static double row_of_body(const char *path)
{
    cairo_surface_t *image = cairo_image_surface_create_from_png(path);
    cr_assert_eq(cairo_image_surface_get_width(image), 1280);
    cr_assert_eq(cairo_image_surface_get_height(image), 800);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
    double rows = 0, count = 0;
    for (int y = 80; y < 740; y++) {
        for (int x = 0; x < 940; x++) {
            int bright = (pixels[1280 * y + x] & 0xff) > 0x50;
            rows += bright * y;
            count += bright;
        }
    }
    cairo_surface_destroy(image);
    cr_assert_gt(count, 0);
    return rows / count;
}

Test(headless, a_ball_falls_four_times_as_far_in_twice_the_frames)
{
    expect("echo '{\"bodies\": [{\"shapes\": [{\"circle\": 0.5}]}]}' >ball.json && " VIEW
           "ball.json --frames 15 --screenshot a.png && " VIEW
           "ball.json --frames 30 --screenshot b.png",
           0, "");
    double middle = 399.5;
    cr_expect_float_eq((row_of_body("b.png") - middle) / (row_of_body("a.png") - middle), 4, 0.2);
}

Test(headless, a_grain_falls_across_the_window_at_the_pace_of_a_ball)
{
    expect("echo '{\"bodies\": [{\"shapes\": [{\"circle\": 0.5}]}]}' >ball.json && "
           "echo '{\"body_size\": 0.001, \"bodies\": [{\"shapes\": [{\"circle\": 0.0005}]}]}' "
           ">grain.json && " VIEW "ball.json --frames 20 --screenshot a.png && " VIEW
           "grain.json --frames 20 --screenshot b.png",
           0, "");
    cr_expect_float_eq(row_of_body("b.png"), row_of_body("a.png"), 1);
}

Test(headless, a_ball_falls_down_the_window_whichever_way_y_goes)
{
    expect("echo '{\"bodies\": [{\"shapes\": [{\"circle\": 0.5}]}]}' >ball.json && " VIEW
           "ball.json --frames 20 --screenshot a.png && " VIEW
           "ball.json --frames 20 --set y_down=true --screenshot b.png",
           0, "");
    cr_expect_float_eq(row_of_body("b.png"), row_of_body("a.png"), 1);
}

Test(headless, the_platformer_is_drawn)
{
    expect(VIEW "platformer --frames 5 --screenshot a.png", 0, "");
    cr_expect_gt(row_of_body("a.png"), 400, "most of the level is in its lower half");
}

Test(headless, the_collision_test_and_every_overlay_are_drawn)
{
    expect(VIEW "sat --frames 1 --screenshot sat.png && " VIEW
                "pile --bodies 50 --show boxes,cells,contacts,forces --colour island --frames 60 "
                "--screenshot pile.png",
           0, "");
    cr_expect_float_eq(row_of_body("sat.png"), 400, 150);
    cr_expect_float_eq(row_of_body("pile.png"), 400, 300);
}

Test(headless, with_no_display_it_points_to_run_and_leaves_no_file)
{
    expect("env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR -u SDL_VIDEODRIVER "
           "\"$SCREE\" view tower --frames 1 "
           "--screenshot a.png",
           1, "'scree run SCENE --png FILE'");
    expect("test -z \"$(ls -A)\"", 0, "");
}

Test(headless, bad_input_is_refused)
{
    expect(VIEW "missing.json", 2, "missing.json");
    expect(VIEW "sat --bodies 5", 2, "not a scene");
    expect(VIEW "tower --show everything", 2, "boxes, cells, contacts, joints, forces");
}
