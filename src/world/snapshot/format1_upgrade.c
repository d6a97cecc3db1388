/* Format 1 has no outer edges, and only the impulses of its contacts, so the narrow phase finds
 * the rest. */
#include "world/snapshot/format1_upgrade.h"

#include "base/sort.h"
#include "collision/narrow/boundary.h"
#include "collision/narrow/narrow.h"
#include "world/mass.h"
#include "world/settings.h"
#include "world/snapshot/format1_layout.h"

/* False if a shape has gone or changed type since, which format 1 left for the next step to find.
 */
static bool ends_of(const scree_world *world, v1_contact stored, pair_ends *ends)
{
    const shapes *shapes = &world->shapes;
    uint32_t a = stored.owner & ~V1_SLIPPED;
    uint32_t slot = stored.partner & ((1U << V1_KEY_SLOT_BITS) - 1);
    if (a >= shapes->present || (shapes->role[a] & ROLE_FIXED) ||
        !table_has_slot(&shapes->table, slot) ||
        stored.partner != (slot | shapes->table.generation[slot] / 2 << V1_KEY_SLOT_BITS))
        return false;
    uint32_t b = shapes->table.row_of_slot[slot];
    *ends = (pair_ends){a, b, shape_body_row(shapes, &world->bodies, a),
                        shape_body_row(shapes, &world->bodies, b)};
    return b < shapes->present && ends->body_a != ends->body_b;
}

/* In the arena, with the pairs of each body a together. Check `arena->failed`. */
static pair_list list_pairs(const scree_world *world, const v1_contact *stored, uint32_t count,
                            const stage_context *context)
{
    pair_list pairs = {.ends = ARENA_ARRAY(context->arena, pair_ends, count),
                       .impulses = ARENA_ARRAY(context->arena, impulse_cache, count),
                       .pairing = ARENA_ARRAY(context->arena, uint8_t, count)};
    uint64_t *order = ARENA_ARRAY(context->arena, uint64_t, count);
    if (context->arena->failed)
        return pairs;
    pair_ends ends;
    for (uint32_t i = 0; i < count; i++)
        if (ends_of(world, stored[i], &ends))
            order[pairs.count++] = (uint64_t)ends.body_a << 32 | i;
    context->arena->failed = !sort_by_high_half(order, pairs.count, context);
    for (uint32_t p = 0; p < pairs.count; p++) {
        v1_contact each = stored[(uint32_t)order[p]];
        ends_of(world, each, &pairs.ends[p]);
        pairs.impulses[p] = (impulse_cache){{each.normal[0], each.normal[1]},
                                            each.friction,
                                            stamp_of_step(world->steps) |
                                                (each.owner & V1_SLIPPED ? STAMP_SLIPPED : 0)};
        pairs.pairing[p] = pairing_of(world->shapes.kind, world->shapes.role, pairs.ends[p].shape_a,
                                      pairs.ends[p].shape_b);
    }
    return pairs;
}

static contact contact_of(const narrow_input *input, const manifold *found)
{
    const uint32_t *slot = input->shapes->table.slot_of_row;
    pair_ends ends = input->pairs.ends[found->pair];
    impulse_cache impulses = input->pairs.impulses[found->pair];
    return (contact){.a = slot[ends.shape_a] |
                          (impulses.stamp & STAMP_SLIPPED ? CONTACT_SLIPPED : 0),
                     .b = slot[ends.shape_b],
                     .normal_impulse = {impulses.normal[0],
                                        found->separation[1] < NO_POINT ? impulses.normal[1] : 0},
                     .normal = found->normal,
                     .reach = found->reach,
                     .friction_impulse = impulses.friction,
                     .along = {found->along[0], found->along[1]},
                     .separation = {found->separation[0], found->separation[1]}};
}

static bool read_contacts(stream *s, scree_world *world, const stage_context *context)
{
    uint32_t count = stream_count(s, "cont", 0);
    if (!stream_open(s, "cont", &(stored_field){0, sizeof(v1_contact)}, 1, count) || !world->steps)
        return true;
    v1_contact *stored = ARENA_ARRAY(context->arena, v1_contact, count);
    narrow_scratch scratch = narrow_scratch_take(context->arena, count);
    if (context->arena->failed)
        return false;
    stream_elements(s, stored, sizeof *stored, count);
    const step_settings settings = settings_as_last(world);
    narrow_input input = world_narrow_input(world, &settings);
    input.kernels = context->kernels;
    input.pairs = list_pairs(world, stored, count, context);
    input.surfaces = NULL;
    if (context->arena->failed)
        return false;
    for (uint32_t p = 0; p < input.pairs.count; p++)
        scratch.list[p] = p;
    uint32_t found = narrow_find(&input, input.pairs.count, scratch);
    list *recent = &world->contacts.recent;
    if (!list_reserve(recent, context->heap, found, sizeof(contact)))
        return false;
    for (uint32_t i = 0; i < found; i++)
        LIST_APPEND(recent, contact) = contact_of(&input, &scratch.manifolds[i]);
    return contacts_load(&world->contacts, context->heap);
}

bool format1_upgrade(stream *s, scree_world *world, const stage_context *context)
{
    const table *pieces = &world->geometries.pieces.table;
    world->passing.count = 0;
    for (uint32_t slot = 0; slot < pieces->slots; slot++)
        if (slot_is_live(pieces, slot) && world->geometries.pieces.piece[slot].piece_count &&
            !boundary_find(&world->geometries, slot, false, context))
            return false;
    /* Its sizes counted sensors, and a wake restarted the rest time only at the next step. */
    for (uint32_t row = 0; row < world->bodies.table.count; row++) {
        body_measure(world, row);
        if (world->bodies.activation[row] == ACTIVATION_PENDING)
            world->bodies.activity[row].rest_time = 0;
    }
    return read_contacts(s, world, context);
}
