# A game that fetches scree, and whose program is the golden scene. Set SCREE_URL and SCREE_TAG.
cmake_minimum_required(VERSION 3.18)
project(game C)

include(FetchContent)
FetchContent_Declare(scree GIT_REPOSITORY ${SCREE_URL} GIT_TAG ${SCREE_TAG})
FetchContent_MakeAvailable(scree)

# The scene is made by arithmetic too.
add_executable(golden ${scree_SOURCE_DIR}/tests/determinism/golden.c)
target_compile_options(golden PRIVATE -fno-fast-math -ffp-contract=off)
target_link_libraries(golden PRIVATE scree::scree)
