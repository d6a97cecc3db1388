/* A snapshot does not say how its scene began. So the program tags each body and shape with digests
 * of what a resumed run cannot change, and can then name what an edited scene has changed.
 *
 * Stored snapshots hold these digests, so how they are worked out is final. */
#pragma once

#include "cli/source.h"

/* The parts of a body's tag. That of a shape has one. */
#define DIGEST_POSE UINT64_C(0x0000000000ffffff)
#define DIGEST_VELOCITY UINT64_C(0x00000fffff000000)
#define DIGEST_JOINTS UINT64_C(0x00fff00000000000)
#define DIGEST_OUTLINE (DIGEST_POSE | DIGEST_VELOCITY | DIGEST_JOINTS)

/* Call it before the first step. */
outcome digests_attach(const live_scene *live);

/* False if the saved tag is no digest, as in a snapshot that another program wrote. */
bool digests_differ(uint64_t saved, uint64_t fresh, uint64_t part);
