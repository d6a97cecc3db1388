#include "invariants.h"

#include "world/invalidate.h"
#include "world/mass.h"

#include <stdlib.h>

/* Criterion's own assertions are too slow for loops over every row. */
#define holds(condition) ((condition) ? (void)0 : breach(#condition, __LINE__))

static void breach(const char *condition, int line)
{
    cr_assert_fail("invariants.c:%d: not true: %s", line, condition);
}

static uint32_t *tally_for(const table *table)
{
    uint32_t *tally = calloc((size_t)table->slots + 1, sizeof *tally);
    holds(tally);
    return tally;
}

static bool is_live(const table *table, uint32_t slot)
{
    return slot < table->slots && (table->generation[slot] & 1);
}

static void check_slots(const table *table)
{
    uint32_t live = 0, spare = 0;
    for (uint32_t slot = 0; slot < table->slots; slot++) {
        bool is_free = table->free.bits[slot / 64] >> slot % 64 & 1;
        holds(is_free == (!is_live(table, slot) && slot >= table->supply.first_usable));
        live += is_live(table, slot);
        spare += is_free;
    }
    holds(live == table->count && spare == table->free.count);
}

static void check_rows(const table *table)
{
    check_slots(table);
    for (uint32_t row = 0; row < table->count; row++)
        holds(is_live(table, table->slot_of_row[row]) &&
              table->row_of_slot[table->slot_of_row[row]] == row);
}

static void check_bodies(const scree_world *world)
{
    const bodies *bodies = &world->bodies;
    uint32_t counts[ACTIVATION_COUNT] = {0};
    for (uint32_t row = 0; row < bodies->table.count; row++) {
        activation now = bodies->activation[row];
        body_velocity v = bodies->velocity[row];
        counts[now]++;
        holds((now == ACTIVATION_AWAKE) == (row < bodies->awake));
        holds((v.inverse_mass > 0) == (bodies->type[row] == SCREE_BODY_DYNAMIC));
        holds(isfinite(bodies->pose[row].center.x + bodies->pose[row].center.y));
        holds(fabsf(vec2_length(bodies->pose[row].rotation) - 1) < 1e-3F);
        if (now < ACTIVATION_DISABLED)
            holds((now == ACTIVATION_STATIC) == (bodies->type[row] == SCREE_BODY_STATIC));
        if (now == ACTIVATION_ASLEEP || now == ACTIVATION_STATIC)
            holds(v.linear.x == 0 && v.linear.y == 0 && v.angular == 0);
    }
    for (int now = 0; now < ACTIVATION_COUNT; now++)
        holds(counts[now] == bodies->counts[now]);
}

/* The links form rings exactly when no two sleepers name the same one. */
static void check_rings(const bodies *bodies)
{
    uint32_t *named = tally_for(&bodies->table);
    for (uint32_t row = 0; row < bodies->table.count; row++) {
        if (bodies->activation[row] != ACTIVATION_ASLEEP)
            continue;
        uint32_t next = bodies->next_in_island[row];
        holds(is_live(&bodies->table, next) && named[next]++ == 0);
        holds(bodies->activation[bodies->table.row_of_slot[next]] == ACTIVATION_ASLEEP);
    }
    free(named);
}

static void check_shape(const scree_world *world, uint32_t body, uint32_t row)
{
    const shapes *shapes = &world->shapes;
    activation now = world->bodies.activation[body];
    bool is_dynamic = world->bodies.type[body] == SCREE_BODY_DYNAMIC;
    bool is_bullet = is_dynamic && (world->bodies.detail[body].flags & SCREE_BODY_BULLET);
    bool is_sleeper = is_dynamic && now == ACTIVATION_ASLEEP;
    holds(row < shapes->table.count && shape_body_row(shapes, &world->bodies, row) == body);
    holds((row < shapes->awake) == (now == ACTIVATION_AWAKE));
    holds((row < shapes->present) == (now < ACTIVATION_DISABLED));
    holds(!(shapes->role[row] & ROLE_FIXED) == is_dynamic);
    holds(now == ACTIVATION_PENDING || !(shapes->role[row] & ROLE_ASLEEP) == !is_sleeper);
    holds(!(shapes->role[row] & ROLE_BULLET) == !is_bullet);
    holds(!is_bullet || now >= ACTIVATION_DISABLED || (world->features.roles & ROLE_BULLET));
}

static void check_shape_lists(const scree_world *world)
{
    const bodies *bodies = &world->bodies;
    const shapes *shapes = &world->shapes;
    const piece_pool *pieces = &world->geometries.pieces;
    uint32_t *users = tally_for(&pieces->table);
    uint32_t all_rows = 0, all_shapes = 0;
    for (uint32_t body = 0; body < bodies->table.count; body++) {
        uint32_t rows = 0, wholes = 0;
        for (uint32_t row = first_shape_row(shapes, bodies, body); row != NO_SLOT;
             row = next_shape_row(shapes, row)) {
            check_shape(world, body, row);
            shape_detail detail = shapes->detail[row];
            holds(++rows <= bodies->parts[body].count && is_live(&pieces->table, detail.piece));
            wholes += detail.piece == detail.geometry;
            users[detail.geometry] += detail.piece == detail.geometry;
        }
        holds(rows == bodies->parts[body].count && wholes == bodies->detail[body].shape_count);
        all_rows += rows;
        all_shapes += wholes;
    }
    holds(all_rows == shapes->table.count && all_shapes == shapes->whole_count);
    for (uint32_t slot = 0; slot < pieces->table.slots; slot++)
        holds(!users[slot] || users[slot] == pieces->piece[slot].users);
    free(users);
}

