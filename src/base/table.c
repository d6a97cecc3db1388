#include "base/table.h"

#include <string.h>

enum { PERMUTE_CHUNK = 4096, MAX_ELEMENT = 256 };

/* In the order that they lie in the table's one block. */
static const column OWN_COLUMNS[] = {COLUMN(table, generation), COLUMN(table, row_of_slot),
                                     COLUMN(table, slot_of_row)};
enum { OWN_COUNT = 3, FIRST_BY_ROW = 2 };

static column column_at(const table *table, uint32_t index)
{
    return index < OWN_COUNT ? OWN_COLUMNS[index] : table->columns[index - OWN_COUNT];
}

static uint32_t all_columns(const table *table)
{
    return OWN_COUNT + table->column_count;
}

static char *column_data(const table *table, column column)
{
    char *data = NULL;
    memcpy(&data, (const char *)table + column.offset, sizeof data);
    return data;
}

/* The spare line lets a vector load run past the end. */
static size_t column_bytes(column column, uint32_t capacity)
{
    return whole_lines((size_t)column.size * capacity) + CACHE_LINE;
}

table table_make(const column *columns, uint32_t column_count)
{
    return (table){.columns = columns, .column_count = column_count, .free_slot = NO_SLOT};
}

void table_free(table *table, heap *heap)
{
    heap_release(heap, table->generation, table->bytes);
}

bool table_reserve(table *table, heap *heap, uint32_t extra)
{
    uint32_t needed = table->count + table->retired + extra;
    if (needed <= table->capacity)
        return true;
    uint32_t capacity = table->capacity + table->capacity / 4 + 8;
    if (capacity < needed)
        capacity = needed;
    size_t bytes = 0;
    for (uint32_t i = 0; i < all_columns(table); i++)
        bytes += column_bytes(column_at(table, i), capacity);
    char *next = heap_allocate(heap, bytes);
    if (!next)
        return false;

    void *old_block = table->generation;
    for (uint32_t i = 0; i < all_columns(table); i++) {
        column column = column_at(table, i);
        if (table->slots)
            memcpy(next, column_data(table, column), (size_t)column.size * table->slots);
        memcpy((char *)table + column.offset, &next, sizeof next);
        next += column_bytes(column, capacity);
    }
    heap_release(heap, old_block, table->bytes);
    table->bytes = bytes;
    table->capacity = capacity;
    return true;
}

void table_clear(table *table)
{
    table->count = table->slots = table->retired = 0;
    table->free_slot = NO_SLOT;
}

uint32_t table_take_slot(table *table)
{
    uint32_t slot = table->free_slot;
    if (slot == NO_SLOT) {
        slot = table->slots++;
        table->generation[slot] = 0;
    } else {
        table->free_slot = table->row_of_slot[slot];
    }
    table->generation[slot]++;
    table->row_of_slot[slot] = slot;
    table->count++;
    return slot;
}

void table_give_slot(table *table, uint32_t slot)
{
    table->count--;
    if (++table->generation[slot] == 0) {
        table->retired++;
        return;
    }
    table->row_of_slot[slot] = table->free_slot;
    table->free_slot = slot;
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
    for (uint32_t i = FIRST_BY_ROW; i < all_columns(table); i++) {
        column column = column_at(table, i);
        char *data = column_data(table, column);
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

size_t table_widest_element(const table *table)
{
    size_t widest = 0;
    for (uint32_t i = 0; i < all_columns(table); i++)
        if (column_at(table, i).size > widest)
            widest = column_at(table, i).size;
    return widest;
}

typedef struct permutation {
    table *table;
    const uint32_t *from;
    uint32_t count;
    char *spare;
    char *data;
    size_t size;
} permutation;

static void gather_rows(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    permutation job = *(permutation *)context;
    span rows = chunk_span(job.count, PERMUTE_CHUNK, chunk);
    for (uint32_t i = rows.begin; i < rows.end; i++)
        copy_element(job.spare + i * job.size, job.data + job.from[i] * job.size, job.size);
}

static void return_rows(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    permutation job = *(permutation *)context;
    span rows = chunk_span(job.count, PERMUTE_CHUNK, chunk);
    memcpy(job.data + rows.begin * job.size, job.spare + rows.begin * job.size,
           (rows.end - rows.begin) * job.size);
    if (job.data == (char *)job.table->slot_of_row)
        for (uint32_t i = rows.begin; i < rows.end; i++)
            job.table->row_of_slot[job.table->slot_of_row[i]] = i;
}

void table_permute(table *table, const uint32_t *from, uint32_t count, void *spare, team *team)
{
    for (uint32_t i = FIRST_BY_ROW; i < all_columns(table); i++) {
        column column = column_at(table, i);
        permutation job = {table, from, count, spare, column_data(table, column), column.size};
        team_for(team, chunk_count(count, PERMUTE_CHUNK), gather_rows, &job);
        team_for(team, chunk_count(count, PERMUTE_CHUNK), return_rows, &job);
    }
}
