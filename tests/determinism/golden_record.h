/* What a run of the golden scene reported: a hash of its events, and counts of each kind. */
#pragma once

#include "golden_parts.h"

#include <string.h>

enum { MAX_EVENTS = 1024 };

typedef struct record {
    uint64_t hash;
    uint32_t events[SCREE_EVENT_LOST + 1]; /* by type */
    uint32_t begins[ROLES][ROLES], hits[ROLES][ROLES];
    uint32_t bullets_sensed, broken_joints;
} record;

/* FNV-1a. */
static void fold(record *r, uint64_t value)
{
    for (int shift = 0; shift < 64; shift += 8)
        r->hash = (r->hash ^ (value >> shift & 0xff)) * 0x100000001b3;
}

static void fold_floats(record *r, float first, float second)
{
    uint32_t bits[2];
    memcpy(&bits[0], &first, sizeof first);
    memcpy(&bits[1], &second, sizeof second);
    fold(r, (uint64_t)bits[0] << 32 | bits[1]);
}

static void fold_parties(record *r, scree_party a, scree_party b)
{
    fold(r, a.body_tag << 32 | a.shape_tag);
    fold(r, b.body_tag << 32 | b.shape_tag);
}

static void fold_type(record *r, scree_event_type type)
{
    fold(r, (uint64_t)type);
    r->events[type]++;
}

static uint32_t fold_count(record *r, uint32_t count)
{
    if (count > MAX_EVENTS) {
        fprintf(stderr, "golden: a step gave %u events of one kind\n", count);
        exit(EXIT_FAILURE);
    }
    fold(r, count);
    return count;
}

static void count_pair(uint32_t counts[ROLES][ROLES], scree_party a, scree_party b)
{
    counts[a.shape_tag][b.shape_tag]++;
    counts[b.shape_tag][a.shape_tag]++;
}

static void record_contacts(record *r, const scree_world *world)
{
    static scree_contact_event events[MAX_EVENTS];
    uint32_t count =
        fold_count(r, scree_world_get_contact_events(world, events, sizeof *events, MAX_EVENTS));
    for (uint32_t i = 0; i < count; i++) {
        fold_parties(r, events[i].a, events[i].b);
        fold_type(r, events[i].type);
        if (events[i].type == SCREE_EVENT_BEGIN)
            count_pair(r->begins, events[i].a, events[i].b);
    }
}

static void record_hits(record *r, const scree_world *world)
{
    static scree_hit_event hits[MAX_EVENTS];
    uint32_t count =
        fold_count(r, scree_world_get_hit_events(world, hits, sizeof *hits, MAX_EVENTS));
    for (uint32_t i = 0; i < count; i++) {
        fold_parties(r, hits[i].a, hits[i].b);
        fold_floats(r, hits[i].point.x, hits[i].point.y);
        fold_floats(r, hits[i].normal.x, hits[i].normal.y);
        fold_floats(r, hits[i].speed, hits[i].impulse);
        count_pair(r->hits, hits[i].a, hits[i].b);
    }
}

static void record_sensors(record *r, const scree_world *world)
{
    static scree_sensor_event events[MAX_EVENTS];
    uint32_t count =
        fold_count(r, scree_world_get_sensor_events(world, events, sizeof *events, MAX_EVENTS));
    for (uint32_t i = 0; i < count; i++) {
        fold_parties(r, events[i].sensor, events[i].visitor);
        fold_type(r, events[i].type);
        r->bullets_sensed += events[i].visitor.shape_tag == BULLET;
    }
}

static void record_bodies(record *r, const scree_world *world)
{
    static scree_body_event events[MAX_EVENTS];
    uint32_t count =
        fold_count(r, scree_world_get_body_events(world, events, sizeof *events, MAX_EVENTS));
    for (uint32_t i = 0; i < count; i++) {
        fold(r, events[i].tag);
        fold_type(r, events[i].type);
    }
}

static void record_joints(record *r, const scree_world *world)
{
    static scree_joint_event events[MAX_EVENTS];
    uint32_t count =
        fold_count(r, scree_world_get_joint_events(world, events, sizeof *events, MAX_EVENTS));
    for (uint32_t i = 0; i < count; i++) {
        fold(r, events[i].tag);
        fold_floats(r, events[i].force.x, events[i].force.y);
    }
    r->broken_joints += count;
}

static void record_step(record *r, const scree_world *world)
{
    record_contacts(r, world);
    record_hits(r, world);
    record_sensors(r, world);
    record_bodies(r, world);
    record_joints(r, world);
}
