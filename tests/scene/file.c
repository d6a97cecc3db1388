#include "texts.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#define SHAPE(keys) "{'bodies':[{},{'shapes':[{'circle':1},{" keys "}]}]}"
#define JOINT(keys) "{'bodies':[{},{}],'joints':[{" keys "}]}"
#define HINGE(keys) JOINT("'type':'revolute','bodies':[0,1]," keys)

Test(file, mistakes_of_form_name_their_place)
{
    expect_refusal("", "empty");
    expect_refusal("{}", "bodies is missing");
    expect_refusal("{'bodies':[\n{]}", "line 2, column 2");
    expect_refusal("{'bodies':[],'bodies':[]}", "duplicate");
    expect_refusal("{'scree':2,'bodies':[]}", "scree is 2");
    expect_refusal("{'steps':1.5,'bodies':[]}", "steps is 1.5");
    expect_refusal("{'bodies':[{'position':[0,'1']}]}", "bodies[0].position[1] is \"1\"");
    expect_refusal("{'bodies':[{'pos':[0,1]}]}", "the nearest is \"position\"");
    expect_refusal(SHAPE(""), "bodies[1].shapes[1] needs one of");
    expect_refusal(SHAPE("'circle':1,'box':[1,1]"), "has both");
    expect_refusal(SHAPE("'circle':1,'static_friction':0.1"), "at least friction");
    expect_refusal(SHAPE("'circle':1,'sensor':1"), "true or false");
    expect_refusal(SHAPE("'circle':1,'mask':18446744073709551616"), "64-bit");
}

Test(file, mistakes_of_physics_name_their_place)
{
    expect_refusal("{'bounce_threshold':-1,'bodies':[]}", "bounce_threshold is -1");
    expect_refusal("{'bodies':[{},{'position':[1e9,0]}]}", "bodies[1].position");
    expect_refusal(SHAPE("'circle':-1"), "bodies[1].shapes[1].circle is -1");
    expect_refusal(SHAPE("'box':[1,0]"), "bodies[1].shapes[1].box[1] is 0");
    expect_refusal(SHAPE("'polygon':[[0,0],[1,1],[2,2]]"),
                   "bodies[1].shapes[1].polygon: the points enclose no area");
    expect_refusal(SHAPE("'circle':1,'density':-1"), "bodies[1].shapes[1].density is -1");
    expect_refusal(SHAPE("'circle':1,'rolling_resistance':-1"),
                   "bodies[1].shapes[1].rolling_resistance is -1");
}

Test(file, mistakes_in_joints_name_their_place)
{
    expect_refusal(JOINT(""), "joints[0].type is missing");
    expect_refusal(JOINT("'type':'hinge'"), "joints[0].type is \"hinge\"; it must be revolute");
    expect_refusal(JOINT("'type':'weld'"), "joints[0].bodies is missing");
    expect_refusal(JOINT("'type':'weld','bodies':[0,2]"), "joints[0].bodies[1] is 2");
    expect_refusal(JOINT("'type':'weld','bodies':[0,null]"), "joints[0].bodies[1] is null");
    expect_refusal(JOINT("'type':'weld','bodies':[1,1]"), "joins body 1 to itself");
    expect_refusal(HINGE("'collide':true"), "joints[0] needs exactly one of");
    expect_refusal(HINGE("'anchors':[0,0]"), "joints[0].anchors[0] is 0");
    expect_refusal(HINGE("'anchor':[1e9,0]"), "joints[0].anchor.x is 1e+09");
    expect_refusal(HINGE("'anchor':[0,0],'linear':{}"), "linear is not for a revolute joint");
    expect_refusal(HINGE("'anchor':[0,0],'angular':{'herz':1}"), "the nearest is \"hertz\"");
    expect_refusal(HINGE("'anchor':[0,0],'angular':{'lower':1,'upper':0}"), "joints[0].angular");
}

Test(file, defaults_follow_the_units_after_a_byte_order_mark)
{
    scene s;
    cr_assert_eq(parse(&s, "\xef\xbb\xbf{'bodies':[],\r\n'units_per_meter':100}", NULL), SCREE_OK);
    cr_expect_eq(s.settings.gravity.y, -1000);
    cr_expect_eq(s.settings.bounce_threshold, 100);
    scene_free(&s);
}

