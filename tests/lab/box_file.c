#include "lab/benchmark.h"
#include "scene/random.h"

#include <criterion/criterion.h>
#include <string.h>

#define HEADER "min_x,min_y,max_x,max_y\n"

static lab_boxes *parse(const char *text)
{
    lab_boxes *boxes;
    scree_error error;
    cr_assert_eq(lab_boxes_parse(text, strlen(text), &boxes, &error), SCREE_OK, "%s\n%s", text,
                 error.message);
    return boxes;
}

static void expect_refusal(const char *text, const char *message)
{
    lab_boxes *boxes;
    scree_error error;
    cr_assert_neq(lab_boxes_parse(text, strlen(text), &boxes, &error), SCREE_OK, "%s", text);
    cr_expect(strstr(error.message, message), "wanted '%s', got '%s'", message, error.message);
}

static benchmark_result run_benchmark(const char *text)
{
    lab_boxes *boxes = parse(text);
    benchmark_def def = {.count = 1, .frames = boxes->frame_count};
    scree_broadphase_def_init(&def.broadphase, sizeof def.broadphase);
    benchmark_result result;
    scree_error error;
    cr_assert_eq(benchmark_run(&def, boxes, &result, &error), SCREE_OK, "%s", error.message);
    lab_boxes_close(boxes);
    return result;
}

Test(box_file, every_way_of_saving_gives_the_same_boxes)
{
    static const char *const forms[] = {
        HEADER "-1.5,0,2,1\n3,4,5,6.25\n",
        "\xef\xbb\xbfmin_x,min_y,max_x,max_y\r\n-1.5,0,2,1\r\n3,4,5,6.25",
        "min_x,min_y,max_x,max_y\r-1.5,0,2,1\r3,4,5,6.25\r",
        "sep=;\nmin_x;min_y;max_x;max_y\n-1,5;0;2;1\n;;;\n3;4;5;6,25\n",
        "\tMin X (m)\tMIN_Y\txmax\tmaxY\n\t-1,5\t0\t2\t1\n\t3\t4\t5\t6,25\n",
        "Level 3; 12\" boxes, min_x first\n\n" HEADER "\n-1.5,0,2,1\n , ,,\n3,4,5,6.25,,\n",
        "max_y,name,max_x,min_y,min_x\n1,\"a,\n\"\"b\"\"\",2,0,-1.5\n6.25,#2,5,4,3\n",
        HEADER "\"-1,5\",\"0\", 2 ,1\xc2\xa0\n# a note\n" HEADER "+3,4e0,5,\"6,25\"\n",
        HEADER "\xe2\x88\x92"
               "1.5,0,2,1\n3,4,5,6.25\n",
    };
    const double wanted[2][4] = {{-1.5, 0, 2, 1}, {3, 4, 5, 6.25}};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        lab_boxes *boxes = parse(forms[i]);
        cr_assert(boxes->frame.count == 2 && boxes->frame_count == 1, "%s", forms[i]);
        for (int k = 0; k < 4; k++)
            cr_expect(boxes->exact[k / 2].min[k % 2] == wanted[k / 2][k % 2] &&
                          boxes->exact[k / 2].max[k % 2] == wanted[k / 2][2 + k % 2],
                      "%s", forms[i]);
        lab_boxes_close(boxes);
    }
}

Test(box_file, a_bad_row_is_refused_by_its_line)
{
    expect_refusal("title\r\n\r\n" HEADER "0,0,1,1\r\n\r\n0,2,1,1\r\n",
                   "line 6: min_y (2) is above max_y (1)");
    expect_refusal("note," HEADER "\"two\nlines\",0,0,1,1\n,0,0,nan,1", "line 4: max_x is 'nan'");
    expect_refusal(HEADER "0,0,1e999,1\n", "must be finite");
    expect_refusal(HEADER "0,0,1e31,1\n", "1e30");
    expect_refusal(HEADER "0,0,1\n", "line 2: max_y is empty");
    expect_refusal(HEADER "0,0,1,1m\n", "line 2: max_y is '1m'");
    expect_refusal(HEADER "0,0,1,5,2\n", "line 2: 5 cells");
    expect_refusal(HEADER "10000000.2,0,10000000.1,1\n", "line 2: min_x");
    expect_refusal("min_x,min_y,max_x,max_y,note\n0,0,1,1,\"a\n0,0,1,1,b\n", "line 2: a quotation");
    expect_refusal("static," HEADER "2,0,0,1,1\n", "line 2: static is '2'");
    expect_refusal("mask," HEADER "18446744073709551616,0,0,1,1\n", "64 bits");
}

