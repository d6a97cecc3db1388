/* The calls that list touches and contacts: capacities, sizes, bad arguments and threads. */
#include "budget.h"
#include "fixture.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { BODIES = 5, TOUCHES = 6, CONTACTS = 3, UNWRITTEN = 0xa5 };

static scree_world *world;
static budget account;

/* The ground, a body in the air, and a stack of three. */
static scree_body bodies[BODIES];
static const uint32_t STARTS[BODIES + 1] = {0, 1, 1, 3, 5, 6};

static void set_up(void)
{
    scree_world_def def = default_world();
    def.allocator = budget_allocator(&account);
    world = make_world(def);
    bodies[0] = add_ground(world);
    bodies[1] = add_body(world, circle(1), .at = {9, 9}, .gravity_scale = 0);
    add_stack(world, 0, 3, bodies + 2);
    step(world, 30);
}

static void tear_down(void)
{
    scree_world_destroy(world);
    cr_expect_eq(account.bytes, 0);
}

TestSuite(arrays, .init = set_up, .fini = tear_down);

static bool is_unwritten(const void *begin, const void *end)
{
    for (const unsigned char *byte = begin; byte < (const unsigned char *)end; byte++)
        if (*byte != UNWRITTEN)
            return false;
    return true;
}

static scree_status read_all(void *touches, uint32_t size, uint32_t capacity, uint32_t *starts,
                             uint32_t *total)
{
    return scree_bodies_get_touches(world, bodies, sizeof *bodies, BODIES, touches, size, capacity,
                                    starts, total, NULL);
}

Test(arrays, of_touches_are_those_of_each_body_in_turn)
{
    scree_touch touches[TOUCHES];
    assert_ok(read_all(touches, sizeof *touches, TOUCHES, NULL, NULL));
    for (uint32_t i = 0; i < BODIES; i++) {
        touch_list own = touches_of(world, bodies[i]);
        cr_assert_eq(own.count, STARTS[i + 1] - STARTS[i]);
        cr_expect_arr_eq(touches + STARTS[i], own.at, own.count * sizeof *touches);
    }
}

Test(arrays, of_touches_count_on_past_their_capacity)
{
    scree_touch whole[TOUCHES], part[TOUCHES + 2];
    assert_ok(read_all(whole, sizeof *whole, TOUCHES, NULL, NULL));
    for (uint32_t capacity = 0; capacity <= TOUCHES + 1; capacity++) {
        uint32_t starts[BODIES + 2] = {9, [BODIES + 1] = 77}, total = 0;
        uint32_t written = capacity < TOUCHES ? capacity : TOUCHES;
        memset(part, UNWRITTEN, sizeof part);
        assert_ok(read_all(capacity ? part : NULL, sizeof *part, capacity, starts, &total));
        cr_expect(total == TOUCHES && starts[BODIES + 1] == 77);
        cr_expect_arr_eq(starts, STARTS, sizeof STARTS);
        cr_expect_arr_eq(part, whole, written * sizeof *part);
        cr_expect(is_unwritten(part + written, part + COUNT(part)));
    }
}

Test(arrays, of_contacts_count_on_past_their_capacity)
{
    scree_contact whole[CONTACTS], part[CONTACTS + 2];
    assert_ok(scree_world_get_contacts(world, whole, sizeof *whole, CONTACTS, NULL, NULL));
    for (uint32_t capacity = 0; capacity <= CONTACTS + 1; capacity++) {
        uint32_t count = 0, written = capacity < CONTACTS ? capacity : CONTACTS;
        memset(part, UNWRITTEN, sizeof part);
        assert_ok(scree_world_get_contacts(world, capacity ? part : NULL, sizeof *part, capacity,
                                           &count, NULL));
        cr_expect_eq(count, CONTACTS);
        cr_expect_arr_eq(part, whole, written * sizeof *part);
        cr_expect(is_unwritten(part + written, part + COUNT(part)));
    }
}

static void expect_resized(const void *records, size_t full_size, uint32_t count,
                           const unsigned char *resized, size_t size)
{
    for (uint32_t i = 0; i < count; i++)
        cr_expect_arr_eq(resized + i * size, (const char *)records + i * full_size,
                         size < full_size ? size : full_size);
    cr_expect(is_unwritten(resized + count * size, resized + (count + 1) * size));
}

