#include "scene/platformer.h"

#include "scene/builtin.h"

#include <math.h>

enum { TILE = PLATFORMER_TILE, FLOOR_ROW = 19, BOARD = 8, DEBRIS_PITCH = 11 };

static const float BELT_SPEED = 90;

/* X is a crate, and the other symbols are in TILES. */
/* clang-format off */
static const char MAP[PLATFORMER_ROWS][PLATFORMER_COLUMNS + 1] = {
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#               ##                                         #",
    "#X      X      S##Z   X                                    #",
    "#=====>>>>>>>#############======#########        #######   #",
    "#                                                          #",
    "#                                                          #",
    "#  ===                     ====                            #",
    "#                                                          #",
    "#                                                          #",
    "#==          ^##v        ====                              #",
    "#          ab####v    X                                    #",
    "#     123#########cd  XX                                   #",
    "#####################################<<<<<<####        #####",
    "###############################################       S#####",
    "############################################################",
};
/* clang-format on */

/* Heights are in pixels above the bottom of the tile's cell. */
static const struct tile {
    char symbol;
    bool one_way;
    int left, right, bottom;
    int belt; /* the direction in which it carries */
} TILES[] = {
    {'#', .left = 32, .right = 32},
    /* Steps. */
    {'1', .left = 8, .right = 8},
    {'2', .left = 16, .right = 16},
    {'3', .left = 24, .right = 24},
    /* Slopes of 27, 45 and 63 degrees. The last is too steep to walk up. */
    {'a', .left = 0, .right = 16},
    {'b', .left = 16, .right = 32},
    {'c', .left = 32, .right = 16},
    {'d', .left = 16, .right = 0},
    {'^', .left = 0, .right = 32},
    {'v', .left = 32, .right = 0},
    {'S', .left = 0, .right = 64},
    {'Z', .left = 64, .right = 0},
    {'=', .left = 32, .right = 32, .bottom = 32 - BOARD, .one_way = true},
    {'<', .left = 32, .right = 32, .belt = -1},
    {'>', .left = 32, .right = 32, .belt = 1},
    {0},
};

/* A press, a ferry across the pit, and a lift to the upper floor. */
const platformer_lift PLATFORMER_LIFTS[LIFT_COUNT] = {
    {.home = {44.5F, 15.5F}, .size = {2, 2}, .travel = {0, 2.5F}, .period = 4},
    {.home = {48.5F, 19.25F}, .size = {3, 0.5F}, .travel = {4, 0}, .period = 6},
    {.home = {57.5F, 18.875F},
     .size = {3, 0.25F},
     .travel = {0, -8.75F},
     .period = 8,
     .one_way = true},
};

/* At a place that is given in tiles. */
static scene_body body_of_type(scree_body_type type, double column, double row)
{
    scene_body body = body_at(column * TILE, row * TILE);
    body.def.type = type;
    return body;
}

static void add_player(scene *s)
{
    scene_shape outline = capsule_shape(PLAYER_HEIGHT - PLAYER_WIDTH, PLAYER_WIDTH / 2.0);
    outline.geometry.angle = (float)M_PI_2;
    outline.def.mask = 0;
    add_simple_body(s,
                    body_of_type(SCREE_BODY_KINEMATIC, 4.5, FLOOR_ROW - 0.5 * PLAYER_HEIGHT / TILE),
                    outline);
}

static void add_lift(scene *s, const platformer_lift *lift)
{
    scene_shape deck = box_shape((double)lift->size.x * TILE, (double)lift->size.y * TILE);
    deck.def.flags = lift->one_way ? SCREE_SHAPE_ONE_WAY : 0;
    add_simple_body(
        s, body_of_type(SCREE_BODY_KINEMATIC, (double)lift->home.x, (double)lift->home.y), deck);
}

