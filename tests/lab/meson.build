test(
  'lab',
  executable(
    'lab_tests',
    files('benchmark.c', 'box_file.c', 'distributions.c', 'size_search.c', 'timings.c'),
    c_args: strict_args,
    dependencies: [lab_dep, criterion],
  ),
)
