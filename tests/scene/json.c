#include "scene/read.h"
#include "texts.h"

#include <criterion/criterion.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

/* `head`, `count` times `item`, and `tail`. The caller frees it. */
static char *repeated(const char *head, const char *item, size_t count, const char *tail)
{
    size_t length = strlen(item);
    char *text = malloc(strlen(head) + count * length + strlen(tail) + 1);
    cr_assert(text);
    char *end = stpcpy(text, head);
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, item);
    (void)stpcpy(end, tail);
    return text;
}

static void expect_long_refusal(const char *head, const char *item, size_t count,
                                const char *message)
{
    char *text = repeated(head, item, count, "");
    expect_refusal(text, message);
    free(text);
}

Test(json, syntax_errors_name_the_line_and_the_character)
{
    expect_refusal("{\r\n'bodies':[\r\n{},]}", "line 3, column 4");
    expect_refusal("{'\xc3\xa9\xc3\xa9':]", "line 1, column 7");
    expect_refusal("{'bodies':[\n{}", "line 2, column 2");
    expect_refusal("{'bodies':[]}\n{}", "line 2, column 1");
    expect_refusal("{'dt':NaN }", "column 7, near 'NaN'");
    expect_refusal("{'dt':1e999}", "column 11: the number 1e999 is too large");
    expect_refusal("{'bodies\\u0000':[]}", "may not hold \\u0000");
    expect_refusal("{'\xff':1}", "UTF8");
}

Test(json, what_is_not_a_scene_is_named)
{
    expect_refusal("\xef\xbb\xbf", "the file is empty");
    expect_refusal("\xff\xfe{", "UTF-16");
    expect_refusal("[]", "the file is a list");
    expect_refusal("7", "the file is a number");
    expect_refusal("{'bodies':[],'unheard_of':1,'scree':2}", "scree is 2");
}

Test(json, repeated_keys_are_refused_at_any_depth)
{
    expect_refusal("{'dt':1,'bodies':[],'d\\u0074':1}", "dt is a duplicate key");
    expect_refusal("{'bodies':[{},{'shapes':[{'circle':1,'circle':1}]}]}",
                   "bodies[1].shapes[0].circle is a duplicate key");
}

Test(json, limits_are_met_before_the_text_ends)
{
    expect_long_refusal("[", "0,", SCENE_MAX_BODIES + 1, "a list is too long");
    expect_long_refusal("{'bodies':", "[", 100000, "nested past the depth limit");
}

Test(json, integers_keep_64_bits_and_larger_ones_are_numbers)
{
    scene s = scene_of("{'max_speed':100000000000000000000,'hit_speed':10000000000000000000,"
                       "'bodies':[{'shapes':[{'circle':1,'category':18446744073709551615,"
                       "'mask':-9223372036854775807}]}]}",
                       NULL);
    cr_expect_eq(s.settings.max_speed, 1e20F);
    cr_expect_eq(s.settings.hit_speed, 1e19F);
    cr_expect_eq(s.shapes[0].def.category, UINT64_MAX);
    cr_expect_eq(s.shapes[0].def.mask, 0x8000000000000001);
    scene_free(&s);
}

Test(json, the_largest_float_is_read_as_it_is_written)
{
    scene s = scene_empty();
    s.settings.max_speed = FLT_MAX;
    char *text = text_of(&s);
    s = scene_of(text, NULL);
    cr_expect_eq(s.settings.max_speed, FLT_MAX);
    free(text);
    scene_free(&s);
    expect_refusal("{'max_speed':3.4028236e38,'bodies':[]}", "within the range of a float");
}

/* 1,800,000 bodies as `scree export` writes them are more than 128 MB. */
Test(json, a_long_export_is_read_in_a_few_times_its_size)
{
    enum { BODIES = 1800000 };
    char *text = repeated(
        "{\"bodies\":[\n",
        "{\"position\":[-123.4567,1234.5678],\"angle\":0.1234,\"shapes\":[{\"circle\":0.4321}]},\n",
        BODIES - 1, "{\"angle\":3}]}");
    size_t length = strlen(text);
    cr_assert_gt(length, 128 << 20);
    json_node *root;
    cr_assert_eq(json_parse(text, length, &root, NULL), SCREE_OK);
    cr_expect_lt(root->span * sizeof *root, 4 * length);
    free(text);
    scene s;
    cr_assert_eq(scene_from_json(&s, root, &(scene_choices){0}, NULL), SCREE_OK);
    cr_assert_eq(s.body_count, BODIES);
    cr_expect_eq(s.bodies[BODIES - 1].def.angle, 3);
    scene_free(&s);
    free(root);
}
