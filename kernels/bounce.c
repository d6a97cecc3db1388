/* Restitution. At the start of a sub-step, each bouncy contact that will close within it takes the
 * whole impulse of a collision of its two bodies, by Poisson's law. Each body is also set back by
 * its change of velocity times the time to the impact, so that it ends the sub-step where it
 * should. A contact that is found already overlapping had its impact in the past, and that time is
 * negative. */
#include "isa.h"
#include "lane_impulse.h"

enum { FRICTION_ROUNDS = 12 };

typedef struct lane_hit {
    lanes found;
    lanes time;    /* from the start of the sub-step */
    lanes mass[2]; /* of the points that take part, and otherwise zero */
} lane_hit;

/* The overlap of a loaded point is its spring's, and tells nothing of when it was hit. */
INLINE lanes gap_of(const contact_batch *batch, int point)
{
    lanes separation = load(batch->separation[point]);
    return pick(greater(load(batch->point[point].impulse), zero()), max(separation, zero()),
                separation);
}

/* The first point to close decides the time. The other takes part if it touches by then. */
INLINE lane_hit find_hit(const step_settings *step, const contact_batch *batch, lane_rows speed,
                         lane_rows setback)
{
    lanes h = splat(step->h);
    lanes gap[2];
    lanes time = h;
    UNROLLED for (int i = 0; i < 2; i++)
    {
        gap[i] = add(gap_of(batch, i), setback.point[i]);
        lanes is_fast = both(less(speed.point[i], negate(load(batch->extra->threshold))),
                             greater(load(batch->point[i].mass), zero()));
        time = min(time, pick(is_fast, divide(gap[i], negate(speed.point[i])), h));
    }
    lane_hit hit = {.found = less(time, h),
                    .time = max(time, splat(-step->h * (float)step->substeps))};
    UNROLLED for (int i = 0; i < 2; i++)
    {
        lanes gap_then = add(gap[i], mul(speed.point[i], hit.time));
        hit.mass[i] = when(both(hit.found, at_most(gap_then, splat(step->tolerance))),
                           load(batch->point[i].mass));
    }
    return hit;
}

/* What the unconstrained speed along the normal gains by the moment of impact. Gravity and forces
 * are in it for a whole sub-step, and the true velocity lags half of one behind that. Reflecting
 * the true one keeps the energy exactly. What holds a body up cancels its share of gravity. */
INLINE lanes speed_gained(const step_settings *step, const solver_bodies *bodies,
                          const contact_batch *batch, lanes2 held, lanes time)
{
    lane_pair external = gather_pair(bodies->external, batch->a, batch->b);
    lanes fall = dot(normal_of(batch), relative_velocity(&external));
    lanes most = load(batch->extra->fall);
    lanes gain = clamp(add(fall, dot(normal_of(batch), held)), negate(most), most);
    return sub(mul(gain, add(mul(time, splat(step->inverse_h)), splat(0.5F))), fall);
}

INLINE lanes work(lane_rows impulse, lane_rows speed)
{
    return add(add(mul(impulse.point[0], speed.point[0]), mul(impulse.point[1], speed.point[1])),
               mul(impulse.tangent, speed.tangent));
}

/* The speeds that an impulse adds, if the bodies are free. */
INLINE lane_rows response_to(const contact_batch *batch, const lane_pair *pair, lane_rows impulse)
{
    lane_pair response = {.a.inverse_mass = pair->a.inverse_mass,
                          .b.inverse_mass = pair->b.inverse_mass};
    apply_impulses(batch, impulse, (row_set){true, true}, &response);
    return row_speeds(batch, &response);
}

/* With friction, Poisson's law can add energy. A share s of an impulse P adds s P.u + s^2 P.KP / 2,
 * for the speeds u and the response K, and this is the largest share that adds none. */
INLINE lanes share_within_energy(const contact_batch *batch, const lane_pair *pair, lane_rows speed,
                                 lane_rows impulse)
{
    lanes share = divide(mul(splat(-2), work(impulse, speed)),
                         work(impulse, response_to(batch, pair, impulse)));
    return clamp(share, zero(), splat(1));
}

INLINE lane_rows impulse_of_bounce(const contact_batch *batch, const lane_pair *pair,
                                   const lanes mass[2], lane_rows speed)
{
    lanes restitution = load(batch->extra->restitution);
    lane_rows impulse = scale_rows(
        stop_rows(batch, mass, speed, (lane_rows){{zero(), zero()}, zero()}, FRICTION_ROUNDS),
        add(splat(1), restitution));
    lanes limit = mul(load(batch->friction), add(impulse.point[0], impulse.point[1]));
    impulse.tangent =
        clamp(friction_to_stop(batch, speed.tangent, impulse.point), negate(limit), limit);
    return scale_rows(impulse, pick(greater(limit, zero()),
                                    share_within_energy(batch, pair, speed, impulse), splat(1)));
}

