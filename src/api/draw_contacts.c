/* Contact points for debug drawing. A step keeps only which pairs touched, so the narrow phase is
 * run on those again. */
#include "api/listing.h"

#include "base/float_mode.h"
#include "collision/narrow/internal_edges.h"
#include "collision/narrow/narrow.h"
#include "collision/pairs/buckets.h"
#include "world/settings.h"

enum { BATCH = 128 };

typedef struct contact_drawer {
    const scree_world *world;
    step_settings settings;
    listing list;
    uint32_t count;
    pair_ends ends[BATCH];
    impulse_cache impulses[BATCH];
    uint8_t pairing[BATCH];
    uint32_t order[BATCH + 8];
} contact_drawer;

static void draw_manifold(contact_drawer *drawer, const manifold *contact)
{
    const shapes *shapes = &drawer->world->shapes;
    pair_ends ends = drawer->ends[contact->pair];
    vec2 center = drawer->world->bodies.pose[ends.body_a].center;
    for (int k = 0; k < 2; k++) {
        if (contact->separation[k] > drawer->settings.speculative)
            continue;
        vec2 lever = vec2_rotate(contact->normal, (vec2){contact->reach, contact->along[k]});
        vec2 point = vec2_add(center, lever);
        scree_drawn_contact drawn = {shape_handle(shapes, ends.shape_a),
                                     shape_handle(shapes, ends.shape_b),
                                     point,
                                     contact->normal,
                                     contact->separation[k],
                                     ends.shape_a < shapes->awake};
        if (aabb_overlaps((aabb){point.x, point.y, point.x, point.y}, drawer->list.view))
            listing_add(&drawer->list, &drawn, sizeof drawn);
    }
}

static void draw_batch(contact_drawer *drawer)
{
    const scree_world *world = drawer->world;
    const pair_list pairs = {.ends = drawer->ends};
    const collide_input input = collide_input_of(&world->shapes, &world->bodies, &world->geometries,
                                                 &pairs, &drawer->settings);
    const edge_input mending = {.step = &drawer->settings,
                                .shapes = &world->shapes,
                                .geometries = &world->geometries,
                                .pose = world->bodies.pose,
                                .velocity = world->bodies.velocity,
                                .ends = drawer->ends,
                                .impulses = drawer->impulses};
    manifold contacts[BATCH + 1];
    uint32_t spare[BATCH];
    pair_buckets buckets;
    uint64_t verdicts[2 * BATCH];
    buckets_fill(&buckets, drawer->pairing, drawer->order, drawer->count, spare);
    narrow_result found = narrow_collide(world->kernels, &input, drawer->order, &buckets, contacts);
    uint32_t kept = found.plain + fix_internal_edges(&mending, contacts + found.plain,
                                                     found.all - found.plain, verdicts);
    for (uint32_t i = 0; i < kept; i++)
        draw_manifold(drawer, &contacts[i]);
    drawer->count = 0;
}

static void add_pair(contact_drawer *drawer, uint32_t a, uint32_t partner)
{
    const shapes *shapes = &drawer->world->shapes;
    const bodies *bodies = &drawer->world->bodies;
    uint32_t b = shape_row_of_key(shapes, partner);
    if (b >= shapes->present || ((shapes->role[a] | shapes->role[b]) & ROLE_SENSOR))
        return;
    uint32_t i = drawer->count++;
    drawer->order[i] = i;
    drawer->impulses[i].stamp = drawer->settings.last_stamp;
    drawer->pairing[i] = pairing_of(shapes->kind, shapes->role, a, b);
    drawer->ends[i] =
        (pair_ends){a, b, shape_body_row(shapes, bodies, a), shape_body_row(shapes, bodies, b)};
    if (drawer->count == BATCH)
        draw_batch(drawer);
}

scree_status scree_world_draw_contacts(const scree_world *world, const scree_aabb *view,
                                       scree_drawn_contact *contacts, uint32_t size,
                                       uint32_t capacity, uint32_t *count, scree_error *error)
{
    contact_drawer drawer = {
        .world = world, .list = {.records = (char *)contacts, .size = size, .capacity = capacity}};
    TRY(listing_open(&drawer.list, world, "contacts", view, error));
    if (!world->steps)
        return listing_close(&drawer.list, count);
    const shapes *shapes = &world->shapes;
    const pair_list *pairs = &world->pairs.now;
    const dormant_pair *dormant = world->dormant.pair;
    float_mode saved = float_mode_enter();
    drawer.settings = settings_for(world, world->last_h * (float)world->def.substeps);
    for (uint32_t row = 0; row < shapes->present; row++) {
        span run = row < shapes->awake ? shapes->run[row] : (span){0, 0};
        for (uint32_t p = run.begin; p < run.end; p++)
            if (touched_at(&pairs->impulses[p], drawer.settings.last_stamp))
                add_pair(&drawer, row, pairs->partner[p]);
        for (uint32_t slot = shapes->dormant[row]; slot != NO_SLOT; slot = dormant[slot].next)
            add_pair(&drawer, row, dormant[slot].partner);
    }
    draw_batch(&drawer);
    float_mode_leave(saved);
    return listing_close(&drawer.list, count);
}
