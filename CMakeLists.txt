# The library alone, for add_subdirectory and FetchContent. Meson is the project's own build, and the
# version and the lists of sources are read from its files.
cmake_minimum_required(VERSION 3.18)

file(STRINGS meson.build version REGEX "^  version: ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(scree VERSION ${version} LANGUAGES C)
option(SCREE_OPENMP "Run steps on several threads, if the compiler has OpenMP" ON)

if(MSVC OR NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "scree needs gcc or clang. On Windows, use MinGW-w64, or link its DLL")
endif()

# The files of `variable = files(...)` in a folder's meson.build.
function(scree_read_list result folder variable)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/meson.build)
  file(READ ${folder}/meson.build text)
  string(REGEX MATCH "${variable} [+]?= files[(][^)]*" text "${text}")
  string(REGEX MATCHALL "[a-z0-9_/]+[.]c" files "${text}")
  list(TRANSFORM files PREPEND ${folder}/)
  set(${result} ${files} PARENT_SCOPE)
endfunction()
scree_read_list(sources src library_sources)
scree_read_list(chooser kernels library_sources)
scree_read_list(any_width kernels any_width_sources)
scree_read_list(eight_lanes kernels eight_lane_sources)

find_path(SCREE_SIMDE_DIR simde/x86/sse2.h DOC "The folder that holds simde/")
if(NOT SCREE_SIMDE_DIR)
  include(FetchContent)
  FetchContent_Declare(simde
    GIT_REPOSITORY https://github.com/simd-everywhere/simde.git
    GIT_TAG 71fd833d9666141edcd1d3c109a80e228303d8d7 # 0.8.2
    GIT_SUBMODULES ""
    SOURCE_SUBDIR simde)
  FetchContent_MakeAvailable(simde)
  set(SCREE_SIMDE_DIR ${simde_SOURCE_DIR})
endif()
# A copy, since the folder that holds it may be another system's /usr/include.
file(COPY ${SCREE_SIMDE_DIR}/simde DESTINATION ${PROJECT_BINARY_DIR}/vendor)

# These come after the parent's flags, and so overrule them, its warnings too.
# See meson.build for the reasons.
set(flags -w -std=c17 -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto -fno-tree-vectorize
  -fno-tree-slp-vectorize $<$<C_COMPILER_ID:GNU>:-fno-allow-store-data-races> $<$<CONFIG:>:-O3>
  "SHELL:-include \"${PROJECT_SOURCE_DIR}/src/base/names.h\"")
if(EMSCRIPTEN)
  list(APPEND flags -msimd128)
elseif(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  list(APPEND flags -Wa,-muse-unaligned-vector-move)
endif()

function(scree_configure target)
  target_compile_options(${target} PRIVATE ${flags} ${ARGN})
  target_compile_definitions(${target} PRIVATE _DEFAULT_SOURCE SCREE_VERSION="${PROJECT_VERSION}")
  target_include_directories(${target} PRIVATE include src kernels)
  target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/vendor)
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
    C_STANDARD 11 C_EXTENSIONS OFF INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)
endfunction()

add_library(scree ${sources} ${chooser} ${any_width} ${eight_lanes})
add_library(scree::scree ALIAS scree)
scree_configure(scree)
target_include_directories(scree INTERFACE include)
target_link_libraries(scree PRIVATE $<$<BOOL:${UNIX}>:m> ${CMAKE_DL_LIBS})
target_link_options(scree PRIVATE -fno-fast-math -O3)
set_target_properties(scree PROPERTIES DEFINE_SYMBOL SCREE_BUILDING_DLL
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" SCREE_IS_X86_64)
if(SCREE_IS_X86_64)
  set(avx2 -mavx2 -mbmi -mpopcnt)
  add_library(scree_avx2 OBJECT ${any_width} ${eight_lanes})
  add_library(scree_avx512 OBJECT ${any_width})
  scree_configure(scree_avx2 ${avx2} -DKERNELS_AVX2)
  scree_configure(scree_avx512 ${avx2} -mavx512dq -mavx512bw -mavx512vl -DKERNELS_AVX512)
  target_sources(scree PRIVATE $<TARGET_OBJECTS:scree_avx2> $<TARGET_OBJECTS:scree_avx512>)
endif()

if(SCREE_OPENMP AND NOT EMSCRIPTEN)
  find_package(OpenMP COMPONENTS C)
  if(OpenMP_C_FOUND)
    target_link_libraries(scree PRIVATE OpenMP::OpenMP_C)
  endif()
endif()
