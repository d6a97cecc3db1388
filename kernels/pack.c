/* Turns manifolds into solver batches. */
#include "isa.h"
#include "lane_contact.h"

/* Where eight contacts come from. */
typedef struct sources {
    uint32_t shape_a[LANES], shape_b[LANES];
} sources;

INLINE void address(const pack_input *input, const solver_bodies *bodies, const uint32_t *contact,
                    contact_batch *batch, batch_extra *extra, sources *from)
{
    UNROLLED for (int i = 0; i < LANES; i++)
    {
        uint32_t pair = input->manifolds[contact[i]].pair;
        pair_ends ends = input->ends[pair];
        uint32_t b = ends.body_b - bodies->first;
        extra->pair[i] = pair;
        from->shape_a[i] = ends.shape_a;
        from->shape_b[i] = ends.shape_b;
        batch->a[i] = ends.body_a - bodies->first;
        batch->b[i] = b < bodies->moving ? b : bodies->still;
        batch->b_sink[i] = b < bodies->pushed ? b : input->sink;
    }
}

static void count_copies(const contact_batch *batch, batch_extra *extra)
{
    lanes a = load(batch->a);
    lanes b = load(batch->b);
    lanes copies_a = zero();
    lanes copies_b = zero();
    for (int i = 0; i < 2 * batch->count; i++) {
        lanes body = splat_bits(i & 1 ? batch->b[i / 2] : batch->a[i / 2]);
        copies_a = add(copies_a, when(same_bits(a, body), splat(1)));
        copies_b = add(copies_b, when(same_bits(b, body), splat(1)));
    }
    store(extra->copies_a, copies_a);
    store(extra->copies_b, copies_b);
}

/* Sets a row up where `present` holds, and applies the turn of its remembered impulse. */
INLINE void start_row(contact_batch *batch, contact_row *row, lanes2 arms, lanes present,
                      lanes impulse, lane_pair *pair)
{
    lanes turning = add(mul(load(batch->inverse_inertia_a), square(arms.x)),
                        mul(load(batch->inverse_inertia_b), square(arms.y)));
    lanes inverse_mass = add(add(pair->a.inverse_mass, pair->b.inverse_mass), turning);
    store(row->arm_a, arms.x);
    store(row->arm_b, arms.y);
    store(row->mass, when(present, divide(splat(1), inverse_mass)));
    store(row->impulse, impulse);
    apply_turn(batch, row, impulse, pair);
}

/* The velocities with which the step began. */
INLINE lane_pair velocities_before(const pack_input *input, const batch_extra *extra)
{
    uint32_t a[LANES];
    uint32_t b[LANES];
    UNROLLED for (int i = 0; i < LANES; i++)
    {
        a[i] = input->ends[extra->pair[i]].body_a;
        b[i] = input->ends[extra->pair[i]].body_b;
    }
    return (lane_pair){gather_body(input->velocity_before, a),
                       gather_body(input->velocity_before, b)};
}

/* A contact is stuck or sliding for a whole step: switching between iterations is unstable. A slip
 * that will end within the step counts as stuck, or it could pass through zero unseen. */
INLINE lanes is_sliding(const step_settings *step, const contact_batch *batch,
                        const lane_pair *before, lanes slipped, lanes2 fall)
{
    lanes slip = add(cross(normal_of(batch), relative_velocity(before)),
                     turning_speed(&batch->tangent, before));
    lanes rubbing =
        mul(load(batch->tangent.impulse), add(before->a.inverse_mass, before->b.inverse_mass));
    lanes gain = add(rubbing, mul(cross(normal_of(batch), fall), splat(step->h)));
    lanes slowing = flip_sign(mul(gain, splat(-(float)step->substeps)), slip);
    lanes creep = pick(slipped, splat(step->stick_speed), splat(step->slide_speed));
    return greater(absolute(slip), max(slowing, creep));
}

/* Newton's law holds at the moment of impact, which falls somewhere inside a step. The integrator
 * conserves (u + a h / 2)^2 - 2 a gap for a speed u and an acceleration a along the normal, so that
 * gives the speed at the surface, and later the speed at wherever the step leaves the body. */
INLINE void plan_bounce(const step_settings *step, const lane_pair *before, lanes restitution,
                        lanes2 gravity, contact_batch *batch, batch_extra *extra)
{
    lanes2 normal = normal_of(batch);
    lanes parting = dot(normal, relative_velocity(before));
    lanes fall = dot(normal, gravity);
    /* What gravity adds in a step or two is a body resting, and has no moment of impact. */
    lanes resting = mul(absolute(fall), splat(-2 * step->h * (float)step->substeps));
    fall = when(less(parting, resting), fall);
    store(extra->fall, fall);

    lanes any = zero();
    UNROLLED for (int i = 0; i < 2; i++)
    {
        lanes speed = add(parting, turning_speed(&batch->point[i], before));
        lanes bounces = both(less(speed, splat(-step->bounce_threshold)),
                             greater(mul(restitution, load(batch->point[i].mass)), zero()));
        lanes exact = add(speed, mul(fall, splat(step->h / 2)));
        lanes at_surface = sub(square(exact), mul(add(fall, fall), load(batch->gap[i])));
        store(extra->approach[i], when(bounces, speed));
        store(extra->rebound_squared[i], mul(square(restitution), max(at_surface, zero())));
        any = either(any, bounces);
    }
    batch->bouncy = mask_bits(any) != 0;
}

