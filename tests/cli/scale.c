#include "shell.h"

#include <criterion/criterion.h>

/* A ball of this radius, beside a static box that is not counted. */
#define BALL(keys, radius)                                                                       \
    "echo '{" keys "\"steps\":1,\"bodies\":[{\"type\":\"static\",\"shapes\":[{\"box\":[1,1]}]}," \
    "{\"position\":[99,0],\"shapes\":[{\"circle\":" #radius "}]}]}' >ball.json && "
#define SILENT "scree run ball.json 2>notes >/dev/null && test ! -s notes"

TestSuite(scale, .init = enter_folder, .fini = remove_folder);

Test(scale, bodies_far_from_body_size_get_advice_on_standard_error)
{
    expect(BALL("", 0.0005) "scree run ball.json >/dev/null", 0, "set \"body_size\": 0.001 ");
    expect(BALL("", 20) "scree run ball.json >/dev/null", 0, "\"units_per_meter\" if");
    expect(BALL("\"units_per_meter\":100,", 1) "scree run ball.json >/dev/null", 0,
           "is 2 across, but body_size is 100");
    expect(BALL("", 0.0005) "scree run ball.json --json 2>/dev/null >report && "
                            "! grep body_size report && head -c 1 report",
           0, "{");
}

Test(scale, bodies_near_body_size_get_none)
{
    expect(BALL("\"body_size\":0.001,", 0.0005) SILENT, 0, "");
    expect(BALL("", 0.06) SILENT, 0, "");
    expect(BALL("", 4.9) SILENT, 0, "");
    expect("echo '{\"bodies\":[{}]}' >ball.json && " SILENT, 0, "");
}

/* These have the smallest bodies and the largest. */
Test(scale, built_in_scenes_get_none)
{
    expect("scree export bullets --bodies 100 --steps 0 >ball.json && " SILENT, 0, "");
    expect("scree run arch --bodies 300 --steps 0 2>notes >/dev/null && test ! -s notes", 0, "");
}
