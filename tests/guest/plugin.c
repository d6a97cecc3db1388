/* A plug-in that brings scree, and with it OpenMP, into a host that has neither. */
#include "heap.h"

uint32_t plugin_run(void);

uint32_t plugin_run(void)
{
    scree_world *world = make_heap(2);
    uint32_t workers = step_heap(world);
    scree_world_destroy(world);
    return workers;
}
