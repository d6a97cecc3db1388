/* The head that every version of the format begins with. */
#pragma once

#include <scree/base.h>

enum { FORMAT_VERSION = 2, SNAPSHOT_HEAD_BYTES = 32 };

/* `size` includes the head, and the rest must be written already. */
void snapshot_write_head(uint8_t *bytes, uint64_t size);

/* Checks the size and the checksum, and gives a version that this library reads. */
scree_status snapshot_read_head(const uint8_t *bytes, uint64_t size, uint32_t *version,
                                scree_error *error);

uint64_t snapshot_checksum(const uint8_t *bytes, uint64_t size);
