/* Turns manifolds into solver batches. */
#include "integer_lanes.h"
#include "isa.h"
#include "lane_contact.h"
#include "lane_pace.h"
#include "lane_residue.h"
#include "mass_splitting.h"

/* One batch's intermediate values, passed between the loops over a wave. */
typedef struct staging {
    const uint32_t *contact;
    uint32_t shape_a[LANES], shape_b[LANES], body_a[LANES], body_b[LANES];
    lanes second, slipped, unloaded;
    lanes textured, restitution, friction, static_friction; /* see mix_materials */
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
    lanes recent = is_recent(step, impulses.stamp);
    /* A stale row is masked and not scaled by zero, which would keep its sign. */
    lanes warm = pace_of(step, 0, staging->body_a).warm_scale;
    store(batch->point[0].impulse, when(recent, mul(impulses.normal[0], warm)));
    store(batch->point[1].impulse,
          when(both(recent, staging->second), mul(impulses.normal[1], warm)));
    store(batch->tangent.impulse, when(recent, mul(impulses.friction, warm)));
    store(batch->total_impulse, zero());
    staging->unloaded =
        at_most(add(load(batch->point[0].impulse), load(batch->point[1].impulse)), zero());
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
    lanes response =
        when(staging->second, add(linear, angular_coupling(batch, &point[1], &point[0])));
    lanes couplings[2] = {mul(across, angular_coupling(batch, tangent, &point[0])),
                          mul(across, angular_coupling(batch, tangent, &point[1]))};
    store(batch->point[0].mass, first);
    store(batch->point[1].mass, second);
    store(batch->tangent.mass, across);
    store(batch->point_response, response);
    store(batch->tangent_coupling[0], couplings[0]);
    store(batch->tangent_coupling[1], couplings[1]);
}

INLINE lane_pair velocities_before(const pack_input *input, const staging *staging)
{
    return (lane_pair){gather_velocity(input->velocity_before, RECORD, staging->body_a),
                       gather_velocity(input->velocity_before, RECORD, staging->body_b)};
}

/* Faces that have no load yet, and slide fast over something fixed or much heavier. Bodies of like
 * mass turn each other anyway. */
INLINE uint32_t find_skidding(const step_settings *step, const pack_input *input,
                              const staging *staging, const contact_batch *batch)
{
    lanes a = staging->pair.a.inverse_mass;
    lanes b = staging->pair.b.inverse_mass;
    lanes is_uneven = greater(max(a, b), mul(min(a, b), splat(4)));
    uint32_t fresh = mask_bits(both(both(staging->second, staging->unloaded), is_uneven));
    if (!fresh)
        return 0;
    lane_pair before = velocities_before(input, staging);
    lanes slip = slip_of(batch, row_speeds(batch, &before));
    return fresh & mask_bits(greater(absolute(slip), splat(5 * step->jolt_speed)));
}

/* Loose bodies that overlap deeply, but are already parting, need no push. In a crowd the relax
 * pass cannot take all of it back, and what is left adds up from body to body. */
INLINE uint32_t find_parting(const step_settings *step, const pack_input *input,
                             const staging *staging, const contact_batch *batch)
{
    lanes separation = min(load(batch->separation[0]), load(batch->separation[1]));
    uint32_t deep = mask_bits(both(greater(staging->pair.b.inverse_mass, zero()),
                                   less(separation, splat(-2 * step->speculative))));
    if (__builtin_expect(!deep, 1))
        return 0;
    lane_pair before = velocities_before(input, staging);
    lane_rows speed = row_speeds(batch, &before);
    lanes least = min(speed.point[0], pick(staging->second, speed.point[1], speed.point[0]));
    return deep & mask_bits(greater(least, splat(step->jolt_speed)));
}

/* A contact uses static or kinetic friction for a whole step, since switching between iterations is
 * unstable. A slip that will end within the step counts as static, or it could pass through zero
 * undetected. One that has been growing against all the friction there is slides, however slow. */
