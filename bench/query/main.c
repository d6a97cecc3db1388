#include "parts.h"
#include "support.h"

int main(int argc, char **argv)
{
    static const bench_part PARTS[] = {{"lidar", lidar},
                                       {"upkeep", upkeep},
                                       {"interest", interest},
                                       {"scaling", scaling},
                                       {NULL, NULL}};
    return run_parts(PARTS, argc, argv);
}
