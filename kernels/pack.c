/* Turns manifolds into solver batches. */
#include "integer_lanes.h"
#include "isa.h"
#include "lane_contact.h"
#include "lane_residue.h"

/* One batch's intermediate values, passed between the loops over a wave. */
typedef struct staging {
    const uint32_t *contact;
    uint32_t shape_a[LANES], shape_b[LANES], body_a[LANES], body_b[LANES];
    lanes gravity_scale; /* of b, less that of a */
    lanes second, slipped;
    lane_pair pair;
} staging;

INLINE void find_bodies(const pack_input *input, const solver_bodies *bodies, staging *staging,
                        contact_batch *batch)
{
    UNROLLED for (int i = 0; i < LANES; i++) batch->pair[i] =
        input->manifolds[staging->contact[i]].pair;
    lane_pair_ends ends = gather_pair_ends(input->ends, sizeof(pair_ends), batch->pair);
    store(staging->shape_a, ends.shape_a);
    store(staging->shape_b, ends.shape_b);
    store(staging->body_a, ends.body_a);
    store(staging->body_b, ends.body_b);
    lanes first = splat_bits(bodies->first);
    lanes b = sub_integers(ends.body_b, first);
    lanes moving = greater_integers(splat_bits(bodies->moving), b);
    lanes dynamic = greater_integers(splat_bits(bodies->dynamic), b);
    store(batch->a, record_offset(sub_integers(ends.body_a, first)));
    store(batch->b, record_offset(pick(moving, b, splat_bits(bodies->zero_row))));
    store(batch->b_sink, record_offset(pick(dynamic, b, splat_bits(input->sink))));
}

/* For each lane, a byte: how many of the batch's contacts have that body. */
static uint64_t count_copies(const contact_batch *batch, const uint32_t *body)
{
    uint32_t used = (1U << batch->count) - 1;
    uint64_t bytes = 0;
    for (int i = 0; i < LANES; i++) {
        lanes one = splat_bits(body[i]);
        uint32_t holds =
            mask_bits(either(same_bits(load(batch->a), one), same_bits(load(batch->b), one)));
        bytes |= (uint64_t)__builtin_popcount(holds & used) << 8 * i;
    }
    return bytes;
}

/* See fetch_pair. */
static void split_masses(contact_batch *batch)
{
    batch->copies_a = count_copies(batch, batch->a);
    batch->copies_b = count_copies(batch, batch->b);
    store(batch->inverse_inertia_a,
          mul(load(batch->inverse_inertia_a), copies_of(batch->copies_a)));
    store(batch->inverse_inertia_b,
          mul(load(batch->inverse_inertia_b), copies_of(batch->copies_b)));
}

INLINE void set_jacobians(const step_settings *step, const pack_input *input,
                          const solver_bodies *bodies, staging *staging, contact_batch *batch)
{
    lane_manifold_plane plane =
        gather_manifold_plane(input->manifolds, sizeof(manifold), staging->contact);
    lane_manifold_points points =
        gather_manifold_points(input->manifolds->along, sizeof(manifold), staging->contact);
    lane_anchor anchor_a = gather_anchor(bodies->anchor, 1, batch->a);
    lane_anchor anchor_b = gather_anchor(bodies->anchor, 1, batch->b);
    lanes2 offset =
        unrotate(plane.normal, between_centers(input->residue, step->speculative, anchor_a.center,
                                               anchor_b.center, staging->body_a, staging->body_b));
    staging->gravity_scale = sub(anchor_b.gravity_scale, anchor_a.gravity_scale);
    staging->second = less(points.separation[1], splat(NO_POINT));
    store(batch->normal_x, plane.normal.x);
    store(batch->normal_y, plane.normal.y);
    store(batch->inverse_inertia_a, anchor_a.inverse_inertia);
    store(batch->inverse_inertia_b, anchor_b.inverse_inertia);
    store(batch->separation[0], add(points.separation[0], splat(step->slop)));
    store(batch->separation[1],
          when(staging->second, add(points.separation[1], splat(step->slop))));
    store(batch->point[0].jacobian_a, negate(points.along[0]));
    store(batch->point[0].jacobian_b, sub(offset.y, points.along[0]));
    store(batch->point[1].jacobian_a, negate(points.along[1]));
    store(batch->point[1].jacobian_b, sub(offset.y, points.along[1]));
    store(batch->tangent.jacobian_a, plane.reach);
    store(batch->tangent.jacobian_b, sub(plane.reach, offset.x));
}