/* It adds to the unconstrained velocities too, so that the next warm start does not repeat it. */
INLINE void give_impulse(const solver_bodies *bodies, contact_batch *batch, const lane_pair *pair,
                         lanes mask, lane_rows impulse)
{
    add_where(mask, batch->total_impulse, add(impulse.point[0], impulse.point[1]));
    add_effect(bodies->unconstrained, batch, pair, mask, impulse);
    add_effect(bodies->velocity, batch, pair, mask, impulse);
}

/* A bounce reads the unconstrained velocities, since the warm start is only a guess that the solver
 * may take back. */
static bool bounce_batch(const step_settings *step, const solver_bodies *bodies,
                         contact_batch *batch)
{
    lane_pair unconstrained = gather_pair(bodies->unconstrained, batch->a, batch->b);
    lane_pair setback = gather_pair(bodies->setback, batch->a, batch->b);
    lane_rows speed = row_speeds(batch, &unconstrained);
    lane_hit hit = find_hit(step, batch, speed, row_speeds(batch, &setback));
    if (!mask_bits(hit.found))
        return false;
    lane_pair pair = fetch_pair(bodies->velocity, batch, batch->overflow);
    lanes2 held = sub2(relative_velocity(&pair), relative_velocity(&unconstrained));
    lanes gained = speed_gained(step, bodies, batch, held, hit.time);
    speed = (lane_rows){{add(speed.point[0], gained), add(speed.point[1], gained)},
                        slip_of(batch, speed)};
    lane_rows impulse = impulse_of_bounce(batch, &pair, hit.mass, speed);
    give_impulse(bodies, batch, &pair, hit.found, impulse);
    add_effect(bodies->setback, batch, &pair, hit.found, scale_rows(impulse, negate(hit.time)));
    batch_extra *extra = batch->extra;
    for (int i = 0; i < 2; i++) {
        lanes approach =
            when(both(hit.found, greater(impulse.point[i], zero())), negate(speed.point[i]));
        store(extra->bounce_speed[i], max(load(extra->bounce_speed[i]), approach));
        add_where(hit.found, extra->bounce_impulse[i], impulse.point[i]);
    }
    return mask_bits(both(hit.found, greater(add(impulse.point[0], impulse.point[1]), zero())));
}

bool KERNEL(bounce_contacts)(const step_settings *step, const solver_bodies *bodies, batch_run run)
{
    bool any = false;
    for (contact_batch *batch = run.batch; batch < run.batch + run.count; batch++)
        if (batch->bouncy)
            any |= bounce_batch(step, bodies, batch);
    return any;
}

/* A bounce takes its bodies to be free. If the ground or a joint holds one, the biased solve has
 * since taken back part of the parting speed. That shows how much heavier the body really is, and
 * the impulse grows to match, up to a point. A small loss is only the push of some overlap. */
static void rebound_batch(const solver_bodies *bodies, contact_batch *batch, lane_rows impulse)
{
    lane_pair pair = fetch_pair(bodies->velocity, batch, batch->overflow);
    lane_pair unconstrained = gather_pair(bodies->unconstrained, batch->a, batch->b);
    lanes gained = work(impulse, response_to(batch, &pair, impulse));
    lanes lost = sub(work(impulse, row_speeds(batch, &unconstrained)),
                     work(impulse, row_speeds(batch, &pair)));
    lanes by_weight = mul(load(batch->extra->fall), add(impulse.point[0], impulse.point[1]));
    lanes is_held = greater(lost, add(mul(gained, splat(1.0F / 64)), by_weight));
    if (!mask_bits(is_held))
        return;
    lanes more = divide(lost, max(sub(gained, lost), mul(gained, splat(0.25F))));
    give_impulse(bodies, batch, &pair, is_held, scale_rows(impulse, min(more, splat(4))));
}

void KERNEL(rebound_contacts)(const step_settings *step, const solver_bodies *bodies, batch_run run)
{
    (void)step;
    for (contact_batch *batch = run.batch; batch < run.batch + run.count; batch++) {
        if (!batch->bouncy)
            continue;
        float(*given)[LANES] = batch->extra->bounce_impulse;
        lane_rows impulse = {{load(given[0]), load(given[1])}, zero()};
        if (!mask_bits(greater(add(impulse.point[0], impulse.point[1]), zero())))
            continue;
        rebound_batch(bodies, batch, impulse);
        store(given[0], zero());
        store(given[1], zero());
    }
}
