#include "collision/broad/cohorts.h"

/* Bodies and rows are numbered below these, and negative groups, as unsigned numbers, above. */
enum { FIXED_COHORT = TAG_ROW + 1, FIRST_FILTER_COHORT, MOST_FILTERS = 32 };

typedef struct filter_list {
    collision_filter filter[MOST_FILTERS];
    uint32_t count;
} filter_list;

static bool same_filter(collision_filter a, collision_filter b)
{
    return a.category == b.category && a.mask == b.mask;
}

/* MOST_FILTERS if it is new and the list is full. */
static uint32_t find_or_add_filter(filter_list *list, collision_filter filter)
{
    uint32_t i = 0;
    while (i < list->count && !same_filter(list->filter[i], filter))
        i++;
    if (i == list->count && i < MOST_FILTERS)
        list->filter[list->count++] = filter;
    return i;
}

/* A box may be in a cohort both by its group and by its filter. The one that changes less often
 * from box to box gives the longer runs. */
static bool groups_run_longer(const broad_input *input, const uint32_t *tags, uint32_t count)
{
    int32_t lead = 0;
    for (uint32_t i = 1; input->group && i < count; i++) {
        collider a = collider_of_row(input, tags[i - 1] & TAG_ROW);
        collider b = collider_of_row(input, tags[i] & TAG_ROW);
        if (a.group < 0 && b.group < 0)
            lead += (a.group == b.group) - same_filter(a.filter, b.filter);
    }
    return lead > 0;
}

static uint32_t cohort_of(const broad_input *input, filter_list *seen, bool groups_first,
                          uint32_t row)
{
    if (input->role && (input->role[row] & ROLE_FIXED))
        return FIXED_COHORT;
    int32_t group = input->group ? input->group[row] : 0;
    bool by_filter = input->filter && (group == 0 || (group < 0 && !groups_first));
    if (by_filter && !filters_collide(input->filter[row], input->filter[row])) {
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
    bool groups_first = groups_run_longer(input, tags, count);
    for (uint32_t i = count, end = count; i-- > 0;) {
        cohort[i] = cohort_of(input, &seen, groups_first, tags[i] & TAG_ROW);
        if (i + 1 < count && cohort[i] != cohort[i + 1])
            end = i + 1;
        run_end[i] = end;
    }
}