INLINE lanes is_sliding(const step_settings *step, const pack_input *input,
                        const solver_bodies *bodies, const staging *staging,
                        const contact_batch *batch)
{
    lane_pair before = velocities_before(input, staging);
    lane_pair external = gather_pair(bodies->external, batch->a, batch->b);
    lanes slip = slip_of(batch, row_speeds(batch, &before));
    lanes by_friction =
        mul(load(batch->tangent.impulse), add(before.a.inverse_mass, before.b.inverse_mass));
    lanes gain = add(by_friction, cross(normal_of(batch), relative_velocity(&external)));
    lanes growth = flip_sign(mul(gain, splat((float)step->substeps)), slip);
    lanes creep =
        pick(greater(growth, zero()), min(mul(growth, splat(0.5F)), splat(step->stick_speed)),
             splat(step->stick_speed));
    creep = pick(staging->slipped, creep, splat(step->slide_speed));
    return greater(absolute(slip), max(negate(growth), creep));
}

/* A body that approaches no faster than it falls in a step is resting, whatever the threshold. */
INLINE void set_restitution(const step_settings *step, const solver_bodies *bodies,
                            lanes restitution, contact_batch *batch)
{
    lane_pair external = gather_pair(bodies->external, batch->a, batch->b);
    lanes fall = root(
        max(dot(external.a.linear, external.a.linear), dot(external.b.linear, external.b.linear)));
    lanes threshold =
        max(splat(step->bounce_threshold), mul(fall, splat((float)step->substeps + 1)));
    lanes bounces = greater(restitution, zero());
    store(batch->extra->restitution, restitution);
    store(batch->extra->fall, fall);
    for (int i = 0; i < 2; i++) {
        store(batch->extra->bounce_impulse[i], zero());
        store(batch->extra->bounce_speed[i], zero());
    }
    store(batch->extra->threshold, pick(bounces, threshold, splat(INFINITY)));
}

/* Also warm-starts the row that resists rolling. */
static void mix_textures(const step_settings *step, const pack_input *input,
                         const solver_bodies *bodies, const staging *staging, contact_batch *batch)
{
    batch_extra *extra = batch->extra;
    for (int i = 0; i < LANES; i++) {
        texture a = input->texture[staging->shape_a[i]];
        texture b = input->texture[staging->shape_b[i]];
        float inverse_inertia = batch->inverse_inertia_a[i] + batch->inverse_inertia_b[i];
        extra->surface_speed[i] = step->up * (a.surface_speed + b.surface_speed);
        extra->rolling_resistance[i] = larger(a.rolling_resistance, b.rolling_resistance);
        extra->rolling_mass[i] = inverse_inertia > 0 ? 1 / inverse_inertia : 0;
        extra->earlier_rolling[i] =
            extra->rolling_resistance[i] > 0 ? input->rolling[batch->pair[i]] : 0;
    }
    lanes impulse = mul(load(extra->earlier_rolling), pace_of(step, 0, staging->body_a).warm_scale);
    store(extra->rolling_impulse, impulse);
    lane_pair pair = fetch_pair(bodies->velocity, batch, batch->overflow);
    apply_rolling_impulse(batch, impulse, &pair);
    return_pair(bodies->velocity, batch, batch->overflow, pair);
}

INLINE lanes combine(scree_combine_rule rule, lanes a, lanes b)
{
    switch (rule) {
    case SCREE_COMBINE_GEOMETRIC_MEAN:
        return root(mul(a, b));
    case SCREE_COMBINE_MEAN:
        return mul(add(a, b), splat(0.5F));
    case SCREE_COMBINE_MIN:
        return min(a, b);
    case SCREE_COMBINE_MAX:
        return max(a, b);
    default:
        return mul(a, b);
    }
}

INLINE bool has_squared_frictions(const step_settings *step)
{
    return step->friction_rule == SCREE_COMBINE_GEOMETRIC_MEAN;
}

