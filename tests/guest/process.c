/* A host that forks, or has little room for threads. */
#include "heap.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static uint64_t hash_on_one_thread(int rounds)
{
    scree_world *world = make_heap(1);
    while (rounds--)
        step_heap(world);
    uint64_t hash = scree_world_hash(world);
    scree_world_destroy(world);
    return hash;
}

Test(process, a_forked_child_goes_on_with_the_same_bits)
{
    uint64_t expected = hash_on_one_thread(2);
    scree_world *world = make_heap(2);
    cr_assert_eq(step_heap(world), 2);
    pid_t child = fork();
    cr_assert_geq(child, 0);
    if (child == 0) {
        alarm(20);
        _exit(step_heap(world) && scree_world_hash(world) == expected ? 0 : 1);
    }
    int status = -1;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_expect_eq(status, 0);
    cr_expect_eq(step_heap(world), 2);
    scree_world_destroy(world);
}

Test(process, a_world_uses_fewer_threads_if_there_is_no_room_for_their_stacks)
{
    enum { THREADS = 200, ROOM = 150 << 20 };
    uint64_t expected = hash_on_one_thread(1);
    scree_world *world = make_heap(THREADS);
    char pages[32] = {0};
    FILE *sizes = fopen("/proc/self/statm", "r");
    cr_assert(sizes && fgets(pages, sizeof pages, sizes) && fclose(sizes) == 0);
    struct rlimit before;
    cr_assert_eq(getrlimit(RLIMIT_AS, &before), 0);
    rlim_t used = strtoul(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
    cr_assert_eq(setrlimit(RLIMIT_AS, &(struct rlimit){used + ROOM, before.rlim_max}), 0);
    uint32_t workers = step_heap(world);
    cr_assert_eq(setrlimit(RLIMIT_AS, &before), 0);
    cr_expect(workers >= 1 && workers < THREADS, "%u workers", workers);
    cr_expect_eq(scree_world_hash(world), expected);
    scree_world_destroy(world);
}
