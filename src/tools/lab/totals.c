#include "lab/totals.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

/* `words` ends with a null. */
static bool is_among(const char *const *words, const char *word, size_t length)
{
    for (; *words; words++)
        if (strlen(*words) == length && strncasecmp(*words, word, length) == 0)
            return true;
    return false;
}

static bool names_a_total(const char *label)
{
    static const char *const at_either_end[] = {"total", "totals", "subtotal", "sub-total", NULL};
    static const char *const alone[] = {"sum",  "average", "mean",   "summe",  "gesamt",
                                        "suma", "somme",   "totale", "totaal", NULL};
    size_t end = strcspn(label, ":(");
    while (end && label[end - 1] == ' ')
        end--;
    size_t last_word = end;
    while (last_word && label[last_word - 1] != ' ')
        last_word--;
    return is_among(alone, label, end) || is_among(at_either_end, label, strcspn(label, " :(")) ||
           is_among(at_either_end, label + last_word, end - last_word);
}

bool is_labelled_total(const csv_row *row)
{
    for (uint32_t column = 0; column < row->count; column++)
        if (isalpha((unsigned char)row->cells[column][0]))
            return names_a_total(row->cells[column]);
    return false;
}

static double coordinate(const recorded_box *box, int field)
{
    return field < 2 ? box->bounds.min[field] : box->bounds.max[field - 2];
}

bool last_is_sum(const recorded_box *boxes, uint32_t count)
{
    /* A sum of one row is a repeated box, which is common. */
    if (count < 3)
        return false;
    bool any = false;
    for (int field = 0; field < 4; field++) {
        double sum = 0;
        for (uint32_t i = 0; i < count - 1; i++)
            sum += coordinate(&boxes[i], field);
        /* A total may be written with as few as six digits. */
        if (fabs(coordinate(&boxes[count - 1], field) - sum) > 1e-5 * fabs(sum) + 1e-12)
            return false;
        any |= sum != 0;
    }
    return any;
}
