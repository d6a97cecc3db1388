/* The caller's arrays over all the copies of a batch. */
#pragma once

#include "api/write.h"
#include "world/batch/batch.h"

static inline size_t offset_in(scree_strides strides, uint32_t copy, uint32_t item)
{
    return (size_t)copy * strides.copy + (size_t)item * strides.item;
}

/* An array to be written, whose elements must not overlap. Either stride may be the larger. */
scree_status check_batch_output(const scree_batch *batch, const char *name, const void *array,
                                uint32_t count, scree_strides strides, size_t size,
                                scree_error *error);

/* Puts "array[copy][item]" before the path that begins the message. */
scree_status fail_in_copy(scree_error *error, scree_status status, const char *array, uint32_t copy,
                          uint32_t item);

/* The row of handle i in a copy. NO_SLOT for a joint that has broken there. */
static inline uint32_t row_in_copy(const site *site, subject subject, const void *handles,
                                   uint32_t i)
{
    uint32_t slot = (uint32_t)handle_at(handles, sizeof(uint64_t), i);
    if (subject == JOINTS)
        return has_joint_at(site, slot) ? site->first_joint + slot : NO_SLOT;
    return subject == BODIES ? body_row_at(site, slot) : piece_row_at(site, slot);
}

/* Handles of a copy as the caller knows them. */
static inline void name_as_original(const site *site, scree_shape *shape, scree_body *body)
{
    shape->id -= site->first_piece;
    body->id -= site->first_body;
}

static inline bool is_driven_along(scree_joint_type type)
{
    return type == SCREE_JOINT_PRISMATIC || type == SCREE_JOINT_DISTANCE;
}
