# libcsv has no pkg-config file.
libcsv = cc.find_library('csv', has_headers: 'csv.h')

lab_library = static_library(
  'lab',
  files(
    'benchmark.c',
    'box_file.c',
    'csv_reader.c',
    'distributions.c',
    'header.c',
    'recording.c',
    'scene_boxes.c',
    'size_search.c',
    'timings.c',
  ),
  c_args: strict_args,
  dependencies: [scene_dep, libcsv],
)
lab_dep = declare_dependency(link_with: lab_library, dependencies: [scene_dep, libcsv, libm])
