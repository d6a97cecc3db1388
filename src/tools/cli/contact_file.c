#include "cli/contact_file.h"

#include <stdlib.h>

typedef struct indexed_body {
    uint64_t id;
    uint32_t index;
} indexed_body;

static int by_id(const void *a, const void *b)
{
    uint64_t x = ((const indexed_body *)a)->id, y = ((const indexed_body *)b)->id;
    return (x > y) - (x < y);
}

static uint32_t index_of(scree_body body, const indexed_body *sorted, uint32_t count)
{
    const indexed_body *found =
        bsearch(&(indexed_body){.id = body.id}, sorted, count, sizeof *sorted, by_id);
    return found->index;
}

/* Friction acts on a contact as a whole. Sharing it as the load is shared keeps each point within
 * its Coulomb cone. */
static double friction_at(const scree_contact *c, uint32_t point)
{
    double load = (double)c->normal_forces[0] + (double)c->normal_forces[1];
    return (double)c->friction_force *
           (load > 0 ? (double)c->normal_forces[point] / load : 1.0 / c->point_count);
}

static void print_contact(FILE *stream, const scree_contact *c, uint32_t a, uint32_t b)
{
    for (uint32_t i = 0; i < c->point_count; i++)
        fprintf(stream, "%u,%u,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g\n", a, b, (double)c->points[i].x,
                (double)c->points[i].y, (double)c->normal.x, (double)c->normal.y,
                (double)c->gaps[i], (double)c->normal_forces[i], friction_at(c, i));
}

outcome contacts_write(const live_scene *live, const output *out)
{
    const scree_world *world = live->instance.world;
    uint32_t count = 0, body_count = live->description.body_count;
    (void)scree_world_get_contacts(world, NULL, sizeof(scree_contact), 0, &count, NULL);
    scree_contact *contacts = calloc((size_t)count + 1, sizeof *contacts);
    indexed_body *bodies = calloc((size_t)body_count + 1, sizeof *bodies);
    outcome result = contacts && bodies ? DONE : COMPLAIN(FAILED, "out of memory");
    if (result == DONE) {
        (void)scree_world_get_contacts(world, contacts, sizeof *contacts, count, NULL, NULL);
        for (uint32_t i = 0; i < body_count; i++)
            bodies[i] = (indexed_body){live->instance.bodies[i].id, i};
        qsort(bodies, body_count, sizeof *bodies, by_id);
        fputs("a,b,x,y,normal_x,normal_y,separation,normal_force,friction_force\n", out->stream);
    }
    for (const scree_contact *c = contacts; result == DONE && c < contacts + count; c++) {
        print_contact(out->stream, c, index_of(c->a.body, bodies, body_count),
                      index_of(c->b.body, bodies, body_count));
        result = output_check(out);
    }
    free(contacts);
    free(bodies);
    return result;
}