#define NAMED "name," HEADER

/* Each box of these files has its own number as its min_x. */
static void expect_boxes(const char *text, uint32_t count, const char *note)
{
    lab_boxes *boxes = parse(text);
    cr_assert_eq(boxes->frame.count, count, "%s", text);
    for (uint32_t i = 0; i < count; i++)
        cr_expect_eq(boxes->exact[i].min[0], i, "%s", text);
    cr_assert_eq(boxes->notes.count, note != NULL, "%s", text);
    cr_expect(!note || strstr(boxes->notes.text[0], note), "%s", boxes->notes.text[0]);
    lab_boxes_close(boxes);
}

Test(box_file, quotation_marks_within_a_cell_lose_no_row)
{
    expect_boxes(NAMED "a,0,0,9,9\n\"Big\" crate,1,0,9,9\nc,2,0,9,9\nd,3,0,9,9\n\"e\",4,0,9,9\n", 5,
                 NULL);
    expect_boxes(NAMED "\"Big, red\" \"old\" one,\"0\",0,9,9\r\n12\" box,1,0,\"9\"\t,9", 2, NULL);
    expect_boxes("min_x;min_y;max_x;max_y;note\n0;0;9;9;\"a\"b\n1;0;9;9;\"c\" d", 2, NULL);
    expect_boxes("\"Level 1\" boxes\n" HEADER "0,0,9,9\n1,0,9,9\n", 2, NULL);
    expect_boxes(NAMED "\"a, b, c,\n#d, e, 1\",0,0,9,9\n", 1, NULL);
    expect_refusal(HEADER "0,0,\"1\"5,9\n", "line 2: max_x is '1\" 5'");
}

Test(box_file, a_quotation_mark_that_would_hide_rows_is_refused_by_its_line)
{
    expect_refusal(NAMED "\"Big,0,0,9,9\nb,1,0,9,9\n\"c\",2,0,9,9\n",
                   "line 2: a quotation mark is not closed until line 4");
    expect_refusal(NAMED "a,0,0,9,9\n\",1,0,9,9\n\",2,0,9,9\n", "line 3: a quotation mark");
    expect_refusal("\n\"Level 1 boxes\n" HEADER "0,0,9,9\n", "line 2: a quotation mark");
}

Test(box_file, a_comment_is_never_a_box)
{
    expect_boxes(NAMED "a,0,0,9,9\n# b,0,0,1,1\n #c,0,0,1,1\n\"#2\",1,0,9,9\n", 2,
                 "line 3, with 1 more like it, is left out as a comment");
    expect_boxes(HEADER "0,0,9,9\n# one, two, three, four, five\n#5,0,9,9\n1,0,9,9\n", 2, NULL);
    expect_boxes(HEADER "# a,\"b\n0,0,9,9\n\"# c, d\",,,\n1,0,9,9\n# e\"", 2, NULL);
    expect_boxes("id\tname\tmin_x\tmin_y\tmax_x\tmax_y\n\t#1\t0\t0\t9\t9\n", 1, NULL);
    expect_refusal(NAMED "#ff0000,0,0,1,1\n", "a row that begins with # is a comment");
}

Test(box_file, a_spreadsheets_error_value_is_no_comment)
{
    expect_refusal(HEADER "0,0,9,9\n#DIV/0!,0,9,9\n", "line 3: min_x is '#DIV/0!'");
    expect_refusal(HEADER "0,0,9,9\n######,0,9,9\n", "line 3: min_x is '######'");
    expect_boxes(NAMED "#####\n#####,,,,\n### a, b, c, d\n#N/A,0,0,9,9\n", 1, NULL);
}

