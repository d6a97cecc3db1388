#include "viewer/painter.h"

#include <stdlib.h>

/* Sizes on screen, in points. */
static const float SPECK = 1.6F, OUTLINED = 16, LINK_WIDTH = 2.5F;

const char *colouring_name(int32_t colouring)
{
    static const char *const names[] = {"order", "speed", "island", "sleep"};
    return colouring < COLOURING_COUNT ? names[colouring] : NULL;
}

uint32_t painter_capacity(const painter *p, size_t size)
{
    return (uint32_t)(p->bytes / size);
}

bool painter_outgrown(painter *p, uint32_t *count, size_t size)
{
    if (*count * size <= p->bytes)
        return false;
    size_t bytes = *count * size / 2 * 3;
    void *records = realloc(p->records, bytes);
    if (!records) {
        *count = painter_capacity(p, size);
        return false;
    }
    p->records = records;
    p->bytes = bytes;
    return true;
}

void painter_free(painter *p)
{
    free(p->records);
}

enum { STOPS = 7 };

static ink along(const ink ramp[STOPS], float share)
{
    float place = lesser(share, 0.9999F) * (STOPS - 1);
    int stop = (int)place;
    return ink_mix(ramp[stop], ramp[stop + 1], place - (float)stop);
}

ink speed_ink(float share)
{
    static const ink HEAT[STOPS] = {0x34508c, 0x6a55b0, 0xb055a8, 0xe8607c,
                                    0xfa9055, 0xffc85c, 0xfff6c0};
    return along(HEAT, share);
}

/* From 0 to 1, and far apart for near numbers. */
static float scatter(uint64_t number)
{
    number *= 0x9e3779b97f4a7c15U;
    return (float)((number ^ number >> 32) * 0xd6e8feb86659fd93U >> 48) / 65536;
}

/* Strata, which show how the bodies have mixed. Nothing but the look depends on the ids rising. */
static ink order_ink(const painter *p, scree_body body)
{
    static const ink STRATA[STOPS] = {0x2f7fa5, 0x3fa7a0, 0xa8d0b0, 0xf2dfa7,
                                      0xf2b05e, 0xe8784d, 0xc24a55};
    uint64_t rank = body.id - p->first.id, span = p->last.id - p->first.id;
    return rank <= span ? along(STRATA, (float)rank / ((float)span + 1)) : INK_VIOLET;
}

static ink piece_ink(const painter *p, const scree_drawn_piece *piece)
{
    static const ink HUES[STOPS] = {INK_RED,  INK_ORANGE, INK_YELLOW, INK_GREEN,
                                    INK_TEAL, INK_BLUE,   INK_VIOLET};
    if (piece->type != SCREE_BODY_DYNAMIC)
        return piece->type == SCREE_BODY_STATIC ? INK_GROUND : 0x566685;
    if (piece->body.id == p->held.id)
        return 0xffffff;
    ink base;
    if (p->colouring == BY_SPEED)
        base = speed_ink(piece->speed / p->top_speed);
    else if (p->colouring == BY_ISLAND)
        base = along(HUES, scatter(piece->island));
    else if (p->colouring == BY_SLEEP)
        base = piece->flags & SCREE_PIECE_ASLEEP ? 0x4a6a9c : INK_ORANGE;
    else
        base = order_ink(p, piece->body);
    /* A grain tells neighbours apart, and dimming lets an overlay stand out. */
    bool overlaid = p->overlays & ~(1U << SHOW_JOINTS);
    float grain = scatter(piece->body.id);
    return ink_mix(base, INK_SKY, overlaid ? 0.5F + 0.1F * grain : 0.2F * grain);
}

static void paint_piece(const scree_drawn_piece *piece, const camera *c, ink colour, mesh *m)
{
    scree_convex shape = camera_project_convex(c, &piece->convex);
    const vec2 *v = shape.vertices;
    if (piece->flags & SCREE_PIECE_LINK) {
        pen_line(m, v[0], v[1], larger(LINK_WIDTH, 2 * shape.radius),
                 ink_mix(colour, INK_TEXT, 0.35F));
        return;
    }
    vec2 low = v[0], high = v[0];
    for (int i = 1; i < 8; i++) {
        low = (vec2){lesser(low.x, v[i].x), lesser(low.y, v[i].y)};
        high = (vec2){larger(high.x, v[i].x), larger(high.y, v[i].y)};
    }
    float size = larger(high.x - low.x, high.y - low.y) + 2 * shape.radius;
    if (size < SPECK) {
        pen_rect(m, (rect){low.x - SPECK / 4, low.y - SPECK / 4, SPECK, SPECK}, colour);
        return;
    }

    vec2 corners[MAX_CORNERS];
    int count = pen_trace(&shape, corners);
    ink fill = piece->flags & SCREE_PIECE_SENSOR ? ink_faded(INK_GREEN, 0.2F) : colour;
    if (size < OUTLINED) { /* nor can it reach far enough off screen to need clipping */
        mesh_add_fan(m, corners, count, fill);
        return;
    }
    mesh_fill(m, corners, count, fill);
    if (piece->flags & SCREE_PIECE_PART)
        return;
    /* Scenery's edge has its own colour, which keeps a thin wall in sight. */
    ink edge = piece->type == SCREE_BODY_DYNAMIC ? ink_mix(colour, INK_SKY, 0.7F) : colour;
    pen_outline(m, corners, count, 1, edge);
    if (shape.count == 1) {
        vec2 spoke = vec2_scale((vec2){piece->rotation.x, -piece->rotation.y}, shape.radius);
        pen_line(m, v[0], vec2_add(v[0], spoke), 1, edge);
    }
}

/* Eases towards a multiple of the mean, which one stray body cannot upset. */
static void follow_speeds(painter *p, const scree_drawn_piece *pieces, uint32_t count, float least)
{
    float sum = 0, awake = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += pieces[i].speed;
        awake += pieces[i].flags & SCREE_PIECE_AWAKE ? 1.0F : 0.0F;
    }
    float wanted = larger(3 * sum / larger(awake, 1), least);
    p->top_speed = p->top_speed > 0 ? 0.95F * p->top_speed + 0.05F * wanted : wanted;
}

scree_status paint_bodies(painter *p, scree_world *world, const camera *c, mesh *m,
                          scree_error *error)
{
    scree_status status =
        p->colouring == BY_ISLAND ? scree_world_label_islands(world, error) : SCREE_OK;
    scree_aabb seen = camera_bounds(c);
    uint32_t count = 0, size = sizeof(scree_drawn_piece);
    do {
        if (status == SCREE_OK)
            status = scree_world_draw_pieces(world, &seen, p->records, size,
                                             painter_capacity(p, size), &count, error);
        if (status != SCREE_OK)
            return status;
    } while (painter_outgrown(p, &count, size));

    const scree_drawn_piece *pieces = p->records;
    if (p->colouring == BY_SPEED) {
        scree_world_def def;
        scree_world_get_def(world, &def, sizeof def);
        follow_speeds(p, pieces, count, def.units_per_meter);
    }
    for (uint32_t i = 0; i < count; i++)
        paint_piece(&pieces[i], c, piece_ink(p, &pieces[i]), m);
    return SCREE_OK;
}
