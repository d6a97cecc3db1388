/* A body's contacts. A pair is remembered by only one of its shapes, so the body's own pairs are
 * read directly, and the rest are found among the shapes whose boxes overlap its own. */
#include "api/check.h"

#include "base/float_mode.h"
#include "collision/events/outcomes.h"
#include "collision/narrow/narrow.h"
#include "world/settings.h"

typedef struct touch_list {
    const scree_world *world;
    step_settings step;
    uint32_t shape; /* the body's row that is being looked at */
    char *out;
    uint32_t size, capacity, count;
} touch_list;

static void add_touch(touch_list *list, uint32_t owner, uint32_t partner, impulse_cache impulses)
{
    const scree_world *world = list->world;
    const shapes *shapes = &world->shapes;
    pair_ends ends = {owner, partner, shape_body_row(shapes, &world->bodies, owner),
                      shape_body_row(shapes, &world->bodies, partner)};
    const collide_input input = collide_input_of(shapes, &world->bodies, &world->geometries,
                                                 &(pair_list){.ends = &ends}, &list->step);
    manifold found[2];
    float impulse = (impulses.normal[0] + impulses.normal[1]) * (float)list->step.substeps;
    if (!world->kernels->collide(&input, shapes->kind[owner], shapes->kind[partner],
                                 (const uint32_t[LANES]){0}, 1, found) ||
        (impulse == 0 && least_separation(found) > PARTING_TOLERANCES * list->step.tolerance))
        return;
    bool is_owner = owner == list->shape;
    scree_touch touch = {.shape = shape_handle(shapes, list->shape),
                         .other = party_of(shapes, &world->bodies, is_owner ? partner : owner),
                         .normal = vec2_scale(found->normal, is_owner ? 1 : -1),
                         .point_count = found->separation[1] < NO_POINT ? 2 : 1,
                         .impulse = impulse};
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t point = i % touch.point_count;
        vec2 lever = vec2_rotate(found->normal, (vec2){found->reach, found->along[point]});
        touch.points[i] = vec2_add(world->bodies.pose[ends.body_a].center, lever);
        touch.gaps[i] = found->separation[point];
    }
    if (list->count < list->capacity)
        record_write(list->out + (size_t)list->count * list->size, list->size, &touch,
                     sizeof touch);
    list->count++;
}

static void offer_pair(touch_list *list, uint32_t owner, uint32_t key, impulse_cache impulses)
{
    const shapes *shapes = &list->world->shapes;
    if (owner != list->shape && key != shapes->key[list->shape])
        return;
    uint32_t partner = shape_row_of_key(shapes, key);
    if (partner < shapes->present)
        add_touch(list, owner, partner, impulses);
}

static void read_pairs_of(touch_list *list, uint32_t owner)
{
    const scree_world *world = list->world;
    const pair_list *pairs = &world->pairs.now;
    for (uint32_t p = world->shapes.run[owner].begin; p < world->shapes.run[owner].end; p++)
        if (touched_at(&pairs->impulses[p], list->step.last_stamp))
            offer_pair(list, owner, pairs->partner[p], pairs->impulses[p]);
    const dormant_pair *dormant = world->dormant.pair;
    for (uint32_t slot = world->shapes.dormant[owner]; slot != NO_SLOT; slot = dormant[slot].next)
        offer_pair(list, owner, dormant[slot].partner, dormant[slot].impulses);
}

static void meet_idle(void *context, uint32_t slot)
{
    touch_list *list = context;
    uint32_t row = list->world->shapes.table.row_of_slot[slot];
    if (row != list->shape)
        read_pairs_of(list, row);
}

/* No awake shape holds a contact with a dynamic sleeper. */
static void list_piece(touch_list *list)
{
    const shapes *shapes = &list->world->shapes;
    aabb box = shapes->box[list->shape];
    read_pairs_of(list, list->shape);
    if (shapes->role[list->shape] & (ROLE_ASLEEP | ROLE_FIXED))
        idle_index_query(&list->world->idle, box, meet_idle, list);
    uint32_t awake = shapes->role[list->shape] & ROLE_ASLEEP ? 0 : shapes->awake;
    for (uint32_t row = 0; row < awake; row++)
        if (aabb_overlaps(box, shapes->box[row]) && row != list->shape)
            read_pairs_of(list, row);
}

scree_status scree_body_get_touches(const scree_world *world, scree_body body, scree_touch *touches,
                                    uint32_t size, uint32_t capacity, uint32_t *count,
                                    scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_handle(error, "body", &world->bodies.table, body.id));
    TRY(check_input(error, "touches", touches, capacity));
    const shapes *shapes = &world->shapes;
    float_mode saved = float_mode_enter();
    touch_list list = {world, settings_for(world, 1), 0, (char *)touches, size, capacity, 0};
    uint32_t body_row = world->bodies.table.row_of_slot[(uint32_t)body.id];
    for (list.shape = first_shape_row(shapes, &world->bodies, body_row); list.shape != NO_SLOT;
         list.shape = next_shape_row(shapes, list.shape))
        if (list.shape < shapes->present)
            list_piece(&list);
    float_mode_leave(saved);
    if (count)
        *count = list.count;
    return SCREE_OK;
}
