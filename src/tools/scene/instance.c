/* Putting a scene in a world, and restating the library's refusals in the scene's terms. */
#include "scene/ignored.h"
#include "scene/joints.h"
#include "scene/position.h"
#include "scene/rings.h"

#include <stdlib.h>
#include <string.h>

/* The library says "defs[17].radius is -1"; this gives ".radius is -1". */
static const char *after_element(const scree_error *refusal)
{
    const char *text = refusal->message;
    return strncmp(text, "defs[", 5) == 0 ? text + strcspn(text, "]") + 1 : NULL;
}

/* The text after ".name", or null if it does not begin so. */
static const char *after_member(const char *text, const char *name)
{
    size_t length = strlen(name);
    return text[0] == '.' && strncmp(text + 1, name, length) == 0 ? text + 1 + length : NULL;
}

static scree_status pass_on(const scree_error *refusal, scree_error *error)
{
    return SCENE_ERROR(error, refusal->status, NULL, "%s", refusal->message);
}

/* Of a size that the library has refused. */
static bool is_too_small(const scene *s, uint32_t shape, const field *number)
{
    if (number->kind != FIELD_NUMBER)
        return false;
    float size = *(const float *)((const char *)&s->shapes[shape].geometry + number->offset);
    return size > 0 && size < s->settings.body_size;
}

static scree_status restate_shape_error(const scene *s, uint32_t shape, const scree_error *refusal,
                                        scree_error *error)
{
    const char *text = after_element(refusal), *rest;
    if (!text)
        return pass_on(refusal, error);
    uint32_t body = s->body_count - 1;
    while (s->bodies[body].first_shape > shape)
        body--;
    const key_path *at = AT_INDEX(AT_KEY(AT_INDEX(AT_KEY(NULL, "bodies"), body), "shapes"),
                                  shape - s->bodies[body].first_shape);

    const outline_form *form = &outline_forms[s->shapes[shape].geometry.type];
    const key_path *outline = AT_KEY(at, form->key);
    for (size_t i = 0; i < form->number_count; i++) {
        const key_path *number = AT_INDEX(outline, i);
        rest = after_member(text, form->numbers[i].name);
        if (rest)
            return SCENE_ERROR(
                error, refusal->status, form->number_count > 1 ? number : outline, "%s%s", rest,
                is_too_small(s, shape, &form->numbers[i]) ? ", unless body_size is smaller" : "");
    }
    if (after_member(text, "points") || after_member(text, "holes"))
        return restate_points_error(text + 1, refusal->status, at, form->key, error);
    return SCENE_ERROR(error, refusal->status, text[0] == '.' ? at : outline, "%s", text);
}

static scree_status create_world(const scene_settings *settings, const scree_world_def *base,
                                 scree_world **world, scree_error *error)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    if (base)
        def = *base;
    scree_status status = scene_apply_settings(settings, &def, error);
    if (status != SCREE_OK)
        return status;

    scree_error refusal;
    if (scree_world_create(&def, world, &refusal) == SCREE_OK)
        return SCREE_OK;
    size_t prefix = strncmp(refusal.message, "def.", 4) == 0 ? 4 : 0;
    return SCENE_ERROR(error, refusal.status, NULL, "%s%s", refusal.message + prefix,
                       refusal.status == SCREE_INVALID && def.units_per_meter != 1
                           ? " (lengths here are metres)"
                           : "");
}

/* Geometries are compared by their fields, pointers aside, and then by their rings. Ring 0 is the
 * outer one. */
typedef struct geometry_fields {
    unsigned char bytes[sizeof(scree_geometry_def)];
} geometry_fields;

static geometry_fields fields_of(scree_geometry_def def)
{
    geometry_fields fields;
    def.points = NULL;
    def.holes = NULL;
    memcpy(fields.bytes, &def, sizeof def);
    return fields;
}

static scree_ring ring_of(const scree_geometry_def *def, uint32_t ring)
{
    return ring ? def->holes[ring - 1]
                : (scree_ring){def->points, def->points ? def->point_count : 0};
}

