#include "world/waking.h"

#include "dynamics/wake_test.h"
#include "geometry/placed.h"

/* The idle index searches its pending changes one by one. */
enum { MOST_PENDING = 64 };

/* Appends the rows to `woken`, unless that is null, and returns how many there were. */
static uint32_t wake_island(bodies *bodies, uint32_t row, uint32_t *woken)
{
    uint32_t count = 0;
    for (; bodies->activation[row] == ACTIVATION_ASLEEP; count++) {
        body_set_activation(bodies, row, ACTIVATION_PENDING);
        bodies->activity[row].rest_time = 0;
        if (woken)
            woken[count] = row;
        row = bodies->table.row_of_slot[bodies->next_in_island[row]];
    }
    return count;
}

void world_wake(scree_world *world, uint32_t body_row)
{
    world->bodies.activity[body_row].rest_time = 0;
    wake_island(&world->bodies, body_row, NULL);
}

void world_wake_jointed(scree_world *world, uint32_t body_row)
{
    world_wake(world, body_row);
    FOR_EDGES (edge, &world->joints, &world->bodies, body_row) {
        uint32_t other = joint_other_row(&world->joints, &world->bodies, edge);
        if (other != NO_SLOT)
            world_wake(world, other);
    }
}

typedef struct sleeper_search {
    scree_world *world;
    uint32_t row;
    float reach;
} sleeper_search;

static void place_near(const scree_world *world, uint32_t row, position origin, placed *out)
{
    place_shape(&world->shapes, &world->geometries, row,
                body_pose_now(&world->bodies, shape_body_row(&world->shapes, &world->bodies, row)),
                origin, out);
}

static void wake_if_near(void *context, uint32_t slot)
{
    const sleeper_search *search = context;
    scree_world *world = search->world;
    const shapes *shapes = &world->shapes;
    uint32_t row = shapes->table.row_of_slot[slot];
    if ((shapes->role[row] & (ROLE_ASLEEP | ROLE_SENSOR)) != ROLE_ASLEEP)
        return;
    uint32_t body = shape_body_row(shapes, &world->bodies, row);
    if (world->bodies.activation[body] != ACTIVATION_ASLEEP ||
        !shapes_collide(shapes, search->row, row))
        return;
    placed pieces[2];
    place_near(world, row, body_center(&world->bodies, body), &pieces[0]);
    place_near(world, search->row, body_center(&world->bodies, body), &pieces[1]);
    if (placed_distance(&pieces[0], &pieces[1]).distance <= search->reach)
        world_wake(world, body);
}

void world_settle_idle_index(scree_world *world)
{
    stage_context context = world_context(world);
    if (world->idle.pending_count > MOST_PENDING)
        (void)idle_index_refresh(&world->idle, &context); /* a failure only slows the search */
}

void world_wake_near_piece(scree_world *world, uint32_t shape_row)
{
    const shapes *shapes = &world->shapes;
    if (!world->bodies.counts[ACTIVATION_ASLEEP] || shape_row >= shapes->present ||
        (shapes->role[shape_row] & (ROLE_FIXED | ROLE_SENSOR)) != ROLE_FIXED)
        return;
    world_settle_idle_index(world);
    sleeper_search search = {world, shape_row, scaled_length(world, SPECULATIVE_DISTANCE)};
    position origin =
        body_center(&world->bodies, shape_body_row(shapes, &world->bodies, shape_row));
    placed piece;
    place_near(world, shape_row, origin, &piece);
    piece.radius += search.reach;
    idle_index_query_near(&world->idle, shapes->table.slot_of_row[shape_row],
                          aabb_in_world(placed_bounds(&piece), origin), wake_if_near, &search);
}

void world_wake_near_body(scree_world *world, uint32_t body_row)
{
    if (world->bodies.type[body_row] != SCREE_BODY_DYNAMIC &&
        world->bodies.counts[ACTIVATION_ASLEEP])
        FOR_BODY_PIECES (row, &world->shapes, &world->bodies, body_row)
            world_wake_near_piece(world, row);
}

typedef struct wake_queue {
    bodies *bodies;
    uint32_t *row;
    uint32_t count;
} wake_queue;

static void enqueue_island(void *context, uint32_t body_row)
{
    wake_queue *queue = context;
    queue->count += wake_island(queue->bodies, body_row, queue->row + queue->count);
}

void world_spread_wakes(scree_world *world, const step_settings *step, uint32_t *rows)
{
    bodies *bodies = &world->bodies;
    uint32_t pending = bodies->counts[ACTIVATION_PENDING];
    wake_queue queue = {.bodies = bodies};
    queue.row = rows;
    for (uint32_t row = bodies->awake; queue.count < pending; row++)
        queue.row[queue.count++] = row = next_pending_row(bodies, row);
    const narrow_input input = world_narrow_input(world, step);
    for (uint32_t i = 0; i < queue.count && bodies->counts[ACTIVATION_ASLEEP]; i++)
        wake_test_body(&input, queue.row[i], enqueue_island, &queue);
}
