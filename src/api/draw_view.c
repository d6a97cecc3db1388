#include "api/draw_view.h"

#include "collision/query/region.h"
#include "world/mass.h"
#include "world/queries.h"

typedef struct drawing {
    const scree_world *world;
    listing *list;
    piece_drawer *draw;
} drawing;

static void draw_slots(void *context, const uint32_t *slots, uint32_t count)
{
    const drawing *job = context;
    for (uint32_t i = 0; i < count; i++)
        job->draw(job->world, job->world->shapes.table.row_of_slot[slots[i]], job->list);
}

/* Drawing never runs out of memory: with none for the index, it looks at every piece. */
void draw_in_view(const scree_world *world, listing *list, bool has_view, piece_drawer *draw)
{
    query_scene scene;
    if (has_view && world_query_scene(world, &(team){.threads = 1}, &scene)) {
        drawing job = {world, list, draw};
        region_list(&scene, &(region_query){list->view, NULL, OWNER_PIECE, draw_slots, &job});
        return;
    }
    const table *table = &world->shapes.table;
    world_place_pieces(world);
    for (uint32_t slot = 0; slot < table->slots; slot++)
        if (slot_is_live(table, slot) && table->row_of_slot[slot] < world->shapes.present)
            draw(world, table->row_of_slot[slot], list);
}
