#include "cli/states.h"

#include <glib.h>
#include <inttypes.h>

#define STATE_COLUMNS "index,x,y,angle,vx,vy,angular_velocity,awake"

/* Those columns after the index. */
typedef struct state_row {
    double x, y, angle, vx, vy, angular_velocity, awake;
} state_row;

typedef enum row_format { CSV, NUMPY } row_format;

enum { BLOCK = 256 };

static outcome read_rows(const live_scene *live, uint32_t first, uint32_t count, state_row *rows)
{
    const scree_world *world = live->instance.world;
    const scree_body *bodies = live->instance.bodies + first;
    scree_precise_pose poses[BLOCK];
    scree_body_state states[BLOCK];
    scree_error error;
    if (scree_bodies_get_precise_poses(world, bodies, sizeof *bodies, count, poses, sizeof *poses,
                                       &error) != SCREE_OK ||
        scree_bodies_get_states(world, bodies, sizeof *bodies, count, states, sizeof *states,
                                &error) != SCREE_OK)
        return COMPLAIN(FAILED, "%s: %s", live->name, error.message);
    for (uint32_t i = 0; i < count; i++) {
        scree_velocity v = states[i].velocity;
        rows[i] = (state_row){poses[i].position.x, poses[i].position.y, poses[i].angle,
                              (double)v.linear.x,  (double)v.linear.y,  (double)v.angular,
                              states[i].awake};
    }
    return DONE;
}

/* Positions have 48 bits, which is 14 digits. */
static void print_row(FILE *stream, const char *prefix, uint32_t index, const state_row *r)
{
    fprintf(stream, "%s%u,%.14g,%.14g,%.9g,%.9g,%.9g,%.9g,%u\n", prefix, index, r->x, r->y,
            r->angle, r->vx, r->vy, r->angular_velocity, (unsigned)r->awake);
}

static outcome write_rows(const live_scene *live, const output *out, row_format format,
                          const char *prefix)
{
    outcome result = DONE;
    uint32_t total = live->description.body_count;
    for (uint32_t first = 0; first < total && result == DONE; first += BLOCK) {
        state_row rows[BLOCK];
        uint32_t count = MIN(total - first, BLOCK);
        if (read_rows(live, first, count, rows) != DONE)
            return FAILED;
        if (format == NUMPY)
            (void)fwrite(rows, sizeof *rows, count, out->stream);
        for (uint32_t i = 0; format == CSV && i < count; i++)
            print_row(out->stream, prefix, first + i, &rows[i]);
        result = output_check(out);
    }
    return result;
}

outcome states_write(const live_scene *live, const output *out)
{
    fputs(STATE_COLUMNS "\n", out->stream);
    return write_rows(live, out, CSV, "");
}

static row_format format_of(const output *trace)
{
    return output_is_named(trace, ".npy") ? NUMPY : CSV;
}

/* Version 1.0 of the .npy format. The header always has one length, so that it can be rewritten. */
static void write_numpy_header(const live_scene *live, FILE *stream, uint64_t samples)
{
    enum { PREAMBLE = 10, LENGTH = 128 - PREAMBLE };
    char text[LENGTH];
    (void)snprintf(text, sizeof text,
                   "{'descr': '%cf8', 'fortran_order': False, 'shape': (%" PRIu64 ", %u, %zu), }",
                   G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>', samples,
                   live->description.body_count, sizeof(state_row) / sizeof(double));
    fprintf(stream, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, LENGTH, 0, LENGTH - 1, text);
}

void trace_begin(const live_scene *live, const output *out, uint64_t samples)
{
    if (format_of(out) == NUMPY)
        write_numpy_header(live, out->stream, samples);
    else
        fputs("step," STATE_COLUMNS "\n", out->stream);
}

outcome trace_add(const live_scene *live, const output *out, uint64_t step)
{
    char prefix[24];
    (void)snprintf(prefix, sizeof prefix, "%" PRIu64 ",", step);
    return write_rows(live, out, format_of(out), prefix);
}

void trace_end(const live_scene *live, const output *out, uint64_t samples)
{
    if (format_of(out) == NUMPY && out->replacement && fseek(out->stream, 0, SEEK_SET) == 0)
        write_numpy_header(live, out->stream, samples);
}
