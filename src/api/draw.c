/* Bodies, pieces and islands, for debug drawing. */
#include "api/draw_view.h"

#include "dynamics/islands.h"
#include "geometry/convex.h"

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
        slot = bodies->next_in_island[bodies->table.row_of_slot[slot]];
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
        } else if (bodies->activation[row] == ACTIVATION_ASLEEP) {
            label_ring(bodies, slot, label);
        } else if (bodies->activation[row] == ACTIVATION_PENDING) {
            label[slot] = (island_label){generation, slot + 1};
        }
    }
}

scree_status scree_world_label_islands(scree_world *world, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    const bodies *bodies = &world->bodies;
    if (!bodies->table.count)
        return SCREE_OK;
    stage_context context = world_context(world);
    buffer *labels = &world->island_labels;
    uint32_t *number = ARENA_ARRAY(context.arena, uint32_t, bodies->awake);
    const uint32_t *root =
        islands_find(bodies, &world->shapes, &world->joints, &world->contacts, &context);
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

static uint32_t flags_of(uint32_t role, activation activation)
{
    return (activation <= ACTIVATION_PENDING ? SCREE_PIECE_AWAKE : 0U) |
           (activation == ACTIVATION_ASLEEP ? SCREE_PIECE_ASLEEP : 0U) |
           (role & ROLE_SENSOR ? SCREE_PIECE_SENSOR : 0U) |
           (role & ROLE_LINK ? SCREE_PIECE_LINK : 0U) | (role & ROLE_PIECE ? SCREE_PIECE_PART : 0U);
}

/* Two vertices at once. */
typedef float two_points __attribute__((vector_size(16), aligned(4), may_alias));

/* Every piece takes the same path, since a mix of kinds would defeat branch prediction. Spare
 * vertices repeat one, as a hull's do. */
static void place_vertices(const scree_world *world, uint32_t row, body_pose pose, vec2 *out)
{
    static const vec2 CENTER[MAX_VERTICES] = {{0, 0}};
    static const vec2 CORNERS[MAX_VERTICES] = {{1, -1}, {1, 1},  {-1, 1}, {-1, -1},
                                               {1, -1}, {1, -1}, {1, -1}, {1, -1}};
    const piece_core *core = &world->shapes.core[row];
    piece_kind kind = world->shapes.kind[row];
    const vec2 *simple = kind == KIND_BOX ? CORNERS : CENTER;
    const vec2 *local = kind <= KIND_BOX ? simple : world->geometries.hulls.hull[core->hull].vertex;
    vec2 size = kind == KIND_BOX ? core->half : (vec2){1, 1};
    vec2 x = vec2_scale(pose.rotation, size.x);
    vec2 y = vec2_scale(vec2_perp(pose.rotation), size.y);
    vec2 at = vec2_add(pose.center, vec2_rotate(pose.rotation, core->origin));
    for (uint32_t i = 0; i < MAX_VERTICES; i += 2) {
        two_points v = *(const two_points *)(local + i);
        *(two_points *)(out + i) =
            (two_points){v[0], v[0], v[2], v[2]} * (two_points){x.x, x.y, x.x, x.y} +
            (two_points){v[1], v[1], v[3], v[3]} * (two_points){y.x, y.y, y.x, y.y} +
            (two_points){at.x, at.y, at.x, at.y};
    }
}

static bool is_in_view(const scree_convex *convex, aabb view)
{
    vec2 first = convex->vertices[0];
    return aabb_overlaps((aabb){first.x, first.y, first.x, first.y}, view) ||
           aabb_overlaps(convex_bounds(*convex), view);
}

static void draw_piece(const scree_world *world, uint32_t row, listing *list)
{
    const shapes *shapes = &world->shapes;
    const bodies *bodies = &world->bodies;
    uint32_t body = shape_body_row(shapes, bodies, row);
    scree_drawn_piece drawn;
    drawn.convex.count = world->geometries.pieces.piece[shapes->detail[row].piece].vertex_count;
    drawn.convex.radius = shapes->kind[row] == KIND_BOX ? 0 : shapes->core[row].radius;
    place_vertices(world, row, bodies->pose[body], drawn.convex.vertices);
    if (!is_in_view(&drawn.convex, list->view))
        return;
    drawn.body.id = table_handle(&bodies->table, shapes->body[row]);
    drawn.shape = shape_handle(shapes, row);
    drawn.rotation = bodies->pose[body].rotation;
    drawn.type = bodies->type[body];
    drawn.flags = flags_of(shapes->role[row], bodies->activation[body]);
    drawn.speed = vec2_length(bodies->velocity[body].linear);
    drawn.island = island_of(world, shapes->body[row]);
    listing_add(list, &drawn, sizeof drawn);
}

scree_status scree_world_draw_pieces(const scree_world *world, const scree_aabb *view,
                                     scree_drawn_piece *pieces, uint32_t size, uint32_t capacity,
                                     uint32_t *count, scree_error *error)
{
    ENTER_FLOAT_MODE();
    listing list = {.records = (char *)pieces, .size = size, .capacity = capacity};
    TRY(listing_open(&list, world, "pieces", view, error));
    draw_in_view(world, &list, view != NULL, draw_piece);
    return listing_close(&list, count);
}
