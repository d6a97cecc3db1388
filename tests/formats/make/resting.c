/* Bodies at rest, awake and asleep, with the contacts and overlaps that have been reported for
 * them. */
#include "builder.h"

#include <stdbool.h>

enum { HEIGHT = 4, LINKS = 4, SETTLING_STEPS = 400, DROWSY_STEPS = 75 };

typedef struct stack {
    scree_body body[HEIGHT];
} stack;

/* Crates of unlike weights, the heaviest on top, which sink at once without their old impulses. */
static stack add_stack(builder *b, float x, scree_shape_def crate, uint32_t flags, const char *list)
{
    stack s;
    for (int i = 0; i < HEIGHT; i++) {
        scree_body_def def = body_at(SCREE_BODY_DYNAMIC, x, 0.5F + (float)i);
        def.flags = flags;
        def.tag = crate.tag = (uint64_t)(100 + x) * 10 + (uint64_t)i;
        crate.tag += 1ULL << 40;
        crate.density = 1 + (float)i;
        s.body[i] = add_body(b, def, crate);
        note(b, list, s.body[i].id);
    }
    return s;
}

static void add_hanging_chain(builder *b, float x, uint32_t flags, const char *list)
{
    scree_shape_def link = shape_of(b, box(0.2F, 1.2F));
    scree_body above = {0};
    for (int i = 0; i < LINKS; i++) {
        scree_body_def def = body_at(SCREE_BODY_DYNAMIC, x, 9.5F - (float)i);
        def.flags = flags;
        scree_body body = add_body(b, def, link);
        /* The links overlap, and only the joint keeps them from colliding. */
        scree_joint_def pin = joint_between(SCREE_JOINT_REVOLUTE, above, body);
        pin.flags = SCREE_JOINT_IN_WORLD;
        pin.anchor_a = pin.anchor_b = (scree_vec2){x, 10 - (float)i};
        add_joint(b, pin);
        note(b, list, body.id);
        above = body;
    }
}

/* Weights that a spring, a motor and each limit hold up, by sliding and by turning. */
static void add_held_weights(builder *b, scree_shape_def crate)
{
    scree_shape_def heavy = crate;
    heavy.density = 10;
    for (int i = 0; i < 8; i++) {
        bool turns = i >= 4;
        scree_body_def def = body_at(SCREE_BODY_DYNAMIC, 4 * (float)i, 20);
        def.flags = SCREE_BODY_NEVER_SLEEP;
        def.linear_damping = def.angular_damping = 4;
        scree_body body = add_body(b, def, crate);
        scree_joint_def joint = joint_between(turns ? SCREE_JOINT_REVOLUTE : SCREE_JOINT_PRISMATIC,
                                              (scree_body){0}, body);
        float side = i % 2 ? 1 : -1;
        joint.flags = SCREE_JOINT_IN_WORLD;
        joint.anchor_a = joint.anchor_b = (scree_vec2){def.position.x + side * 0.5F, 20};
        joint.axis = (scree_vec2){0.5F, side};
        scree_joint_motion *motion = turns ? &joint.angular : &joint.linear;
        if (i % 4 < 2) {
            motion->lower = -0.1F;
            motion->upper = 0.1F;
        } else if (i % 4 == 2) {
            motion->motor_force = 500;
        } else {
            motion->hertz = 10;
            motion->damping_ratio = 1;
        }
        add_joint(b, joint);
        note(b, "steady", body.id);

        /* A lone joint is solved in one pass, and would not miss its old impulses. */
        def.position.y -= 2;
        scree_body load = add_body(b, def, heavy);
        joint = joint_between(SCREE_JOINT_REVOLUTE, body, load);
        joint.anchor_b.y = 2;
        add_joint(b, joint);
        note(b, "steady", load.id);
    }
}

/* Two bars in a shallow V, whose joints pull sideways as well as up. */
static void add_truss(builder *b)
{
    scree_shape_def bar = shape_of(b, box(2, 0.1F));
    scree_body bars[2];
    scree_joint_def pin;
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        scree_body_def def = body_at(SCREE_BODY_DYNAMIC, 0.96F * side, 30.28F);
        def.angle = 0.2838F * side;
        def.flags = SCREE_BODY_NEVER_SLEEP;
        bars[i] = add_body(b, def, bar);
        note(b, "steady", bars[i].id);
        pin = joint_between(SCREE_JOINT_REVOLUTE, (scree_body){0}, bars[i]);
        pin.flags = SCREE_JOINT_IN_WORLD;
        pin.anchor_a = pin.anchor_b = (scree_vec2){1.92F * side, 30.56F};
        add_joint(b, pin);
    }
    pin.body_a = bars[0];
    pin.anchor_a = pin.anchor_b = (scree_vec2){0, 30};
    add_joint(b, pin);
}

static void add_rider(builder *b, scree_body_def ground, scree_shape_def surface,
                      scree_shape_def crate)
{
    add_body(b, ground, surface);
    scree_body_def def = body_at(SCREE_BODY_DYNAMIC, ground.position.x, ground.position.y + 0.75F);
    def.angle = ground.angle;
    def.flags = SCREE_BODY_NEVER_SLEEP;
    note(b, "steady", add_body(b, def, crate).id);
}