static void add_tile(scene *s, const struct tile *tile, int column, int row)
{
    scree_vec2 *corners = take(s, 4, sizeof *corners);
    if (!corners)
        return;
    uint32_t count = 0;
    corners[count++] = point_at(0, -tile->bottom);
    corners[count++] = point_at(TILE, -tile->bottom);
    if (tile->right)
        corners[count++] = point_at(TILE, -tile->right);
    if (tile->left)
        corners[count++] = point_at(0, -tile->left);
    scene_shape shape = traced(SCREE_GEOMETRY_POLYGON, corners, count);
    shape.def.flags = tile->one_way ? SCREE_SHAPE_ONE_WAY : 0;
    shape.def.surface_speed = (float)tile->belt * BELT_SPEED;
    add_simple_body(s, body_of_type(SCREE_BODY_STATIC, column, row + 1), shape);
}

static void add_cell(scene *s, int column, int row)
{
    for (const struct tile *tile = TILES; tile->symbol; tile++)
        if (tile->symbol == MAP[row][column])
            add_tile(s, tile, column, row);
    if (MAP[row][column] == 'X') {
        scene_shape crate = box_shape(30, 30);
        crate.def.density = 0.25F;
        add_simple_body(s, body_of_type(SCREE_BODY_DYNAMIC, column + 0.5, row + 0.5), crate);
    }
}

static void add_turning_bar(scene *s, double column, double row)
{
    scene_body bar = body_of_type(SCREE_BODY_KINEMATIC, column, row);
    bar.def.angular_velocity = 0.4F;
    add_simple_body(s, bar, box_shape(6 * TILE, 12));
}

static void add_seesaw(scene *s, double column)
{
    scene_body plank = body_of_type(SCREE_BODY_DYNAMIC, column, FLOOR_ROW - 0.75);
    scene_joint pivot = joint_at(SCREE_JOINT_REVOLUTE, s->body_count, s->body_count + 1,
                                 (double)plank.def.position.x, (double)plank.def.position.y);
    scene_body stand = body_of_type(SCREE_BODY_STATIC, column, FLOOR_ROW - 0.25);
    stand.def.angle = -(float)M_PI_2;
    add_simple_body(s, stand, regular_shape(3, TILE / 2.0));
    plank.def.angle = -0.2F;
    add_simple_body(s, plank, box_shape(6 * TILE, BOARD));
    scene_add_joint(s, pivot);
}

/* Rows of `width` pieces, from `row` upwards and centred on `column`. */
static void add_debris(scene *s, uint32_t count, uint32_t width, double column, double row,
                       scene_random *random)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t layer = i / width;
        double x = (i % width - width / 2.0) * DEBRIS_PITCH + random_uniform(random, -0.5, 0.5);
        scene_body piece = body_at(column * TILE + x, row * TILE - (layer + 0.5) * DEBRIS_PITCH);
        piece.def.angle = (float)rounded(random_uniform(random, -3, 3), 3);
        add_simple_body(s, piece, regular_shape(3 + random_below(random, 4), 5));
    }
}

void build_platformer(scene *s, uint32_t bodies, scene_random *random)
{
    s->settings = scene_default_settings(TILE, TILE, true);
    s->settings.gravity.y *= 2;
    add_player(s);
    for (int i = 0; i < LIFT_COUNT; i++)
        add_lift(s, &PLATFORMER_LIFTS[i]);
    add_turning_bar(s, 45, 10.5);
    for (int row = 0; row < PLATFORMER_ROWS; row++)
        for (int column = 0; column < PLATFORMER_COLUMNS; column++)
            add_cell(s, column, row);
    add_seesaw(s, 33);

    /* The lower floor has room for a small heap. The rest falls on the upper one. */
    uint32_t below = bodies < 60 ? bodies : 60, above = bodies - below;
    add_debris(s, below, 10, 27, FLOOR_ROW, random);
    add_debris(s, above, (uint32_t)fmin(1 + sqrt(above), 120), 36, 7, random);
}
