#include "scene/joints.h"

#include "scene/bodies.h"
#include "scene/position.h"

#include <string.h>

#define JOINT(member) .offset = offsetof(scree_joint_def, member)
#define MOTION(member) #member, FIELD_NUMBER, .offset = offsetof(scree_joint_motion, member)

static const field joint_fields[] = {
    {"type", .kind = FIELD_STRUCTURE},
    {"bodies", .kind = FIELD_STRUCTURE},
    {"anchor", .kind = FIELD_STRUCTURE},
    {"anchors", .kind = FIELD_STRUCTURE},
    {"axis", FIELD_VECTOR, JOINT(axis)},
    {"collide", FIELD_FLAG, JOINT(flags), .flag = SCREE_JOINT_COLLIDE},
    {"break_force", FIELD_NUMBER, JOINT(break_force)},
    {"break_torque", FIELD_NUMBER, JOINT(break_torque)},
    {"linear", .kind = FIELD_STRUCTURE},
    {"angular", .kind = FIELD_STRUCTURE},
    {0},
};

static const field motion_fields[] = {
    {MOTION(hertz)},        {MOTION(damping_ratio)}, {MOTION(rest)},
    {MOTION(spring_force)}, {MOTION(motor_speed)},   {MOTION(motor_force)},
    {MOTION(lower)},        {MOTION(upper)},         {0},
};

static const struct joint_form {
    const char *name;
    const char *unused[2]; /* keys that would have no effect */
} forms[] = {
    [SCREE_JOINT_REVOLUTE] = {"revolute", {"axis", "linear"}},
    [SCREE_JOINT_PRISMATIC] = {"prismatic", {"angular"}},
    [SCREE_JOINT_DISTANCE] = {"distance", {"axis", "angular"}},
    [SCREE_JOINT_WELD] = {"weld", {"axis"}},
    [SCREE_JOINT_WHEEL] = {"wheel", {NULL}},
    [SCREE_JOINT_TARGET] = {"target", {"axis"}},
};

static scree_status read_type(const json_node *object, const key_path *at, scree_joint_type *out,
                              scree_error *error)
{
    static const char choices[] = "revolute, prismatic, distance, weld, wheel or target";
    const json_node *value = json_member(object, "type");
    if (!value)
        return INVALID(error, at, ".type is missing; it must be %s", choices);
    for (size_t type = 0; json_is(value, IS_STRING) && type < sizeof forms / sizeof *forms;
         type++) {
        const struct joint_form *form = &forms[type];
        if (strcmp(json_text(value), form->name) != 0)
            continue;
        for (size_t i = 0; i < 2 && form->unused[i]; i++)
            if (json_member(object, form->unused[i]))
                return INVALID(error, at, ".%s is not for a %s joint", form->unused[i], form->name);
        *out = (scree_joint_type)type;
        return SCREE_OK;
    }
    return expected(choices, value, AT_KEY(at, "type"), error);
}

static scree_status read_bodies(const scene *s, const json_node *pair, const key_path *at,
                                scene_joint *joint, scree_error *error)
{
    scree_status status = read_body_pair(s, pair, at, true, &joint->a, &joint->b, error);
    if (status == SCREE_OK && joint->a == joint->b)
        return INVALID(error, at, " joins body %u to itself", joint->a);
    return status;
}

static scree_status read_anchors(const json_node *object, const key_path *at, scene_joint *joint,
                                 scree_error *error)
{
    scree_joint_def *def = &joint->def;
    const json_node *one = json_member(object, "anchor"), *two = json_member(object, "anchors");
    if (!one == !two)
        return INVALID(error, at, " needs exactly one of \"anchor\" and \"anchors\"");
    if (one) {
        scree_status status =
            read_position(one, AT_KEY(at, "anchor"), &def->anchor_a, &joint->offset[0], error);
        def->anchor_b = def->anchor_a;
        joint->offset[1] = joint->offset[0];
        return status;
    }
    const key_path *list = AT_KEY(at, "anchors");
    if (json_length(two) != 2)
        return expected("[[x, y], [x, y]]", two, list, error);
    scree_status status = read_position(json_element(two, 0), AT_INDEX(list, 0), &def->anchor_a,
                                        &joint->offset[0], error);
    if (status != SCREE_OK)
        return status;
    return read_position(json_element(two, 1), AT_INDEX(list, 1), &def->anchor_b, &joint->offset[1],
                         error);
}

static scree_status read_motion(const json_node *joint, const key_path *at, const char *key,
                                scree_joint_motion *motion, scree_error *error)
{
    const json_node *object = json_member(joint, key);
    return object ? read_record(motion_fields, object, AT_KEY(at, key), motion, error) : SCREE_OK;
}

scree_status read_joint(scene *s, const json_node *object, const key_path *at, scree_error *error)
{
    scene_joint joint = scene_default_joint();
    scree_status status = read_record(joint_fields, object, at, &joint.def, error);
    if (status == SCREE_OK)
        status = read_type(object, at, &joint.def.type, error);
    if (status == SCREE_OK)
        status = read_bodies(s, json_member(object, "bodies"), AT_KEY(at, "bodies"), &joint, error);
    if (status == SCREE_OK)
        status = read_anchors(object, at, &joint, error);
    if (status == SCREE_OK)
        status = read_motion(object, at, "linear", &joint.def.linear, error);
    if (status == SCREE_OK)
        status = read_motion(object, at, "angular", &joint.def.angular, error);
    if (status == SCREE_OK)
        scene_add_joint(s, joint);
    return status;
}

scree_precise_point joint_anchor_of(const scene_joint *joint, int side)
{
    return position_joined(side ? joint->def.anchor_b : joint->def.anchor_a, joint->offset[side]);
}

bool has_one_anchor(const scene_joint *joint)
{
    scree_precise_point a = joint_anchor_of(joint, 0), b = joint_anchor_of(joint, 1);
    return a.x == b.x && a.y == b.y;
}

static void write_motion(FILE *out, const char *key, const scree_joint_motion *motion,
                         const scree_joint_motion *defaults)
{
    bool begun = false;
    for (const field *f = motion_fields; f->name; f++) {
        if (!field_differs(f, motion, defaults))
            continue;
        if (!begun)
            fprintf(out, ",\"%s\":{", key);
        write_record(out, (const field[]){*f, {0}}, motion, defaults, begun ? "," : "", "");
        begun = true;
    }
    if (begun)
        fputc('}', out);
}

void write_joint(FILE *out, const scene_joint *joint)
{
    const scree_joint_def *def = &joint->def, plain = scene_default_joint().def;
    fprintf(out, "{\"type\":\"%s\",\"bodies\":[", forms[def->type].name);
    if (joint->a == SCENE_WORLD)
        fputs("null", out);
    else
        fprintf(out, "%u", joint->a);
    fprintf(out, ",%u],%s", joint->b, has_one_anchor(joint) ? "\"anchor\":" : "\"anchors\":[");
    write_position(out, joint_anchor_of(joint, 0));
    if (!has_one_anchor(joint)) {
        fputc(',', out);
        write_position(out, joint_anchor_of(joint, 1));
        fputc(']', out);
    }
    write_record(out, joint_fields, def, &plain, ",", "");
    write_motion(out, "linear", &def->linear, &plain.linear);
    write_motion(out, "angular", &def->angular, &plain.angular);
    fputc('}', out);
}
