/* A forged snapshot, with a right size and checksum, is refused with the world untouched, or else
 * gives a world that is safe to use. The input is a list of edits, so that the fuzzer's corpus
 * outlives changes of format. They are made to a fresh snapshot, and to stored ones of format 1. */
#include "fuzz.h"

#include "world/snapshot/head.h"

#include <stdio.h>

enum {
    HEAD = 32,
    SIZE_AT = 16,
    CHECKSUM_AT = 24,
    ROOM = 1 << 16,
    BODIES = 14,
    MOST_BYTES = 1 << 24
};

typedef struct sample {
    uint8_t bytes[ROOM];
    uint64_t size;
} sample;

static sample samples[3];

static scree_body add_body(scree_world *world, int i)
{
    static const scree_vec2 notched[] = {{-9, -1}, {9, -1}, {9, 2}, {8, 0}, {-9, 0}};
    static const scree_geometry_type types[] = {SCREE_GEOMETRY_BOX, SCREE_GEOMETRY_CIRCLE,
                                                SCREE_GEOMETRY_CAPSULE, SCREE_GEOMETRY_REGULAR};
    scree_geometry_def outline;
    scree_geometry_def_init(&outline, sizeof outline);
    outline.type = i == 0 ? SCREE_GEOMETRY_POLYGON : i == 1 ? SCREE_GEOMETRY_CHAIN : types[i % 4];
    outline.points = notched;
    outline.point_count = 5;
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    require(scree_geometry_create(world, &outline, &shape.geometry, NULL) == SCREE_OK);
    shape.flags = i == 3 ? SCREE_SHAPE_SENSOR : SCREE_SHAPE_CONTACT_EVENTS | SCREE_SHAPE_HIT_EVENTS;
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.shapes = (scree_shape_def[]){shape, shape};
    def.shape_count = i == 6 ? 2 : 1;
    def.type = i < 2 || i == 3 ? SCREE_BODY_STATIC : SCREE_BODY_DYNAMIC;
    def.flags = i == 5  ? SCREE_BODY_DISABLED
                : i > 9 ? SCREE_BODY_NEVER_SLEEP | SCREE_BODY_BULLET
                        : 0;
    div_t place = div(i, 2);
    if (i >= 2)
        def.position = (scree_vec2){2.1F * (float)place.quot - 9, 0.5F + (float)place.rem};
    scree_body body;
    require(scree_body_create(world, &def, &body, NULL) == SCREE_OK);
    return body;
}

/* Some bodies sleep, some are awake, one is disabled and one is gone. */
static void save_fresh(sample *out)
{
    scree_world *world;
    require(scree_world_create(NULL, &world, NULL) == SCREE_OK);
    scree_body bodies[BODIES];
    for (int i = 0; i < BODIES; i++)
        bodies[i] = add_body(world, i);
    require(scree_body_destroy(world, bodies[7], NULL) == SCREE_OK);
    for (int i = 0; i < 60; i++)
        require(scree_world_step(world, 1.0F / 60, NULL) == SCREE_OK);
    require(scree_world_save(world, out->bytes, ROOM, &out->size, NULL) == SCREE_OK);
    scree_world_destroy(world);
}

static void read_stored(const char *path, sample *out)
{
    FILE *file = fopen(path, "rb");
    require(file);
    out->size = fread(out->bytes, 1, ROOM, file);
    require(feof(file) && fclose(file) == 0);
}

/* Returns the new size. */
static uint64_t forge(uint8_t *bytes, uint64_t size, const uint8_t *edits, size_t length)
{
    struct {
        uint16_t place, kind;
        uint32_t value;
    } edit;
    for (size_t i = 0; i + sizeof edit <= length; i += sizeof edit) {
        memcpy(&edit, edits + i, sizeof edit);
        uint64_t room = size - HEAD - sizeof edit.value + 1;
        uint8_t *at = bytes + HEAD + edit.place % room;
        switch (edit.kind % 16) {
        case 0:
            size = (uint64_t)(at - bytes) + sizeof edit.value;
            break;
        case 1:
        case 2:
        case 3:
            memcpy(at, &edit.value, sizeof edit.value);
            break;
        case 4:
        case 5:
        case 6:
            memmove(at, bytes + HEAD + edit.value % room, sizeof edit.value);
            break;
        default:
            *at ^= (uint8_t)(1U << edit.value % 8);
        }
    }
    uint64_t checksum = snapshot_checksum(bytes + HEAD, size - HEAD);
    memcpy(bytes + SIZE_AT, &size, sizeof size);
    memcpy(bytes + CHECKSUM_AT, &checksum, sizeof checksum);
    return size;
}

/* A forged world may refuse any of these. */
static void use(scree_world *world)
{
    scree_touch touches[4];
    scree_query_hit hit;
    scree_body bodies[4 * BODIES] = {0};
    const int most = sizeof bodies / sizeof *bodies;
    (void)scree_world_get_bodies(world, bodies, sizeof *bodies, most, NULL, NULL);
    (void)scree_world_get_contacts(world, NULL, 0, 0, NULL, NULL);
    for (int i = 0; i < most; i++) {
        (void)scree_body_get_touches(world, bodies[i], touches, sizeof *touches, 4, NULL, NULL);
        if (i % 5 == 0 && i < BODIES) {
            (void)scree_world_step(world, 1.0F / 60, NULL);
            (void)scree_world_cast_ray(world, (scree_ray){{-20, 1}, {40, 0}}, NULL, &hit, NULL);
        }
        (void)scree_bodies_wake(world, &bodies[i], 0, 1, NULL);
    }
    (void)scree_world_step(world, 1.0F / 60, NULL);
    (void)scree_world_trim(world, NULL);
    for (int i = 0; i < most; i++)
        (void)scree_body_destroy(world, bodies[i], NULL);
    (void)scree_world_step(world, 1.0F / 60, NULL);
}

/* A few bytes can rightly name a slot in the millions, and so ask for gigabytes. */
static void *allocate_modestly(void *context, size_t bytes)
{
    *(bool *)context |= bytes > MOST_BYTES;
    return bytes > MOST_BYTES ? NULL : aligned_alloc(64, (bytes + 63) / 64 * 64);
}

static void release(void *context, void *block, size_t bytes)
{
    (void)context;
    (void)bytes;
    free(block);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint8_t bytes[ROOM];
    if (!samples[0].size) {
        save_fresh(&samples[0]);
        read_stored(FORMATS "/version1/catalog.snapshot", &samples[1]);
        read_stored(FORMATS "/version1/resting.snapshot", &samples[2]);
    }
    /* The bytes left over after the last whole edit choose the sample. */
    const sample *original = &samples[size % 8 % (sizeof samples / sizeof *samples)];
    bool refused = false;
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.allocator = (scree_allocator){allocate_modestly, release, &refused};
    scree_world *world;
    require(scree_world_create(&def, &world, NULL) == SCREE_OK);
    require(scree_world_restore(world, original->bytes, original->size, NULL) == SCREE_OK);
    uint64_t before = scree_world_hash(world);

    memcpy(bytes, original->bytes, original->size);
    uint64_t forged_size = forge(bytes, original->size, data, size);
    uint8_t *forged = malloc(forged_size); /* exact, so that a read past its end is caught */
    require(forged);
    memcpy(forged, bytes, forged_size);
    scree_error error = {0};
    scree_status status = scree_world_restore(world, forged, forged_size, &error);
    if (!(refused && status == SCREE_NO_MEMORY) && accepted(status, &error))
        use(world);
    else
        require(scree_world_hash(world) == before);
    free(forged);
    scree_world_destroy(world);
    return 0;
}
