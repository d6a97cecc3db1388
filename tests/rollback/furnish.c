/* A random world: plots of different ground, on which bodies pile up, hang, or soon sleep. */
#include "host.h"

enum { COLUMNS = 10, BUMPS = 13 };

static void choose_settings(host *h)
{
    scree_world_def def;
    scree_world_get_def(h->world, &def, sizeof def);
    def.sleep = 1;
    def.sleep_events = 1;
    def.sleep_time = between(&h->dice, 0.03F, 0.2F);
    def.sleep_speed = between(&h->dice, 0.05F, 0.8F);
    def.substeps = 2 + below(&h->dice, 3);
    def.hit_speed = between(&h->dice, 0.2F, 1.5F);
    def.contact_slop = one_in(&h->dice, 3) ? 0.005F : 0;
    assert_ok(scree_world_set_def(h->world, &def, NULL));
}

static void add_bumps(host *h, float left, bool solid, uint32_t flags)
{
    scree_vec2 points[BUMPS + 2] = {[BUMPS] = {PLOT_WIDTH, -2}, {0, -2}};
    for (uint32_t i = 0; i < BUMPS; i++)
        points[i] =
            (scree_vec2){(float)i, one_in(&h->dice, 2) ? 0 : between(&h->dice, -0.4F, 0.2F)};
    scree_geometry_def outline = solid ? polygon(points, BUMPS + 2) : chain(points, BUMPS, 0);
    set_shape_flags(h->world,
                    add_body(h->world, outline, .type = SCREE_BODY_STATIC, .at = {left, 0}), flags);
}

static void add_plot_ground(host *h, float left)
{
    uint32_t kind = below(&h->dice, 7);
    uint32_t flags = some_shape_flags(h) & ~(uint32_t)SCREE_SHAPE_SENSOR;
    scree_body_type type = kind % 2 ? SCREE_BODY_KINEMATIC : SCREE_BODY_STATIC;
    if (kind < 3) {
        free(add_grid(h->world, box(1, 0.5F),
                      (grid){PLOT_WIDTH, 1, {left + 0.5F, -0.25F}, {1, 0}, type, flags}));
    } else if (kind < 5) {
        float lift = one_in(&h->dice, 2) ? 0.3F : 0;
        scree_body slab = add_body(h->world, box(PLOT_WIDTH, 0.5F), .type = type,
                                   .at = {left + 0.5F * PLOT_WIDTH, -0.25F}, .velocity = {0, lift});
        set_shape_flags(h->world, slab, flags);
    } else {
        add_bumps(h, left, kind == 5, flags);
    }
}

/* A one-way ledge, and a sensor on a body of any type over much of the plot. */
static void add_fittings(host *h, float left)
{
    float height = between(&h->dice, 0.5F, 2.5F);
    scree_body ledge =
        add_body(h->world, box(3, 0.2F), .type = SCREE_BODY_STATIC, .at = {left + 9, height});
    set_shape_flags(h->world, ledge, SCREE_SHAPE_ONE_WAY | SCREE_SHAPE_CONTACT_EVENTS);
    scree_body_type type = (scree_body_type)below(&h->dice, 3);
    float drift = one_in(&h->dice, 2) ? 2 : 0;
    scree_body zone = add_body(h->world, type ? box(4, 1.5F) : circle(1.5F), .type = type,
                               .at = {left + 3, 1}, .velocity = {drift, 0}, .gravity_scale = 0);
    set_shape_flags(h->world, zone, SCREE_SHAPE_SENSOR);
}

/* One body of many shapes in a row. */
static void add_comb(host *h, scree_vec2 at)
{
    scree_body comb = add_body(h->world, box(6, 0.1F), .at = at);
    for (uint32_t i = 0, teeth = 50 + below(&h->dice, 30); i < teeth; i++) {
        scree_geometry_def tooth =
            shifted(i % 3 ? circle(0.1F) : box(0.08F, 0.2F), 0.08F * (float)i - 3, -0.1F);
        scree_shape_def def = some_shape(h);
        def.surface_speed = 0;
        assert_ok(scree_geometry_create(h->world, &tooth, &def.geometry, NULL));
        assert_ok(scree_shape_create(h->world, comb, &def, NULL, NULL));
        assert_ok(scree_geometry_release(h->world, def.geometry, NULL));
    }
}

/* A calm plot has upright boxes at rest, so that it is asleep when the edits reach it. */
static void add_plot_bodies(host *h, float left, uint32_t count, bool calm)
{
    scree_body previous = {0};
    for (uint32_t i = 0; i < count; i++) {
        scree_shape_def shapes[3];
        scree_body_def def = some_body(h, shapes);
        uint32_t row = i / COLUMNS;
        def.position = (scree_vec2){left + 1 + 1.1F * (float)(i % COLUMNS),
                                    calm ? 0.35F + 0.7F * (float)row : 0.5F + (float)row};
        if (calm) {
            def.angle = def.angular_velocity = 0;
            def.velocity = (scree_vec2){0, 0};
            for (uint32_t k = 0; k < def.shape_count; k++)
                shapes[k].geometry = h->geometries[0];
        }
        scree_body body;
        assert_ok(scree_body_create(h->world, &def, &body, NULL));
        if (one_in(&h->dice, 5)) {
            scree_joint_def joint =
                some_joint(h, i % COLUMNS ? previous : (scree_body){0}, body, def.position);
            assert_ok(scree_joint_create(h->world, &joint, NULL, NULL));
        }
        previous = body;
    }
}

void furnish(host *h, uint32_t plots, uint32_t bodies_per_plot)
{
    h->plots = plots;
    choose_settings(h);
    for (uint32_t i = 0; i < GEOMETRIES; i++)
        assert_ok(make_geometry(h, i));
    for (uint32_t plot = 0; plot < plots; plot++) {
        float left = (float)(plot * PLOT_WIDTH);
        add_plot_ground(h, left);
        if (one_in(&h->dice, 2))
            add_fittings(h, left);
        add_plot_bodies(h, left, bodies_per_plot, plot % 3 == 1);
    }
    if (one_in(&h->dice, 2))
        add_comb(h, (scree_vec2){6, 1.5F + (float)bodies_per_plot / COLUMNS});
}
