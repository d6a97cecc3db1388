#include "collision/query/classes.h"

/* From here on, a new mask alone gets no class, which keeps the rest for new categories. */
enum { MOST_BY_MASK = MOST_CLASSES / 2 };

static bool same_sort(piece_sort a, piece_sort b)
{
    return a.filter.category == b.filter.category && a.filter.mask == b.filter.mask &&
           a.traits == b.traits;
}

static bool is_only(const piece_class *class, piece_sort sort)
{
    return same_sort(class->any, sort) && same_sort(class->all, sort);
}

static piece_class joined(piece_class class, piece_sort sort)
{
    class.any =
        (piece_sort){filters_joined(class.any.filter, sort.filter), class.any.traits | sort.traits};
    class.all.filter.category &= sort.filter.category;
    class.all.filter.mask &= sort.filter.mask;
    class.all.traits &= sort.traits;
    return class;
}

/* Whether it could take the piece with no change but to its masks. */
static bool is_akin(piece_class class, piece_sort sort)
{
    sort.filter.mask = class.all.filter.mask;
    piece_class with = joined(class, sort);
    return same_sort(with.any, class.any) && same_sort(with.all, class.all);
}

/* The last resort is the smallest class, since a query gains most by skipping the large ones. */
static uint32_t choose_class(const piece_classes *classes, piece_sort sort)
{
    uint32_t akin = MOST_CLASSES;
    uint32_t smallest = 0;
    for (uint32_t c = 0; c < classes->count; c++) {
        if (is_only(&classes->class[c], sort))
            return c;
        if (akin == MOST_CLASSES && is_akin(classes->class[c], sort))
            akin = c;
        if (classes->class[c].members < classes->class[smallest].members)
            smallest = c;
    }
    if (classes->count >= MOST_BY_MASK && akin < MOST_CLASSES)
        return akin;
    return classes->count < MOST_CLASSES ? classes->count : smallest;
}

uint32_t classes_enter(piece_classes *classes, piece_sort sort)
{
    if (!is_only(&classes->class[classes->last], sort)) {
        uint32_t c = classes->last = choose_class(classes, sort);
        if (c == classes->count)
            classes->class[classes->count++] = (piece_class){.any = sort, .all = sort};
        classes->class[c] = joined(classes->class[c], sort);
        classes->fixed |= (uint32_t) !(sort.traits & SCREE_QUERY_SKIP_DYNAMIC) << c;
    }
    classes->class[classes->last].members++;
    return 1U << classes->last;
}

admitted classes_admitted(const piece_classes *classes, const scree_query_filter *filter)
{
    collision_filter ours = {filter->category, filter->mask};
    uint32_t excluded = traits_excluded(filter);
    admitted found = {0, 0};
    for (uint32_t c = 0; c < classes->count; c++) {
        piece_sort any = classes->class[c].any;
        piece_sort all = classes->class[c].all;
        found.some |= (uint32_t)(filters_collide(ours, any.filter) && !(all.traits & excluded))
                      << c;
        found.sure |= (uint32_t)(filters_collide(ours, all.filter) && !(any.traits & excluded))
                      << c;
    }
    return found;
}
