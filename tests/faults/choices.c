#include "choices.h"

enum { PLAY_WIDTH = 30 };

uint32_t host_below(host *h, uint32_t limit)
{
    h->random = h->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((h->random >> 32) * limit >> 32);
}

float about(host *h, float size)
{
    return host_below(h, 4) ? size * ((float)host_below(h, 2001) / 1000 - 1) : 0;
}

scree_vec2 vector_about(host *h, float size)
{
    float x = about(h, size);
    return (scree_vec2){x, about(h, size)};
}

scree_vec2 somewhere(host *h)
{
    float x = about(h, PLAY_WIDTH);
    return (scree_vec2){x, 2 + about(h, 2)};
}

void spoil(host *h, float *value)
{
    static const float bad[] = {NAN, INFINITY, -INFINITY};
    if (h->flaw == BAD_VALUE)
        *value = bad[host_below(h, COUNT(bad))];
}

batch choose_bodies(host *h)
{
    batch chosen = {.count = 1 + host_below(h, BATCH)};
    for (uint32_t i = 0; i < chosen.count; i++) {
        scree_body *pick = &h->bodies[host_below(h, h->body_count - i)];
        chosen.at[i] = *pick;
        *pick = h->bodies[h->body_count - 1 - i];
        h->bodies[h->body_count - 1 - i] = chosen.at[i];
    }
    if (h->flaw == STALE_HANDLE)
        chosen.at[chosen.count - 1] = h->destroyed;
    return chosen;
}

uint32_t choose_shapes(host *h, scree_shape shapes[BATCH])
{
    batch chosen = choose_bodies(h);
    uint32_t count = 0;
    for (uint32_t i = 0; i < chosen.count - (h->flaw == STALE_HANDLE); i++) {
        scree_shape own[8];
        uint32_t owned;
        assert_ok(scree_body_get_shapes(h->world, chosen.at[i], own, COUNT(own), &owned, NULL));
        if (owned)
            shapes[count++] = own[host_below(h, owned) % COUNT(own)];
    }
    if (h->flaw == STALE_HANDLE)
        shapes[count++] = (scree_shape){0};
    return count;
}
