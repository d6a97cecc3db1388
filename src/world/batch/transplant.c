#include "world/batch/transplant.h"

#include "world/batch/transplant_history.h"
#include "world/invalidate.h"
#include "world/mass.h"

typedef struct body_change {
    activation now;
    bool changes_rows, has_moved;
} body_change;

/* Only what differs is invalidated, so that terrain keeps its place in the trees and its edges. */
static void transplant_piece(const site *to, const site *from, uint32_t slot, body_change body)
{
    shapes *ours = &to->world->shapes;
    const shapes *theirs = &from->world->shapes;
    uint32_t source = piece_row_at(from, slot);
    uint32_t row = piece_row_at(to, slot);
    if (row >= ours->present && body.now < ACTIVATION_DISABLED)
        row = shape_enter_play(ours, row);
    row = shape_move_to(ours, row, body.now);
    bool is_refiltered =
        !same_bytes(&ours->filter[row], &theirs->filter[source], sizeof *ours->filter) ||
        ours->group[row] != theirs->group[source] ||
        shape_flags(ours, row) != shape_flags(theirs, source);
    ours->core[row] = theirs->core[source];
    ours->material[row] = theirs->material[source];
    ours->texture[row] = theirs->texture[source];
    ours->filter[row] = theirs->filter[source];
    ours->group[row] = theirs->group[source];
    ours->role[row] = theirs->role[source];
    ours->detail[row].tag = theirs->detail[source].tag;
    ours->detail[row].density = theirs->detail[source].density;
    ours->detail[row].entered = 0;
    /* A sensor must look again at whatever is in it. */
    bool has_moved = body.has_moved || (ours->role[row] & ROLE_SENSOR);
    if (body.changes_rows)
        world_invalidate(to->world, CHANGE_PIECE_ACTIVATION, row);
    else if (is_refiltered || has_moved)
        world_invalidate(to->world, is_refiltered ? CHANGE_PIECE_FILTER : CHANGE_PIECE_POSE, row);
    world_invalidate(to->world, CHANGE_PIECE_MATERIAL, row);
}

static void copy_motion(bodies *ours, uint32_t row, const bodies *theirs, uint32_t source)
{
    ours->pose[row] = theirs->pose[source];
    ours->start[row] = theirs->start[source];
    ours->residue[row] = theirs->residue[source];
    ours->start_residue[row] = theirs->start_residue[source];
    ours->velocity[row] = theirs->velocity[source];
    ours->force[row] = theirs->force[source];
    ours->traits[row] = theirs->traits[source];
    ours->activity[row] = theirs->activity[source];
    ours->trend[row] = theirs->trend[source];
    ours->detail[row] = theirs->detail[source];
}

/* What the edits since the last step have left. */
static void copy_edits(const site *to, uint32_t row, const site *from, uint32_t source)
{
    scree_world *world = to->world;
    const bodies *theirs = &from->world->bodies;
    body_edit edit = theirs->edit[source];
    edit.stamp = edit.stamp == from->world->contacts.stamp ? world->contacts.stamp & INT32_MAX : 0;
    world->bodies.edit[row] = edit;
    body_drop_running_mass(world, row);
    if (theirs->running_mass[source] == NO_SLOT)
        return;
    running_mass running =
        LIST_ITEMS(&from->world->running_masses, running_mass)[theirs->running_mass[source]];
    running.body = world->bodies.table.slot_of_row[row];
    world->bodies.running_mass[row] = world->running_masses.count;
    LIST_APPEND(&world->running_masses, running_mass) = running;
}

