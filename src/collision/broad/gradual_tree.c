#include "collision/broad/gradual_tree.h"

#include "base/sort.h"

enum {
    PAGE_ITEMS = 1024,
    SAMPLES = 31,
    /* Later halvings go by count, which ends any run within MOST_HALVINGS. */
    MOST_BY_PLACE = 24,
    ITEMS_PER_BRANCH = 4, /* fewer than in any ordinary tree, so that its memory seldom moves */
};

/* The items come first, so that the branches can grow. False if there is no memory. */
static bool make_room(const gradual_tree *build, size_t branches, quadtree *tree, buffer *memory,
                      heap *heap)
{
    size_t item_bytes =
        whole_lines(COLUMN_ARRAYS * ((size_t)build->capacity + COLUMN_PADDING) * sizeof(uint32_t));
    size_t used = tree->branch_count ? item_bytes + tree->branch_count * sizeof(quad_branch) : 0;
    if (!buffer_reserve(memory, heap, item_bytes + branches * sizeof(quad_branch), used))
        return false;
    uint32_t count = tree->items.count;
    tree->items = columns_in(memory->data, build->capacity);
    tree->items.count = count;
    tree->branches = (void *)((char *)memory->data + item_bytes);
    return true;
}

static void set_bounds(quad_branch *branch, uint32_t q, aabb box)
{
    put_in_columns(
        &(box_columns){branch->min_x, branch->min_y, branch->max_x, branch->max_y, NULL, 0}, q,
        box);
}

/* Its quadrants are empty leaves. */
static void add_branch(quadtree *tree)
{
    quad_branch *branch = &tree->branches[tree->branch_count];
    *branch = (quad_branch){.leaves = (1U << QUADRANTS) - 1};
    for (uint32_t q = 0; q < QUADRANTS; q++) {
        set_bounds(branch, q, NO_BOX);
        branch->child[q] = QUADRANTS * tree->branch_count + q;
    }
    tree->branch_count++;
}

bool gradual_tree_begin(gradual_tree *build, uint32_t capacity, quadtree *tree, buffer *memory,
                        heap *heap)
{
    *build = (gradual_tree){.run_count = 1, .capacity = capacity};
    *tree = (quadtree){0};
    if (!make_room(build, capacity / ITEMS_PER_BRANCH + 1, tree, memory, heap))
        return false;
    add_branch(tree);
    return true;
}

/* Orders items along an axis, and by id where they tie, so that any run can be halved. */
static uint64_t key_of(centred_item item, uint32_t axis)
{
    return (uint64_t)ascending_bits(item.centre[axis]) << 32 | item.id;
}

static void sort_samples(centred_item *samples, uint32_t axis)
{
    for (uint32_t i = 1; i < SAMPLES; i++) {
        centred_item item = samples[i];
        uint32_t hole = i;
        for (; hole > 0 && key_of(samples[hole - 1], axis) > key_of(item, axis); hole--)
            samples[hole] = samples[hole - 1];
        samples[hole] = item;
    }
}

/* At the median of a sample, across the axis on which its quartiles are further apart. */
static halving begin_halving(const gradual_tree *build, item_run run)
{
    uint32_t count = run.items.end - run.items.begin;
    if (run.halvings >= MOST_BY_PLACE)
        return (halving){.middle = run.items.begin + count / 2, .next = run.items.end};
    centred_item samples[SAMPLES];
    for (uint32_t i = 0; i < SAMPLES; i++)
        samples[i] = build->items[run.items.begin + count / SAMPLES * i];
    float spread[2];
    uint64_t median[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        sort_samples(samples, axis);
        spread[axis] = samples[3 * SAMPLES / 4].centre[axis] - samples[SAMPLES / 4].centre[axis];
        median[axis] = key_of(samples[SAMPLES / 2], axis);
    }
    uint32_t axis = spread[1] > spread[0];
    return (halving){run.items.begin, run.items.begin, axis, median[axis]};
}

