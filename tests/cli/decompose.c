#include "shell.h"

#include <criterion/criterion.h>

#define OUTLINE(text) "echo '{\"outline\": " text "}' >a.json; scree decompose a.json "
#define SQUARE "[[0,0],[10,0],[10,10],[0,10]]"
#define SHAPE(text) \
    "echo '{\"bodies\": [{\"type\": \"static\", \"shapes\": [{" text "}]}]}' | scree export -"

TestSuite(decompose, .init = enter_folder, .fini = remove_folder);

Test(decompose, reports_and_draws_the_pieces)
{
    expect(OUTLINE(SQUARE ", \"holes\": [[[2,2],[6,2],[6,6],[2,6]]], \"name\": 1") "--json", 0,
           "{\n  \"area\": 84,\n  \"centroid\": [5.19047");
    expect("scree decompose - --svg a.svg <a.json && tail -n 1 a.svg", 0, "</svg>");
    expect("scree decompose a.json --svg a.json", 2, "is the input");
}

Test(decompose, keeps_the_digits_of_map_coordinates)
{
    expect(OUTLINE("[[5000000.1,0],[5000001.3,0],[5000000.1,0.8]]") "--json", 0,
           "[[5000000.1, 0], [5000001.3, 0], [5000000.1, 0.8]]");
}

Test(decompose, names_the_place_of_an_error)
{
    expect(OUTLINE("[[0,0],[2,2],[2,0],[0,2]]"), 2,
           "a.json: outline: the edge from point 2 to 3 crosses the edge from point 0 to 1");
    expect(OUTLINE(SQUARE ", \"holes\": [[[1,1],[2,1],[1e20,2]]]"), 2, "a.json: holes[0][2].x is");
    expect(OUTLINE(SQUARE ", \"Holes\": []"), 2, "must be spelled \"holes\"");
    expect(OUTLINE(SQUARE ", \"outline\": " SQUARE), 2, "outline is a duplicate key");
    expect("echo {} | scree decompose -", 2, "outline is missing");
}

Test(decompose, scene_files_take_holes_chains_and_hulls)
{
    expect(SHAPE("\"chain\": " SQUARE ", \"loop\": true"), 0, "\"chain\":" SQUARE ",\"loop\":true");
    expect(SHAPE("\"hull\": " SQUARE), 0, "\"hull\":" SQUARE);
    expect(SHAPE("\"polygon\": " SQUARE ", \"holes\": [[[1,1],[2,1],[1,2]]]"), 0,
           "\"holes\":[[[1,1],[2,1],[1,2]]]");
    expect(SHAPE("\"polygon\": " SQUARE ", \"holes\": [[[11,1],[12,1],[11,2]]]"), 2,
           "bodies[0].shapes[0].holes[0] lies outside the outline at (11, 1)");
    expect(SHAPE("\"circle\": 1, \"loop\": true"), 2, "shapes[0].loop is for a chain");
}
