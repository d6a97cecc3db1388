/* Plane geometry in lanes. A rotation is the unit vector (cos, sin). */
#pragma once

#include "gather.h"

typedef struct lanes2 {
    lanes x, y;
} lanes2;

INLINE lanes2 add2(lanes2 a, lanes2 b)
{
    return (lanes2){add(a.x, b.x), add(a.y, b.y)};
}

INLINE lanes2 sub2(lanes2 a, lanes2 b)
{
    return (lanes2){sub(a.x, b.x), sub(a.y, b.y)};
}

INLINE lanes2 scale(lanes2 a, lanes k)
{
    return (lanes2){mul(a.x, k), mul(a.y, k)};
}

INLINE lanes2 pick2(lanes mask, lanes2 yes, lanes2 no)
{
    return (lanes2){pick(mask, yes.x, no.x), pick(mask, yes.y, no.y)};
}

INLINE lanes2 flip_sign2(lanes2 a, lanes sign)
{
    return (lanes2){flip_sign(a.x, sign), flip_sign(a.y, sign)};
}

INLINE lanes2 flush2(lanes2 a, lanes least)
{
    return (lanes2){flush(a.x, least), flush(a.y, least)};
}

INLINE lanes dot(lanes2 a, lanes2 b)
{
    return add(mul(a.x, b.x), mul(a.y, b.y));
}

INLINE lanes cross(lanes2 a, lanes2 b)
{
    return sub(mul(a.x, b.y), mul(a.y, b.x));
}

/* A quarter turn anticlockwise. */
INLINE lanes2 perp(lanes2 a)
{
    return (lanes2){negate(a.y), a.x};
}

INLINE lanes2 rotate(lanes2 rotation, lanes2 a)
{
    return (lanes2){sub(mul(rotation.x, a.x), mul(rotation.y, a.y)),
                    add(mul(rotation.y, a.x), mul(rotation.x, a.y))};
}

/* Also: a's coordinates along a unit vector and along its perpendicular. */
INLINE lanes2 unrotate(lanes2 rotation, lanes2 a)
{
    return (lanes2){dot(rotation, a), cross(rotation, a)};
}

/* The half sizes of the upright box around a turned one. */
INLINE lanes2 turned_extent(lanes2 rotation, lanes2 half)
{
    lanes c = absolute(rotation.x);
    lanes s = absolute(rotation.y);
    return (lanes2){add(mul(c, half.x), mul(s, half.y)), add(mul(s, half.x), mul(c, half.y))};
}
