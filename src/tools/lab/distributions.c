/* The built-in distributions: where each puts its boxes, and how it moves them. */
#include "lab/boxes.h"
#include "scene/error.h"
#include "scene/random.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

/* Doubles, since a long column would lose its slow motion in floats. */
typedef struct moving_box {
    double position[2], velocity[2];
    double home[2]; /* the reach of a bouncing box, the centre of a swarm, or a place in a pile */
    float half[2];
    bool is_static;
} moving_box;

typedef struct layout {
    uint32_t count;
    scene_random random;
    double swarm[2]; /* the centre of the one being filled */
} layout;

typedef struct distribution {
    const char *names[3];
    void (*place)(moving_box *m, uint32_t index, layout *l);
    void (*move)(moving_box *m);
} distribution;

static const double top_speed = 0.13; /* on each axis, for a mean speed of 0.1 */

static double within(layout *l, double reach)
{
    return random_uniform(&l->random, -reach, reach);
}

/* Nearly normal, with a deviation of 1, and the same bits with any libm. */
static double near_normal(layout *l)
{
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += within(l, 1);
    return sum;
}

static void choose_size(moving_box *m, layout *l, double side)
{
    for (int axis = 0; axis < 2; axis++)
        m->half[axis] = (float)(side * (0.5 + within(l, 0.25)));
}

static void scatter(moving_box *m, layout *l, double width, double height)
{
    m->home[0] = width / 2;
    m->home[1] = height / 2;
    for (int axis = 0; axis < 2; axis++) {
        m->position[axis] = within(l, m->home[axis]);
        m->velocity[axis] = within(l, top_speed);
    }
}

static void bounce(moving_box *m)
{
    for (int axis = 0; axis < 2; axis++) {
        if (fabs(m->position[axis] + m->velocity[axis]) > m->home[axis])
            m->velocity[axis] = -m->velocity[axis];
        m->position[axis] += m->velocity[axis];
    }
}

static void place_uniform(moving_box *m, uint32_t index, layout *l)
{
    (void)index;
    double side = sqrt(3.0 * l->count);
    choose_size(m, l, 1);
    scatter(m, l, side, side);
}

static void place_static(moving_box *m, uint32_t index, layout *l)
{
    place_uniform(m, index, l);
    m->is_static = index % 20 != 0;
}

/* Sides from 0.5 to 500, with each doubling of the side covering the same area. */
static void place_sizes(moving_box *m, uint32_t index, layout *l)
{
    double side = sqrt(8.0 * l->count);
    choose_size(m, l, fmin(500, 0.5 * sqrt(l->count / (index + 0.5))));
    scatter(m, l, side, side);
}

static void place_column(moving_box *m, uint32_t index, layout *l)
{
    (void)index;
    choose_size(m, l, 1);
    scatter(m, l, 0.5, 1.5 * l->count);
}

/* On springs of this rate, a swarm whose speeds are the rate times its spread keeps its shape. */
static const double swarm_spread = 8, swarm_rate = 0.01;

static void place_clustered(moving_box *m, uint32_t index, layout *l)
{
    choose_size(m, l, 1);
    for (int axis = 0; axis < 2; axis++) {
        if (index % 500 == 0)
            l->swarm[axis] = within(l, sqrt(40.0 * l->count) / 2);
        m->home[axis] = l->swarm[axis];
        m->position[axis] = m->home[axis] + swarm_spread * near_normal(l);
        m->velocity[axis] = swarm_rate * swarm_spread * near_normal(l);
    }
}

static void orbit(moving_box *m)
{
    for (int axis = 0; axis < 2; axis++) {
        m->velocity[axis] -= swarm_rate * swarm_rate * (m->position[axis] - m->home[axis]);
        m->position[axis] += m->velocity[axis];
    }
}

/* Rows are staggered as in a brick wall. The lower half has landed, and the rest is spread out
 * above. */
static void place_falling(moving_box *m, uint32_t index, layout *l)
{
    double side = ceil(sqrt(l->count)), course = floor(index / side);
    m->half[0] = (float)(0.52 + within(l, 0.05));
    m->half[1] = (float)(0.52 + within(l, 0.05));
    m->home[0] = fmod(index, side) + fmod(course, 2) / 2 - side / 2 + within(l, 0.1);
    m->home[1] = course + within(l, 0.1);
    double height = course < side / 2 ? 0 : 2 * (course - side / 2) + 1 + within(l, 1);
    m->position[0] = m->home[0];
    m->position[1] = m->home[1] + height;
    m->velocity[0] = within(l, 0.01);
    m->velocity[1] = -0.1 + within(l, 0.03);
}

