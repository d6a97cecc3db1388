test(
  'lab',
  executable(
    'lab_tests',
    files(
      'benchmark.c',
      'box_file.c',
      'distributions.c',
      'scene_benchmark.c',
      'size_search.c',
      'standings.c',
      'timings.c',
    ),
    c_args: strict_args,
    dependencies: [lab_dep, criterion],
  ),
)
