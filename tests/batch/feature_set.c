#include "feature_set.h"
#include "dice.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define AS_NAME(name) #name,
static const char *const NAMES[] = {FEATURES(AS_NAME)};

static bool is_listed(const char *name, const char *list)
{
    while (*list) {
        size_t length = strcspn(list, ",");
        if (length == strlen(name) && strncasecmp(list, name, length) == 0)
            return true;
        list += length + (list[length] == ',');
    }
    return false;
}

features choose_features(uint64_t seed)
{
    const char *without = getenv("SCREE_WITHOUT"), *only = getenv("SCREE_ONLY");
    dice d = {~seed};
    /* Worlds with few features take the fast paths, and those with many test them together. */
    uint32_t tenths = 2 + below(&d, 8);
    features set = {0};
    for (uint32_t i = 0; i < FEATURE_COUNT; i++) {
        bool allowed =
            !(without && is_listed(NAMES[i], without)) && (!only || is_listed(NAMES[i], only));
        if (below(&d, 10) < tenths && allowed)
            set.bits |= UINT64_C(1) << i;
    }
    return set;
}

const char *name_features(features set)
{
    static char text[16 * FEATURE_COUNT];
    int length = 0;
    *text = 0;
    for (uint32_t i = 0; i < FEATURE_COUNT; i++)
        if (has(set, i))
            length += sprintf(text + length, "%s%s", length ? "," : "", NAMES[i]);
    return text;
}