/* A box that has landed still trembles, as one in a real pile does. */
static void fall(moving_box *m)
{
    m->velocity[0] -= 0.04 * (m->position[0] - m->home[0]);
    m->position[0] += m->velocity[0];
    m->position[1] = fmax(m->home[1], m->position[1] + m->velocity[1]);
}

static const distribution distributions[] = {
    {{"uniform"}, place_uniform, bounce},
    {{"clustered", "clusters"}, place_clustered, orbit},
    {{"falling", "falling-pile"}, place_falling, fall},
    {{"sizes", "wide", "wide-size-range"}, place_sizes, bounce},
    {{"column", "one-column"}, place_column, bounce},
    {{"static", "mostly-static"}, place_static, bounce},
};

const char *lab_distribution_name(int32_t index)
{
    size_t count = sizeof distributions / sizeof *distributions;
    return (size_t)index < count ? distributions[index].names[0] : NULL;
}

static bool matches_name(const char *text, const char *name)
{
    for (; *name; text++, name++)
        if (strncasecmp(text, name, 1) != 0 && !(*name == '-' && (*text == '_' || *text == ' ')))
            return false;
    return !*text;
}

int32_t lab_distribution_named(const char *name)
{
    for (int32_t i = 0; lab_distribution_name(i); i++)
        for (int k = 0; k < 3 && distributions[i].names[k]; k++)
            if (matches_name(name, distributions[i].names[k]))
                return i;
    return -1;
}

typedef struct generated {
    lab_boxes base;
    const distribution *kind;
    moving_box *moving;
    scree_aabb *boxes;
    uint8_t *is_static;
} generated;

static scree_aabb box_of(const moving_box *m)
{
    float x = (float)m->position[0], y = (float)m->position[1];
    return (scree_aabb){{x - m->half[0], y - m->half[1]}, {x + m->half[0], y + m->half[1]}};
}

static scree_status advance(lab_boxes *self, scree_error *error)
{
    (void)error;
    generated *g = (generated *)self;
    for (uint32_t i = 0; i < self->frame.count; i++) {
        if (g->is_static[i])
            continue;
        g->kind->move(&g->moving[i]);
        g->boxes[i] = box_of(&g->moving[i]);
    }
    return SCREE_OK;
}

static void close_generated(lab_boxes *self)
{
    generated *g = (generated *)self;
    free(g->moving);
    free(g->boxes);
    free(g->is_static);
    free(g);
}

static void populate(generated *g, uint32_t count, uint64_t seed)
{
    layout l = {.count = count};
    random_seed(&l.random, seed);
    /* Shuffled as they are made (Fisher and Yates), so that a box's index says nothing of its
     * position. */
    for (uint32_t i = 0; i < count; i++) {
        moving_box m = {0};
        g->kind->place(&m, i, &l);
        uint32_t other = random_below(&l.random, i + 1);
        g->moving[i] = g->moving[other];
        g->moving[other] = m;
    }
    scree_frame_def *frame = &g->base.frame;
    scree_frame_def_init(frame, sizeof *frame);
    frame->count = count;
    frame->boxes = g->boxes;
    frame->flags = SCREE_FRAME_SAME_STATIC;
    for (uint32_t i = 0; i < count; i++) {
        g->boxes[i] = box_of(&g->moving[i]);
        g->is_static[i] = g->moving[i].is_static;
        if (g->is_static[i])
            frame->is_static = g->is_static;
    }
}

scree_status lab_boxes_generate(const char *name, uint32_t count, uint64_t seed, lab_boxes **out,
                                scree_error *error)
{
    int32_t index = lab_distribution_named(name);
    if (index < 0)
        return INVALID(error, NULL, "no distribution is called '%s'", name);
    if (count > LAB_MAX_BOXES)
        return SCENE_ERROR(error, SCREE_LIMIT, NULL, "%u boxes are past the limit of %d", count,
                           LAB_MAX_BOXES);
    generated *g = malloc(sizeof *g);
    if (!g)
        return NO_MEMORY(error);
    *g = (generated){
        .base = {.most_boxes = count, .advance = advance, .close = close_generated},
        .kind = &distributions[index],
        .moving = calloc((size_t)count + 1, sizeof *g->moving),
        .boxes = calloc((size_t)count + 1, sizeof *g->boxes),
        .is_static = calloc((size_t)count + 1, sizeof *g->is_static),
    };
    if (!g->moving || !g->boxes || !g->is_static) {
        close_generated(&g->base);
        return NO_MEMORY(error);
    }
    populate(g, count, seed);
    *out = &g->base;
    return SCREE_OK;
}