INLINE void load_impulses(const step_settings *step, const pack_input *input, staging *staging,
                          contact_batch *batch)
{
    lane_impulse_cache impulses =
        gather_impulse_cache(input->impulses, sizeof(impulse_cache), batch->pair);
    staging->slipped = same_bits(impulses.stamp, splat_bits(step->last_stamp | STAMP_SLIPPED));
    lanes recent =
        either(staging->slipped, same_bits(impulses.stamp, splat_bits(step->last_stamp)));
    /* A stale row is masked and not scaled by zero, which would keep its sign. */
    lanes warm = splat(step->warm_scale);
    store(batch->point[0].impulse, when(recent, mul(impulses.normal[0], warm)));
    store(batch->point[1].impulse,
          when(both(recent, staging->second), mul(impulses.normal[1], warm)));
    store(batch->tangent.impulse, when(recent, mul(impulses.friction, warm)));
    store(batch->total_impulse, zero());
}

/* The angular term of J M^-1 J' between two rows. */
INLINE lanes angular_coupling(const contact_batch *batch, const contact_row *one,
                              const contact_row *other)
{
    return add(
        mul(mul(load(batch->inverse_inertia_a), load(one->jacobian_a)), load(other->jacobian_a)),
        mul(mul(load(batch->inverse_inertia_b), load(one->jacobian_b)), load(other->jacobian_b)));
}

INLINE void set_effective_masses(const staging *staging, contact_batch *batch)
{
    const contact_row *point = batch->point;
    const contact_row *tangent = &batch->tangent;
    lanes linear = add(staging->pair.a.inverse_mass, staging->pair.b.inverse_mass);
    lanes one = splat(1);
    lanes first = divide(one, add(linear, angular_coupling(batch, &point[0], &point[0])));
    lanes second = when(staging->second,
                        divide(one, add(linear, angular_coupling(batch, &point[1], &point[1]))));
    lanes across = divide(one, add(linear, angular_coupling(batch, tangent, tangent)));
    lanes couplings[3] = {mul(second, add(linear, angular_coupling(batch, &point[1], &point[0]))),
                          mul(across, angular_coupling(batch, tangent, &point[0])),
                          mul(across, angular_coupling(batch, tangent, &point[1]))};
    store(batch->point[0].mass, first);
    store(batch->point[1].mass, second);
    store(batch->tangent.mass, across);
    store(batch->point_coupling, couplings[0]);
    store(batch->tangent_coupling[0], couplings[1]);
    store(batch->tangent_coupling[1], couplings[2]);
}

/* The velocities with which the step began. */
INLINE lane_pair velocities_before(const pack_input *input, const contact_batch *batch)
{
    uint32_t a[LANES];
    uint32_t b[LANES];
    UNROLLED for (int i = 0; i < LANES; i++)
    {
        a[i] = input->ends[batch->pair[i]].body_a * RECORD;
        b[i] = input->ends[batch->pair[i]].body_b * RECORD;
    }
    return gather_pair(input->velocity_before, a, b);
}

/* A contact uses static or kinetic friction for a whole step, since switching between iterations is
 * unstable. A slip that will end within the step counts as static, or it could pass through zero
 * undetected. */
