test(
  'lab',
  executable(
    'lab_tests',
    files('box_file.c', 'distributions.c', 'race.c'),
    c_args: strict_args,
    dependencies: [lab_dep, criterion],
  ),
)
