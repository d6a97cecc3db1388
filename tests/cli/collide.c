#include "shell.h"

#include <criterion/criterion.h>

/* Shape A at the origin and shape B at `at`. */
#define COLLIDE(a, b, at)                                                                        \
    "echo '{\"bodies\":[{\"shapes\":[{" a "}]},{\"position\":" at ",\"shapes\":[{" b "}]}]}' | " \
    "scree collide - "
#define COMPACT "--json | tr -d ' \\n'"
#define SQUARE "\"box\":[2,2]"

TestSuite(collide, .init = enter_folder, .fini = remove_folder);

Test(collide, reports_the_mtv_and_every_axis)
{
    expect(COLLIDE(SQUARE, "\"circle\":1", "[0.5,0]") COMPACT, 0,
           "{\"colliding\":true,\"normal\":[1.0,0.0],\"depth\":1.5,\"mtv\":[1.5,0.0],"
           "\"points\":[[0.25,0.0]],");
    expect(COLLIDE(SQUARE, "\"circle\":1", "[0.5,0]") COMPACT, 0,
           "{\"axis\":[1.0,0.0],\"a\":[-1.0,1.0],\"b\":[-0.5,1.5],\"overlap\":1.5,");
}

Test(collide, tells_touching_from_apart)
{
    expect(COLLIDE(SQUARE, SQUARE, "[2,1]"), 0, "Not colliding: the shapes only touch");
    expect(COLLIDE(SQUARE, SQUARE, "[5,6]"), 0, "Not colliding: the shapes are 5 apart");
}

Test(collide, a_convex_shape_of_many_sides_is_one_shape)
{
    /* The nearest side of the 30-gon is its top, 10 cos 6 degrees from the centre. */
    expect(COLLIDE("\"regular\":[30,10]", "\"circle\":1", "[0,2]"), 0, "moving 8.94522 along");
}

Test(collide, the_mtv_of_a_chain_clears_every_link)
{
    /* A square in a V of right angles rises until its lower corners are at (-1, 1) and (1, 1). */
    expect("echo '{\"bodies\":[{\"type\":\"static\",\"shapes\":[{\"chain\":[[-9,9],[0,0],[9,9]]}]},"
           "{\"position\":[0,1.5],\"shapes\":[{" SQUARE "}]}]}' | scree collide -",
           0, "moving 0.5 along (0, 1)");
}

Test(collide, the_mtv_of_a_concave_shape_clears_every_piece)
{
    /* The square is sunk 0.5 into the floor of an L, and just touches its wall. */
    expect(COLLIDE("\"polygon\":[[0,0],[9,0],[9,4],[4,4],[4,9],[0,9]]", SQUARE, "[5,4.5]"), 0,
           "moving 0.5 along (0, 1)");
}

Test(collide, a_ball_leaves_a_concave_corner_past_both_walls)
{
    /* It must go 0.9 right and 1.1 up, which is 1.4213 in all. */
    expect(
        COLLIDE("\"polygon\":[[0,0],[9,0],[9,4],[4,4],[4,9],[0,9]]", "\"circle\":1.4", "[4.5,4.3]"),
        0, "moving 1.421");
}

Test(collide, draws_a_picture)
{
    expect(COLLIDE(SQUARE, SQUARE, "[1,1]") "--svg a.svg && cat a.svg | tail -1", 0, "</svg>");
}

Test(collide, needs_two_bodies_with_shapes)
{
    expect("echo '{\"bodies\":[{}]}' | scree collide -", 2, "a collision needs two");
    expect("echo '{\"bodies\":[{},{}]}' | scree collide -", 2, "bodies[0] has no shape");
}