INLINE void mix_materials(const step_settings *step, const pack_input *input, const sources *from,
                          lanes slipped, lanes gravity_scale, contact_batch *batch,
                          batch_extra *extra)
{
    lanes4 a = gather(input->material, sizeof(material), from->shape_a);
    lanes4 b = gather(input->material, sizeof(material), from->shape_b);
    lanes kinetic = mul(a.x, b.x);
    lanes stuck = mul(a.y, b.y);
    lanes restitution = max(a.z, b.z);
    lanes friction = kinetic;
    batch->bouncy = false;
    if (mask_bits(either(greater(stuck, kinetic), greater(restitution, zero())))) {
        lane_pair before = velocities_before(input, extra);
        /* Of b relative to a. */
        lanes2 gravity =
            scale((lanes2){splat(step->gravity.x), splat(step->gravity.y)}, gravity_scale);
        friction = pick(is_sliding(step, batch, &before, slipped, gravity), kinetic, stuck);
        plan_bounce(step, &before, restitution, gravity, batch, extra);
    }
    store(batch->friction, root(friction));
}

INLINE void pack_batch(const step_settings *step, const pack_input *input,
                       const solver_bodies *bodies, const uint32_t *contact, const sources *from,
                       contact_batch *batch, batch_extra *extra, bool crowded)
{
    lanes4 head = gather(input->manifolds, sizeof(manifold), contact);
    lanes4 tail = gather(input->manifolds->along, sizeof(manifold), contact);
    lanes4 anchor_a = gather(bodies->anchor, sizeof(body_anchor), batch->a);
    lanes4 anchor_b = gather(bodies->anchor, sizeof(body_anchor), batch->b);
    lanes2 normal = front(head);
    lanes2 offset = unrotate(normal, sub2(front(anchor_b), front(anchor_a)));
    lanes second = less(tail.w, splat(NO_POINT));
    batch->two_points = mask_bits(second) != 0;
    store(batch->normal_x, normal.x);
    store(batch->normal_y, normal.y);
    store(batch->inverse_inertia_a, crowded ? mul(anchor_a.z, load(extra->copies_a)) : anchor_a.z);
    store(batch->inverse_inertia_b, crowded ? mul(anchor_b.z, load(extra->copies_b)) : anchor_b.z);
    store(batch->gap[0], add(tail.z, splat(step->slop)));
    store(batch->gap[1], when(second, add(tail.w, splat(step->slop))));
    store(batch->carried, zero());

    lanes4 memory = gather(input->memory, sizeof(pair_memory), extra->pair);
    lanes slipped = same_bits(memory.w, splat_bits(step->last_stamp | STAMP_SLIPPED));
    lanes recent = either(slipped, same_bits(memory.w, splat_bits(step->last_stamp)));
    lanes warmth = when(recent, splat(step->warm_scale));
    lanes pressed[2] = {mul(memory.x, warmth), when(second, mul(memory.y, warmth))};
    lanes rubbed = mul(memory.z, warmth);

    lanes always = splat_bits(UINT32_MAX);
    lane_pair pair = fetch_pair(bodies->velocity, batch, extra, crowded);
    start_row(batch, &batch->point[0], (lanes2){negate(tail.x), sub(offset.y, tail.x)}, always,
              pressed[0], &pair);
    start_row(batch, &batch->point[1], (lanes2){negate(tail.y), sub(offset.y, tail.y)}, second,
              pressed[1], &pair);
    start_row(batch, &batch->tangent, (lanes2){head.z, sub(head.z, offset.x)}, always, rubbed,
              &pair);
    apply_linear(rotate(normal, (lanes2){add(pressed[0], pressed[1]), rubbed}), &pair);
    return_pair(bodies->velocity, batch, extra, crowded, pair);

    mix_materials(step, input, from, slipped, sub(anchor_b.w, anchor_a.w), batch, extra);
}

void KERNEL(pack_contacts)(const step_settings *step, const pack_input *input,
                           const solver_bodies *bodies, batch_run run)
{
    const pack_input in = *input;
    const solver_bodies local = *bodies;
    for (uint32_t i = 0; i < run.count; i++) {
        const uint32_t *contact = in.lane_contact + (size_t)i * LANES;
        contact_batch *batch = &run.batch[i];
        sources from;
        address(&in, &local, contact, batch, &run.extra[i], &from);
        if (batch->crowded) {
            count_copies(batch, &run.extra[i]);
            pack_batch(step, &in, &local, contact, &from, batch, &run.extra[i], true);
        } else {
            pack_batch(step, &in, &local, contact, &from, batch, &run.extra[i], false);
        }
    }
}