static void count_visit(void *tally, uint32_t slot)
{
    ((uint32_t *)tally)[slot]++;
}

/* It holds the idle shapes and no others, each where it now is. */
static void check_idle_index(const scree_world *world)
{
    const shapes *shapes = &world->shapes;
    uint32_t *visits = tally_for(&shapes->table);
    idle_index_query(&world->idle, (aabb){-1e30F, -1e30F, 1e30F, 1e30F}, count_visit, visits);
    for (uint32_t slot = 0; slot < shapes->table.slots; slot++) {
        uint32_t row = is_live(&shapes->table, slot) ? shapes->table.row_of_slot[slot] : NO_SLOT;
        holds(visits[slot] == (row >= shapes->awake && row < shapes->present));
    }
    for (uint32_t row = shapes->awake; row < shapes->present; row++) {
        vec2 vertex = world_outline(world, row).vertices[0];
        aabb spot = {vertex.x, vertex.y, vertex.x, vertex.y};
        uint32_t slot = shapes->table.slot_of_row[row];
        visits[slot] = 0;
        idle_index_query(&world->idle, spot, count_visit, visits);
        holds(visits[slot] == 1 && aabb_overlaps(shapes->box[row], spot));
    }
    free(visits);
}

static void check_sleeping_contacts(const scree_world *world)
{
    const graph *sleeping = &world->contacts.sleeping;
    const shapes *shapes = &world->shapes;
    uint32_t ends = 0, edges = 0;
    for (uint32_t slot = 0; slot < shapes->table.slots; slot++)
        FOR_NODE_ENDS (end, sleeping, slot) {
            const sleeping_contact *kept = graph_record(sleeping, end / 2);
            uint32_t row = shapes->table.row_of_slot[slot];
            holds(contact_slot(&kept->contact, end % 2) == slot && ++ends <= 2 * sleeping->count);
            holds(is_live(&shapes->table, slot) && row < shapes->present);
            holds(end % 2 || row >= shapes->awake || world->contacts.any_woke);
        }
    FOR_GRAPH_EDGES (edge, sleeping)
        holds(++edges <= sleeping->count);
    holds(edges == sleeping->count && ends == 2 * edges);
}

static void check_idle_sensors(const scree_world *world)
{
    const shapes *shapes = &world->shapes;
    uint32_t *visits = tally_for(&shapes->table);
    idle_index_query(&world->idle_sensors, (aabb){-1e30F, -1e30F, 1e30F, 1e30F}, count_visit,
                     visits);
    for (uint32_t row = 0; row < shapes->table.count; row++)
        holds(visits[shapes->table.slot_of_row[row]] ==
              (shape_is_idle(shapes, row) && (shapes->role[row] & ROLE_SENSOR)));
    free(visits);
}

static void check_sleepers(const scree_world *world)
{
    const shapes *shapes = &world->shapes;
    uint32_t *visits = tally_for(&shapes->table);
    idle_index_query(&world->sleepers, (aabb){-1e30F, -1e30F, 1e30F, 1e30F}, count_visit, visits);
    for (uint32_t row = 0; row < shapes->table.count && world->sleepers.ids; row++)
        holds(visits[shapes->table.slot_of_row[row]] ==
              (shape_is_idle(shapes, row) && !(shapes->role[row] & ROLE_FIXED)));
    free(visits);
}

void assert_sound(const scree_world *world)
{
    world_place_pieces(world);
    check_rows(&world->bodies.table);
    check_rows(&world->shapes.table);
    check_slots(&world->geometries.pieces.table);
    check_bodies(world);
    check_rings(&world->bodies);
    check_shape_lists(world);
    check_idle_index(world);
    check_sleeping_contacts(world);
    check_idle_sensors(world);
    check_sleepers(world);
}

void assert_pairs_complete(const scree_world *world)
{
    const shapes *shapes = &world->shapes;
    const pair_list *pairs = &world->pairs.now;
    if (world->stale & (STALE_PAIRS | STALE_MARKS))
        return;
    for (uint32_t a = 0; a < shapes->awake; a++) {
        span run = shapes->run[a];
        for (uint32_t b = a + 1; b < shapes->present; b++) {
            bool listed = run.begin < run.end && pairs->ends[run.begin].shape_b == b;
            if (!listed && !aabb_overlaps(shapes->box[a], shapes->box[b]))
                continue;
            holds(listed == (shapes->body[a] != shapes->body[b] &&
                             !((shapes->role[a] | shapes->role[b]) & ROLE_SENSOR) &&
                             !(shapes->role[a] & shapes->role[b] & ROLE_FIXED) &&
                             shapes_collide(shapes, a, b)));
            if (!listed)
                continue;
            pair_ends ends = pairs->ends[run.begin];
            holds(ends.shape_a == a && pairs->partner[run.begin] == b);
            holds(ends.body_a == shape_body_row(shapes, &world->bodies, a));
            holds(ends.body_b == shape_body_row(shapes, &world->bodies, b));
            holds((pairs->pairing[run.begin] == PAIRING_NONE) ==
                  bodies_kept_apart(&world->joints, &world->bodies, ends.body_a, ends.body_b));
            run.begin++;
        }
        holds(run.begin == run.end);
    }
}
