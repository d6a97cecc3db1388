/* Reading contacts: some bodies' against Box2D, and every body's against a step. Unless a column
 * says otherwise, each read is the first after a step, and so pays for the index. */
#include "contacts.h"
#include "peer.h"
#include "reader.h"

enum { SETTLING_STEPS = 240, TURNS = 31 };

static double step_then_one_call(void *context)
{
    reader *r = context;
    run_steps(r->world, 1);
    return read_in_one_call(r);
}

static double step_then_body_by_body(void *context)
{
    reader *r = context;
    run_steps(r->world, 1);
    return read_body_by_body(r);
}

/* One body's read builds the index, and leaves the others' contacts out of the cache. */
static double index_then_one_call(void *context)
{
    reader *r = context;
    run_steps(r->world, 1);
    check(scree_body_get_touches(r->world, r->bodies[0], r->touches, sizeof *r->touches,
                                 TOUCHES_PER_BODY, NULL, &error));
    return read_in_one_call(r);
}

#ifdef HAVE_BOX2D
static double step_then_peer(void *context)
{
    peer_step(context);
    double start = now_ms();
    peer_read(context);
    return now_ms() - start;
}

static peer *copy_to_peer(const reader *r)
{
    uint32_t count = stats_of(r->world).shapes;
    scree_drawn_piece *pieces = allocate(count, sizeof *pieces);
    check(scree_world_draw_pieces(r->world, NULL, pieces, sizeof *pieces, count, NULL, &error));
    peer *made = peer_open(pieces, count, r->bodies, r->count);
    free(pieces);
    return made;
}
#endif

static void compare_touches(const char *name)
{
    enum { BODIES = 20000, WATCHED = 1000, OURS = 3 };
    scree_world *world = load_world(name, BODIES);
    run_steps(world, SETTLING_STEPS);
    uint32_t count;
    scree_body *bodies = dynamic_bodies(world, &count);
    for (uint32_t i = 0; i < WATCHED; i++)
        bodies[i] = bodies[i * count / WATCHED];
    reader r = reader_open(world, bodies, WATCHED);
    trial trials[OURS + 1] = {
        {step_then_one_call, &r, 0}, {step_then_body_by_body, &r, 0}, {index_then_one_call, &r, 0}};
    printf("| `%s` |", name);
#ifdef HAVE_BOX2D
    peer *box2d = copy_to_peer(&r);
    trials[OURS] = (trial){step_then_peer, box2d, 0};
    take_turns(trials, OURS + 1, TURNS);
    for (int i = 0; i < OURS; i++)
        printf(" %.3f (%.2f) |", trials[i].ms, trials[i].ms / trials[OURS].ms);
    printf(" %.3f | %u (%u) |\n", trials[OURS].ms, r.total, peer_read(box2d));
    peer_close(box2d);
#else
    take_turns(trials, OURS, TURNS);
    for (int i = 0; i < OURS; i++)
        printf(" %.3f |", trials[i].ms);
    printf(" not installed | %u |\n", r.total);
#endif
    reader_close(&r);
    scree_world_destroy(world);
}

void report_touches(void)
{
    puts("The touches of 1,000 bodies among 20,000, in ms (and as a multiple of Box2D's time):\n\n"
         "| Scene | One call | A call each | One call, index built | Box2D | Touches (Box2D's) |\n"
         "|---|--:|--:|--:|--:|--:|");
    compare_touches("pyramids");
    compare_touches("pile");
}

typedef struct contact_list {
    scree_world *world;
    scree_contact *contacts;
    uint32_t capacity, count;
} contact_list;

static double step_then_list(void *context)
{
    contact_list *list = context;
    run_steps(list->world, 1);
    double start = now_ms();
    check(scree_world_get_contacts(list->world, list->contacts, sizeof *list->contacts,
                                   list->capacity, &list->count, &error));
    if (list->count > list->capacity)
        die(EXIT_FAILURE, "there is no room for %u contacts", list->count);
    return now_ms() - start;
}

/* The first step brings back into the cache what a read has pushed out. */
static double step_alone(void *world)
{
    run_steps(world, 1);
    return run_steps(world, 1);
}

static void compare_with_step(const char *name)
{
    scree_world *world = load_world(name, 0);
    run_steps(world, SETTLING_STEPS);
    uint32_t count;
    scree_body *bodies = dynamic_bodies(world, &count);
    reader r = reader_open(world, bodies, count);
    contact_list list = {.world = world, .capacity = count * TOUCHES_PER_BODY / 2};
    list.contacts = allocate(list.capacity, sizeof *list.contacts);
    trial trials[] = {{step_alone, world, 0},
                      {step_then_one_call, &r, 0},
                      {step_then_body_by_body, &r, 0},
                      {step_then_list, &list, 0}};
    take_turns(trials, COUNT(trials), TURNS);
    printf("| `%s` | %u | %u | %.2f |", name, count, list.count, trials[0].ms);
    for (uint32_t i = 1; i < COUNT(trials); i++)
        printf(" %.2f |", trials[i].ms / trials[0].ms);
    putchar('\n');
    free(list.contacts);
    reader_close(&r);
    scree_world_destroy(world);
}

void report_reads(void)
{
    puts("Reading everything, as a multiple of a step:\n\n"
         "| Scene | Bodies | Contacts | Step, ms | All touches, one call | A call for each body "
         "| All contacts |\n"
         "|---|--:|--:|--:|--:|--:|--:|");
    compare_with_step("pyramid");
    compare_with_step("pile");
    compare_with_step("rubble");
}
