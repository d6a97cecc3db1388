#include "reader.h"

#include "contacts.h"

reader reader_open(scree_world *world, scree_body *bodies, uint32_t count)
{
    return (reader){.world = world,
                    .bodies = bodies,
                    .count = count,
                    .touches = allocate((size_t)count * TOUCHES_PER_BODY, sizeof(scree_touch)),
                    .starts = allocate(count + 1, sizeof(uint32_t))};
}

void reader_close(reader *r)
{
    free(r->bodies);
    free(r->touches);
    free(r->starts);
}

/* Touches that were only counted would flatter the time. */
static void check_room(const reader *r)
{
    if (r->total > r->count * TOUCHES_PER_BODY)
        die(EXIT_FAILURE, "%u bodies have more touches than there is room for", r->count);
}

double read_in_one_call(reader *r)
{
    double start = now_ms();
    check(scree_bodies_get_touches(r->world, r->bodies, sizeof *r->bodies, r->count, r->touches,
                                   sizeof *r->touches, r->count * TOUCHES_PER_BODY, r->starts,
                                   &r->total, &error));
    check_room(r);
    return now_ms() - start;
}

double read_body_by_body(reader *r)
{
    double start = now_ms();
    r->total = 0;
    for (uint32_t i = 0; i < r->count; i++) {
        uint32_t found;
        check(scree_body_get_touches(r->world, r->bodies[i], r->touches + r->total,
                                     sizeof *r->touches, r->count * TOUCHES_PER_BODY - r->total,
                                     &found, &error));
        r->total += found;
        check_room(r);
    }
    return now_ms() - start;
}
