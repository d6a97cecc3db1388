#include "broad/broad.h"

#include "base/error.h"

static bool make_pair(const broad_input *in, uint32_t a, uint32_t b)
{
    return aabb_overlaps(in->box[a], in->box[b]) &&
           (in->moved[a] || (b < in->active && in->moved[b])) &&
           (!in->group || in->group[a] != in->group[b]) &&
           (!in->filter || filters_collide(in->filter[a], in->filter[b]));
}

scree_status broad_find(broad_phase *broad, const broad_input *input, const stage_context *context,
                        broad_pairs *pairs, scree_error *error)
{
    (void)broad;
    uint32_t *first = ARENA_ARRAY(context->arena, uint32_t, input->active + 1);
    if (!first)
        return fail_no_memory(error);
    uint32_t count = 0;
    for (uint32_t a = 0; a < input->active; a++) {
        first[a] = count;
        for (uint32_t b = a + 1; b < input->count; b++)
            count += make_pair(input, a, b);
        if (count > input->max_pairs)
            return FAIL(error, SCREE_LIMIT, "more than max_pairs boxes overlap");
    }
    first[input->active] = count;
    uint32_t *partner = ARENA_ARRAY(context->arena, uint32_t, count);
    if (!partner)
        return fail_no_memory(error);
    *pairs = (broad_pairs){first, partner, count};
    for (uint32_t a = 0; a < input->active; a++)
        for (uint32_t b = a + 1; b < input->count; b++)
            if (make_pair(input, a, b))
                *partner++ = b;
    return SCREE_OK;
}

void broad_free(broad_phase *broad, heap *heap)
{
    (void)broad;
    (void)heap;
}
