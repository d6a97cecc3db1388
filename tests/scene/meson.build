test(
  'scene',
  executable(
    'scene_tests',
    files('builtin.c', 'file.c', 'fill.c', 'json.c', 'overrides.c', 'rules.c', 'texts.c'),
    c_args: strict_args,
    dependencies: [scene_dep, criterion],
  ),
)
