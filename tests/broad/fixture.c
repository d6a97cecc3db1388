#include "fixture.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void *allocate(void *context, size_t bytes)
{
    rig *rig = context;
    if (++rig->allocations == rig->refuse)
        return NULL;
    void *block = aligned_alloc(CACHE_LINE, whole_lines(bytes));
    cr_assert_not_null(block);
    return memset(block, 0xA5, bytes);
}

static void release(void *context, void *block, size_t bytes)
{
    (void)context;
    (void)bytes;
    free(block);
}

void rig_open(rig *rig, uint32_t variant)
{
    *rig = (struct rig){.heap = heap_make((scree_allocator){allocate, release, rig})};
    rig->arena.heap = &rig->heap;
    rig->team.threads = variant & 2 ? 3 : 1;
    const kernels *kernels = kernels_for(variant & 1 ? SCREE_ISA_BASELINE : SCREE_ISA_AUTO);
    rig->context = (stage_context){kernels, &rig->heap, &rig->arena, &rig->team};
}

void rig_close(rig *rig)
{
    arena_free(&rig->arena);
    cr_assert_eq(rig->heap.held, 0);
}

uint32_t random_below(uint64_t *seed, uint32_t bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * bound >> 32);
}

float random_between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * (float)random_below(seed, 1 << 24) * 0x1p-24F;
}

static aabb sized(float x, float y, float width, float height)
{
    return (aabb){x, y, x + width, y + height};
}

static aabb extreme_box(uint64_t *seed)
{
    static const float edges[] = {-FLT_MAX, -1e30F, -1, 0, FLT_MIN, 1e-30F, 3e9F, 1e38F, FLT_MAX};
    uint32_t x = random_below(seed, 8);
    uint32_t y = random_below(seed, 8);
    if (!random_below(seed, 50))
        return (aabb){-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX};
    return (aabb){edges[x], edges[y], edges[x + !random_below(seed, 8)],
                  edges[y + !random_below(seed, 8)]};
}

aabb random_box(uint64_t *seed, spread spread, uint32_t i, uint32_t count)
{
    float side = sqrtf((float)count);
    float x = random_between(seed, -side / 2, side / 2);
    float y = random_between(seed, -side / 2, side / 2);
    float width = random_between(seed, 0.5F, 1.5F);
    float height = random_between(seed, 0.5F, 1.5F);
    float along = (float)i - (float)count / 2;
    float scale = 0.02F / random_between(seed, 0.001F, 1);
    switch (spread) {
    case TOUCHING_TILES:
        return sized(floorf(x), floorf(y), 1, 1);
    case FAR_CLUSTERS:
        return sized(x / 2 + 1e5F * (float)(i % 3), y / 2 - 1e5F * (float)(i % 2), width, height);
    case WIDE_SIZES:
        return sized(x, y, width * scale, height * scale);
    case WITH_GIANTS:
        return i % 97 ? sized(x, y, width, height) : (aabb){-1e6F * width, -2e6F, 1e6F, y};
    case WITH_OUTLIERS:
        return i % 41 ? sized(x, y, width, height) : sized(-5e18F, y < 0 ? 5e18F : y, 1, 1);
    case NEEDLES:
        return i % 2 ? sized(x, y, 0, height * scale * 20) : sized(x, y, width * scale * 20, 0);
    case COLUMN:
        return sized(0, along, 1, height);
    case ROW:
        return sized(along, y / side, i % 100 ? width : width * (float)count / 3, 1);
    case CROSS:
        return i % 2 ? sized(0, along / 2, 1, height) : sized(along / 2, 0, width, 1);
    case POINTS:
        return sized(floorf(x / 2), floorf(y / 2), 0, 0);
    case HALVING:
        return sized(ldexpf(width, (int)(i % 200) - 100), ldexpf(1, (int)(i % 200) - 100), 0, 0);
    case EXTREMES:
        return extreme_box(seed);
    default:
        return sized(x, y, width, height);
    }
}