static bool same_geometry(const scree_geometry_def *a, const scree_geometry_def *b)
{
    bool same = memcmp(fields_of(*a).bytes, fields_of(*b).bytes, sizeof *a) == 0;
    for (uint32_t i = 0; same && i <= a->hole_count; i++) {
        scree_ring p = ring_of(a, i), q = ring_of(b, i);
        same = p.count == q.count &&
               (!p.count || memcmp(p.points, q.points, p.count * sizeof *p.points) == 0);
    }
    return same;
}

/* FNV-1a. */
static uint64_t hash_bytes(uint64_t hash, const unsigned char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ bytes[i]) * 0x100000001b3;
    return hash;
}

/* A scene's distinct geometries, in order of first use. */
typedef struct geometry_set {
    scree_geometry_def *defs;
    scree_geometry *handles;
    uint32_t count;
    uint32_t *slots; /* a hash table of indices plus one, never more than half full */
    size_t slot_count;
} geometry_set;

static uint32_t find_or_add(geometry_set *set, scree_geometry_def def)
{
    uint64_t hash = hash_bytes(0xcbf29ce484222325, fields_of(def).bytes, sizeof def);
    for (uint32_t i = 0; i <= def.hole_count; i++) {
        scree_ring ring = ring_of(&def, i);
        hash = hash_bytes(hash, (const void *)ring.points, ring.count * sizeof *ring.points);
    }
    size_t slot = hash % set->slot_count;
    while (set->slots[slot] && !same_geometry(&def, &set->defs[set->slots[slot] - 1]))
        slot = (slot + 1) % set->slot_count;
    if (!set->slots[slot]) {
        set->defs[set->count++] = def;
        set->slots[slot] = set->count;
    }
    return set->slots[slot] - 1;
}

static scree_status share_geometries(const scene *s, geometry_set *set, scene_instance *out,
                                     scree_error *error)
{
    for (uint32_t i = 0; i < s->shape_count; i++)
        (void)find_or_add(set, s->shapes[i].geometry);
    scree_error refusal;
    scree_status status = scree_geometries_create(out->world, set->defs, set->count, set->handles,
                                                  sizeof *set->handles, &refusal);
    for (uint32_t i = 0; i < s->shape_count; i++) {
        uint32_t index = find_or_add(set, s->shapes[i].geometry);
        if (status != SCREE_OK && index == refusal.index)
            return restate_shape_error(s, i, &refusal, error);
        out->geometries[i] = set->handles[index];
    }
    return status == SCREE_OK ? status : pass_on(&refusal, error);
}

static scree_status create_geometries(const scene *s, scene_instance *out, scree_error *error)
{
    size_t room = (size_t)s->shape_count + 1;
    geometry_set set = {
        .defs = calloc(room, sizeof *set.defs),
        .handles = calloc(room, sizeof *set.handles),
        .slots = calloc(2 * room + 1, sizeof *set.slots),
        .slot_count = 2 * room + 1,
    };
    scree_status status = set.defs && set.handles && set.slots
                              ? share_geometries(s, &set, out, error)
                              : NO_MEMORY(error);
    free(set.defs);
    free(set.handles);
    free(set.slots);
    return status;
}

static scree_status create_from_defs(const scene *s, scree_body_def *bodies,
                                     scree_shape_def *shapes, scene_instance *out,
                                     scree_error *error)
{
    for (uint32_t i = 0; i < s->shape_count; i++) {
        shapes[i] = s->shapes[i].def;
        shapes[i].geometry = out->geometries[i];
    }
    for (uint32_t i = 0; i < s->body_count; i++) {
        bodies[i] = s->bodies[i].def;
        position_for_world(&s->settings, &bodies[i].position, &bodies[i].offset);
        bodies[i].shapes = &shapes[s->bodies[i].first_shape];
    }
    scree_error refusal;
    if (scree_bodies_create(out->world, bodies, s->body_count, out->bodies, sizeof *out->bodies,
                            &refusal) == SCREE_OK)
        return SCREE_OK;
    const char *text = after_element(&refusal);
    if (!text)
        return pass_on(&refusal, error);
    return SCENE_ERROR(error, refusal.status, NULL, "bodies[%u]%s", refusal.index, text);
}

