#include "scene/random.h"

#include <math.h>

/* Advances a cursor over words 1 and up, carrying the last word round to the first. */
static uint32_t next_to_stir(uint32_t *words, uint32_t i)
{
    if (i + 1 < RANDOM_WORDS)
        return i + 1;
    words[0] = words[RANDOM_WORDS - 1];
    return 1;
}

static uint32_t folded(uint32_t word)
{
    return word ^ (word >> 30);
}

void random_seed(scene_random *random, uint64_t seed)
{
    *random = (scene_random){.words = {19650218}};
    uint32_t *words = random->words;
    for (uint32_t i = 1; i < RANDOM_WORDS; i++)
        words[i] = 1812433253 * folded(words[i - 1]) + i;

    const uint32_t key[] = {(uint32_t)seed, (uint32_t)(seed >> 32)};
    uint32_t key_length = key[1] ? 2 : 1, i = 1;
    for (uint32_t k = 0; k < RANDOM_WORDS; k++, i = next_to_stir(words, i))
        words[i] =
            (words[i] ^ folded(words[i - 1]) * 1664525) + key[k % key_length] + k % key_length;
    for (uint32_t k = 1; k < RANDOM_WORDS; k++, i = next_to_stir(words, i))
        words[i] = (words[i] ^ folded(words[i - 1]) * 1566083941) - i;
    words[0] = 0x80000000;
}

static uint32_t next_word(scene_random *random)
{
    uint32_t *words = random->words;
    uint32_t i = random->next;
    random->next = (i + 1) % RANDOM_WORDS;
    uint32_t joined = (words[i] & 0x80000000) | (words[random->next] & 0x7fffffff);
    words[i] = words[(i + 397) % RANDOM_WORDS] ^ (joined >> 1) ^ (joined & 1 ? 0x9908b0df : 0);

    uint32_t tempered = words[i];
    tempered ^= tempered >> 11;
    tempered ^= (tempered << 7) & 0x9d2c5680;
    tempered ^= (tempered << 15) & 0xefc60000;
    return tempered ^ (tempered >> 18);
}

/* 53 random bits, in [0, 1). */
static double next_fraction(scene_random *random)
{
    uint32_t high = next_word(random) >> 5;
    uint32_t low = next_word(random) >> 6;
    return (high * 0x1p26 + low) * 0x1p-53;
}

double random_uniform(scene_random *random, double low, double high)
{
    return low + (high - low) * next_fraction(random);
}

uint32_t random_below(scene_random *random, uint32_t count)
{
    for (;;) {
        uint32_t drawn = next_word(random) >> __builtin_clz(count);
        if (drawn < count)
            return drawn;
    }
}

/* The Box-Muller transform, which gives two values at a time. */
double random_gauss(scene_random *random, double mean, double deviation)
{
    double normal = random->spare_normal;
    if (!random->has_spare_normal) {
        double angle = next_fraction(random) * (2 * M_PI);
        double radius = sqrt(-2 * log(1 - next_fraction(random)));
        normal = cos(angle) * radius;
        random->spare_normal = sin(angle) * radius;
    }
    random->has_spare_normal = !random->has_spare_normal;
    return mean + normal * deviation;
}
