#include "collision/continuous/hilbert.h"

/* How the curve lies in a square, against how it lies in the whole. */
enum { TRANSPOSED = 1, REVERSED = 2, ORIENTATIONS = 4 };

/* Goes down four levels. Returns their digits, under the orientation that they lead to. */
static uint16_t descend(uint32_t orientation, uint32_t quadrants)
{
    uint32_t digits = 0;
    for (int shift = 6; shift >= 0; shift -= 2) {
        uint32_t quadrant = quadrants >> shift ^ (orientation & REVERSED ? 3 : 0);
        uint32_t x = quadrant >> (orientation & TRANSPOSED) & 1;
        uint32_t y = quadrant >> !(orientation & TRANSPOSED) & 1;
        digits = digits << 2 | (3 * x ^ y);
        orientation ^= y ? 0 : TRANSPOSED | x * REVERSED;
    }
    return (uint16_t)(orientation << 8 | digits);
}

void hilbert_from_morton(uint64_t *items, uint32_t count)
{
    uint16_t table[ORIENTATIONS << 8];
    for (uint32_t i = 0; i < ORIENTATIONS << 8; i++)
        table[i] = descend(i >> 8, i & 0xFF);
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