static scree_status create_bodies(const scene *s, scene_instance *out, scree_error *error)
{
    scree_body_def *bodies = calloc((size_t)s->body_count + 1, sizeof *bodies);
    scree_shape_def *shapes = calloc((size_t)s->shape_count + 1, sizeof *shapes);
    scree_status status =
        bodies && shapes ? create_from_defs(s, bodies, shapes, out, error) : NO_MEMORY(error);
    free(bodies);
    free(shapes);
    return status;
}

static scree_status restate_joint_error(const scene *s, const scree_error *refusal,
                                        scree_error *error)
{
    const char *text = after_element(refusal);
    if (!text)
        return pass_on(refusal, error);
    const key_path *at = AT_INDEX(AT_KEY(NULL, "joints"), refusal->index);
    bool one = has_one_anchor(&s->joints[refusal->index]);
    for (size_t i = 0; i < 2; i++) {
        const char *rest = after_member(text, i ? "anchor_b" : "anchor_a");
        if (rest)
            return SCENE_ERROR(error, refusal->status,
                               one ? AT_KEY(at, "anchor") : AT_INDEX(AT_KEY(at, "anchors"), i),
                               "%s", rest);
    }
    return SCENE_ERROR(error, refusal->status, at, "%s", text);
}

static scree_status create_joints(const scene *s, scene_instance *out, scree_error *error)
{
    scree_joint_def *defs = calloc((size_t)s->joint_count + 1, sizeof *defs);
    if (!defs)
        return NO_MEMORY(error);
    for (uint32_t i = 0; i < s->joint_count; i++) {
        const scene_joint *joint = &s->joints[i];
        defs[i] = joint->def;
        defs[i].offset = joint->offset[0];
        position_for_world(&s->settings, &defs[i].anchor_a, &defs[i].offset);
        scree_precise_point b = joint_anchor_of(joint, 1);
        defs[i].anchor_b =
            (scree_vec2){(float)(b.x - defs[i].offset.x), (float)(b.y - defs[i].offset.y)};
        if (joint->a != SCENE_WORLD)
            defs[i].body_a = out->bodies[joint->a];
        defs[i].body_b = out->bodies[joint->b];
    }
    scree_error refusal;
    scree_status status = scree_joints_create(out->world, defs, s->joint_count, out->joints,
                                              sizeof *out->joints, &refusal);
    free(defs);
    return status == SCREE_OK ? status : restate_joint_error(s, &refusal, error);
}

scree_status scene_instantiate(const scene *s, const scree_world_def *base, scene_instance *out,
                               scree_error *error)
{
    /* Every array here has one spare element, as an empty allocation may be null. */
    *out = (scene_instance){
        .bodies = calloc((size_t)s->body_count + 1, sizeof *out->bodies),
        .geometries = calloc((size_t)s->shape_count + 1, sizeof *out->geometries),
        .joints = calloc((size_t)s->joint_count + 1, sizeof *out->joints),
    };
    scree_status status = out->bodies && out->geometries && out->joints && !s->out_of_memory
                              ? create_world(&s->settings, base, &out->world, error)
                              : NO_MEMORY(error);
    if (status == SCREE_OK)
        status = create_geometries(s, out, error);
    if (status == SCREE_OK)
        status = create_bodies(s, out, error);
    if (status == SCREE_OK)
        status = create_joints(s, out, error);
    if (status == SCREE_OK)
        status = set_ignored_pairs(s, out, error);
    if (status != SCREE_OK)
        scene_instance_destroy(out);
    return status;
}

void scene_instance_destroy(scene_instance *instance)
{
    scree_world_destroy(instance->world);
    free(instance->bodies);
    free(instance->geometries);
    free(instance->joints);
    *instance = (scene_instance){0};
}
