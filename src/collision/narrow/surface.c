/* The cache has each piece as a thick visitor meets it, that collides with all its neighbours. That
 * is nearly every visitor. For any other, the edges are worked out again. */
#include "collision/narrow/surface.h"

#include "collision/narrow/passing.h"
#include "geometry/placed.h"

#include <scree/body.h>
#include <string.h>

static precise_pose pose_at_start(const narrow_input *input, uint32_t row)
{
    const bodies *bodies = input->bodies;
    uint32_t body = shape_body_row(input->shapes, bodies, row);
    const precise_pose *moving = input->surfaces->moving_poses.data;
    return body < bodies->awake ? moving[body - bodies->dynamic] : body_pose_now(bodies, body);
}

typedef struct near_search {
    const narrow_input *input;
    uint32_t asker; /* a row, which tells the copy in a shard */
    uint32_t visitor;
    bool keeps_one_way; /* even those that the visitor is passing */
    neighbour_visitor *visit;
    void *context;
} near_search;

static bool is_solid_to(const near_search *search, uint32_t row)
{
    const narrow_input *input = search->input;
    const shapes *shapes = input->shapes;
    if (search->visitor == NO_SLOT)
        return (shapes->filter[row].category && shapes->filter[row].mask) || shapes->group[row] > 0;
    uint32_t body = shape_body_row(shapes, input->bodies, search->visitor);
    return shapes_collide(shapes, row, search->visitor) &&
           !bodies_kept_apart(input->joints, input->bodies, body,
                              shape_body_row(shapes, input->bodies, row)) &&
           (search->keeps_one_way || !one_way_is_passing(input, body, row));
}

static void offer_row(const near_search *search, uint32_t row)
{
    if ((search->input->shapes->role[row] & (ROLE_FIXED | ROLE_SENSOR)) == ROLE_FIXED &&
        is_solid_to(search, row))
        search->visit(search->context, row, pose_at_start(search->input, row));
}

static void offer_idle(void *context, uint32_t slot)
{
    const near_search *search = context;
    offer_row(search, search->input->shapes->table.row_of_slot[slot]);
}

static void offer_moving(void *context, uint32_t number)
{
    const near_search *search = context;
    offer_row(search,
              search->input->shapes->awake - search->input->surfaces->moving_count + number);
}

static void search_idle(near_search *search, aabb box)
{
    const narrow_input *input = search->input;
    idle_index_query_near(input->idle, input->shapes->table.slot_of_row[search->asker], box,
                          offer_idle, search);
}

static void search_moving(near_search *search, aabb box)
{
    const shapes *shapes = search->input->shapes;
    if (!shapes->copies.count) {
        idle_index_query(&search->input->surfaces->moving, box, offer_moving, search);
        return;
    }
    span rows = rows_beside(shapes, search->asker).kinematic;
    for (uint32_t row = rows.begin; row < rows.end; row++)
        if (aabb_overlaps(shapes->box[row], box))
            offer_row(search, row);
}

static void find_near(const void *context, aabb box, neighbour_visitor *visit, void *visit_context)
{
    near_search search = *(const near_search *)context;
    search.visit = visit;
    search.context = visit_context;
    search_idle(&search, box);
    if (search.input->surfaces->moving_count)
        search_moving(&search, box);
}

void surface_visit_near(const narrow_input *input, uint32_t visitor_row, aabb box,
                        neighbour_visitor *visit, void *context)
{
    find_near(&(near_search){.input = input, .asker = visitor_row, .visitor = visitor_row}, box,
              visit, context);
}

static float widest_slack(const narrow_input *input)
{
    return FLUSH_TOLERANCES * input->step->tolerance;
}

typedef struct stranger_search {
    const shapes *shapes;
    uint32_t row;
    bool found;
} stranger_search;

static void note_stranger(void *context, uint32_t row, precise_pose pose)
{
    (void)pose;
    stranger_search *search = context;
    search->found |= search->shapes->body[row] != search->shapes->body[search->row];
}

/* Whether a piece of another body is near, while either of the two is awake. */
static bool has_moving_neighbour(const narrow_input *input, uint32_t row,
                                 const surface_entry *entry)
{
    const shapes *shapes = input->shapes;
    if (!input->surfaces->moving_count)
        return false;
    stranger_search strangers = {shapes, row, false};
    near_search search = {input, row, NO_SLOT, true, note_stranger, &strangers};
    aabb box = aabb_grown(shapes->box[row], surface_reach(shapes->box[row], widest_slack(input)));
    search_moving(&search, box);
    if (row < shapes->awake && !(entry && entry->is_clear && input->surfaces->has_marked))
        search_idle(&search, box);
    return strangers.found;
}