/* Lomuto's partition, with no branch on the keys. */
static halving halve_up_to(centred_item *items, halving at, uint32_t end)
{
    for (; at.next < end; at.next++) {
        centred_item item = items[at.next];
        items[at.next] = items[at.middle];
        items[at.middle] = item;
        at.middle += key_of(item, at.axis) < at.pivot;
    }
    return at;
}

bool gradual_tree_find_page(gradual_tree *build, int64_t *work, span *page)
{
    while (*work > 0) {
        item_run *last = &build->runs[build->run_count - 1];
        const item_run run = *last;
        if (run.items.end - run.items.begin <= PAGE_ITEMS) {
            *page = run.items;
            return true;
        }
        halving at = build->is_halving ? build->halving : begin_halving(build, run);
        uint32_t left = run.items.end - at.next;
        uint32_t share = left < *work ? left : (uint32_t)*work;
        *work -= share;
        build->halving = at = halve_up_to(build->items, at, at.next + share);
        build->is_halving = share < left;
        if (!build->is_halving) {
            last[0] = (item_run){{at.middle, run.items.end}, run.halvings + 1, 2 * run.path + 1};
            last[1] = (item_run){{run.items.begin, at.middle}, run.halvings + 1, 2 * run.path};
            build->run_count++;
        }
    }
    return false;
}

/* Goes down from the root by `depth` pairs of bits, and grows each quadrant on the way to hold
 * `bounds`. The last one's child is the next branch to be added. */
static void open_path(quadtree *tree, uint64_t path, uint32_t depth, aabb bounds)
{
    for (uint32_t at = 0; depth-- > 0;) {
        quad_branch *branch = &tree->branches[at];
        uint32_t q = path >> 2 * depth & 3;
        set_bounds(branch, q, enclose_both(quadrant_bounds(tree, QUADRANTS * at + q), bounds));
        if (branch->leaves >> q & 1) {
            branch->leaves ^= 1U << q;
            branch->child[q] = tree->branch_count;
            if (depth)
                add_branch(tree);
        }
        at = branch->child[q];
    }
}

static void append_tree(quadtree *tree, const quadtree *page)
{
    uint32_t first_item = tree->items.count;
    uint32_t first_branch = tree->branch_count;
    for (uint32_t i = 0; i < page->branch_count; i++) {
        quad_branch branch = page->branches[i];
        for (uint32_t q = 0; q < QUADRANTS; q++)
            branch.child[q] += branch.leaves >> q & 1 ? QUADRANTS * first_branch : first_branch;
        for (uint32_t q = 0; q <= QUADRANTS; q++)
            branch.edge[q] += first_item;
        tree->branches[tree->branch_count++] = branch;
    }
    /* Kernels load eight at a time, past the last item too. */
    for (uint32_t i = 0; i < page->items.count + 8; i++) {
        bool is_item = i < page->items.count;
        put_in_columns(&tree->items, first_item + i, is_item ? quadtree_item(page, i) : NO_BOX);
        tree->items.tag[first_item + i] = is_item ? page->items.tag[i] : 0;
    }
    tree->items.count += page->items.count;
}

static bool graft(const gradual_tree *build, quad_source source, quadtree *tree, buffer *memory,
                  const stage_context *context)
{
    item_run run = build->runs[build->run_count - 1];
    uint32_t depth = run.halvings ? (run.halvings + 1) / 2 : 1;
    quadtree page;
    if (!quadtree_build_below(source, depth, context, &page) ||
        !make_room(build, (size_t)tree->branch_count + depth + page.branch_count, tree, memory,
                   context->heap))
        return false;
    aabb bounds = NO_BOX;
    for (uint32_t q = 0; q < QUADRANTS; q++)
        bounds = enclose_both(bounds, quadrant_bounds(&page, q));
    open_path(tree, run.path << run.halvings % 2, depth, bounds);
    append_tree(tree, &page);
    return true;
}

bool gradual_tree_graft(gradual_tree *build, quad_source page, quadtree *tree, buffer *memory,
                        const stage_context *context)
{
    if (page.count && !graft(build, page, tree, memory, context))
        return false;
    build->run_count--;
    return true;
}
