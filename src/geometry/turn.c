#include "geometry/turn.h"

/* The product of two floats is exact in a double. */
static double product(float a, float b)
{
    return (double)a * (double)b;
}

int turn_sign_exactly(vec2 a, vec2 b, vec2 c)
{
    enum { TERMS = 6 };
    double term[TERMS] = {product(a.x, b.y),  -product(a.y, b.x), product(b.x, c.y),
                          -product(b.y, c.x), product(c.x, a.y),  -product(c.y, a.x)};
    /* Each addition leaves its rounding error behind, so the total never changes, and each term
     * ends up outweighing all those before it. */
    for (int i = 1; i < TERMS; i++) {
        for (int j = 0; j < i; j++) {
            double sum = term[i] + term[j];
            double taken = sum - term[i];
            term[j] = (term[i] - (sum - taken)) + (term[j] - taken);
            term[i] = sum;
        }
    }
    for (int i = TERMS; i-- > 0;)
        if (term[i] != 0)
            return term[i] > 0 ? 1 : -1;
    return 0;
}