static const surface_edge *edges_of(const narrow_input *input, uint32_t row,
                                    const surface_entry *entry)
{
    if (!entry->changed)
        return shape_own_edges(input->shapes, input->geometries, row);
    return entry->count ? (const surface_edge *)(entry + 1) : &NO_EDGES;
}

static void work_out(const narrow_input *input, uint32_t row, uint32_t visitor, float slack,
                     surface_room *room)
{
    bool is_one_way = input->shapes->role[row] & ROLE_ONE_WAY;
    uint32_t body = shape_body_row(input->shapes, input->bodies, row);
    precise_pose pose = pose_at_start(input, row);
    const near_search search = {
        .input = input, .asker = row, .visitor = visitor, .keeps_one_way = is_one_way};
    const exposure_input exposing = {input->shapes,
                                     input->geometries,
                                     {find_near, &search},
                                     slack,
                                     input->bodies->residue[body].uncertainty};
    exposure found = exposure_find(&exposing, row, pose, room->edges);
    if (is_one_way)
        found.count = edges_facing_up(input->shapes, input->geometries, row, input->step->up,
                                      room->edges, found.count);
    edges_linked(room->edges, found.count);
    room->entry = (surface_entry){.categories = found.categories,
                                  .mask = found.mask,
                                  .count = found.changed || is_one_way ? (uint8_t)found.count : 0,
                                  .changed = found.changed || is_one_way,
                                  .cracked = found.cracked,
                                  .grouped = found.grouped,
                                  .one_way = found.one_way && !is_one_way};
}

static bool is_same(const surface_entry *a, const surface_entry *b)
{
    return a->categories == b->categories && a->mask == b->mask && a->count == b->count &&
           a->changed == b->changed && a->cracked == b->cracked && a->one_way == b->one_way &&
           a->grouped == b->grouped && a->transient == b->transient &&
           !memcmp((const char *)(a + 1), (const char *)(b + 1), a->count * sizeof(surface_edge));
}

/* Checks a piece's entry, or makes one if that is null. */
__attribute__((noinline)) static const surface_entry *
renew_entry(const narrow_input *input, uint32_t row, surface_entry *entry, surface_room *room)
{
    surface_cache *cache = input->surfaces;
    const shapes *shapes = input->shapes;
    bool transient = has_moving_neighbour(input, row, entry);
    bool can_be_marked = cache->has_marked && row >= shapes->awake &&
                         surface_is_short(shapes->box[row], widest_slack(input));
    uint32_t checked = can_be_marked && !transient ? UNDISTURBED : cache->round;
    if (!entry || entry->transient || transient) {
        work_out(input, row, NO_SLOT, widest_slack(input), room);
        room->entry.transient = transient;
        if (!entry || !is_same(entry, &room->entry)) {
            atomic_init(&room->entry.checked, checked);
            room->entry.slot = shapes->table.slot_of_row[row];
            room->entry.epoch = cache->epoch;
            room->entry.awake = row < shapes->awake;
            surface_cache_add(cache, &room->entry);
            return &room->entry;
        }
    }
    atomic_store_explicit(&entry->checked, checked, memory_order_relaxed);
    return entry;
}

static const surface_entry *entry_of(const narrow_input *input, uint32_t row, surface_room *room)
{
    const surface_cache *cache = input->surfaces;
    surface_entry *entry = surface_cache_entry(cache, input->shapes->table.slot_of_row[row]);
    if (entry && entry->awake && entry->epoch != cache->epoch)
        entry = NULL;
    return entry && surface_cache_trusts(cache, entry) ? entry
                                                       : renew_entry(input, row, entry, room);
}

static bool is_jointed_to_fixed(const narrow_input *input, uint32_t body)
{
    FOR_EDGES (edge, input->joints, input->bodies, body) {
        uint32_t other = joint_other_row(input->joints, input->bodies, edge);
        if (other != NO_SLOT && input->bodies->type[other] != SCREE_BODY_DYNAMIC)
            return true;
    }
    return false;
}

/* A body that ignores very many is taken to, since the search would cost more than it saves. */
static bool may_ignore_fixed(const bodies *bodies, uint32_t body)
{
    enum { MOST_SEARCHED = 64 };
    uint32_t searched = 0;
    for (const body_pairs *set = bodies->ignored; set < bodies->ignored + IGNORING_COUNT; set++)
        FOR_NODE_ENDS (end, &set->graph, bodies->table.slot_of_row[body]) {
            uint32_t other = bodies->table.row_of_slot[body_pairs_other(set, end)];
            if (bodies->type[other] != SCREE_BODY_DYNAMIC || ++searched > MOST_SEARCHED)
                return true;
        }
    return false;
}

