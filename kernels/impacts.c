/* Measures the hits that events report. */
#include "contact_batch.h"
#include "solve_kernels.h"

/* Points that land within a sub-step of each other share the hit by their speeds, so a flat landing
 * is at its middle. */
static void measure_approach(const impact_input *input, const contact_batch *batch, uint32_t lane,
                             const contact *contact, impact *out)
{
    pair_ends ends = input->ends[batch->pair[lane]];
    body_velocity a = input->bodies->velocity[ends.body_a];
    body_velocity b = input->bodies->velocity[ends.body_b];
    float closing = vec2_dot(contact->normal, vec2_sub(a.linear, b.linear));
    float nearest = larger(contact_separation(contact), 0);
    float total = 0;
    float moment = 0;
    for (int i = 0; i < 2; i++) {
        const contact_row *row = &batch->point[i];
        float speed =
            closing + a.angular * row->jacobian_a[lane] - b.angular * row->jacobian_b[lane];
        float bounced = batch->bouncy ? batch->extra->bounce_speed[i][lane] : 0;
        if (bounced > 0)
            speed = bounced;
        else if (speed <= 0 || contact->separation[i] > nearest + speed * input->step->h)
            continue;
        out->speed = larger(out->speed, speed);
        total += speed;
        moment += speed * contact->along[i];
    }
    out->along = total > 0 ? moment / total : 0;
}

void KERNEL(record_impacts)(const impact_input *input, batch_run run, contact *contacts,
                            impact *impacts)
{
    const uint16_t *role = input->shapes->role;
    for (const contact_batch *batch = run.batch; batch < run.batch + run.count; batch++)
        for (uint32_t lane = 0; lane < batch->count; lane++, contacts++, impacts++) {
            const pair_ends *ends = &input->ends[batch->pair[lane]];
            uint32_t roles = role[ends->shape_a] | role[ends->shape_b];
            if (!(roles & ROLES_REPORTING))
                continue;
            contacts->a |= CONTACT_REPORTED;
            *impacts = (impact){.impulse = batch->total_impulse[lane]};
            if ((roles & ROLE_HIT_EVENTS) && impacts->impulse > 0)
                measure_approach(input, batch, lane, contacts, impacts);
        }
}
