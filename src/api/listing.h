/* A caller's array that is filled as far as it goes, while the count runs on. */
#pragma once

#include "api/check.h"

typedef struct listing {
    char *records;
    uint32_t size, capacity, count;
    aabb view;
} listing;

static inline scree_status check_box(scree_error *error, const char *name, scree_aabb box)
{
    TRY(check_field(error, name, ".min.x", box.min.x, -INFINITY, INFINITY));
    TRY(check_field(error, name, ".min.y", box.min.y, -INFINITY, INFINITY));
    TRY(check_field(error, name, ".max.x", box.max.x, box.min.x, INFINITY));
    return check_field(error, name, ".max.y", box.max.y, box.min.y, INFINITY);
}

static inline aabb box_from_public(scree_aabb box)
{
    return (aabb){box.min.x, box.min.y, box.max.x, box.max.y};
}

/* Checks a listing that has its records, size and capacity, and sets its view. */
static inline scree_status listing_open(listing *list, const scree_world *world, const char *name,
                                        const scree_aabb *view, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_input(error, name, list->records, list->capacity));
    if (list->capacity)
        TRY(check_count(error, "size", list->size, sizeof(uint64_t), UINT32_MAX));
    if (view)
        TRY(check_box(error, "view", *view));
    list->view = view ? box_from_public(*view) : (aabb){-INFINITY, -INFINITY, INFINITY, INFINITY};
    return SCREE_OK;
}

static inline void listing_add(listing *list, const void *record, size_t our_size)
{
    uint32_t i = list->count++;
    if (i >= list->capacity)
        return;
    if (list->size == our_size)
        write_element(list->records, list->size, i, record, our_size);
    else
        record_write(list->records + (size_t)i * list->size, list->size, record, our_size);
}

static inline scree_status listing_close(const listing *list, uint32_t *count)
{
    if (count)
        *count = list->count;
    return SCREE_OK;
}

/* The handles of a table's live objects, in the order of their slots. */
static inline scree_status list_handles(const table *table, const char *name, void *handles,
                                        uint32_t stride, uint32_t capacity, uint32_t *count,
                                        scree_error *error)
{
    TRY(check_output(error, name, handles, capacity, stride, sizeof(uint64_t)));
    for (uint32_t slot = 0, written = 0; slot < table->slots && written < capacity; slot++) {
        uint64_t id = table_handle(table, slot);
        if (slot_is_live(table, slot))
            write_element(handles, stride, written++, &id, sizeof id);
    }
    if (count)
        *count = table->count;
    return SCREE_OK;
}