static bool may_pass_fixed(const narrow_input *input, uint32_t visitor)
{
    if (!input->joints->table.count && !ignored_pair_count(input->bodies))
        return false;
    uint32_t body = shape_body_row(input->shapes, input->bodies, visitor);
    return (input->joints->table.count && is_jointed_to_fixed(input, body)) ||
           (ignored_pair_count(input->bodies) && may_ignore_fixed(input->bodies, body));
}

/* True only if every neighbour that the entry relies on is solid to the visitor. */
static bool meets_all_neighbours(const narrow_input *input, const surface_entry *entry,
                                 uint32_t visitor)
{
    const shapes *shapes = input->shapes;
    collision_filter filter = shapes->filter[visitor];
    return (filter.category & entry->mask) && !(entry->categories & ~filter.mask) &&
           !(entry->grouped && shapes->group[visitor] < 0) &&
           !(entry->one_way && one_way_passes_any(input, shapes->body[visitor])) &&
           !may_pass_fixed(input, visitor);
}

/* Gaps wider than a quarter of the visitor's half thickness are real edges. */
static float slack_for(const narrow_input *input, uint32_t visitor)
{
    placed piece;
    place_in_core(input->shapes, input->geometries, visitor, &piece);
    return lesser(widest_slack(input), placed_thickness(&piece) / 4);
}

static const surface_edge *fixed_edges(const narrow_input *input, uint32_t row, uint32_t visitor,
                                       surface_room *room)
{
    const surface_entry *entry = entry_of(input, row, room);
    if (!entry->categories)
        return edges_of(input, row, entry);
    float slack = entry->cracked ? slack_for(input, visitor) : widest_slack(input);
    if (slack == widest_slack(input) && meets_all_neighbours(input, entry, visitor))
        return edges_of(input, row, entry);
    work_out(input, row, visitor, slack, room);
    return edges_of(input, row, &room->entry);
}

const surface_edge *surface_edges(const narrow_input *input, uint32_t row, uint32_t visitor_row,
                                  surface_room *room)
{
    const shapes *shapes = input->shapes;
    if ((shapes->role[row] & ROLE_FIXED) && input->surfaces)
        return fixed_edges(input, row, visitor_row, room);
    if (!(shapes->role[row] & ROLE_ONE_WAY))
        return shape_own_edges(shapes, input->geometries, row);
    uint32_t count = edges_alone(shapes, input->geometries, row, room->edges);
    return edges_linked(room->edges, edges_facing_up(shapes, input->geometries, row,
                                                     input->step->up, room->edges, count));
}

void surface_prefetch(const narrow_input *input, const manifold *contacts, uint32_t count)
{
    const shapes *shapes = input->shapes;
    for (uint32_t i = 0; input->surfaces && i < count; i++) {
        const pair_ends *ends = &input->pairs.ends[contacts[i].pair];
        uint32_t row = ends->shape_b;
        const surface_entry *entry =
            shapes->role[row] & ROLE_FIXED
                ? surface_cache_entry(input->surfaces, shapes->table.slot_of_row[row])
                : NULL;
        if (entry) {
            __builtin_prefetch(entry);
            __builtin_prefetch(entry + 1);
            __builtin_prefetch(&shapes->filter[ends->shape_a]);
            __builtin_prefetch(&input->bodies->table.slot_of_row[ends->body_a]);
        }
    }
}

bool surface_admits(const narrow_input *input, uint32_t row, uint32_t visitor_row, body_pose pose,
                    vec2 point, vec2 normal)
{
    const shapes *shapes = input->shapes;
    surface_room room;
    if (!(shapes->role[row] & ROLES_OF_SURFACES))
        return true;
    normal = vec2_unrotate(pose.rotation, normal);
    point = vec2_sub(vec2_unrotate(pose.rotation, vec2_sub(point, pose.center)),
                     shapes->core[row].origin);
    float along = vec2_cross(normal, point);
    float slack = input->step->tolerance + 0x1p-20F * vec2_taxicab(point);
    /* A normal from a distance test is less exact than one from a face. */
    float leeway = shapes->role[row] & ROLE_FIXED ? 10 * FIXED_LEEWAY : DYNAMIC_LEEWAY;
    return edges_admit(surface_edges(input, row, visitor_row, &room), normal, along - slack,
                       along + slack, leeway);
}