/* A program built against an older or a newer header passes another size. */
Test(arrays, take_the_callers_element_size)
{
    const uint32_t sizes[] = {offsetof(scree_touch, normal_forces), sizeof(scree_contact) + 24};
    scree_touch touches[TOUCHES];
    scree_contact contacts[CONTACTS];
    _Alignas(8) unsigned char bytes[(TOUCHES + 1) * (sizeof(scree_contact) + 24)];
    assert_ok(read_all(touches, sizeof *touches, TOUCHES, NULL, NULL));
    assert_ok(scree_world_get_contacts(world, contacts, sizeof *contacts, CONTACTS, NULL, NULL));
    for (uint32_t k = 0; k < COUNT(sizes); k++) {
        void *blank = memset(bytes, UNWRITTEN, sizeof bytes);
        assert_ok(read_all(blank, sizes[k], TOUCHES, NULL, NULL));
        expect_resized(touches, sizeof *touches, TOUCHES, bytes, sizes[k]);
        blank = memset(bytes, UNWRITTEN, sizeof bytes);
        assert_ok(scree_body_get_touches(world, bodies[3], blank, sizes[k], 2, NULL, NULL));
        expect_resized(touches + STARTS[3], sizeof *touches, 2, bytes, sizes[k]);
        blank = memset(bytes, UNWRITTEN, sizeof bytes);
        assert_ok(scree_world_get_contacts(world, blank, sizes[k], CONTACTS, NULL, NULL));
        expect_resized(contacts, sizeof *contacts, CONTACTS, bytes, sizes[k]);
    }
}

Test(arrays, of_bodies_may_be_strided_repeated_or_empty)
{
    const struct {
        double health;
        scree_body body;
    } actors[] = {{1, bodies[4]}, {1, bodies[1]}, {1, bodies[2]}};
    uint32_t starts[4], total = 9, size = sizeof(scree_touch);
    assert_ok(scree_bodies_get_touches(world, &actors->body, sizeof *actors, 3, NULL, size, 0,
                                       starts, NULL, NULL));
    cr_expect_arr_eq(starts, ((uint32_t[]){0, 1, 1, 3}), sizeof starts);
    assert_ok(scree_bodies_get_touches(world, bodies + 3, 0, 3, NULL, size, 0, starts, NULL, NULL));
    cr_expect_arr_eq(starts, ((uint32_t[]){0, 2, 4, 6}), sizeof starts);
    starts[0] = 9;
    assert_ok(scree_bodies_get_touches(world, NULL, 0, 0, NULL, size, 0, starts, &total, NULL));
    cr_expect(starts[0] == 0 && total == 0);
}

static void expect_refusal(scree_status status, const scree_error *error, scree_status expected,
                           const char *argument)
{
    cr_expect(status == expected && error->status == expected, "%s gave %d", argument, status);
    cr_expect_eq(strncmp(error->message, argument, strlen(argument)), 0, "%s", error->message);
}

Test(arrays, refuse_missing_arguments_by_name)
{
    scree_error error = {0};
    scree_touch touch;
    scree_contact contact;
    expect_refusal(
        scree_bodies_get_touches(NULL, bodies, 0, 1, &touch, sizeof touch, 1, NULL, NULL, &error),
        &error, SCREE_INVALID, "world");
    expect_refusal(
        scree_bodies_get_touches(world, NULL, 0, 1, &touch, sizeof touch, 1, NULL, NULL, &error),
        &error, SCREE_INVALID, "bodies");
    expect_refusal(
        scree_bodies_get_touches(world, bodies, 0, 1, NULL, sizeof touch, 1, NULL, NULL, &error),
        &error, SCREE_INVALID, "touches");
    expect_refusal(scree_world_get_contacts(NULL, &contact, sizeof contact, 1, NULL, &error),
                   &error, SCREE_INVALID, "world");
    expect_refusal(scree_world_get_contacts(world, NULL, sizeof contact, 1, NULL, &error), &error,
                   SCREE_INVALID, "contacts");
    expect_refusal(scree_world_trim(NULL, &error), &error, SCREE_INVALID, "world");
}

Test(arrays, with_a_stale_handle_are_left_unwritten)
{
    struct {
        scree_touch touches[TOUCHES];
        uint32_t starts[BODIES + 1], total;
    } out;
    memset(&out, UNWRITTEN, sizeof out);
    scree_error error = {0};
    assert_ok(scree_body_destroy(world, bodies[3], NULL));
    expect_refusal(scree_bodies_get_touches(world, bodies, sizeof *bodies, BODIES, out.touches,
                                            sizeof *out.touches, TOUCHES, out.starts, &out.total,
                                            &error),
                   &error, SCREE_STALE_HANDLE, "bodies[3]");
    cr_expect_eq(error.index, 3);
    cr_expect(is_unwritten(&out, &out + 1));
}