INLINE lanes is_sliding(const step_settings *step, const contact_batch *batch,
                        const lane_pair *before, lanes slipped, lanes2 acceleration)
{
    lanes slip = slip_of(batch, row_speeds(batch, before));
    lanes friction_impulse =
        mul(load(batch->tangent.impulse), add(before->a.inverse_mass, before->b.inverse_mass));
    lanes gain = add(friction_impulse, mul(cross(normal_of(batch), acceleration), splat(step->h)));
    lanes slowing = flip_sign(mul(gain, splat(-(float)step->substeps)), slip);
    lanes creep = pick(slipped, splat(step->stick_speed), splat(step->slide_speed));
    return greater(absolute(slip), max(slowing, creep));
}

/* Newton's law of restitution holds at the moment of impact, which falls inside a step. The
 * integrator conserves (u + a h / 2)^2 - 2 a s for a speed u, an acceleration a and a separation s
 * along the normal. That gives the speed at the surface, and later the speed at wherever the step
 * leaves the body. */
INLINE void plan_bounce(const step_settings *step, const lane_pair *before, lanes restitution,
                        lanes2 gravity, contact_batch *batch)
{
    lanes2 normal = normal_of(batch);
    lanes normal_speed = dot(normal, relative_velocity(before));
    lanes acceleration = dot(normal, gravity);
    /* A body that approaches no faster than gravity makes it in two steps is resting, and has no
     * moment of impact. */
    lanes resting = mul(absolute(acceleration), splat(-2 * step->h * (float)step->substeps));
    acceleration = when(less(normal_speed, resting), acceleration);
    store(batch->extra->acceleration, acceleration);
    store(batch->extra->restitution, restitution);

    lanes any = zero();
    UNROLLED for (int i = 0; i < 2; i++)
    {
        lanes speed = add(normal_speed, turning_speed(&batch->point[i], before));
        lanes bounces = both(less(speed, splat(-step->bounce_threshold)),
                             greater(mul(restitution, load(batch->point[i].mass)), zero()));
        lanes exact = add(speed, mul(acceleration, splat(step->h / 2)));
        lanes at_surface =
            sub(square(exact), mul(add(acceleration, acceleration), load(batch->separation[i])));
        store(batch->extra->approach[i], when(bounces, speed));
        store(batch->extra->rebound_squared[i], mul(square(restitution), max(at_surface, zero())));
        any = either(any, bounces);
    }
    batch->bouncy = mask_bits(any) != 0;
}

/* Twice the energy of the relative motion at the end of the step, with no contact. Gravity and
 * forces count along the tangent and on the spins; plan_bounce accounts for them along the
 * normal. */
INLINE lanes unconstrained_energy(const step_settings *step, const solver_bodies *bodies,
                                  const contact_batch *batch, lane_pair pair)
{
    lane_pair external = gather_pair(bodies->external, batch->a, batch->b);
    lanes substeps = splat((float)step->substeps);
    lanes gain = mul(cross(normal_of(batch), relative_velocity(&external)), substeps);
    pair.b.linear = add2(pair.b.linear, scale(perp(normal_of(batch)), gain));
    pair.a.angular = add(pair.a.angular, mul(external.a.angular, substeps));
    pair.b.angular = add(pair.b.angular, mul(external.b.angular, substeps));
    return twice_energy(batch, &pair);
}

static void mix_textures(const pack_input *input, const staging *staging, contact_batch *batch)
{
    for (int i = 0; i < LANES; i++) {
        texture a = input->texture[staging->shape_a[i]];
        texture b = input->texture[staging->shape_b[i]];
        float inverse_inertia = batch->inverse_inertia_a[i] + batch->inverse_inertia_b[i];
        batch->extra->surface_speed[i] = a.surface_speed + b.surface_speed;
        batch->extra->rolling_resistance[i] = larger(a.rolling_resistance, b.rolling_resistance);
        batch->extra->rolling_mass[i] = inverse_inertia > 0 ? 1 / inverse_inertia : 0;
        batch->extra->rolling_impulse[i] = 0;
    }
}

