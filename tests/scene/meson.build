test(
  'scene',
  executable(
    'scene_tests',
    files('builtin.c', 'file.c'),
    c_args: strict_args,
    dependencies: [scene_dep, criterion],
  ),
)