Test(box_file, a_comment_is_the_header_only_if_no_other_comes_before_the_boxes)
{
    expect_boxes("# " HEADER "0,0,9,9\n" HEADER "1,0,9,9\n", 2, NULL);
    expect_boxes("#," HEADER "7,0,0,9,9\n", 1, NULL);
    expect_boxes("# " HEADER NAMED "a,0,0,9,9\n", 1, NULL);
    expect_boxes("# " HEADER "max_y;max_x;min_y;min_x\n9;9;0;0\n", 1, NULL);
}

Test(box_file, a_total_is_left_out_or_named)
{
#define TWO_BOXES NAMED "a,0,0,9,9\nTotality,1,0,9,9\n"
    expect_boxes(TWO_BOXES "Total,1,0,18,18\n", 2, "line 4 is left out as a total");
    expect_boxes(TWO_BOXES "Level 1 TOTAL:,,,,18\nSum (all),1,0,18,18\n", 2, "line 4, with 1 more");
    expect_boxes(HEADER "0,0,9,9\nTotal,0,9,9\n", 1, "line 3 is left out as a total");
    expect_boxes(TWO_BOXES "c,2,0,9,9\nYhteensa,3,0,27,27\n", 4, "line 5 is read as a box, but");
}

Test(box_file, a_whole_number_may_be_written_with_a_fraction_or_an_exponent)
{
    lab_boxes *boxes = parse("category,mask,static," HEADER "1.0,\"6,00\",1.00,0,0,1,1\n"
                             "1.600e+01,18446744073709551614.0,0e0,0,0,1,1\n");
    const scree_filter *filters = boxes->frame.filters;
    cr_expect(filters[0].category == 1 && filters[0].mask == 6 && boxes->frame.is_static[0]);
    cr_expect(filters[1].category == 16 && filters[1].mask == UINT64_MAX - 1 &&
              !boxes->frame.is_static[1]);
    lab_boxes_close(boxes);
    expect_refusal("mask," HEADER "1.5,0,0,1,1\n", "line 2: mask is '1.5'");
    expect_refusal("mask," HEADER "4.29497E+09,0,0,1,1\n", "may have been rounded");
    expect_refusal("mask," HEADER "\"1,000\",0,0,1,1\n", "thousands");
}

Test(box_file, a_bad_header_is_named)
{
    expect_refusal("", "no header");
    expect_refusal("0,0,1,1\n", "no header");
    expect_refusal("\nmin_x;min_y;max_x\n", "line 2: the header has no column max_y");
    expect_refusal("X Min," HEADER "0,0,0,1,1\n", "two columns for min_x");
    expect_refusal(HEADER, "no boxes");
}

Test(box_file, a_thousands_separator_is_never_taken_for_a_decimal_mark)
{
    expect_refusal(HEADER "0,0,\"1,234\",5\n", "line 2: the ',' in '1,234' could mark");
    expect_refusal("min_x;min_y;max_x;max_y\n0;0;1.234;5\n", "could mark");
    expect_refusal("min_x;min_y;max_x;max_y\n0;0,5;1.234;5\n", "one decimal mark");
    expect_refusal(HEADER "0,0,\"1,234.5\",5\n", "thousands");
    cr_expect_eq(run_benchmark("min_x;min_y;max_x;max_y\n0;0.125;1.234;5\n2;0;3;1\n").pairs, 0);
}

Test(box_file, frames_run_in_order_and_keep_the_order_of_their_rows)
{
    lab_boxes *boxes = parse("frame," HEADER "10,1,0,9,9\n9,2,0,9,9\n10,3,0,9,9\n");
    cr_expect(boxes->frame_count == 2 && boxes->most_boxes == 2);
    cr_expect(boxes->frame.count == 1 && boxes->exact[0].min[0] == 2);
    cr_assert_eq(lab_boxes_advance(boxes, NULL), SCREE_OK);
    cr_expect(boxes->frame.count == 2 && boxes->exact[0].min[0] == 1 &&
              boxes->exact[1].min[0] == 3);
    cr_expect_eq(lab_boxes_advance(boxes, NULL), SCREE_INVALID);
    lab_boxes_close(boxes);
}

