/* Structure-of-arrays storage behind handles.
 *
 * An object keeps its slot for life, while its row may change. A table is the first member of a
 * struct whose other members point to the columns. A pool is a table that uses slots as its rows,
 * and so never moves anything. */
#pragma once

#include "base/context.h"
#include "base/slots.h"

#include <string.h>

typedef struct column {
    uint16_t offset; /* of its pointer, from the table */
    uint16_t size;   /* of an element */
} column;

#define COLUMN(type, member)                                 \
    {                                                        \
        offsetof(type, member), sizeof(*((type *)0)->member) \
    }

typedef struct table {
    const column *columns;
    uint32_t column_count;
    bool is_pool;
    uint32_t count; /* of live objects */
    uint32_t slots; /* no slot from here on is live */
    uint32_t capacity, slot_capacity;
    handle_supply supply;
    free_slots free;
    uint32_t *generation; /* by slot; odd while the slot is live, else 0 */
    uint32_t *row_of_slot;
    uint32_t *slot_of_row;
    buffer slot_storage, row_storage;
} table;

table table_make(const column *columns, uint32_t column_count);
table pool_make(const column *columns, uint32_t column_count);
void table_free(table *table, heap *heap);

/* Makes room for `extra` more objects, or changes nothing. */
bool table_reserve(table *table, heap *heap, uint32_t extra);

/* To load a table: empty it and make room, put each object in, and finish. The last two return
 * false if a slot comes twice, or if `supply` could give a handle out again. */
bool table_load_begin(table *table, heap *heap, uint32_t count, uint32_t slots);
bool table_load_finish(table *table, handle_supply supply);

/* The slot must be below `slots`, and the row below `count`. A pool ignores the row. */
static inline bool table_load(table *table, uint32_t slot, uint32_t generation, uint32_t row)
{
    if (table->generation[slot] || !(generation & 1))
        return false;
    row = table->is_pool ? slot : row;
    table->generation[slot] = generation;
    table->row_of_slot[slot] = row;
    table->slot_of_row[row] = slot;
    return true;
}

/* For pools. */
uint32_t table_take_slot(table *table);
void table_give_slot(table *table, uint32_t slot);

/* Brings back an object of a pool, in a slot below `first_usable`, which nothing else can take. */
static inline void table_revive(table *table, uint32_t slot, uint32_t generation)
{
    table->count += table_load(table, slot, generation, slot);
}

/* Adds a last row, uninitialised, and returns it. */
uint32_t table_append(table *table);
/* The last row takes the place of this one. */
void table_remove(table *table, uint32_t row);
void table_swap(table *table, uint32_t a, uint32_t b);

/* Moves a row to the front or the back of a dividing line, such as that between awake and idle
 * rows, and returns where it lands. */
uint32_t table_move_before(table *table, uint32_t *line, uint32_t row);
uint32_t table_move_after(table *table, uint32_t *line, uint32_t row);

/* Column 0 is `slot_of_row`, which moves with the others. */
static inline column table_column(const table *table, uint32_t index)
{
    return index ? table->columns[index - 1] : (column)COLUMN(struct table, slot_of_row);
}

static inline uint32_t table_column_count(const table *table)
{
    return 1 + table->column_count;
}

static inline char *table_column_data(const table *table, column column)
{
    char *data = NULL;
    memcpy(&data, (const char *)table + column.offset, sizeof data);
    return data;
}

/* The slot must be below `slots`. */
static inline bool slot_is_live(const table *table, uint32_t slot)
{
    return table->generation[slot] & 1;
}

static inline bool table_has_slot(const table *table, uint32_t slot)
{
    return slot < table->slots && slot_is_live(table, slot);
}

static inline uint64_t table_handle(const table *table, uint32_t slot)
{
    return (uint64_t)table->generation[slot] << 32 | slot;
}

static inline bool table_holds(const table *table, uint64_t handle)
{
    uint32_t slot = (uint32_t)handle;
    uint32_t generation = (uint32_t)(handle >> 32);
    return slot < table->slots && table->generation[slot] == generation && (generation & 1);
}
