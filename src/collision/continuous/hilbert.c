#include "collision/continuous/hilbert.h"

/* How the curve lies in a square, against how it lies in the whole. */
enum { TRANSPOSED = 1, REVERSED = 2, ORIENTATIONS = 4 };

/* Goes down two levels. Returns their digits, under the orientation that they lead to. */
static uint16_t descend(uint32_t orientation, uint32_t quadrants)
{
    uint32_t digits = 0;
    for (int shift = 2; shift >= 0; shift -= 2) {
        uint32_t quadrant = quadrants >> shift ^ (orientation & REVERSED ? 3 : 0);
        uint32_t x = quadrant >> (orientation & TRANSPOSED) & 1;
        uint32_t y = quadrant >> !(orientation & TRANSPOSED) & 1;
        digits = digits << 2 | (3 * x ^ y);
        orientation ^= y ? 0 : TRANSPOSED | x * REVERSED;
    }
    return (uint16_t)(orientation << 4 | digits);
}

/* The same for four levels, by orientation and quadrants. */
static void tabulate(uint16_t table[ORIENTATIONS << 8])
{
    uint16_t two[ORIENTATIONS << 4];
    for (uint32_t i = 0; i < ORIENTATIONS << 4; i++)
        two[i] = descend(i >> 4, i & 0xF);
    for (uint32_t high = 0; high < ORIENTATIONS << 4; high++)
        for (uint32_t low = 0; low < 16; low++) {
            uint32_t then = two[(two[high] & ~0xFU) | low];
            table[high << 4 | low] =
                (uint16_t)((then & ~0xFU) << 4 | (two[high] & 0xFU) << 4 | (then & 0xF));
        }
}

void hilbert_from_morton(uint64_t *items, uint32_t count)
{
    uint16_t table[ORIENTATIONS << 8];
    tabulate(table);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t place = 0;
        uint32_t entry = 0;
        _Pragma("GCC unroll 4") for (int shift = 56; shift >= 32; shift -= 8)
        {
            entry = table[(entry & ~0xFFU) | (items[i] >> shift & 0xFF)];
            place = place << 8 | (entry & 0xFF);
        }
        items[i] = place << 32 | (uint32_t)items[i];
    }
}