Test(box_file, static_and_filter_columns_drop_pairs)
{
    cr_expect_eq(run_benchmark("static," HEADER "TRUE,0,0,1,1\n1.0,0,0,1,1\n,0,0,1,1\n").pairs, 2);
    cr_expect_eq(
        run_benchmark("category,mask," HEADER "2,0x2,0,0,1,1\n,,0,0,1,1\n3,,0,0,1,1\n").pairs, 2);
}

Test(box_file, a_static_box_that_changes_between_frames_is_seen)
{
#define TWO_FRAMES "frame,static," HEADER "0,1,0,0,1,1\n0,0,5,5,6,6\n1,1,0,0,1,1\n1,0,5,5,6,6\n"
    cr_expect_eq(run_benchmark(TWO_FRAMES "2,1,0,0,1,1\n2,0,1,1,2,2\n").pairs, 1);
    cr_expect_eq(run_benchmark(TWO_FRAMES "2,1,0,0,5,5\n2,0,5,5,6,6\n").pairs, 1);
    cr_expect_eq(run_benchmark(TWO_FRAMES "2,1,0,0,1,1\n2,1,1,1,2,2\n").pairs, 0);
}

Test(box_file, far_boxes_keep_their_detail)
{
    benchmark_result result =
        run_benchmark(HEADER "10000000.1,0,10000000.2,1\n10000000.2,0,10000000.3,1\n"
                             "10000000.301,0,10000000.4,1\n");
    cr_expect(result.pairs == 1 && result.near_misses == 0);
}

/* No one origin suits two clumps 2e7 apart. Whole hundredths give an exact answer. */
Test(box_file, rounding_neither_adds_nor_loses_a_pair)
{
    enum { COUNT = 300 };
    static char text[64 * COUNT] = HEADER;
    long x[COUNT], y[COUNT];
    uint32_t wanted = 0;
    scene_random random;
    random_seed(&random, 3);
    for (int i = 0; i < COUNT; i++) {
        x[i] = (i % 2 ? 1000000000L : -1000000000L) + random_below(&random, 60);
        y[i] = random_below(&random, 60);
        (void)snprintf(text + strlen(text), 60, "%lde-2,%lde-2,%lde-2,%lde-2\n", x[i], y[i],
                       x[i] + 3, y[i] + 3);
        for (int k = 0; k < i; k++)
            wanted += labs(x[i] - x[k]) <= 3 && labs(y[i] - y[k]) <= 3;
    }
    benchmark_result result = run_benchmark(text);
    cr_expect_eq(result.pairs, wanted);
    cr_expect_gt(result.near_misses, 0);
}

Test(box_file, damaged_text_is_read_or_refused_with_a_reason)
{
    const char sample[] = "t\nframe;static;mask;min_x;min_y;max_x;max_y\n0;1;7;\"0,5\";0;1;1\n";
    const char noise[] = "\";,\n\r\t #.-e9\xc2\xa0\xe2";
    scene_random random;
    random_seed(&random, 1);
    for (int trial = 0; trial < 300; trial++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof text);
        for (int i = 0; i < 2; i++)
            text[random_below(&random, sizeof text)] = noise[random_below(&random, sizeof noise)];
        lab_boxes *boxes = NULL;
        scree_error error = {0};
        if (lab_boxes_parse(text, sizeof text - 1 - random_below(&random, 4), &boxes, &error))
            cr_expect(error.status == SCREE_INVALID && error.message[0]);
        else
            cr_expect_leq(boxes->frame.boxes[0].min.x, boxes->frame.boxes[0].max.x);
        lab_boxes_close(boxes);
    }
}
