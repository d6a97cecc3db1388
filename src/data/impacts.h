/* What events need of a contact beyond its record, taken while its batch is still at hand. */
#pragma once

typedef struct impact {
    float speed; /* of approach, at a bounce or as the step began; 0 if nothing pressed, or no shape
                    asks */
    float along; /* where it landed, as in `manifold` */
    float impulse; /* along the normal, over the step and with the bounce */
} impact;
