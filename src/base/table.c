#include "base/table.h"

#include <string.h>

enum { MAX_ELEMENT = 256 };

/* The spare line lets a vector load run past the end. */
static size_t column_bytes(size_t size, uint32_t capacity)
{
    return whole_lines(size * capacity) + CACHE_LINE;
}

table table_make(const column *columns, uint32_t column_count)
{
    return (table){.columns = columns, .column_count = column_count, .supply.generation = 1};
}

table pool_make(const column *columns, uint32_t column_count)
{
    table pool = table_make(columns, column_count);
    pool.is_pool = true;
    return pool;
}

void table_free(table *table, heap *heap)
{
    buffer_free(&table->slot_storage, heap);
    buffer_free(&table->row_storage, heap);
}

static uint32_t grown(uint32_t capacity, uint32_t needed)
{
    capacity += capacity / 4 + 8;
    return capacity > needed ? capacity : needed;
}

static bool reserve_slots(table *table, heap *heap, uint32_t needed)
{
    if (needed <= table->slot_capacity)
        return true;
    uint32_t capacity = grown(table->slot_capacity, needed);
    size_t each = column_bytes(sizeof(uint32_t), capacity);
    size_t bytes = 2 * each + free_slots_bytes(capacity);
    char *block = heap_allocate(heap, bytes);
    if (!block)
        return false;
    memset(block + 2 * each, 0, free_slots_bytes(capacity));
    if (table->slots) {
        memcpy(block, table->generation, table->slots * sizeof(uint32_t));
        memcpy(block + each, table->row_of_slot, table->slots * sizeof(uint32_t));
        memcpy(block + 2 * each, table->free.bits, free_slots_bytes(table->slots));
    }
    buffer_free(&table->slot_storage, heap);
    table->slot_storage = (buffer){block, bytes};
    table->generation = (void *)block;
    table->row_of_slot = (void *)(block + each);
    table->free.bits = (void *)(block + 2 * each);
    table->slot_capacity = capacity;
    return true;
}

static bool reserve_rows(table *table, heap *heap, uint32_t needed)
{
    if (needed <= table->capacity)
        return true;
    uint32_t capacity = grown(table->capacity, needed);
    size_t bytes = 0;
    for (uint32_t i = 0; i < table_column_count(table); i++)
        bytes += column_bytes(table_column(table, i).size, capacity);
    char *block = heap_allocate(heap, bytes);
    if (!block)
        return false;
    size_t rows = table->is_pool ? table->slots : table->count;
    char *next = block;
    for (uint32_t i = 0; i < table_column_count(table); i++) {
        column column = table_column(table, i);
        if (rows)
            memcpy(next, table_column_data(table, column), column.size * rows);
        memcpy((char *)table + column.offset, &next, sizeof next);
        next += column_bytes(column.size, capacity);
    }
    buffer_free(&table->row_storage, heap);
    table->row_storage = (buffer){block, bytes};
    table->capacity = capacity;
    return true;
}

static bool reserve(table *table, heap *heap, uint32_t count, uint32_t slots)
{
    return reserve_slots(table, heap, slots) &&
           reserve_rows(table, heap, table->is_pool ? slots : count);
}

bool table_reserve(table *table, heap *heap, uint32_t extra)
{
    uint32_t slots = table->slots;
    if (slots < table->supply.first_usable)
        slots = table->supply.first_usable;
    if (extra > table->free.count)
        slots += extra - table->free.count;
    return reserve(table, heap, table->count + extra, slots);
}

static void forget_free_slots(table *table)
{
    if (table->free.count)
        memset(table->free.bits, 0, free_slots_bytes(table->slots));
    table->free.count = 0;
}

bool table_load_begin(table *table, heap *heap, uint32_t count, uint32_t slots)
{
    forget_free_slots(table);
    table->count = table->slots = 0;
    /* One more, so that the columns exist even if the table is empty. */
    if (!reserve(table, heap, count + 1, slots + 1))
        return false;
    memset(table->generation, 0, slots * sizeof *table->generation);
    table->count = count;
    table->slots = slots;
    return true;
}

bool table_load_finish(table *table, handle_supply supply)
{
    table->supply = supply;
    for (uint32_t slot = supply.first_usable; table->count < table->slots && slot < table->slots;
         slot++)
        if (!slot_is_live(table, slot))
            free_slots_add(&table->free, slot);
    return (supply.generation & 1) && supply.first_usable <= supply.ever_used &&
           table->slots <= supply.ever_used;
}

uint32_t table_take_slot(table *table)
{
    while (table->slots < table->supply.first_usable)
        table->generation[table->slots++] = 0;
    uint32_t slot = table->free.count ? free_slots_take_lowest(&table->free) : table->slots++;
    if (table->supply.ever_used < table->slots)
        table->supply.ever_used = table->slots;
    table->generation[slot] = table->supply.generation;
    table->row_of_slot[slot] = slot;
    table->count++;
    return slot;
}

void table_give_slot(table *table, uint32_t slot)
{
    handle_supply *supply = &table->supply;
    uint32_t generation = table->generation[slot];
    table->generation[slot] = 0;
    table->count--;
    if (slot < supply->first_usable)
        return;
    if (generation == UINT32_MAX) {
        forget_free_slots(table);
        *supply = (handle_supply){1, supply->ever_used, supply->ever_used};
        return;
    }
    if (supply->generation <= generation)
        supply->generation = generation + 2;
    free_slots_add(&table->free, slot);
}

uint32_t table_append(table *table)
{
    uint32_t row = table->count;
    uint32_t slot = table_take_slot(table);
    table->row_of_slot[slot] = row;
    table->slot_of_row[row] = slot;
    return row;
}

/* A size known at compile time turns the copy into one or two moves. */
static inline void copy_element(void *to, const void *from, size_t size)
{
    if (size == 16)
        memcpy(to, from, 16);
    else if (size == 4)
        memcpy(to, from, 4);
    else if (size == 8)
        memcpy(to, from, 8);
    else if (size == 1)
        memcpy(to, from, 1);
    else
        memcpy(to, from, size);
}

void table_swap(table *table, uint32_t a, uint32_t b)
{
    if (a == b)
        return;
    for (uint32_t i = 0; i < table_column_count(table); i++) {
        column column = table_column(table, i);
        char *data = table_column_data(table, column);
        size_t size = column.size;
        char held[MAX_ELEMENT];
        copy_element(held, data + a * size, size);
        copy_element(data + a * size, data + b * size, size);
        copy_element(data + b * size, held, size);
    }
    table->row_of_slot[table->slot_of_row[a]] = a;
    table->row_of_slot[table->slot_of_row[b]] = b;
}

void table_remove(table *table, uint32_t row)
{
    uint32_t last = table->count - 1;
    table_swap(table, row, last);
    table_give_slot(table, table->slot_of_row[last]);
}

uint32_t table_move_before(table *table, uint32_t *line, uint32_t row)
{
    if (row < *line)
        return row;
    table_swap(table, row, *line);
    return (*line)++;
}

uint32_t table_move_after(table *table, uint32_t *line, uint32_t row)
{
    if (row >= *line)
        return row;
    table_swap(table, row, --*line);
    return *line;
}
