# libcsv has no pkg-config file.
libcsv = cc.find_library('csv', has_headers: 'csv.h')

lab_library = static_library(
  'lab',
  files(
    'benchmark.c',
    'box_file.c',
    'box_row.c',
    'csv_reader.c',
    'distributions.c',
    'header.c',
    'lab_scene.c',
    'recording.c',
    'scene_benchmark.c',
    'scene_pairs.c',
    'size_search.c',
    'standings.c',
    'timings.c',
    'totals.c',
  ),
  c_args: strict_args,
  dependencies: [scene_dep, libcsv],
)
lab_dep = declare_dependency(link_with: lab_library, dependencies: [scene_dep, libcsv, libm])
