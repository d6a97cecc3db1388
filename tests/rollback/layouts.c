#include "transcript.h"

/* Each is of the type that RECORD names at that place. */
#define FIELD(name)                   \
    {                                 \
#name, offsetof(RECORD, name) \
    }
#define LAYOUT(...)                     \
    {                                   \
        sizeof(RECORD), (const field[]) \
        {                               \
            __VA_ARGS__,                \
            {                           \
                0                       \
            }                           \
        }                               \
    }

static const field WHOLE[] = {{"value", 0}, {0}};
const layout BYTE_LAYOUT = {1, WHOLE}, WORD_LAYOUT = {4, WHOLE}, HANDLE_LAYOUT = {8, WHOLE};

#define RECORD scree_error
const layout ERROR_LAYOUT = LAYOUT(FIELD(status), FIELD(index), FIELD(message));
#undef RECORD

#define RECORD scree_stats
const layout STATS_LAYOUT =
    LAYOUT(FIELD(steps), FIELD(bodies), FIELD(awake), FIELD(asleep), FIELD(lost), FIELD(shapes),
           FIELD(joints), FIELD(contacts), FIELD(seams), FIELD(tiles));
#undef RECORD

#define RECORD scree_world_def
const layout WORLD_LAYOUT =
    LAYOUT(FIELD(size), FIELD(gravity), FIELD(substeps), FIELD(contact_hertz), FIELD(max_speed),
           FIELD(sleep), FIELD(continuous), FIELD(sleep_events), FIELD(joint_hertz));
#undef RECORD

#define RECORD scree_body_state
const layout BODY_LAYOUT =
    LAYOUT(FIELD(pose), FIELD(velocity), FIELD(center), FIELD(mass), FIELD(inertia), FIELD(type),
           FIELD(flags), FIELD(tag), FIELD(awake), FIELD(shape_count), FIELD(lost),
           FIELD(joint_count), FIELD(damping));
#undef RECORD

#define RECORD scree_precise_pose
const layout PRECISE_LAYOUT = LAYOUT(FIELD(position), FIELD(angle));
#undef RECORD

#define RECORD scree_aabb
const layout BOUNDS_LAYOUT = LAYOUT(FIELD(min), FIELD(max));
#undef RECORD

#define RECORD scree_shape_state
const layout SHAPE_LAYOUT = LAYOUT(FIELD(body), FIELD(tag), FIELD(filter), FIELD(material),
                                   FIELD(flags), FIELD(piece_count), FIELD(group));
#undef RECORD

#define RECORD scree_ignored_pair
const layout IGNORED_LAYOUT = LAYOUT(FIELD(a), FIELD(b), FIELD(mode));
#undef RECORD

#define RECORD scree_joint_state
const layout JOINT_LAYOUT =
    LAYOUT(FIELD(force), FIELD(torque), FIELD(angle), FIELD(position), FIELD(separation),
           FIELD(anchor_a), FIELD(anchor_b), FIELD(type), FIELD(flags), FIELD(tag));
#undef RECORD

#define RECORD scree_joint_def
const layout JOINT_DEF_LAYOUT =
    LAYOUT(FIELD(size), FIELD(body_a), FIELD(anchor_a), FIELD(axis), FIELD(flags), FIELD(linear),
           FIELD(angular), FIELD(break_force), FIELD(tag), FIELD(offset));
#undef RECORD

#define RECORD scree_touch
const layout TOUCH_LAYOUT = LAYOUT(FIELD(shape), FIELD(other), FIELD(normal), FIELD(points),
                                   FIELD(gaps), FIELD(point_count), FIELD(impulse),
                                   FIELD(normal_forces), FIELD(friction_force), FIELD(touching));
#undef RECORD

#define RECORD scree_contact
const layout CONTACT_LAYOUT =
    LAYOUT(FIELD(a), FIELD(b), FIELD(normal), FIELD(points), FIELD(gaps), FIELD(normal_forces),
           FIELD(friction_force), FIELD(point_count), FIELD(touching), FIELD(awake));
#undef RECORD

#define RECORD scree_contact_event
const layout CONTACT_EVENT_LAYOUT = LAYOUT(FIELD(a), FIELD(b), FIELD(type));
#undef RECORD

#define RECORD scree_hit_event
const layout HIT_LAYOUT =
    LAYOUT(FIELD(a), FIELD(b), FIELD(point), FIELD(normal), FIELD(speed), FIELD(impulse));
#undef RECORD

#define RECORD scree_sensor_event
const layout SENSOR_EVENT_LAYOUT = LAYOUT(FIELD(sensor), FIELD(visitor), FIELD(type));
#undef RECORD

#define RECORD scree_body_event
const layout BODY_EVENT_LAYOUT = LAYOUT(FIELD(body), FIELD(tag), FIELD(type));
#undef RECORD

#define RECORD scree_joint_event
const layout JOINT_EVENT_LAYOUT =
    LAYOUT(FIELD(joint), FIELD(body_a), FIELD(body_b), FIELD(tag), FIELD(force), FIELD(torque));
#undef RECORD

#define RECORD scree_moved_body
const layout MOVED_LAYOUT = LAYOUT(FIELD(body), FIELD(tag), FIELD(transform));
#undef RECORD

#define RECORD scree_query_hit
const layout QUERY_LAYOUT = LAYOUT(FIELD(shape), FIELD(body), FIELD(shape_tag), FIELD(body_tag),
                                   FIELD(point), FIELD(normal), FIELD(fraction), FIELD(initial));
#undef RECORD

#define RECORD scree_drawn_piece
const layout DRAWN_PIECE_LAYOUT = LAYOUT(FIELD(body), FIELD(shape), FIELD(convex), FIELD(rotation),
                                         FIELD(type), FIELD(flags), FIELD(speed), FIELD(island));
#undef RECORD

#define RECORD scree_drawn_contact
const layout DRAWN_CONTACT_LAYOUT =
    LAYOUT(FIELD(a), FIELD(b), FIELD(point), FIELD(normal), FIELD(gap), FIELD(awake));
#undef RECORD

#define RECORD scree_drawn_joint
const layout DRAWN_JOINT_LAYOUT =
    LAYOUT(FIELD(joint), FIELD(center_a), FIELD(anchor_a), FIELD(anchor_b), FIELD(center_b),
           FIELD(type), FIELD(flags));
#undef RECORD
