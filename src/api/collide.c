/* One pair of convex shapes with no world. */
#include "api/convex.h"

#include "geometry/convex_pair.h"
#include "geometry/response.h"

static const float MAX_INVERSE = 1e18F;

static const scree_impact_def DEFAULTS = {
    .size = sizeof DEFAULTS, .normal = {0, 1}, .friction = 0.6F, .correction = 0.8F, .slop = 0.01F};

uint32_t scree_aabbs_overlap(scree_aabb a, scree_aabb b)
{
    ENTER_FLOAT_MODE();
    return boxes_overlap(a, b);
}

uint32_t scree_discs_overlap(scree_disc a, scree_disc b)
{
    ENTER_FLOAT_MODE();
    return discs_overlap(a, b);
}

static scree_status check_pair(const scree_convex *a, scree_transform at_a, const scree_convex *b,
                               scree_transform at_b, scree_error *error)
{
    TRY(check_convex(error, "a", a));
    TRY(check_transform(error, "at_a", at_a));
    TRY(check_convex(error, "b", b));
    return check_transform(error, "at_b", at_b);
}

static scree_status collide(const scree_convex *a, scree_transform at_a, const scree_convex *b,
                            scree_transform at_b, scree_collision *collision, axis_log *log,
                            scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_pair(a, at_a, b, at_b, error));
    TRY(check_present(error, "collision", collision));
    *collision = convex_pair_collide(a, at_a, b, at_b, log);
    return SCREE_OK;
}

scree_status scree_convex_collide(const scree_convex *a, scree_transform at_a,
                                  const scree_convex *b, scree_transform at_b,
                                  scree_collision *collision, scree_error *error)
{
    return collide(a, at_a, b, at_b, collision, NULL, error);
}

scree_status scree_convex_explain(const scree_convex *a, scree_transform at_a,
                                  const scree_convex *b, scree_transform at_b,
                                  scree_collision *collision, scree_axis *axes, uint32_t capacity,
                                  uint32_t *count, scree_error *error)
{
    TRY(check_input(error, "axes", axes, capacity));
    axis_log log = {axes, capacity, 0};
    TRY(collide(a, at_a, b, at_b, collision, &log, error));
    if (count)
        *count = log.count;
    return SCREE_OK;
}

scree_status scree_convex_rings_explain(scree_convex_ring a, scree_convex_ring b,
                                        scree_collision *collision, scree_axis *axes,
                                        uint32_t capacity, uint32_t *count, scree_error *error)
{
    ENTER_FLOAT_MODE();
    sat_shape first = {{a.vertices, a.count, a.radius}, a.vertices, {1, 0}};
    sat_shape second = {{b.vertices, b.count, b.radius}, b.vertices, {1, 0}};
    TRY(check_ring(error, "a", first.placed, SCREE_MAX_RING_VERTICES));
    TRY(check_ring(error, "b", second.placed, SCREE_MAX_RING_VERTICES));
    TRY(check_present(error, "collision", collision));
    TRY(check_input(error, "axes", axes, capacity));
    axis_log log = {axes, capacity, 0};
    *collision = sat_collide(&first, &second, (vec2){0, 0}, &log);
    if (count)
        *count = log.count;
    return SCREE_OK;
}

scree_status scree_convex_distance(const scree_convex *a, scree_transform at_a,
                                   const scree_convex *b, scree_transform at_b,
                                   scree_closest *closest, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_pair(a, at_a, b, at_b, error));
    TRY(check_present(error, "closest", closest));
    *closest = convex_pair_closest(a, at_a, b, at_b);
    return SCREE_OK;
}

void scree_impact_def_init(scree_impact_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

static scree_status check_body(scree_error *error, const char *name, const scree_impact_body *body)
{
    const struct {
        const char *field;
        float value;
    } motion[] = {{".center.x", body->center.x},
                  {".center.y", body->center.y},
                  {".velocity.linear.x", body->velocity.linear.x},
                  {".velocity.linear.y", body->velocity.linear.y},
                  {".velocity.angular", body->velocity.angular}};
    for (size_t i = 0; i < sizeof motion / sizeof *motion; i++)
        TRY(check_field(error, name, motion[i].field, motion[i].value, -MAX_LENGTH, MAX_LENGTH));
    TRY(check_field(error, name, ".inverse_mass", body->inverse_mass, 0, MAX_INVERSE));
    return check_field(error, name, ".inverse_inertia", body->inverse_inertia, 0, MAX_INVERSE);
}

scree_status scree_impact_resolve(const scree_impact_def *def, scree_impact *impact,
                                  scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "def", def));
    TRY(check_present(error, "impact", impact));
    scree_impact_def ours = DEFAULTS;
    TRY(def_read(&ours, sizeof ours, def, 0, error));
    TRY(check_body(error, "a", &ours.a));
    TRY(check_body(error, "b", &ours.b));
    TRY(check_vector(error, "point", ours.point, MAX_LENGTH));
    TRY(check_unit(error, "normal", "", ours.normal));
    TRY(check_range(error, "depth", ours.depth, 0, MAX_LENGTH));
    TRY(check_range(error, "restitution", ours.restitution, 0, 1));
    TRY(check_range(error, "friction", ours.friction, 0, MAX_LENGTH));
    TRY(check_range(error, "static_friction", ours.static_friction, 0, MAX_LENGTH));
    TRY(check_range(error, "correction", ours.correction, 0, 1));
    TRY(check_range(error, "slop", ours.slop, 0, MAX_LENGTH));
    scree_impact found = impact_response(&ours);
    if (!isfinite(found.velocity_a.angular + found.velocity_b.angular))
        return FAIL(error, SCREE_INVALID, "def has masses and speeds whose impulse overflows");
    *impact = found;
    return SCREE_OK;
}