static void transplant_body(const site *to, const site *from, uint32_t slot)
{
    bodies *ours = &to->world->bodies;
    const bodies *theirs = &from->world->bodies;
    uint32_t source = body_row_at(from, slot);
    uint32_t row = body_row_at(to, slot);
    const body_change change = {
        .now = theirs->activation[source],
        .changes_rows = (row < ours->awake) != (source < theirs->awake) ||
                        body_in_play(ours, row) != body_in_play(theirs, source),
        .has_moved =
            !same_bytes(&ours->pose[row], &theirs->pose[source], sizeof(body_pose)) ||
            !same_bytes(&ours->residue[row], &theirs->residue[source], sizeof(pose_residue)) ||
            !same_bytes(&ours->detail[row].local_center, &theirs->detail[source].local_center,
                        sizeof(vec2))};
    row = body_move_to(ours, row, change.now);
    copy_motion(ours, row, theirs, source);
    copy_edits(to, row, from, source);
    uint32_t next = change.now == ACTIVATION_ASLEEP ? theirs->next_in_island[source] : NO_SLOT;
    ours->next_in_island[row] = moved_slot(next, from->first_body, to->first_body);
    ours->edges[row] = theirs->edges[source];
    ours->edges[row].first =
        moved_slot(ours->edges[row].first, 2 * from->first_joint, 2 * to->first_joint);
    joints_list_excluded(&to->world->joints, ours, row);
    const shapes *pieces = &from->world->shapes;
    FOR_BODY_PIECES (piece, pieces, theirs, source)
        transplant_piece(to, from, pieces->table.slot_of_row[piece] - from->first_piece, change);
    world_invalidate(to->world, change.changes_rows ? CHANGE_BODY_ACTIVATION : CHANGE_BODY_MASS,
                     row);
}

static void copy_joint(const site *to, uint32_t slot, const site *from, uint32_t source)
{
    joints *ours = &to->world->joints;
    const joints *theirs = &from->world->joints;
    ours->def[slot] = theirs->def[source];
    ours->impulses[slot] = theirs->impulses[source];
    ours->params[slot] = theirs->params[source];
    ours->anchor_residue[slot] = theirs->anchor_residue[source];
    ours->rows[slot] = theirs->rows[source];
    joint_ends *ends = &ours->ends[slot];
    *ends = theirs->ends[source];
    for (int side = 0; side < 2; side++) {
        ends->body[side] = moved_slot(ends->body[side], from->first_body, to->first_body);
        ends->next[side] = moved_slot(ends->next[side], 2 * from->first_joint, 2 * to->first_joint);
        ends->previous[side] =
            moved_slot(ends->previous[side], 2 * from->first_joint, 2 * to->first_joint);
        scree_body *body = side ? &ours->def[slot].body_b : &ours->def[slot].body_a;
        if (body->id)
            body->id = table_handle(&to->world->bodies.table, ends->body[side]);
    }
}

static void transplant_joint(const site *to, const site *from, uint32_t original)
{
    joints *ours = &to->world->joints;
    const joints *theirs = &from->world->joints;
    uint32_t slot = to->first_joint + original;
    uint32_t source = from->first_joint + original;
    bool had = has_joint_at(to, original);
    bool has = has_joint_at(from, original);
    if (had != has || (has && ours->rows[slot] != theirs->rows[source]))
        world_invalidate(to->world, CHANGE_JOINT_ROWS, 0);
    if (had != has || (has && ours->def[slot].flags != theirs->def[source].flags))
        world_invalidate(to->world, CHANGE_BODY_FILTER, 0);
    if (had && !has)
        table_give_slot(&ours->table, slot);
    if (has && !had)
        table_revive(&ours->table, slot, theirs->table.generation[source]);
    if (has)
        copy_joint(to, slot, from, source);
}

bool transplant(const site *to, const site *from, const scree_world *original)
{
    if (!transplant_history_reserve(to->world, from->world))
        return false;
    world_place_pieces(from->world);
    /* An edit counts under the stamp of the coming step. */
    transplant_step_count(to, from);
    for (uint32_t slot = 0; slot < original->joints.table.slots; slot++)
        transplant_joint(to, from, slot);
    for (uint32_t slot = 0; slot < original->bodies.table.slots; slot++)
        if (slot_is_live(&original->bodies.table, slot))
            transplant_body(to, from, slot);
    transplant_history(to, from);
    world_invalidate(to->world, CHANGE_COPY, to->copy);
    return true;
}
