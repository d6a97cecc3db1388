/* Bodies, pieces and islands, for debug drawing. */
#include "api/listing.h"

#include "base/float_mode.h"
#include "geometry/placed.h"
#include "tiles/islands.h"

/* By body slot. The generation keeps a new body from inheriting the number of an old one. */
typedef struct island_label {
    uint32_t generation, number;
} island_label;

static uint32_t island_of(const scree_world *world, uint32_t slot)
{
    const island_label *label = world->island_labels.data;
    bool known = slot < world->island_labels.bytes / sizeof *label &&
                 label[slot].generation == world->bodies.table.generation[slot];
    return known ? label[slot].number : 0;
}

static void label_ring(const bodies *bodies, uint32_t first, island_label *label)
{
    uint32_t slot = first;
    do {
        label[slot] = (island_label){bodies->table.generation[slot], first + 1};
        slot = bodies->ring[bodies->table.row_of_slot[slot]];
    } while (slot != first);
}

/* An island is named for its lowest slot, which outlasts any sorting of the rows. */
static void label_islands(const bodies *bodies, const uint32_t *root, uint32_t *number,
                          island_label *label)
{
    memset(number, 0, bodies->awake * sizeof *number);
    for (uint32_t slot = 0; slot < bodies->table.slots; slot++) {
        uint32_t generation = bodies->table.generation[slot];
        if (!(generation & 1) || label[slot].number)
            continue;
        uint32_t row = bodies->table.row_of_slot[slot];
        if (row < bodies->awake) {
            if (!number[root[row]])
                number[root[row]] = slot + 1;
            label[slot] = (island_label){generation, number[root[row]]};
        } else if (bodies->presence[row] == PRESENCE_ASLEEP) {
            label_ring(bodies, slot, label);
        } else if (bodies->presence[row] == PRESENCE_ROUSED) {
            label[slot] = (island_label){generation, slot + 1};
        }
    }
}

scree_status scree_world_label_islands(scree_world *world, scree_error *error)
{
    TRY(check_present(error, "world", world));
    const bodies *bodies = &world->bodies;
    if (!bodies->table.count)
        return SCREE_OK;
    stage_context context = world_context(world);
    buffer *labels = &world->island_labels;
    uint32_t *number = ARENA_ARRAY(context.arena, uint32_t, bodies->awake);
    const uint32_t *root = islands_find(bodies, &world->shapes, &world->pairs.now,
                                        stamp_of_step(world->steps), &context);
    bool had_memory =
        root && buffer_reserve(labels, context.heap, bodies->table.slots * sizeof(island_label),
                               labels->bytes);
    if (had_memory) {
        memset(labels->data, 0, labels->bytes);
        label_islands(bodies, root, number, labels->data);
    }
    arena_rewind(context.arena, 0);
    return had_memory ? SCREE_OK : fail_no_memory(error);
}

static uint32_t flags_of(uint32_t role, presence presence)
{
    return (presence <= PRESENCE_ROUSED ? SCREE_PIECE_AWAKE : 0U) |
           (presence == PRESENCE_ASLEEP ? SCREE_PIECE_ASLEEP : 0U) |
           (role & ROLE_SENSOR ? SCREE_PIECE_SENSOR : 0U) |
           (role & ROLE_LINK ? SCREE_PIECE_LINK : 0U) | (role & ROLE_PIECE ? SCREE_PIECE_PART : 0U);
}

static void draw_piece(const scree_world *world, uint32_t row, listing *list)
{
    const shapes *shapes = &world->shapes;
    const bodies *bodies = &world->bodies;
    uint32_t body = shape_body_row(shapes, bodies, row);
    body_pose pose = bodies->pose[body];
    placed piece;
    place_shape(shapes, &world->geometries, row, pose, (vec2){0, 0}, &piece);
    if (!aabb_overlaps(placed_bounds(&piece), list->view))
        return;
    scree_drawn_piece drawn = {.body = {table_handle(&bodies->table, shapes->body[row])},
                               .shape = shape_handle(shapes, row),
                               .convex = {.count = piece.count, .radius = piece.radius},
                               .rotation = pose.rotation,
                               .type = bodies->type[body],
                               .flags = flags_of(shapes->role[row], bodies->presence[body]),
                               .speed = vec2_length(bodies->velocity[body].linear),
                               .island = island_of(world, shapes->body[row])};
    for (uint32_t i = 0; i < MAX_VERTICES; i++)
        drawn.convex.vertices[i] = i < piece.count ? piece.vertex[i] : (vec2){0, 0};
    listing_add(list, &drawn, sizeof drawn);
}

scree_status scree_world_draw_pieces(const scree_world *world, const scree_aabb *view,
                                     scree_drawn_piece *pieces, uint32_t size, uint32_t capacity,
                                     uint32_t *count, scree_error *error)
{
    listing list = {.records = (char *)pieces, .size = size, .capacity = capacity};
    TRY(listing_open(&list, world, "pieces", view, error));
    const table *table = &world->shapes.table;
    float_mode saved = float_mode_enter();
    for (uint32_t slot = 0; slot < table->slots; slot++)
        if ((table->generation[slot] & 1) && table->row_of_slot[slot] < world->shapes.present)
            draw_piece(world, table->row_of_slot[slot], &list);
    float_mode_leave(saved);
    return listing_close(&list, count);
}

scree_status scree_world_get_bodies(const scree_world *world, scree_body *bodies, uint32_t stride,
                                    uint32_t capacity, uint32_t *count, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_output(error, "bodies", bodies, capacity, stride, sizeof *bodies));
    const table *table = &world->bodies.table;
    for (uint32_t slot = 0, written = 0; slot < table->slots && written < capacity; slot++) {
        scree_body body = {table_handle(table, slot)};
        if (table->generation[slot] & 1)
            write_element(bodies, stride, written++, &body, sizeof body);
    }
    if (count)
        *count = table->count;
    return SCREE_OK;
}
