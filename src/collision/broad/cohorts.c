#include "collision/broad/cohorts.h"

/* Bodies and rows are numbered below these, and negative groups, as unsigned numbers, above. */
enum { FIXED_COHORT = TAG_ROW + 1, FIRST_FILTER_COHORT, MOST_FILTERS = 32 };

typedef struct filter_list {
    collision_filter filter[MOST_FILTERS];
    uint32_t count;
} filter_list;

/* MOST_FILTERS if it is new and the list is full. */
static uint32_t find_or_add_filter(filter_list *list, collision_filter filter)
{
    uint32_t i = 0;
    while (i < list->count &&
           (list->filter[i].category != filter.category || list->filter[i].mask != filter.mask))
        i++;
    if (i == list->count && i < MOST_FILTERS)
        list->filter[list->count++] = filter;
    return i;
}

static uint32_t cohort_of(const broad_input *input, filter_list *seen, uint32_t row)
{
    if (input->role && (input->role[row] & ROLE_FIXED))
        return FIXED_COHORT;
    int32_t group = input->group ? input->group[row] : 0;
    if (input->filter && group <= 0 && !filters_collide(input->filter[row], input->filter[row])) {
        uint32_t place = find_or_add_filter(seen, input->filter[row]);
        if (place < MOST_FILTERS)
            return FIRST_FILTER_COHORT + place;
    }
    if (group < 0)
        return (uint32_t)group;
    return input->body ? input->body[row] : row;
}

void find_cohorts(const broad_input *input, const uint32_t *tags, uint32_t count, uint32_t *cohort,
                  uint32_t *run_end)
{
    filter_list seen = {.count = 0};
    for (uint32_t i = count, end = count; i-- > 0;) {
        cohort[i] = cohort_of(input, &seen, tags[i] & TAG_ROW);
        if (i + 1 < count && cohort[i] != cohort[i + 1])
            end = i + 1;
        run_end[i] = end;
    }
}