Test(arrays, are_empty_before_the_first_step)
{
    scree_world *fresh = make_world(default_world());
    uint32_t count = 9;
    free(contacts_of(fresh, &count));
    cr_expect_eq(count, 0);
    cr_expect_eq(touches_of(fresh, add_ground(fresh)).count, 0);
    scree_world_destroy(fresh);
}

Test(arrays, are_right_or_refused_without_memory_and_right_afterwards)
{
    uint32_t total = 0;
    account.refusing = true;
    scree_status status = read_all(NULL, sizeof(scree_touch), 0, NULL, &total);
    cr_expect(status == SCREE_NO_MEMORY || (status == SCREE_OK && total == TOUCHES));
    status = scree_world_get_contacts(world, NULL, sizeof(scree_contact), 0, &total, NULL);
    cr_expect(status == SCREE_NO_MEMORY || (status == SCREE_OK && total == CONTACTS));
    account.refusing = false;
    assert_ok(read_all(NULL, sizeof(scree_touch), 0, NULL, &total));
    cr_expect_eq(total, TOUCHES);
}

Test(arrays, outlast_a_step_that_fails)
{
    scree_touch before[TOUCHES], after[TOUCHES];
    assert_ok(read_all(before, sizeof *before, TOUCHES, NULL, NULL));
    free(add_grid(world, circle(0.5F), (grid){40, 40, .first = {20, 5}, .pitch = {0.9F, 0.9F}}));
    for (int by_limit = 0; by_limit < 2; by_limit++) {
        set_max_pairs(world, by_limit ? 100 : 1000000);
        account.refusing = !by_limit;
        cr_assert_eq(scree_world_step(world, DT, NULL), by_limit ? SCREE_LIMIT : SCREE_NO_MEMORY);
        account.refusing = false;
        uint32_t total = 0;
        assert_ok(read_all(after, sizeof *after, TOUCHES, NULL, &total));
        cr_assert_eq(total, TOUCHES);
        cr_expect_arr_eq(after, before, sizeof before);
    }
}

enum { READERS = 4, HEAP = 600, ROOM = 16 * HEAP };

typedef struct reader {
    const scree_body *bodies;
    bool contacts_first;
    scree_status status;
    struct {
        uint32_t starts[HEAP + 1], contact_count;
        scree_touch touches[ROOM];
        scree_contact contacts[ROOM];
    } found;
} reader;

static void *read_heap(void *context)
{
    reader *r = context;
    for (int turn = 0; turn < 2; turn++)
        if (turn == r->contacts_first)
            r->status |= scree_bodies_get_touches(world, r->bodies, sizeof *r->bodies, HEAP,
                                                  r->found.touches, sizeof(scree_touch), ROOM,
                                                  r->found.starts, NULL, NULL);
        else
            r->status |= scree_world_get_contacts(world, r->found.contacts, sizeof(scree_contact),
                                                  ROOM, &r->found.contact_count, NULL);
    return NULL;
}

/* No read comes between the step and the threads, so they race to build the index. */
Test(arrays, can_be_read_by_several_threads_at_once)
{
    scree_body *heap =
        add_grid(world, regular(6, 0.5F),
                 (grid){HEAP / 10, 10, .first = {5, 0.45F}, .pitch = {1.01F, 0.87F}});
    for (int round = 0; round < 12; round++) {
        reader *readers = zeroed(READERS + 1, sizeof *readers), *alone = &readers[READERS];
        pthread_t threads[READERS];
        step(world, 3);
        for (int k = 0; k < READERS; k++) {
            readers[k].bodies = heap;
            readers[k].contacts_first = k % 2;
            cr_assert_eq(pthread_create(&threads[k], NULL, read_heap, &readers[k]), 0);
        }
        for (int k = 0; k < READERS; k++)
            pthread_join(threads[k], NULL);
        alone->bodies = heap;
        read_heap(alone);
        cr_assert_gt(alone->found.starts[HEAP], 0);
        for (int k = 0; k < READERS; k++) {
            cr_expect_eq(readers[k].status, SCREE_OK);
            cr_expect_arr_eq(&readers[k].found, &alone->found, sizeof alone->found);
        }
        free(readers);
    }
    free(heap);
}