Test(file, positions_and_anchors_are_doubles_and_are_written_as_they_were_read)
{
    char *text = with_double_quotes("{'scree':1,'bodies':[\n"
                                    "{'position':[1000000.001,0.1],'shapes':[{'circle':1}]},\n"
                                    "{'position':[1.0000000001,-2.5],'shapes':[]}\n],'joints':[\n"
                                    "{'type':'distance','bodies':[null,0],'anchors':[[1000000.003,"
                                    "0.1],[1000000.001,0.1]]}\n]}\n");
    scene s;
    scene_instance made;
    cr_assert(!parse(&s, text, NULL) && !scene_instantiate(&s, NULL, &made, NULL));
    scree_precise_pose poses[2];
    scree_joint_state joint;
    cr_assert(!scree_bodies_get_precise_poses(made.world, made.bodies, sizeof *made.bodies, 2,
                                              poses, sizeof *poses, NULL));
    cr_assert(!scree_joints_get_states(made.world, made.joints, 0, 1, &joint, sizeof joint, NULL));
    cr_expect_float_eq(poses[0].position.x, 1000000.001, 1e-8);
    cr_expect_float_eq(poses[1].position.x, 1.0000000001, 1e-14);
    cr_expect_float_eq(joint.position, 0.002F, 1e-7F);

    char *written = text_of(&s);
    cr_expect_str_eq(written, text);
    free(written);
    free(text);
    scene_instance_destroy(&made);
    scene_free(&s);
}

/* The definition of the world that a scene makes. */
static scree_world_def def_of(const char *text, scene_settings *settings)
{
    scene s;
    scene_instance instance;
    scree_error error;
    cr_assert(!parse(&s, text, &error) && !scene_instantiate(&s, NULL, &instance, &error), "%s",
              error.message);
    scree_world_def def;
    scree_world_get_def(instance.world, &def, sizeof def);
    *settings = s.settings;
    scene_instance_destroy(&instance);
    scene_free(&s);
    return def;
}

/* In centimetres, with bodies of a sixteenth of a metre: times are a quarter, and speeds 25. */
#define SMALL(keys) "{" keys "'body_size':6.25,'units_per_meter':100,'bodies':[]}"

Test(file, defaults_follow_the_body_size)
{
    scene_settings settings;
    scree_world_def def = def_of(SMALL(""), &settings);
    cr_expect_eq(def.body_size, 0.0625F);
    cr_expect_eq(settings.dt, 1.0F / 240);
    cr_expect_eq(settings.gravity.y, -1000);
    cr_expect_eq(settings.contact_hertz, 120);
    cr_expect_eq(settings.bounce_threshold, 25);
    cr_expect_eq(settings.sleep_time, 0.125F);

    def = def_of("{'units_per_meter':0.7,'body_size':0.003,'bodies':[]}", &settings);
    cr_expect(def.contact_hertz == 30 && def.sleep_speed == 0.05F && def.max_push_speed == 3);
    cr_expect_eq(def_of("{'units_per_meter':0.7,'bodies':[]}", &settings).body_size, 1);
}

Test(file, a_given_setting_means_itself)
{
    scene_settings settings;
    scree_world_def def = def_of(
        SMALL("'dt':0.5,'contact_hertz':40,'joint_hertz':80,'contact_damping_ratio':3,"
              "'joint_damping_ratio':4,'contact_slop':3.125,'max_push_speed':50,'max_speed':700,"
              "'bounce_threshold':75,'sleep_speed':100,'hit_speed':125,'sleep_time':2,"
              "'sleep_events':true,"),
        &settings);
    cr_expect_eq(settings.dt, 0.5F);
    cr_expect(def.contact_hertz == 10 && def.joint_hertz == 20);
    cr_expect(def.contact_damping_ratio == 3 && def.joint_damping_ratio == 4);
    cr_expect(def.contact_slop == 0.5F && def.max_speed == 7);
    cr_expect(def.max_push_speed == 2 && def.bounce_threshold == 3);
    cr_expect(def.sleep_speed == 4 && def.hit_speed == 5);
    cr_expect(def.sleep_time == 8 && def.sleep_events);
}