/* A crate on each of a one-way plank, a conveyor, a lift, a slope and a joint of a chain. */
static void add_riders(builder *b, scree_shape_def crate)
{
    scree_shape_def plank = shape_of(b, box(20, 0.5F)), one_way = plank, belt = plank;
    one_way.flags = SCREE_SHAPE_ONE_WAY;
    add_rider(b, body_at(SCREE_BODY_STATIC, -40, 10), one_way, crate);
    belt.surface_speed = 0.5F;
    add_rider(b, body_at(SCREE_BODY_STATIC, -40, 15), belt, crate);
    scree_body_def lift = body_at(SCREE_BODY_KINEMATIC, -40, 30);
    lift.velocity = (scree_vec2){0.25F, 0.5F};
    add_rider(b, lift, plank, crate);
    scree_body_def slope = body_at(SCREE_BODY_STATIC, -40, 22);
    slope.angle = 0.3F;
    add_rider(b, slope, plank, crate);
    static const scree_vec2 line[] = {{-3, 0.25F}, {0, 0.25F}, {3, 0.25F}};
    scree_geometry_def chain = {.type = SCREE_GEOMETRY_CHAIN, .points = line, .point_count = 3};
    add_rider(b, body_at(SCREE_BODY_STATIC, -40, 5), shape_of(b, chain), crate);
}

/* A puck slides through the save. The last step stops a bullet at a wall, so its hit is due, and
 * reports the hit of a ball that has not quite landed, which must not be reported again. */
static void add_fast_bodies(builder *b)
{
    scree_shape_def puck = shape_of(b, box(1, 0.5F));
    puck.friction = 0.15F;
    puck.static_friction = 0.9F;
    scree_body_def def = body_at(SCREE_BODY_DYNAMIC, 40, 0.25F);
    def.velocity.x = 6;
    note(b, "sliding", add_body(b, def, puck).id);
    run(b, 10);

    add_body(b, body_at(SCREE_BODY_STATIC, 60, 10), shape_of(b, box(0.2F, 4)));
    scree_shape_def shot = shape_of(b, circle(0.1F));
    shot.flags = SCREE_SHAPE_HIT_EVENTS;
    def = body_at(SCREE_BODY_DYNAMIC, 59, 10);
    def.velocity.x = 120;
    def.flags = SCREE_BODY_BULLET;
    note(b, "hitting", add_body(b, def, shot).id);

    scree_shape_def ball = shape_of(b, circle(0.5F));
    ball.flags = SCREE_SHAPE_HIT_EVENTS;
    def = body_at(SCREE_BODY_DYNAMIC, 70, 0.5178F);
    def.velocity.y = -0.8F;
    def.gravity_scale = 0;
    add_body(b, def, ball);
    run(b, 1);
}

builder build_resting(void)
{
    scree_world_def settings = default_settings();
    settings.substeps = 6;
    settings.sleep_time = 2;
    settings.hit_speed = 0.3F;
    settings.sleep_events = 1;
    builder b = start_world(settings, 1.0F / 50);
    leave_free_slots(&b);
    add_body(&b, body_at(SCREE_BODY_STATIC, 0, -1), shape_of(&b, box(200, 2)));
    scree_shape_def zone = shape_of(&b, box(30, 1.5F));
    zone.flags = SCREE_SHAPE_SENSOR;
    add_body(&b, body_at(SCREE_BODY_STATIC, 10, 1), zone);

    scree_shape_def plain = shape_of(&b, box(1, 1)), crate = plain;
    crate.flags = SCREE_SHAPE_CONTACT_EVENTS;
    stack awake = add_stack(&b, 0, crate, SCREE_BODY_NEVER_SLEEP, "steady");
    for (int i = 0; i < HEIGHT; i++)
        note(&b, "awake_stack", awake.body[i].id);
    stack asleep = add_stack(&b, 3, crate, 0, "sleeping_stack");
    stack waking = add_stack(&b, 6, crate, 0, "waking_stack");
    /* A sensor that sleeps, over the body below its own. */
    zone = shape_of(&b, circle(0.8F));
    zone.flags = SCREE_SHAPE_SENSOR;
    zone.density = 0;
    add_shape(&b, asleep.body[HEIGHT - 1], zone);
    scree_body doomed = add_body(&b, body_at(SCREE_BODY_DYNAMIC, 15, 0.5F), crate);
    add_hanging_chain(&b, -10, SCREE_BODY_NEVER_SLEEP, "steady");
    add_hanging_chain(&b, -15, 0, "sleeping_chain");
    add_held_weights(&b, plain);
    add_truss(&b);
    add_riders(&b, plain);
    run(&b, SETTLING_STEPS);

    /* By the save it has been calm for most of `sleep_time`. */
    note(&b, "drowsy", add_body(&b, body_at(SCREE_BODY_DYNAMIC, 20, 0.5F), plain).id);
    run(&b, DROWSY_STEPS);
    add_fast_bodies(&b);

    /* No step has seen what follows. */
    require(scree_bodies_wake(b.world, &waking.body[1], 0, 1, &error));
    destroy_body(&b, doomed);
    leave_free_slots(&b);
    return b;
}

/* The only shape that asked for contact events is gone, and its end is still due. */
builder build_parted(void)
{
    builder b = start_world(default_settings(), 1.0F / 60);
    add_body(&b, body_at(SCREE_BODY_STATIC, 0, -1), shape_of(&b, box(20, 2)));
    scree_shape_def crate = shape_of(&b, box(1, 1));
    crate.flags = SCREE_SHAPE_CONTACT_EVENTS;
    scree_body doomed = add_body(&b, body_at(SCREE_BODY_DYNAMIC, 0, 0.5F), crate);
    run(&b, 10);
    destroy_body(&b, doomed);
    return b;
}
