#include "api/query_forms.h"

#include "api/convex.h"
#include "collision/query/query_shape.h"

static scree_status check_ray(const void *element, float range, scree_error *error)
{
    scree_ray ray;
    memcpy(&ray, element, sizeof ray);
    TRY(check_vector(error, "origin", ray.origin, range));
    return check_vector(error, "translation", ray.translation, 10 * range);
}

static void read_ray(const void *element, float range, query_request *query)
{
    (void)range;
    scree_ray ray;
    memcpy(&ray, element, sizeof ray);
    query->origin = ray.origin;
    query->translation = ray.translation;
}

static scree_status check_point(const void *element, float range, scree_error *error)
{
    vec2 point;
    memcpy(&point, element, sizeof point);
    TRY(check_size(error, "x", point.x, range));
    return check_size(error, "y", point.y, range);
}

static void read_point(const void *element, float range, query_request *query)
{
    (void)range;
    memcpy(&query->origin, element, sizeof query->origin);
    query->convex = (scree_convex){.count = 1};
}

static scree_status check_region(const void *element, float range, scree_error *error)
{
    (void)range;
    scree_aabb box;
    memcpy(&box, element, sizeof box);
    TRY(check_size(error, "min.x", box.min.x, INFINITY));
    TRY(check_size(error, "min.y", box.min.y, INFINITY));
    TRY(check_range(error, "max.x", box.max.x, box.min.x, INFINITY));
    return check_range(error, "max.y", box.max.y, box.min.y, INFINITY);
}

static void read_region(const void *element, float range, query_request *query)
{
    scree_aabb box;
    memcpy(&box, element, sizeof box);
    query_set_box(query, box, 10 * range);
}

static scree_status check_probe(const void *element, float range, scree_error *error)
{
    scree_probe probe;
    memcpy(&probe, element, sizeof probe);
    TRY(check_convex(error, "convex", &probe.convex));
    TRY(check_vector(error, "at.position", probe.at.position, range));
    return check_unit(error, "at", ".rotation", probe.at.rotation);
}

static void read_probe(const void *element, float range, query_request *query)
{
    (void)range;
    scree_probe probe;
    memcpy(&probe, element, sizeof probe);
    query_set_convex(query, &probe.convex, probe.at);
    if (query->kind == QUERY_CAST)
        query->translation = probe.translation;
}

static scree_status check_cast(const void *element, float range, scree_error *error)
{
    scree_probe probe;
    memcpy(&probe, element, sizeof probe);
    TRY(check_probe(element, range, error));
    return check_vector(error, "translation", probe.translation, 10 * range);
}

const query_form RAY_FORM = {"rays", QUERY_RAY, check_ray, read_ray};
const query_form CAST_FORM = {"probes", QUERY_CAST, check_cast, read_probe};
const query_form POINT_FORM = {"points", QUERY_OVERLAP, check_point, read_point};
const query_form BOX_FORM = {"boxes", QUERY_OVERLAP, check_region, read_region};
const query_form OVERLAP_FORM = {"probes", QUERY_OVERLAP, check_probe, read_probe};

scree_status check_filter(scree_query_filter filter, scree_error *error)
{
    TRY(check_flags(error, filter.flags,
                    SCREE_QUERY_SENSORS | SCREE_QUERY_SKIP_INITIAL | SKIP_TYPES));
    return check_count(error, "reserved", filter.reserved, 0, 0);
}

scree_status check_queries(const query_form *form, const scree_world *world, const void *elements,
                           uint32_t stride, uint32_t count, const scree_query_filter *filters,
                           uint32_t filter_stride, scree_error *error)
{
    float range = world_units(world, MAX_COORDINATE);
    for (uint32_t i = 0; i < count; i++) {
        if (form->check((const char *)elements + (size_t)i * stride, range, error))
            return fail_within(error, SCREE_INVALID, form->name, i);
        if (filters && (i == 0 || filter_stride) &&
            check_filter(filter_at(filters, filter_stride, i), error))
            return fail_within(error, SCREE_INVALID, "filters", i);
    }
    return SCREE_OK;
}