INLINE void mix_materials(const step_settings *step, const pack_input *input,
                          const solver_bodies *bodies, const staging *staging, contact_batch *batch)
{
    lane_material a = gather_material(input->material, sizeof(material), staging->shape_a);
    lane_material b = gather_material(input->material, sizeof(material), staging->shape_b);
    lanes kinetic = mul(a.friction, b.friction);
    lanes static_friction = mul(a.static_friction, b.static_friction);
    lanes restitution = max(a.restitution, b.restitution);
    lanes friction = kinetic;
    batch->bouncy = false;
    batch->textured = mask_bits(greater(add(a.textured, b.textured), zero())) != 0;
    if (batch->textured)
        mix_textures(input, staging, batch);
    bool any_restitution = mask_bits(greater(restitution, zero()));
    if (any_restitution || mask_bits(greater(static_friction, kinetic))) {
        lane_pair before = velocities_before(input, batch);
        /* Of b relative to a. */
        lanes2 gravity =
            scale((lanes2){splat(step->gravity.x), splat(step->gravity.y)}, staging->gravity_scale);
        friction = pick(is_sliding(step, batch, &before, staging->slipped, gravity), kinetic,
                        static_friction);
        if (any_restitution)
            plan_bounce(step, &before, restitution, gravity, batch);
        if (batch->bouncy)
            store(batch->extra->energy, unconstrained_energy(step, bodies, batch, before));
    }
    store(batch->friction, root(friction));
}

/* In short loops, for the reason given in contacts.c. */
INLINE void pack_wave(const step_settings *step, const pack_input *input,
                      const solver_bodies *bodies, const uint32_t *contact, batch_run wave,
                      bool overflow)
{
    staging staged[WAVE];
    contact_batch *batch = wave.batch;
    for (uint32_t k = 0; k < wave.count; k++) {
        staged[k].contact = contact + (size_t)k * LANES;
        find_bodies(input, bodies, &staged[k], &batch[k]);
    }
    lanes any_second = zero();
    for (uint32_t k = 0; k < wave.count; k++) {
        prefetch_third(&batch[k], 0);
        set_jacobians(step, input, bodies, &staged[k], &batch[k]);
        any_second = either(any_second, staged[k].second);
    }
    if (overflow)
        split_masses(batch);
    for (uint32_t k = 0; k < wave.count; k++) {
        prefetch_third(&batch[k], 1);
        batch[k].two_points = mask_bits(any_second) != 0;
        load_impulses(step, input, &staged[k], &batch[k]);
        staged[k].pair = fetch_pair(bodies->velocity, &batch[k], overflow);
    }
    for (uint32_t k = 0; k < wave.count; k++)
        set_effective_masses(&staged[k], &batch[k]);
    for (uint32_t k = 0; k < wave.count; k++) {
        prefetch_third(&batch[k], 2);
        lane_pair pair = staged[k].pair;
        lane_rows cached = {{load(batch[k].point[0].impulse), load(batch[k].point[1].impulse)},
                            load(batch[k].tangent.impulse)};
        apply_impulses(&batch[k], cached, (row_set){true, true}, &pair);
        return_pair(bodies->velocity, &batch[k], overflow, pair);
    }
    for (uint32_t k = 0; k < wave.count; k++)
        mix_materials(step, input, bodies, &staged[k], &batch[k]);
}

void KERNEL(pack_contacts)(const step_settings *step, const pack_input *input,
                           const solver_bodies *bodies, batch_run run)
{
    const pack_input in = *input;
    const solver_bodies local = *bodies;
    for (uint32_t i = 0; i < run.count; i += run.batch[i].wave) {
        const uint32_t *contact = in.lane_contact + (size_t)i * LANES;
        batch_run wave = {.batch = run.batch + i, .count = run.batch[i].wave};
        if (wave.batch->overflow)
            pack_wave(step, &in, &local, contact, wave, true);
        else
            pack_wave(step, &in, &local, contact, wave, false);
    }
}
