#include "world/batch/shard.h"

#include "world/batch/transplant.h"
#include "world/invalidate.h"
#include "world/mass.h"

/* A copy's awake pieces are each tested against all its others, which pays only while they are few.
 * With more, a world fills its own lanes. */
enum { MOST_MOVABLE_PIECES = 128, MOST_SHARD_SLOTS = 1 << 20 };

static uint32_t bits_for(const table *table)
{
    return table->slots > 1 ? (uint32_t)(32 - __builtin_clz(table->slots - 1)) : 0;
}

uint32_t shard_capacity(const scree_world *original)
{
    const bodies *bodies = &original->bodies;
    uint32_t pieces = 0;
    for (uint32_t row = 0; row < bodies->table.count; row++)
        pieces += bodies->activation[row] == ACTIVATION_STATIC ? 0 : bodies->parts[row].count;
    if (pieces > MOST_MOVABLE_PIECES)
        return 1;
    uint32_t most = TILE_BODIES / (movable_bodies(bodies) ? movable_bodies(bodies) : 1);
    const table *const tables[] = {&bodies->table, &original->shapes.table,
                                   &original->joints.table};
    for (size_t i = 0; i < sizeof tables / sizeof(table *); i++)
        if (most > (uint32_t)MOST_SHARD_SLOTS >> bits_for(tables[i]))
            most = (uint32_t)MOST_SHARD_SLOTS >> bits_for(tables[i]);
    return most;
}

/* Every slot counts as retired, so that of a broken joint waits for a reset. */
static bool begin_table(table *ours, heap *heap, const table *theirs, uint32_t copies)
{
    uint32_t slots = copies << bits_for(theirs);
    if (!table_load_begin(ours, heap, ours->is_pool ? 0 : copies * theirs->count, slots))
        return false;
    memset(ours->row_storage.data, 0, ours->row_storage.bytes);
    return table_load_finish(ours, (handle_supply){1, slots, slots});
}

/* What a transplant takes as given: which pieces each body has. All start out of play. */
static void lay_out_copy(const site *to, const scree_world *original)
{
    bodies *bodies = &to->world->bodies;
    const struct bodies *their_bodies = &original->bodies;
    for (uint32_t source = 0; source < their_bodies->table.count; source++) {
        uint32_t row = to->copy * their_bodies->table.count + source;
        uint32_t slot = their_bodies->table.slot_of_row[source];
        table_load(&bodies->table, to->first_body + slot, their_bodies->table.generation[slot],
                   row);
        bodies->parts[row] = their_bodies->parts[source];
        bodies->parts[row].first = moved_slot(bodies->parts[row].first, 0, to->first_piece);
        bodies->type[row] = their_bodies->type[source];
        bodies->running_mass[row] = NO_SLOT;
        bodies->activation[row] = ACTIVATION_DISABLED;
        bodies->counts[ACTIVATION_DISABLED]++;
    }
    shapes *shapes = &to->world->shapes;
    const struct shapes *their_shapes = &original->shapes;
    for (uint32_t source = 0; source < their_shapes->table.count; source++) {
        uint32_t row = to->copy * their_shapes->table.count + source;
        uint32_t slot = their_shapes->table.slot_of_row[source];
        table_load(&shapes->table, to->first_piece + slot, their_shapes->table.generation[slot],
                   row);
        shapes->detail[row] = their_shapes->detail[source];
        shapes->detail[row].whole += to->first_piece;
        shapes->detail[row].previous += to->first_piece;
        shapes->next[row] = moved_slot(their_shapes->next[source], 0, to->first_piece);
        shapes->body[row] = to->first_body + their_shapes->body[source];
        shapes->kind[row] = their_shapes->kind[source];
    }
}

/* What `copies` points to. */
typedef struct shard_arrays {
    step_history history[TILE_BODIES];
    awake_rows rows[TILE_BODIES];
    step_pace pace[TILE_BODIES];
    uint32_t of_body[TILE_BODIES];
} shard_arrays;

static bool make_tables(scree_world *shard, const scree_world *original, const tree_layout *layout,
                        uint32_t count)
{
    heap *heap = &shard->heap;
    shard_arrays *arrays = heap_allocate(heap, sizeof *arrays);
    if (!arrays)
        return false;
    shard->shapes.copies = (copies){.count = count,
                                    .body_bits = bits_for(&original->bodies.table),
                                    .piece_bits = bits_for(&original->shapes.table),
                                    .joint_bits = bits_for(&original->joints.table),
                                    .history = arrays->history,
                                    .rows = arrays->rows,
                                    .pace = arrays->pace,
                                    .of_body = arrays->of_body};
    shard->contacts.copies = &shard->shapes.copies;
    return begin_table(&shard->bodies.table, heap, &original->bodies.table, count) &&
           begin_table(&shard->shapes.table, heap, &original->shapes.table, count) &&
           begin_table(&shard->joints.table, heap, &original->joints.table, count) &&
           running_masses_reserve(&shard->running_masses, heap, count * MOST_MOVABLE_PIECES) &&
           copy_trees_make(&shard->idle.copies, layout, &shard->shapes.copies, heap);
}

scree_world *shard_create(scree_world *original, const tree_layout *layout, uint32_t copies)
{
    scree_world_def def = original->def;
    def.sleep_events = 0;
    scree_world *shard = world_create(&def);
    if (!shard)
        return NULL;
    shard->geometries = original->geometries;
    world_invalidate(shard, CHANGE_ROW_ORDER, 0);
    bool had_memory = make_tables(shard, original, layout, copies);
    const site from = site_in(original, 0);
    for (uint32_t copy = 0; had_memory && copy < copies; copy++) {
        const site to = site_in(shard, copy);
        lay_out_copy(&to, original);
    }
    for (uint32_t copy = 0; had_memory && copy < copies; copy++) {
        const site to = site_in(shard, copy);
        had_memory = transplant(&to, &from, original);
    }
    if (had_memory)
        return shard;
    shard_destroy(shard);
    return NULL;
}

void shard_destroy(scree_world *shard)
{
    if (!shard)
        return;
    heap_release(&shard->heap, shard->shapes.copies.history, sizeof(shard_arrays));
    shard->geometries = geometries_make();
    world_destroy(shard);
}