Test(file, settings_are_refused_in_the_units_of_the_scene)
{
    expect_refusal("{'body_size':0,'bodies':[]}", "body_size is 0; it must be from 1e-06 to 10000");
    expect_refusal("{'body_size':-1,'units_per_meter':100,'bodies':[]}", "from 0.0001 to 1e+06");
    expect_refusal("{'body_size':'1 mm','bodies':[]}", "it must be a number");
    expect_refusal(SMALL("'contact_slop':7,"), "contact_slop is 7; it must be from 0 to 6.25");
    expect_refusal(SMALL("'contact_hertz':0,"), "contact_hertz is 0; it must be from 0.004 to");
    expect_refusal(SMALL("'hit_speed':-1,"), "hit_speed is -1; it must be at least 0");
    expect_refusal(SHAPE("'circle':1e-6"), "unless body_size is smaller");
}

Test(file, the_limits_that_a_refusal_states_are_accepted)
{
    scene_settings settings;
    (void)def_of(SMALL("'contact_hertz':0.004,'joint_hertz':0.004,'sleep_speed':2.5e-5,"
                       "'sleep_time':0.00025,'max_speed':0.0001,'contact_damping_ratio':0,"),
                 &settings);
    scree_world_def def =
        def_of(SMALL("'contact_hertz':4e9,'joint_hertz':4e9,'contact_slop':6.25,'sleep_time':2500,"
                     "'max_push_speed':2.5e8,'sleep_speed':2.5e8,'contact_damping_ratio':1e4,"
                     "'joint_damping_ratio':1e4,"),
               &settings);
    cr_expect_eq(def.contact_slop, 1);
    (void)def_of("{'units_per_meter':0.001,'body_size':1e-6,'bodies':[]}", &settings);
}

Test(file, filters_keep_all_64_bits)
{
    scene s;
    cr_assert_eq(parse(&s, SHAPE("'circle':1,'category':9223372036854775809,'mask':-2"), NULL),
                 SCREE_OK);
    cr_expect_eq(s.shapes[1].def.category, 0x8000000000000001);
    cr_expect_eq(s.shapes[1].def.mask, 0xfffffffffffffffe);
    scene_free(&s);
}

Test(file, every_key_is_written_as_it_was_read)
{
    char *text = with_double_quotes(
        "{'scree':1,'units_per_meter':2,'body_size':0.5,'y_down':true,'gravity':[1,-0.0],'dt':0.01,"
        "'substeps':2,'"
        "steps':9,"
        "'sleep':false,'continuous':false,'friction_rule':'min','restitution_rule':'product','"
        "bounce_threshold':0,'max_speed':5,'contact_hertz':90,"
        "'contact_damping_ratio':3,'contact_slop':0.01,'max_push_speed':4,'joint_hertz':70,"
        "'joint_damping_ratio':1,'sleep_speed':0.2,'sleep_time':2,'hit_speed':6,"
        "'sleep_events':true,'bodies':[\n"
        "{'type':'kinematic','position':[0.1,2],'angle':3.1415927,'velocity':[1,2],"
        "'angular_velocity':3,'linear_damping':1,'angular_damping':2,'gravity_scale':0,"
        "'fixed_rotation':true,'bullet':true,'shapes':[{'capsule':[1,2]},{'regular':[5,1]}]},\n"
        "{'shapes':[{'polygon':[[0,0],[1,0],[0,1]],'offset':[1,2],'angle':1,'round':0.1,"
        "'density':2,'friction':0.1,'static_friction':0.2,'restitution':1,"
        "'rolling_resistance':0.5,'surface_speed':-2,'category':4,"
        "'mask':'0xfffffffffffffffe','group':-2147483648,'one_way':true}]}\n],'joints':[\n"
        "{'type':'revolute','bodies':[0,1],'anchor':[0.1,2]},\n"
        "{'type':'wheel','bodies':[null,1],'anchors':[[0,1],[2,3]],'axis':[0,2],'collide':true,"
        "'break_force':5,'break_torque':6,'linear':{'hertz':1,'damping_ratio':2,'rest':3,"
        "'spring_force':4,'lower':-1},'angular':{'motor_speed':1,'motor_force':2,'upper':1}}\n],'"
        "ignore':[\n"
        "{'bodies':[0,1]},\n{'bodies':[1,0],'until_parted':true}\n]}\n");
    scene s;
    cr_assert_eq(parse(&s, text, NULL), SCREE_OK);
    char *written = text_of(&s);
    cr_expect_str_eq(written, text);
    free(written);
    free(text);
    scene_free(&s);
}
