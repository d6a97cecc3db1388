/* What it costs to read contacts, to keep idle bodies, and to edit and shrink a world. All runs on
 * one thread, and each part prints a Markdown table. */
#include "contacts.h"

int main(int argc, char **argv)
{
    static const bench_part parts[] = {{"touches", report_touches},     {"reads", report_reads},
                                       {"idle", report_idle},           {"shapes", report_shapes},
                                       {"waking", report_waking},       {"memory", report_memory},
                                       {"shrinking", report_shrinking}, {0}};
    return run_parts(parts, argc, argv);
}
