/* Edits to the shapes of one body that has thousands, at two sizes. */
#include "contacts.h"

enum { FEW = 2500, MANY = 10000, TURNS = 5 };

typedef struct compound {
    scree_world *world;
    scree_body body;
    uint32_t count;
    scree_shape_def *defs;
    scree_shape *shapes;
} compound;

static const scree_material DENSER = {.density = 2, .friction = 0.6F};

static void add_together(compound *c)
{
    check(scree_shapes_create(c->world, &c->body, 0, c->defs, c->count, c->shapes,
                              sizeof *c->shapes, &error));
}

static void add_singly(compound *c)
{
    for (uint32_t i = 0; i < c->count; i++)
        check(scree_shape_create(c->world, c->body, &c->defs[i], &c->shapes[i], &error));
}

static void change_together(compound *c)
{
    check(scree_shapes_set_materials(c->world, c->shapes, sizeof *c->shapes, c->count, &DENSER, 0,
                                     &error));
}

static void change_singly(compound *c)
{
    for (uint32_t i = 0; i < c->count; i++)
        check(scree_shapes_set_materials(c->world, &c->shapes[i], 0, 1, &DENSER, 0, &error));
}

static void destroy_together(compound *c)
{
    check(scree_shapes_destroy(c->world, c->shapes, sizeof *c->shapes, c->count, &error));
}

static void destroy_oldest_first(compound *c)
{
    for (uint32_t i = 0; i < c->count; i++)
        check(scree_shape_destroy(c->world, c->shapes[i], &error));
}

static void destroy_newest_first(compound *c)
{
    for (uint32_t i = c->count; i-- > 0;)
        check(scree_shape_destroy(c->world, c->shapes[i], &error));
}

typedef struct edit {
    const char *name;
    void (*apply)(compound *c);
    bool starts_bare;
} edit;

typedef struct sized_edit {
    const edit *edit;
    uint32_t count;
} sized_edit;

/* The shapes are to be small boxes in rows of a hundred. */
static compound bare_compound(uint32_t count)
{
    compound c = {.world = empty_world(), .count = count};
    c.body = add_at(c.world, body_of(SCREE_BODY_DYNAMIC, NULL), 0, 0);
    c.defs = allocate(count, sizeof *c.defs);
    c.shapes = allocate(count, sizeof *c.shapes);
    scree_geometry_def box;
    scree_geometry_def_init(&box, sizeof box);
    box.type = SCREE_GEOMETRY_BOX;
    box.width = box.height = 0.5F;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / 100;
        box.offset = (scree_vec2){(float)(i % 100), (float)row};
        scree_shape_def_init(&c.defs[i], sizeof *c.defs);
        check(scree_geometry_create(c.world, &box, &c.defs[i].geometry, &error));
    }
    return c;
}

/* The mass is read inside the timing, so that no work can be put off past it. */
static double time_edit(void *context)
{
    const sized_edit *e = context;
    compound c = bare_compound(e->count);
    if (!e->edit->starts_bare)
        add_together(&c);
    scree_body_state state;
    check(scree_body_get_state(c.world, c.body, &state, sizeof state, &error));
    double start = now_ms();
    e->edit->apply(&c);
    check(scree_body_get_state(c.world, c.body, &state, sizeof state, &error));
    double ms = now_ms() - start;
    scree_world_destroy(c.world);
    free(c.defs);
    free(c.shapes);
    return ms;
}

void report_shapes(void)
{
    static const edit edits[] = {
        {"Add, in one call", add_together, true},
        {"Add, one at a time", add_singly, true},
        {"Change the density, in one call", change_together, false},
        {"Change the density, one at a time", change_singly, false},
        {"Destroy, in one call", destroy_together, false},
        {"Destroy, oldest first", destroy_oldest_first, false},
        {"Destroy, newest first", destroy_newest_first, false},
    };
    printf("Editing every shape of one body, in ms. A ratio of %d is linear:\n\n"
           "| Edit | %d shapes | %d | Ratio |\n|---|--:|--:|--:|\n",
           MANY / FEW, FEW, MANY);
    for (const edit *e = edits; e < edits + COUNT(edits); e++) {
        sized_edit few = {e, FEW}, many = {e, MANY};
        trial trials[] = {{time_edit, &few, 0}, {time_edit, &many, 0}};
        take_turns(trials, COUNT(trials), TURNS);
        printf("| %s | %.2f | %.2f | %.1f |\n", e->name, trials[0].ms, trials[1].ms,
               trials[1].ms / trials[0].ms);
    }
}
