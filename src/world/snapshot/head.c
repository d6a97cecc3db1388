#include "world/snapshot/head.h"

#include "base/error.h"

#include <string.h>

typedef struct file_head {
    char magic[8];
    uint32_t version, reserved;
    uint64_t size;     /* with this head */
    uint64_t checksum; /* of what follows it */
} file_head;

_Static_assert(sizeof(file_head) == SNAPSHOT_HEAD_BYTES, "the format is fixed");

static const char MAGIC[8] = "SCREESNP";

void snapshot_write_head(uint8_t *bytes, uint64_t size)
{
    file_head head = {.version = FORMAT_VERSION,
                      .size = size,
                      .checksum = snapshot_checksum(bytes + sizeof head, size - sizeof head)};
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    memcpy(bytes, &head, sizeof head);
}

scree_status snapshot_read_head(const uint8_t *bytes, uint64_t size, uint32_t *version,
                                scree_error *error)
{
    file_head head = {0};
    memcpy(&head, bytes, size < sizeof head ? size : sizeof head);
    if (memcmp(head.magic, MAGIC, sizeof MAGIC) != 0)
        return FAIL(error, SCREE_INVALID, "snapshot is not one of scree's");
    if (size < sizeof head || head.size > size)
        return FAIL(error, SCREE_INVALID, "snapshot is truncated after %llu bytes",
                    (unsigned long long)size);
    if (head.version > FORMAT_VERSION)
        return FAIL(error, SCREE_UNSUPPORTED, "snapshot has format %u; this scree reads up to %d",
                    head.version, FORMAT_VERSION);
    if (head.version == 0 || head.reserved || head.size != size ||
        head.checksum != snapshot_checksum(bytes + sizeof head, size - sizeof head))
        return FAIL(error, SCREE_INVALID, "snapshot is damaged: its size or checksum is wrong");
    *version = head.version;
    return SCREE_OK;
}

static uint64_t mix(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * 0x9E3779B97F4A7C15U;
    return sum << 31 | sum >> 33;
}

/* Eight sums, so that the multiplications overlap. Each step can be undone, so damage to any one
 * word always shows. */
uint64_t snapshot_checksum(const uint8_t *bytes, uint64_t size)
{
    enum { SUMS = 8, BLOCK = SUMS * sizeof(uint64_t), AHEAD = 2048 };
    uint64_t sum[SUMS] = {0};
    uint8_t tail[BLOCK] = {0};
    uint64_t whole = size - size % BLOCK;
    memcpy(tail, bytes + whole, size - whole);
    for (uint64_t at = 0; at <= whole; at += BLOCK) {
        const uint8_t *block = at < whole ? bytes + at : tail;
        /* An old snapshot is out of cache, and the CPU does not fetch ahead across pages. */
        __builtin_prefetch(bytes + (at + AHEAD < size ? at + AHEAD : 0));
        _Pragma("GCC unroll 8") for (size_t i = 0; i < SUMS; i++)
        {
            uint64_t word = 0;
            memcpy(&word, block + i * sizeof word, sizeof word);
            sum[i] = mix(sum[i], word);
        }
    }
    uint64_t total = size;
    for (int i = 0; i < SUMS; i++)
        total = mix(total, sum[i]);
    return total;
}