/* Of two geometric means, only the one that is used needs its root. */
INLINE void mix_materials(const step_settings *step, const pack_input *input, staging *staging)
{
    scree_combine_rule rule =
        has_squared_frictions(step) ? SCREE_COMBINE_PRODUCT : step->friction_rule;
    lane_material a = gather_material(input->material, sizeof(material), staging->shape_a);
    lane_material b = gather_material(input->material, sizeof(material), staging->shape_b);
    staging->textured = add(a.textured, b.textured);
    staging->restitution = combine(step->restitution_rule, a.restitution, b.restitution);
    staging->friction = combine(rule, a.friction, b.friction);
    staging->static_friction = combine(rule, a.static_friction, b.static_friction);
}

INLINE void set_friction(const step_settings *step, const pack_input *input,
                         const solver_bodies *bodies, const staging *staging, contact_batch *batch)
{
    lanes friction = staging->friction;
    if (mask_bits(greater(staging->static_friction, friction)))
        friction = pick(is_sliding(step, input, bodies, staging, batch), friction,
                        staging->static_friction);
    store(batch->friction, has_squared_frictions(step) ? root(friction) : friction);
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
        split_masses(bodies, batch);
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
    lanes textured = zero();
    lanes restitution = zero();
    for (uint32_t k = 0; k < wave.count; k++) {
        mix_materials(step, input, &staged[k]);
        textured = max(textured, staged[k].textured);
        restitution = max(restitution, staged[k].restitution);
    }
    for (uint32_t k = 0; k < wave.count; k++) {
        batch[k].textured = mask_bits(greater(textured, zero())) != 0;
        batch[k].bouncy = mask_bits(greater(restitution, zero())) != 0;
        if (batch[k].textured)
            mix_textures(step, input, bodies, &staged[k], &batch[k]);
        if (batch[k].bouncy)
            set_restitution(step, bodies, staged[k].restitution, &batch[k]);
        set_friction(step, input, bodies, &staged[k], &batch[k]);
        batch[k].landed = 0;
        batch[k].skidding = (lane_bits)find_skidding(step, input, &staged[k], &batch[k]);
        batch[k].parting = (lane_bits)find_parting(step, input, &staged[k], &batch[k]);
    }
}

/* Sets the heads of the batches that take the first `contacts`, and returns how many they are. */
INLINE uint32_t deal_wave(contact_batch *batch, batch_extra *extras, uint32_t contacts,
                          bool overflow)
{
    uint32_t batches = (contacts + LANES - 1) / LANES;
    for (uint32_t k = 0; k < batches; k++, contacts -= LANES) {
        batch[k].count = (uint8_t)(contacts < LANES ? contacts : LANES);
        batch[k].overflow = overflow;
        batch[k].wave = (uint8_t)(batches - k);
        batch[k].extra = extras ? &extras[k] : NULL;
    }
    return batches;
}

void KERNEL(pack_contacts)(const step_settings *step, const pack_input *input,
                           const solver_bodies *bodies, batch_run run)
{
    const pack_input in = *input;
    const solver_bodies local = *bodies;
    add_loads(&in, &local);
    const uint32_t *next = in.order;
    for (uint32_t turn = 0, done = 0; done < run.count; turn++) {
        bool overflow = colour_in_turn(turn) == OVERFLOW_COLOUR;
        for (uint32_t left = in.colour_size[colour_in_turn(turn)]; left > 0;) {
            uint32_t count = left < WAVE_CONTACTS ? left : WAVE_CONTACTS;
            if (overflow)
                count = overflow_batch_size(step, &in, next, left);
            batch_run wave = {.batch = run.batch + done};
            wave.count =
                deal_wave(wave.batch, in.extras ? in.extras + done : NULL, count, overflow);
            uint32_t padded[WAVE_CONTACTS];
            for (uint32_t i = 0; count % LANES && i < wave.count * LANES; i++)
                padded[i] = next[i < count ? i : count - 1];
            const uint32_t *contact = count % LANES ? padded : next;
            if (overflow)
                pack_wave(step, &in, &local, contact, wave, true);
            else
                pack_wave(step, &in, &local, contact, wave, false);
            done += wave.count;
            next += count;
            left -= count;
        }
    }
}
