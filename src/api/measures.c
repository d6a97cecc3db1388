/* Sums and extremes over a whole world. */
#include "api/contact_reader.h"

/* The rows are cut into this many shares whatever the threads, so the sums keep their bits. */
enum { SHARES = 32 };

typedef struct measure_job {
    contact_reader reader;
    team team;
    scree_measures shares[SHARES];
} measure_job;

static span share_of(uint32_t count, uint32_t share)
{
    return (span){(uint32_t)((uint64_t)count * share / SHARES),
                  (uint32_t)((uint64_t)count * (share + 1) / SHARES)};
}

static scree_measures energies_of(const bodies *bodies, span rows, vec2 gravity)
{
    double twice_kinetic = 0, moment_x = 0, moment_y = 0;
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        body_velocity v = bodies->velocity[row];
        if (v.inverse_mass == 0 || !body_in_play(bodies, row))
            continue;
        double mass = (double)bodies->detail[row].mass;
        twice_kinetic += mass * (double)vec2_dot(v.linear, v.linear) +
                         (double)bodies->detail[row].inertia * (double)(v.angular * v.angular);
        double falling_mass = mass * (double)bodies->traits[row].gravity_scale;
        position center = body_center(bodies, row);
        moment_x += falling_mass * center.x;
        moment_y += falling_mass * center.y;
    }
    return (scree_measures){.kinetic_energy = twice_kinetic / 2,
                            .potential_energy =
                                -(moment_x * (double)gravity.x + moment_y * (double)gravity.y)};
}

static float overlap_at_present(const contact_reader *reader, const contact *contact)
{
    const contact_store *store = &reader->world->contacts;
    uint32_t row[2];
    present_contact now;
    return contact_rows(store, &reader->world->shapes, contact, row) &&
                   contact_at_present(&reader->input, store, contact, row, true, &now)
               ? -lesser(now.separation[0], now.separation[1])
               : 0;
}

/* Unless a body has been moved since the step, a record's own separation rules out all but a few.
 */
static inline float deeper(float deepest, const contact_reader *reader, const contact *contact)
{
    return -contact_separation(contact) > deepest || reader->world->contacts.any_edited
               ? larger(deepest, overlap_at_present(reader, contact))
               : deepest;
}

static void measure_share(void *context, uint32_t share, uint32_t worker)
{
    (void)worker;
    measure_job *job = context;
    const scree_world *world = job->reader.world;
    scree_measures sums = energies_of(&world->bodies, share_of(world->bodies.table.count, share),
                                      job->reader.settings.gravity);
    span runs = share_of(world->contacts.runs.count, share);
    for (uint32_t run = runs.begin; run < runs.end; run++)
        FOR_CONTACTS_OF_RUN (each, &world->contacts, run)
            sums.max_overlap = deeper(sums.max_overlap, &job->reader, each);
    job->shares[share] = sums;
}

static void lead_measuring(void *context)
{
    measure_job *job = context;
    team_for(&job->team, SHARES, measure_share, job);
}

static scree_measures measure(const scree_world *world)
{
    /* A copy of the team leaves the last step's statistics as they are. */
    measure_job job = {.team = world->team};
    if (job.team.threads > world->def.threads)
        job.team.threads = world->def.threads;
    begin_reading(&job.reader, world);
    team_run(&job.team, lead_measuring, &job);

    scree_measures all = {0};
    for (const scree_measures *share = job.shares; share < job.shares + SHARES; share++) {
        all.kinetic_energy += share->kinetic_energy;
        all.potential_energy += share->potential_energy;
        all.max_overlap = larger(all.max_overlap, share->max_overlap);
    }
    const graph *sleeping = &world->contacts.sleeping;
    FOR_GRAPH_EDGES (edge, sleeping) {
        const sleeping_contact *kept = graph_record(sleeping, edge);
        all.max_overlap = deeper(all.max_overlap, &job.reader, &kept->contact);
    }
    return all;
}

void scree_world_measure(scree_world *world, scree_measures *measures, uint32_t size)
{
    ENTER_FLOAT_MODE();
    scree_measures ours = world ? measure(world) : (scree_measures){0};
    record_write(measures, size, &ours, sizeof ours);
}
